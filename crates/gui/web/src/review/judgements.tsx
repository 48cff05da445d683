import type { Color } from 'chessops/types';
import { parseSquare } from 'chessops/util';
import type { JSX } from 'preact';
import type { ReviewedMove } from '../api/types';
import { placeOn, squaresOf } from '../board/squares';
import type { MoveNode } from '../chess/tree';

export const JUDGEMENTS = {
  inaccuracy: { symbol: '?!', name: 'Inaccuracy', plural: 'inaccuracies' },
  mistake: { symbol: '?', name: 'Mistake', plural: 'mistakes' },
  blunder: { symbol: '??', name: 'Blunder', plural: 'blunders' },
};

export const MERITS = {
  book: { symbol: '', sentence: 'Book up to here.' },
  onlyMove: { symbol: '!', sentence: 'The only good move.' },
  sacrifice: { symbol: '!', sentence: 'A sound sacrifice.' },
};

export function symbolOf({ judgement, merit }: ReviewedMove): string {
  return judgement ? JUDGEMENTS[judgement].symbol : merit ? MERITS[merit].symbol : '';
}

/** Of the book moves, only the last gets a word. */
export function hasRemark({ judgement, merit }: ReviewedMove, next: ReviewedMove | undefined): boolean {
  return !!judgement || (!!merit && (merit !== 'book' || next?.merit !== 'book'));
}

interface BadgeProps {
  node: MoveNode;
  verdict: ReviewedMove;
  orientation: Color;
}

export function JudgementBadge({ node, verdict, orientation }: BadgeProps): JSX.Element | null {
  if (!symbolOf(verdict)) return null;
  const square = node.parent && squaresOf(node.parent, node.uci)?.[1];
  return (
    <ul class="overlay badges" aria-hidden="true">
      <li style={placeOn(parseSquare(square ?? 'a1'), orientation)}>
        <span class={verdict.judgement ?? verdict.merit ?? undefined}>{symbolOf(verdict)}</span>
      </li>
    </ul>
  );
}
