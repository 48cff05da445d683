import { useSignal } from '@preact/signals';
import { type Color, COLORS } from 'chessops/types';
import { opposite } from 'chessops/util';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { ReviewedMove } from '../api/types';
import { Board } from '../board/Board';
import { sideName } from '../chess/position';
import type { MoveNode } from '../chess/tree';
import { readStored, writeStored } from '../store/browserStorage';
import type { OpenGame } from '../store/OpenGame';
import { Button, Choice } from '../ui/controls';
import { ExerciseCard } from '../ui/ExerciseCard';
import { Stage } from '../ui/Stage';
import type { Attempt } from './judgeAttempt';
import { isSolved, Puzzle } from './Puzzle';

const TITLE = 'Retry my mistakes';

interface Round {
  side: Color;
  index: number;
  solved: number;
  attempt?: Attempt;
}

/** A tab keeps it through a reload, and while the user analyses. */
interface Place {
  round: Round;
  /** Another review may find other faults. */
  faults: string;
  isOpen: boolean;
}

function placeIn(game: OpenGame): Place | undefined {
  return readStored<Place>(`retry.${game.ref}`, 'sessionStorage');
}

export function wasRetrying(game: OpenGame): boolean {
  return placeIn(game)?.isOpen ?? false;
}

function faultsOf(game: OpenGame, side: Color): [MoveNode, ReviewedMove][] {
  return [...game.verdicts.value].filter(([node, { judgement }]) => judgement && node.mover === side);
}

function namesOf(faults: [MoveNode, ReviewedMove][]): string {
  return faults.map(([node]) => node.label).join();
}

/** The round that was left unfinished. Otherwise the user's own side, or the one at the bottom, if it erred. */
function firstRound(game: OpenGame): Round {
  const place = placeIn(game);
  const faults = place ? faultsOf(game, place.round.side) : [];
  if (place?.faults === namesOf(faults) && (place.isOpen || place.round.index < faults.length)) return place.round;
  const side = game.match.peek()?.side ?? game.orientation.peek();
  return { side: faultsOf(game, side).length > 0 ? side : opposite(side), index: 0, solved: 0 };
}

export function RetryView({ game, onClose }: { game: OpenGame; onClose: () => void }): JSX.Element {
  const round = useSignal(firstRound(game));
  const { side, index, solved, attempt } = round.value;
  const faults = faultsOf(game, side);
  const [played, verdict] = faults[index] ?? [];

  useLayoutEffect(() => {
    const place = { round: round.value, faults: namesOf(faults) };
    const keep = (isOpen: boolean): void =>
      void writeStored(`retry.${game.ref}`, { ...place, isOpen }, 'sessionStorage');
    keep(true);
    return () => keep(false);
  });

  const restart = (chosen: Color): unknown => (round.value = { side: chosen, index: 0, solved: 0 });
  const sides = (
    <Choice label="Whose" value={side} options={COLORS.map((color) => [color, sideName(color)])} onChange={restart} />
  );
  if (played && verdict) {
    return (
      <Puzzle
        title={TITLE}
        played={played}
        verdict={verdict}
        attempt={attempt}
        progress={[index, faults.length]}
        onAttempt={(attempt) => (round.value = { ...round.peek(), attempt })}
        onNext={() => (round.value = { side, index: index + 1, solved: solved + Number(isSolved(attempt)) })}
        onAnalyse={() => (game.goTo(played.parent), onClose())}
        onClose={onClose}
      >
        {sides}
      </Puzzle>
    );
  }
  return (
    <Stage
      kind="exercise"
      board={<Board node={game.cursor.value} orientation={side} onMove={() => undefined} />}
      panel={
        <ExerciseCard title={TITLE} onClose={onClose}>
          {sides}
          <p class="prompt" role="status">
            {faults.length > 0
              ? `That was all. You solved ${solved} of ${faults.length}.`
              : `${sideName(side)} made no mistake.`}
          </p>
          <footer class="actions">
            {faults.length > 0 && <Button label="Once more" onClick={() => restart(side)} />}
            <Button kind="primary" label="Back to the review" onClick={onClose} />
          </footer>
        </ExerciseCard>
      }
    />
  );
}
