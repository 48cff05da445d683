import type { JSX } from 'preact';
import type { ReviewedMove } from '../api/types';
import type { MoveNode } from '../chess/tree';
import { MoveLine } from '../moves/MoveLine';
import type { OpenGame } from '../store/OpenGame';
import { JUDGEMENTS } from './judgements';

interface Props {
  game: OpenGame;
  node: MoveNode;
  verdict: ReviewedMove;
}

/** What a review says of a faulty move. A click on the better line adds it to the game as a variation. */
export function BetterLine({ game, node: { parent }, verdict: { judgement, best } }: Props): JSX.Element | null {
  void game.game;
  if (!judgement || !parent) return null;
  const isInGame = parent.child(best?.uci[0] ?? '');
  return (
    <div class={`verdict ${judgement}`}>
      <p>
        <strong>{JUDGEMENTS[judgement].name}.</strong> {best?.san[0] && `${best.san[0]} was best.`}
      </p>
      {best && !isInGame && (
        <MoveLine from={parent} line={best} onPick={({ length }) => game.playLine(best.uci, parent, length)} />
      )}
    </div>
  );
}
