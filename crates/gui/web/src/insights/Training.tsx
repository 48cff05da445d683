import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { call, query, send } from '../api/http';
import type { DueExercises, Exercise } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { requireFen } from '../chess/position';
import { MoveNode } from '../chess/tree';
import type { Attempt } from '../review/judgeAttempt';
import { isSolved, Puzzle } from '../review/Puzzle';
import { Button, Problem } from '../ui/controls';
import { show } from '../ui/route';
import { showInGame } from './places';

const leave = (): void => show('insights');

export function Training({ player }: { player: string }): JSX.Element {
  const { value, problem } = useAnswer(() => call<DueExercises>('GET', `/exercises?${query({ player })}`), [player]);
  return value ? <Sitting key={player} exercises={value.exercises} /> : <Problem text={problem} />;
}

/** The first attempt decides. An exercise that was failed comes again at the end, until it is solved. */
function Sitting({ exercises }: { exercises: Exercise[] }): JSX.Element {
  const state = useSignal<{ queue: Exercise[]; index: number; solved: number; attempt?: Attempt }>({
    queue: exercises,
    index: 0,
    solved: 0,
  });
  const { queue, index, solved, attempt } = state.value;
  const exercise = queue[index];
  const played = useMemo(
    () => exercise && new MoveNode(requireFen(exercise.fen), exercise.chess960).peek(exercise.fault.uci),
    [exercise, index],
  );
  if (!exercise || !played) {
    const total = new Set(queue).size;
    return (
      <main class="empty">
        <p role="status">{total > 0 ? `That was all. You solved ${solved} of ${total} at once.` : 'Nothing is due.'}</p>
        <Button kind="primary" label="Back to the insights" onClick={leave} />
      </main>
    );
  }

  const onAttempt = (latest: Attempt): void => {
    state.value = { ...state.peek(), attempt: latest };
    if (attempt) return;
    if (!isSolved(latest)) state.value = { ...state.peek(), queue: [...queue, exercise] };
    else if (queue.indexOf(exercise) === index) state.value = { ...state.peek(), solved: solved + 1 };
    void send('POST', '/exercises', { key: exercise.key, solved: isSolved(latest) });
  };
  return (
    <Puzzle
      title="Exercises"
      played={played}
      verdict={exercise.fault}
      attempt={attempt}
      progress={[index, queue.length]}
      onAttempt={onAttempt}
      onNext={() => (state.value = { queue, solved, index: index + 1 })}
      onAnalyse={() => showInGame(exercise.game, exercise.ply - 1, played.mover === 'white')}
      onClose={leave}
    >
      <p class="muted">{exercise.source}</p>
    </Puzzle>
  );
}
