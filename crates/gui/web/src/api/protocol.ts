// Generated from the server's types by `PLUMB_WRITE_TYPES=1 cargo test --workspace --lib typescript`.

export type Accuracy = { white: number | null, black: number | null, };

export type AnalyseRequest = { position: Position, lines: number | null, exclude: Array<string>, limits: Limits, resume: number | null, go_on: boolean, use_tree: boolean, settings: Settings, };

export type Attack = { 
/**
 * In how many moves it mates, counting itself. For a try, in how many it was meant to.
 */
mate: number, 
/**
 * The quickest mates if the defender could pass.
 */
threats: Array<Attack>, 
/**
 * It is no check and threatens nothing.
 */
zugzwang: boolean, variations: Array<ProblemVariation>, 
/**
 * A try's only defence.
 */
refutation: NamedMove | null, uci: string, san: string, };

export type BadGame = { game: number, line: number, message: string, };

export type BadGames = { failed: number, salvaged: number, errors: Array<BadGame>, warnings: Array<string>, };

export type BookMove = { weight: number, opening: Opening | null, uci: string, san: string, };

export type Bound = "exact" | "lower" | "upper";

export type ClockLimit = { remaining_ms: number, increment_ms: number, };

export type Defence = { mate: number, answer: Move, uci: string, san: string, };

export type Drawing = { 
/**
 * How many plies the combination takes.
 */
length: number, 
/**
 * The arrows belong to the position after so many plies of the line.
 */
plies: number, 
/**
 * Each from a square to a square. One that stays on its square is a ring.
 */
arrows: Array<[string, string]>, };

export type DueExercises = { total: number, due: number, exercises: Array<Exercise>, };

export type EngineLine = { score: Score, bound: Bound, wdl: Wdl, depth: number, selective_depth: number, uci: Array<string>, san: Array<string>, };

export type ErrorCode = "invalid" | "forbidden" | "not_found" | "conflict" | "too_large" | "busy" | "failed";

export type Exercise = { key: string, game: number, ply: number, source: string, fen: string, chess960: boolean, fault: ReviewedMove, };

export type Explanation = { network: number, classical: number, in_check: boolean, threats: Array<Threat>, terms: Array<Term>, pieces: Array<PieceWorth>, };

export type Exploration = { opening: Opening | null, book: Array<BookMove>, book_error: string | null, library: LibraryPosition, };

export type FaultExplanation = { text: string, consequence: string | null, motifs: Array<Motif>, missed: Array<Motif>, refutation: Line, drawing: Drawing, missed_drawing: Drawing, };

export type Find = { kind: FindKind, score: Score, uci: Array<string>, san: Array<string>, };

export type FindKind = "mate" | "mate_against" | "better_move";

export type GameJson = { tags: Array<[string, string]>, result: string, variant: Variant, fen: string, nodes: Array<NodeJson>, text_before?: string, text_after?: string, };

export type GameList = { total: number, games: Array<Summary>, };

export type GameRecord = { id: number, revision: number, created: number, updated: number, opening: Opening | null, game: GameJson, state: unknown, review: Review | null, };

export type GrowRequest = { position: Position, time_ms: number | null, nodes: number | null, width: number | null, settings: Settings, };

export type ImportReport = { imported: number, duplicates: number, first_id: number | null, merged: number, first_game: number | null, failed: number, salvaged: number, errors: Array<BadGame>, warnings: Array<string>, };

export type Info = { depth: number, completed_depth: number, verified_depth: number, fortress: boolean, nodes: number, nps: number, time_ms: number, hash_full: number, tablebase_hits: number, lines: Array<EngineLine>, };

export type JobList = { jobs: Array<LibraryJob>, };

export type JobState = "running" | "done" | "cancelled" | "failed" | "interrupted";

export type Judgement = "inaccuracy" | "mistake" | "blunder";

export type LibraryJob = { id: number, name: string, state: JobState, problem: string | null, done: number, total: number, } & ({ "kind": "import", report: ImportReport, } | { "kind": "review", reviewed: number, });

export type LibraryMove = { games: number, white: number, draws: number, black: number, uci: string, san: string, };

export type LibraryPosition = { total: number, moves: Array<LibraryMove>, games: Array<Summary>, };

export type Limits = { time_ms?: number, depth?: number, nodes?: number, clock?: ClockLimit, };

export type Line = { uci: Array<string>, san: Array<string>, };

export type Merit = "book" | "onlyMove" | "sacrifice";

export type Message = { "type": "pong" } | { "type": "notice", message: string, } | { "type": "error" } & Refusal | { "type": "done", stopped: boolean, } | { "type": "info" } & Info | { "type": "remembered" } & Info | { "type": "find" } & Find | { "type": "growing", searches: number, nodes: number, } | { "type": "move" } & PlayedMove | { "type": "saved", analysis: SavedAnalysis, } | { "type": "proving" } & ProverProgress | { "type": "proved" } & Proved | { "type": "solving", nodes: number, time_ms: number, } | { "type": "solved" } & Solved | { "type": "reviewing" } & ReviewProgress | { "type": "reviewed", game: number, review: Review, };

export type Motif = "backRankMate" | "smotheredMate" | "mate" | "hangingPiece" | "fork" | "skewer" | "doubleCheck" | "discoveredAttack" | "trappedPiece" | "capturingDefender" | "pin" | "deflection" | "attraction" | "promotion" | "sacrifice";

export type Move = { uci: string, san: string, };

export type NamedMove = { uci: string, san: string, };

export type NodeJson = { parent?: number, uci?: string, san?: string, nags?: Array<number>, comments?: Array<string>, comments_before?: Array<string>, comments_after?: Array<string>, };

export type Opening = { eco: string, name: string, };

export type PieceWorth = { square: string, piece: string, worth: number, };

export type Place = { 
/**
 * The game's number in its file, or its id in the library.
 */
game: number, 
/**
 * 1 is the game's first move.
 */
ply: number, 
/**
 * Before the move.
 */
fen: string, uci: string, best: string | null, 
/**
 * `14... Qd7?`
 */
label: string, text: string, points_lost: number, };

export type PlayRequest = { position: Position, limits: Limits, elo: number | null, book: boolean, new_game: boolean, settings: Settings, };

export type PlayedMove = { book: boolean, score: Score | null, uci: string, san: string, };

export type Players = { players: Array<{ name: string, games: number, }>, };

export type Position = { fen: string, variant: Variant, moves: Array<string>, };

export type ProblemRequest = { position: Position, mate: number, time_ms: number | null, settings: Settings, };

export type ProblemVariation = { defences: Array<NamedMove>, answers: Array<Attack>, };

export type ProofStep = { fen: string, mate: number, defences: Array<Defence>, uci: Array<string>, san: Array<string>, };

export type ProveRequest = { position: Position, max_moves: number | null, time_ms: number | null, settings: Settings, };

export type Proved = { result: Verdict, shortest: boolean, proof: number | null, mate: number | null, none_within: number, nodes: number, time_ms: number, };

export type ProverProgress = { mate: number | null, none_within: number, nodes: number, time_ms: number, };

export type ReadGames = { total: number, games: Array<GameJson>, 
/**
 * The position, if the text is one and not PGN.
 */
fen: string | null, failed: number, salvaged: number, errors: Array<BadGame>, warnings: Array<string>, };

export type Refusal = { code: ErrorCode, message: string, };

export type Report = { player: string, 
/**
 * Oldest first.
 */
games: Array<ReportedGame>, wins: number, draws: number, losses: number, 
/**
 * The mean over the games.
 */
accuracy: number | null, 
/**
 * The most useful first.
 */
findings: Array<{ text: string, positions: Array<Place>, }>, 
/**
 * Why there are no findings, if there are none.
 */
caveat: string | null, motifs: ReportTable, phases: ReportTable, openings: ReportTable, clock: ReportTable, 
/**
 * How many games were won at some point.
 */
winning_games: number, 
/**
 * For each of those that did not end so, the move that let the win go.
 */
unconverted: Array<Place>, 
/**
 * Where games left the repertoire, the most frequent first.
 */
repertoire: Array<{ text: string, positions: Array<Place>, }>, };

export type ReportRow = { name: string, games: number, moves: number, faults: number, 
/**
 * Expected points: turning a sure win into a sure loss costs 1.
 */
points_lost: number, 
/**
 * Points lost in a hundred moves.
 */
rate: number, 
/**
 * The costliest.
 */
positions: Array<Place>, };

export type ReportTable = { title: string, 
/**
 * Whether rows compare by their rate. Otherwise they hold only faults, and compare by their points.
 */
has_rates: boolean, rows: Array<ReportRow>, };

export type ReportedGame = { game: number, date: string | null, is_white: boolean, opponent: string, 
/**
 * The player's: 1, 0.5 or 0.
 */
score: number | null, accuracy: number, 
/**
 * Without its variation.
 */
opening: string | null, };

export type Review = { nodes: number, accuracy: Accuracy, moves: Array<ReviewedMove>, };

export type ReviewProgress = { game: number, positions_done: number, positions: number, games_done: number, games: number, };

export type ReviewRequest = { games: Array<number> | null, filter: Record<string, string | undefined> | null, nodes: number | null, again: boolean, settings: Settings, };

export type ReviewedMove = { uci: string, san: string, before: Score, score: Score, judgement: Judgement | null, best: Line, merit: Merit | null, has_one_answer: boolean, explanation: FaultExplanation | null, };

export type SaveRequest = { name: string, };

export type SavedAnalyses = { analyses: Array<SavedAnalysis>, };

export type SavedAnalysis = { id: number, name: string, position: Position, lines: number, exclude: Array<string>, depth: number, score: Score, created: number, bytes: number, uci: Array<string>, san: Array<string>, };

export type Score = { "cp": number } | { "mate": number };

export type ServerLimits = { import_bytes: number, body_bytes: number, state_bytes: number, message_bytes: number, threads: number, hash_mb: number, lines: number, searches: number, sockets: number, page_size: number, min_elo: number, max_elo: number, mate_moves: number, review_nodes: number, };

export type Settings = { threads: number, full_depth_threads: number, hash_mb: number, syzygy_path: string, book_path: string, };

export type Solved = { summary: string, text: string, pgn: string, 
/**
 * The stipulation.
 */
mate: number, verdict: Soundness, 
/**
 * The first moves of `solutions`, in UCI notation.
 */
keys: Array<string>, 
/**
 * Every key that mates in this many moves or fewer is listed.
 */
keys_within: number, duals: number, 
/**
 * Neither `timed_out` nor `abridged`.
 */
complete: boolean, timed_out: boolean, 
/**
 * Some play was too long to list to its mates.
 */
abridged: boolean, nodes: number, 
/**
 * The shortest first.
 */
solutions: Array<Attack>, 
/**
 * What would follow if the defender were to move.
 */
set_play: Array<ProblemVariation>, tries: Array<Attack>, };

export type Soundness = "sound" | "cooked" | "short" | "no-solution" | "unknown";

export type Status = { version: string, data_dir: string, games: number, limits: ServerLimits, };

export type Summary = { id: number, revision: number, created: number, updated: number, accuracy: Accuracy | null, white: string, black: string, event: string, date: string, result: string, variant: Variant, plies: number, opening: Opening | null, white_elo: number | null, black_elo: number | null, ply: number | null, damaged: boolean, };

export type Task = { "type": "play" } & PlayRequest | { "type": "analyse" } & AnalyseRequest | { "type": "save" } & SaveRequest | { "type": "grow" } & GrowRequest | { "type": "prove" } & ProveRequest | { "type": "problem" } & ProblemRequest | { "type": "review" } & ReviewRequest;

export type Term = { name: string, white: number, black: number, middlegame: number, endgame: number, total: number, };

export type Threat = { text: string, motifs: Array<Motif>, 
/**
 * From the position, or from a pass if the threat is the waiting side's. Empty if the game is over.
 */
line: Line, };

export type TreeMark = "added" | "pinned" | "banned";

export type TreeMove = { uci: string, san: string, 
/**
 * Backed up, in White's view.
 */
score: Score, 
/**
 * Whether the score is a mate that no ban has helped.
 */
proved: boolean, 
/**
 * The plies of the line that lie in the tree, and the depth of the search at its end.
 */
depth: number, 
/**
 * The depth to which nothing was skipped after this move.
 */
verified_depth: number, 
/**
 * The effort below this move. A position that several moves lead to counts for each.
 */
positions: number, nodes: number, 
/**
 * The fingerprint of the evaluation that gave the score; none for a score that the rules gave.
 */
net: string | null, pinned: boolean, line: Line, };

export type TreeView = { fen: string, 
/**
 * The searched positions that the root leads to, itself included, and the nodes spent on them.
 */
positions: number, nodes: number, 
/**
 * Best first.
 */
moves: Array<TreeMove>, 
/**
 * Moves that were added, and have no score yet.
 */
waiting: Array<Move>, banned: Array<Move>, };

export type Variant = "standard" | "chess960";

export type Verdict = "mate" | "no-mate" | "unknown";

export type Wdl = { white: number, draw: number, black: number, };

/** The least drop in winning chances that a review calls a fault. */
export const INACCURACY_DROP = 5;

/** White's winning chances, at even steps from `-ceiling` to `ceiling` centipawns. */
export const WIN_CURVE = { ceiling: 1000, percents: [2.455, 2.638, 2.834, 3.044, 3.269, 3.510, 3.768, 4.044, 4.340, 4.656, 4.994, 5.355, 5.741, 6.153, 6.592, 7.060, 7.559, 8.090, 8.655, 9.255, 9.892, 10.568, 11.285, 12.043, 12.846, 13.693, 14.587, 15.528, 16.519, 17.560, 18.651, 19.794, 20.990, 22.237, 23.536, 24.887, 26.289, 27.741, 29.241, 30.788, 32.379, 34.012, 35.683, 37.391, 39.130, 40.897, 42.689, 44.499, 46.325, 48.160, 50.000, 51.840, 53.675, 55.501, 57.311, 59.103, 60.870, 62.609, 64.317, 65.988, 67.621, 69.212, 70.759, 72.259, 73.711, 75.113, 76.464, 77.763, 79.010, 80.206, 81.349, 82.440, 83.481, 84.472, 85.413, 86.307, 87.154, 87.957, 88.715, 89.432, 90.108, 90.745, 91.345, 91.910, 92.441, 92.940, 93.408, 93.847, 94.259, 94.645, 95.006, 95.344, 95.660, 95.956, 96.232, 96.490, 96.731, 96.956, 97.166, 97.362, 97.545] };
