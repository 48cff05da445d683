import type { Filter, Line, Position, Review, SavedAnalysis, Score } from './types';

export interface Settings {
  threads: number;
  full_depth_threads: number;
  hash_mb: number;
  syzygy_path: string;
  book_path: string;
}

export interface Limits {
  time_ms?: number;
  depth?: number;
  nodes?: number;
  clock?: { remaining_ms: number; increment_ms: number };
}

interface Search {
  position: Position;
  limits: Limits;
  settings: Settings;
}

export interface ReviewOrder {
  games?: number[];
  filter?: Filter;
  again?: boolean;
}

export type Request =
  | ({ type: 'play'; elo?: number | null; book?: boolean; new_game?: boolean } & Search)
  | ({ type: 'analyse'; lines?: number; exclude?: string[]; go_on?: boolean; resume?: number } & Search)
  | ({ type: 'review'; nodes: number; settings: Settings } & ReviewOrder)
  | { type: 'prove'; position: Position; max_moves: number; time_ms: number; settings: Settings }
  | { type: 'save'; name: string }
  | { type: 'ping' };

export interface EngineLine extends Line {
  score: Score;
  bound: 'exact' | 'lower' | 'upper';
  wdl: { white: number; draw: number; black: number } | null;
}

export interface Info extends Record<
  'depth' | 'completed_depth' | 'verified_depth' | 'nodes' | 'nps' | 'tablebase_hits',
  number
> {
  type: 'info';
  fortress: boolean;
  lines: EngineLine[];
}

export interface Find extends Line {
  type: 'find';
  kind: 'mate' | 'better_move' | 'mate_against';
  score: Score;
}

export interface ProverProgress {
  mate: number | null;
  none_within: number;
  nodes: number;
  time_ms: number;
}

export interface Proved extends ProverProgress {
  result: 'mate' | 'no-mate' | 'unknown';
  shortest: boolean;
  proof: number | null;
}

export type ReviewProgress = Record<'game' | 'positions_done' | 'positions' | 'games_done' | 'games', number>;

export type News =
  | Info
  | Find
  | ({ type: 'proving' } & ProverProgress)
  | ({ type: 'reviewing' } & ReviewProgress)
  | { type: 'reviewed'; game: number; review: Review };

/** The last answer to each kind of request. */
export interface Answers {
  play: { uci: string; score: Score | null };
  analyse: { stopped: boolean };
  review: { stopped: boolean };
  prove: Proved;
  ping: object;
  save: { analysis: SavedAnalysis };
}
