import type { DrawShape } from '@lichess-org/chessground/draw';
import { type CommentShapeColor, makeComment, parseComment } from 'chessops/pgn';
import { makeSquare, parseSquare } from 'chessops/util';

const COMMANDS = /\[%[^\]]*\]/g;
const DRAWINGS = /\[%(cal|csl) [^\]]*\]/g;

/** What a person wrote, without commands such as `[%clk 0:01:00]`. */
export function proseOf(comment: string): string {
  return comment.replace(COMMANDS, '').trim();
}

export function withProse(comment: string, prose: string): string {
  return [...(comment.match(COMMANDS) ?? []), proseOf(prose)].join(' ').trim();
}

export function drawingsOf(comment: string): DrawShape[] {
  return parseComment(comment).shapes.map(({ color, from, to }) => ({
    brush: color,
    orig: makeSquare(from),
    dest: from === to ? undefined : makeSquare(to),
  }));
}

export function withDrawings(comment: string, drawings: DrawShape[]): string {
  const shapes = drawings.map(({ brush, orig, dest }) => ({
    color: brush as CommentShapeColor,
    from: parseSquare(orig) ?? 0,
    to: parseSquare(dest ?? orig) ?? 0,
  }));
  return `${makeComment({ shapes })} ${comment.replace(DRAWINGS, '').trim()}`.trim();
}

/** The glyphs that judge a move, by their PGN number. A move has at most one. */
export const MOVE_GLYPHS = [
  { nag: 3, symbol: '!!', name: 'Brilliant move' },
  { nag: 1, symbol: '!', name: 'Good move' },
  { nag: 5, symbol: '!?', name: 'Interesting move' },
  { nag: 6, symbol: '?!', name: 'Dubious move' },
  { nag: 2, symbol: '?', name: 'Mistake' },
  { nag: 4, symbol: '??', name: 'Blunder' },
];

const SYMBOLS = new Map<number, string>([
  ...MOVE_GLYPHS.map(({ nag, symbol }): [number, string] => [nag, symbol]),
  [7, '□'],
  [10, ' ='],
  [13, ' ∞'],
  [14, ' +='],
  [15, ' =+'],
  [16, ' ±'],
  [17, ' ∓'],
  [18, ' +−'],
  [19, ' −+'],
]);

export function glyphsOf(nags: number[]): string {
  return nags.map((nag) => SYMBOLS.get(nag) ?? '').join('');
}

export function hasMoveGlyph(nags: number[]): boolean {
  return MOVE_GLYPHS.some(({ nag }) => nags.includes(nag));
}

export function toggleGlyph(nags: number[], nag: number): number[] {
  const others = nags.filter((other) => !hasMoveGlyph([other]));
  return nags.includes(nag) ? others : [nag, ...others];
}
