import { type Chess, normalizeMove } from 'chessops/chess';
import { parseSan } from 'chessops/san';
import type { NormalMove } from 'chessops/types';
import { opposite, parseUci } from 'chessops/util';

export const NULL_MOVE = { uci: '0000', san: '--' };

/** The legal move that `uci` names. Castling may be written either way, and comes back as the king taking its rook. */
export function legalMove(position: Chess, uci: string): NormalMove | undefined {
  const move = parseUci(uci);
  if (!move || !('from' in move) || !position.isLegal(move)) return undefined;
  return normalizeMove(position, move) as NormalMove;
}

/** The position after a null move. */
export function passTurn(before: Chess): Chess {
  const position = before.clone();
  if (position.turn === 'black') position.fullmoves += 1;
  position.turn = opposite(position.turn);
  position.halfmoves += 1;
  position.epSquare = undefined;
  return position;
}

/** Reads a move as people type it: `Nf3`, `nf3`, `g1f3`, `g1-f3`, `0-0` or `e8q`. */
export function parseTypedMove(position: Chess, typed: string): NormalMove | undefined {
  const text = typed.replace(/^\s*\d+\.+/, '').replace(/[\s!?+#]/g, '');
  if (/^[0o]-?[0o](-?[0o])?$/i.test(text)) {
    return parseSan(position, text.replaceAll('-', '').length === 2 ? 'O-O' : 'O-O-O') as NormalMove | undefined;
  }
  // "bxc3" is a pawn's move if there is one, and else a bishop's.
  const capitalised = text.charAt(0).toUpperCase() + text.slice(1).toLowerCase();
  const move =
    legalMove(position, text.toLowerCase().replace(/[-x=]/g, '')) ??
    parseSan(position, text) ??
    parseSan(position, capitalised) ??
    parseSan(position, text.toLowerCase());
  return move as NormalMove | undefined;
}

export function plyOf(position: Chess): number {
  return (position.fullmoves - 1) * 2 + (position.turn === 'white' ? 0 : 1);
}

/** "12." or "12…", for the move that is played at `ply`. */
export function moveNumber(ply: number): string {
  return `${Math.floor(ply / 2) + 1}${ply % 2 === 0 ? '.' : '…'}`;
}
