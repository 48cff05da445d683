import { expect, test } from '@playwright/test';
import { Chess } from 'chessops/chess';
import { newGame } from '../src/chess/game';
import { mergeGames } from '../src/chess/merge';
import { parseTypedMove } from '../src/chess/moves';
import { chess960Fen, requireFen } from '../src/chess/position';
import type { MoveNode } from '../src/chess/tree';
import { makeUci } from 'chessops/util';

/** Lines from the start, parted by commas. A word after a colon is that move's comment. */
function gameOf(lines: string) {
  const game = newGame(Chess.default(), {});
  for (const line of lines.split(', ')) {
    let node = game.root;
    for (const [san, comment] of line.split(' ').map((word) => word.split(':'))) {
      const uci = makeUci(parseTypedMove(node.position, san)!);
      node = node.child(uci) ?? node.append(uci)!;
      if (comment) node.comment = comment;
    }
  }
  return game;
}

function linesOf(node: MoveNode): string[] {
  const word = node.san + node.comments.map((comment) => `:${comment}`).join('');
  return node.children.length === 0 ? [word] : node.children.flatMap(linesOf).map((rest) => `${word} ${rest}`.trim());
}

const MERGES = [
  // base, mine, theirs, merged
  ['e4', 'e4 e5', 'e4 c5', 'e4 c5, e4 e5'],
  ['e4 e5', 'e4', 'e4 e5, d4', 'e4, d4'],
  ['e4 e5', 'e4 e5, d4', 'e4', 'e4, d4'],
  ['e4 e5', 'e4', 'e4 e5 Nf3', 'e4 e5 Nf3'],
  ['e4 e5', 'e4 e5:good', 'e4', 'e4 e5:good'],
  ['e4, d4', 'd4, e4', 'e4, d4, c4', 'd4, e4, c4'],
  ['e4, d4', 'e4, d4, c4', 'd4, e4', 'd4, e4, c4'],
  ['e4:old', 'e4:old', 'e4:new', 'e4:new'],
  ['e4:old', 'e4', 'e4:old e5', 'e4 e5'],
  ['e4:old', 'e4:mine', 'e4:theirs', 'e4:mine:theirs'],
  ['e4', 'e4:hello', 'e4:hel', 'e4:hello'],
];

test('a merge keeps what each side did', () => {
  for (const [base, mine, theirs, merged] of MERGES) {
    const game = gameOf(mine);
    mergeGames(gameOf(base), game, gameOf(theirs));
    expect(linesOf(game.root).join(', '), `${base} | ${mine} | ${theirs}`).toBe(merged);
  }
});

test('the Chess960 numbers give 960 legal starts, and 518 is the ordinary one', () => {
  const starts = Array.from({ length: 960 }, (_, number) => chess960Fen(number));
  expect(new Set(starts).size).toBe(960);
  expect(starts.every((fen) => requireFen(fen).castles.castlingRights.size() === 4)).toBe(true);
  expect(starts[518]).toMatch(/^rnbqkbnr/);
});
