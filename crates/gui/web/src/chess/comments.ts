import type { DrawShape } from '@lichess-org/chessground/draw';
import { type CommentShapeColor, makeComment, parseComment } from 'chessops/pgn';
import { makeSquare, parseSquare } from 'chessops/util';

/** Those that are drawn, or that programs write on every move. Any other is shown as text. */
const COMMANDS = /\[%(cal|csl|clk|emt|eval|plumb)\s[^\]]*\]/g;
const DRAWINGS = /\[%(cal|csl)\s[^\]]*\]/g;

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
