/** The shapes of docs/manual/api.md, as far as the page reads them. */

export type Variant = 'standard' | 'chess960';
export type Score = { cp: number } | { mate: number };
export type Judgement = 'inaccuracy' | 'mistake' | 'blunder';

export interface Position {
  fen: string;
  variant: Variant;
  moves: string[];
}

export interface Line {
  uci: string[];
  san: string[];
}

export interface Opening {
  eco: string;
  name: string;
}

export interface Status {
  version: string;
  data_dir: string;
  limits: Record<'import_bytes' | 'threads' | 'hash_mb' | 'lines' | 'min_elo' | 'max_elo' | 'mate_moves', number>;
}

export interface NodeJson {
  parent?: number;
  uci?: string;
  nags?: number[];
  comments?: string[];
  comments_before?: string[];
  comments_after?: string[];
}

export interface GameJson {
  tags: [string, string][];
  result: string;
  variant: Variant;
  fen: string;
  nodes: NodeJson[];
  text_before?: string;
  text_after?: string;
}

export interface Contents {
  game: GameJson;
  state: unknown;
}

export interface GameRecord extends Contents {
  id: number;
  revision: number;
  review: Review | null;
}

export interface Accuracy {
  white: number | null;
  black: number | null;
}

export interface ReviewedMove {
  uci: string;
  before: Score;
  score: Score;
  judgement: Judgement | null;
  best: Line | null;
}

export interface Review {
  nodes: number;
  accuracy: Accuracy;
  moves: ReviewedMove[];
}

export interface Summary extends Record<'white' | 'black' | 'event' | 'date' | 'result', string> {
  id: number;
  revision: number;
  variant: Variant;
  plies: number;
  opening: Opening | null;
  accuracy: Accuracy | null;
}

export interface GameList {
  total: number;
  games: Summary[];
}

export type Filter = Partial<Record<'q' | 'player' | 'event' | 'opening' | 'reviewed' | 'ids', string>>;

export interface BadGames {
  failed: number;
  errors: { game: number; line: number; message: string }[];
}

export interface ImportReport extends BadGames {
  imported: number;
  duplicates: number;
}

export interface ReadGames extends BadGames {
  total: number;
  games: GameJson[];
}

export type Tally = Record<'white' | 'draws' | 'black', number>;

export interface Exploration {
  opening: Opening | null;
  book: { uci: string; san: string; weight: number; opening: Opening | null }[];
  book_error: string | null;
  library: { total: number; moves: ({ uci: string; san: string; games: number } & Tally)[]; games: Summary[] };
}

export interface Explanation {
  network: number;
  classical: number;
  in_check: boolean;
  terms: { name: string; white: number; black: number; total: number }[];
  pieces: { square: string; piece: string; worth: number | null }[];
}

export interface SavedAnalysis extends Line {
  id: number;
  name: string;
  created: number;
  bytes: number;
  position: Position;
  lines: number;
  exclude: string[];
  depth: number;
  score: Score | null;
}

export interface ProofStep extends Line {
  mate: number;
  defences: { uci: string; san: string; mate: number; answer: { uci: string; san: string } }[];
}
