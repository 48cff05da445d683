import type { DrawShape } from '@lichess-org/chessground/draw';
import { castlingSide } from 'chessops/chess';
import type { Color, Square, SquareName } from 'chessops/types';
import { kingCastlesTo, makeSquare, squareFile, squareRank } from 'chessops/util';
import { legalMove } from '../chess/moves';
import type { MoveNode } from '../chess/tree';

/** Where a square lies on the board, for elements that are laid over it. */
export function placeOn(square: Square, orientation: Color): { left: string; top: string } {
  const seen = orientation === 'white' ? square : 63 - square;
  return { left: `${squareFile(seen) * 12.5}%`, top: `${(7 - squareRank(seen)) * 12.5}%` };
}

export const BRUSHES = {
  best: { key: 'best', color: '#0b4fa8', opacity: 1, lineWidth: 12 },
  other: { key: 'other', color: '#24425f', opacity: 0.65, lineWidth: 7 },
  verified: { key: 'verified', color: '#6a22c9', opacity: 1, lineWidth: 12 },
  better: { key: 'better', color: '#0b7a35', opacity: 1, lineWidth: 12 },
  excluded: { key: 'excluded', color: '#b3261e', opacity: 0.85, lineWidth: 6 },
};

/** Where a move from `node` starts and ends. Castling ends on the king's new square, but in Chess960 on its rook. */
export function squaresOf({ position, chess960 }: MoveNode, uci: string): [SquareName, SquareName] | undefined {
  const move = legalMove(position, uci);
  if (!move) return undefined;
  const side = chess960 ? undefined : castlingSide(position, move);
  return [makeSquare(move.from), makeSquare(side ? kingCastlesTo(position.turn, side) : move.to)];
}

export function arrow(node: MoveNode, uci: string | undefined, brush: keyof typeof BRUSHES): DrawShape[] {
  const squares = squaresOf(node, uci ?? '');
  return squares ? [{ orig: squares[0], dest: squares[1], brush }] : [];
}
