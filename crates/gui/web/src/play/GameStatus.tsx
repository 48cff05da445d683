import type { JSX } from 'preact';
import { online } from '../api/connection';
import { prettyResult, resultOf } from '../chess/ending';
import { SaveState } from '../library/SaveState';
import { reviewGame } from '../review/reviewJob';
import { Button, Problem } from '../ui/controls';
import { classes } from '../ui/format';
import { show } from '../ui/route';
import type { Referee } from './Referee';

export function GameStatus({ referee }: { referee: Referee }): JSX.Element {
  const { game, match } = referee;
  const ending = referee.ending.value;
  const outcome = !ending?.winner ? 'Draw' : ending.winner === match.side ? 'You win' : 'Plumb wins';

  function review(): Promise<void> | undefined {
    game.goTo(game.game.root);
    show('review', game);
    return game.verdicts.peek().has(referee.last.peek()) ? undefined : reviewGame(game);
  }

  return (
    <div class={classes('game-status', ending && 'over', referee.isLookingBack.value && 'in-the-past')}>
      <div role="status" aria-label="State of the game">
        <h2>{ending ? `${outcome} ${prettyResult(resultOf(ending))}` : headline(referee)}</h2>
        {ending && <p>{ending.reason}</p>}
      </div>
      {!ending && <p>{detail(referee)}</p>}
      {ending && referee.last.value.parent && (
        <Button kind="primary" icon="graph" label="Review this game" onClick={review} />
      )}
      <Problem text={referee.problem.value} />
      {referee.problem.value && <Button label="Try again" onClick={() => (referee.problem.value = '')} />}
      <SaveState game={game} />
    </div>
  );
}

function headline(referee: Referee): string {
  if (referee.isLookingBack.value) return 'An earlier position';
  if (!referee.isEnginesTurn.value) return referee.last.value.position.isCheck() ? 'Your move: check' : 'Your move';
  return online.value && !referee.problem.value ? 'Plumb is thinking…' : 'Waiting for Plumb…';
}

function detail({ hint, depth, last, match, isEnginesTurn, isLookingBack }: Referee): string {
  if (isLookingBack.value) return 'Click the board to go on playing.';
  if (isEnginesTurn.value && depth.value > 0) return `Depth ${depth.value}`;
  if (hint.value) return hint.value.uci ? `Hint: ${last.value.peek(hint.value.uci)?.san}` : 'Looking for a hint…';
  const { clock, moveMs } = match;
  const time = clock
    ? `${Number((clock.initialMs / 60_000).toFixed(2))} min + ${clock.incrementMs / 1000} s a move`
    : `Up to ${moveMs / 1000} s a move, or depth ${match.depth}`;
  return last.value.chess960 ? `Chess960 · ${time}` : time;
}
