import type { Chess } from 'chessops/chess';
import type { Color } from 'chessops/types';
import { opposite } from 'chessops/util';
import { sideName } from './position';
import type { MoveNode } from './tree';

export interface Ending {
  winner?: Color;
  reason: string;
  /** For PGN's tag of that name. */
  termination?: string;
}

export const TIME_FORFEIT = 'time forfeit';

/** How the rules end the game at this node, if they do. */
export function endingAt(node: MoveNode): Ending | undefined {
  const { position } = node;
  if (position.isCheckmate()) return { winner: node.mover, reason: 'Checkmate' };
  if (position.isStalemate()) return { reason: 'Stalemate' };
  if (position.isInsufficientMaterial()) return { reason: 'Insufficient material' };
  if (position.halfmoves >= 100) return { reason: 'Fifty-move rule' };
  if (timesSeen(node) >= 3) return { reason: 'Threefold repetition' };
  return undefined;
}

function timesSeen(node: MoveNode): number {
  const withoutCounters = ({ fen }: MoveNode): string => fen.split(' ', 4).join(' ');
  const here = withoutCounters(node);
  return node.history().filter((earlier) => withoutCounters(earlier) === here).length;
}

export function resignation(loser: Color): Ending {
  return { winner: opposite(loser), reason: `${sideName(loser)} resigned` };
}

export function timeout(position: Chess, loser: Color): Ending {
  const winner = opposite(loser);
  const reason = `${sideName(loser)} ran out of time`;
  const termination = TIME_FORFEIT;
  if (!position.hasInsufficientMaterial(winner)) return { winner, reason, termination };
  return { reason: `${reason}, but ${sideName(winner)} cannot mate`, termination };
}

export function resultOf(ending: Ending | undefined): string {
  if (!ending) return '*';
  if (!ending.winner) return '1/2-1/2';
  return ending.winner === 'white' ? '1-0' : '0-1';
}

export function prettyResult(result: string): string {
  return result === '*' ? '' : result.replaceAll('1/2', '½').replace('-', '–');
}
