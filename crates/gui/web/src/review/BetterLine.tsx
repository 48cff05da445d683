import type { JSX } from 'preact';
import type { ReviewedMove } from '../api/types';
import type { MoveNode } from '../chess/tree';
import { MoveLine } from '../moves/MoveLine';
import type { OpenGame } from '../store/OpenGame';
import { Button } from '../ui/controls';
import { demonstrate } from './demonstration';
import { JUDGEMENTS, MERITS } from './judgements';

interface Props {
  game: OpenGame;
  node: MoveNode;
  verdict: ReviewedMove;
}

/** What a review says of a move. A click on the better line adds it to the game as a variation. */
export function BetterLine({ game, node, verdict }: Props): JSX.Element | null {
  void game.game;
  const { parent } = node;
  const { judgement, merit, best, explanation } = verdict;
  if (merit) return <p class={`verdict ${merit}`}>{MERITS[merit].sentence}</p>;
  if (!judgement || !parent) return null;
  const isInGame = parent.child(best.uci[0] ?? '');
  function showWhy(): void {
    game.goTo(node);
    demonstrate(node, node, verdict);
  }
  return (
    <div class={`verdict ${judgement}`}>
      <p>
        <strong>{JUDGEMENTS[judgement].name}.</strong> {explanation?.text ?? `${best.san[0]} was best.`}
      </p>
      {!isInGame && (
        <MoveLine from={parent} line={best} onPick={({ length }) => game.playLine(best.uci, parent, length)} />
      )}
      {explanation && <Button kind="quiet" icon="play" label="Show why" onClick={showWhy} />}
    </div>
  );
}
