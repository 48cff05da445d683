import type { Color } from 'chessops/types';
import type { JSX } from 'preact';
import type { Score } from '../api/types';
import { endingAt } from '../chess/ending';
import { formatScore, whiteChances } from '../chess/score';
import type { MoveNode } from '../chess/tree';
import { classes } from '../ui/format';

/** The score of a position in which the rules have ended the game. */
export function finalScore(node: MoveNode): Score | undefined {
  const ending = endingAt(node);
  return ending && (ending.winner ? { mate: 0 } : { cp: 0 });
}

export function EvalBar(props: { node: MoveNode; score: Score | undefined; orientation: Color }): JSX.Element {
  const score = props.score ?? finalScore(props.node);
  const chances = score ? whiteChances(score, props.node.position.turn) : 50;
  return (
    <div
      class={classes('eval-bar', `from-${props.orientation}`, !score && 'unknown')}
      role="meter"
      aria-label="Evaluation"
      aria-valuemin={0}
      aria-valuemax={100}
      aria-valuenow={Math.round(chances)}
      aria-valuetext={score ? formatScore(score) : 'none yet'}
    >
      <div style={{ height: `${chances}%` }} />
    </div>
  );
}
