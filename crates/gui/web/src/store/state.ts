import type { Color } from 'chessops/types';
import type { Ending } from '../chess/ending';

/** How a game against the engine is played. */
export interface Match {
  side: Color;
  elo: number | null;
  book: boolean;
  moveMs: number;
  depth: number;
  clock: { initialMs: number; incrementMs: number } | null;
  /** A resignation or a fallen flag, with the time that the last turn had taken. Other endings follow from the moves. */
  ending?: Ending & { spentMs?: number };
}

/** What the page keeps in a record's `state`, under the name `board`. */
interface BoardState {
  version: 1;
  /** The key of the open game that wrote this revision. */
  writer: string;
  /** The name of the game's undo history in the browser's storage. */
  history?: string;
  match?: Match;
}

export function readState(state: unknown): BoardState | undefined {
  const board = (state as { board?: BoardState } | null)?.board;
  return board?.version === 1 ? board : undefined;
}

/** Whatever another client, or a later version, keeps in the state stays as it is. */
export function writeState(old: unknown, board: Omit<BoardState, 'version'>): unknown {
  if (typeof old !== 'object' || Array.isArray(old) || (old && 'board' in old && !readState(old))) return old;
  return { ...old, board: { version: 1, ...board } satisfies BoardState };
}
