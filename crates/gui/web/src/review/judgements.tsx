import type { Color } from 'chessops/types';
import { parseSquare } from 'chessops/util';
import type { JSX } from 'preact';
import type { Judgement } from '../api/types';
import { placeOn, squaresOf } from '../board/squares';
import type { MoveNode } from '../chess/tree';

export const JUDGEMENTS = {
  inaccuracy: { symbol: '?!', name: 'Inaccuracy', plural: 'inaccuracies' },
  mistake: { symbol: '?', name: 'Mistake', plural: 'mistakes' },
  blunder: { symbol: '??', name: 'Blunder', plural: 'blunders' },
};

export function JudgementBadge(props: { node: MoveNode; judgement: Judgement; orientation: Color }): JSX.Element {
  const { node, judgement, orientation } = props;
  const square = node.parent && squaresOf(node.parent, node.uci)?.[1];
  return (
    <ul class="overlay badges" aria-hidden="true">
      <li style={placeOn(parseSquare(square ?? 'a1'), orientation)}>
        <span class={judgement}>{JUDGEMENTS[judgement].symbol}</span>
      </li>
    </ul>
  );
}
