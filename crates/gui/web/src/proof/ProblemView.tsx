import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { engine, online, server } from '../api/connection';
import type { Job } from '../api/EngineSocket';
import type { Solved } from '../api/protocol';
import { Board } from '../board/Board';
import { positionOf } from '../chess/game';
import { sideName } from '../chess/position';
import type { MoveNode } from '../chess/tree';
import type { OpenGame } from '../store/OpenGame';
import { plainSettings } from '../store/preferences';
import { Button, NumberField, Problem } from '../ui/controls';
import { downloadText } from '../ui/download';
import { ExerciseCard } from '../ui/ExerciseCard';
import { compact } from '../ui/format';
import { useKeys } from '../ui/listeners';
import { messageOf } from '../ui/notices';
import { Stage } from '../ui/Stage';
import { SolutionTree } from './SolutionTree';

const FIRST_TRY_MS = 30_000;
const LONGER = 4;

interface Props {
  game: OpenGame;
  start: MoveNode;
  mate: number;
  onClose: () => void;
}

interface Order {
  mate: number;
  timeMs: number;
}

interface State {
  progress?: { nodes: number; time_ms: number };
  solved?: Solved;
  failure?: string;
}

/** Tests the position as a direct mate, and shows any line of its solution on the board. */
export function ProblemView({ game, start, mate, onClose }: Props): JSX.Element {
  const typed = useSignal(mate);
  const order = useSignal<Order>({ mate, timeMs: FIRST_TRY_MS });
  const line = useSignal<string[]>([]);
  const { progress, solved, failure, stop } = useSolution(start, order.value);
  const back = (): unknown => (line.value = line.peek().slice(0, -1));
  useKeys({ ArrowLeft: back, ArrowUp: () => (line.value = []) });

  function test(event: Event): void {
    event.preventDefault();
    line.value = [];
    order.value = { mate: typed.peek(), timeMs: FIRST_TRY_MS };
  }

  function addToGame(): void {
    game.playLine(line.peek(), start);
    onClose();
  }

  const node = start.peekLine(line.value);
  return (
    <Stage
      kind="exercise"
      board={<Board node={node} orientation={game.orientation.value} onMove={() => undefined} onRightClick={back} />}
      controls={
        <div class="navigation">
          <Button icon="previous" label="Back" disabled={line.value.length === 0} onClick={back} />
          <Button icon="flip" label="Flip" onClick={() => game.flip()} />
        </div>
      }
      panel={
        <ExerciseCard
          title={`Problem: ${sideName(start.position.turn)} mates in ${order.value.mate}`}
          onClose={onClose}
        >
          <form class="stipulation" onSubmit={test}>
            <NumberField
              label="Mate in"
              min={1}
              max={server().limits.mate_moves}
              value={mate}
              onChange={(moves) => (typed.value = moves)}
            />
            <button>Test</button>
          </form>
          <Problem text={failure} />
          <p class="prompt" role="status">
            {solved?.summary ?? (!failure && 'Trying every move…')}
          </p>
          {!solved && !failure && (
            <>
              <progress aria-label="Time used" max={order.value.timeMs} value={progress?.time_ms ?? 0} />
              <p class="muted">{progress && `${compact(progress.nodes)} positions searched.`}</p>
              <Button label="Stop" onClick={stop} />
            </>
          )}
          {solved?.timed_out && (
            <Button
              label="Search longer"
              onClick={() => (order.value = { ...order.peek(), timeMs: order.peek().timeMs * LONGER })}
            />
          )}
          {solved && (
            <>
              <SolutionTree solution={solved} line={line} />
              <footer class="actions">
                <Button icon="plus" label="Add to game" disabled={line.value.length === 0} onClick={addToGame} />
                <Button icon="download" label="Text" onClick={() => downloadText(`${solved.text}\n`, 'solution.txt')} />
                <Button icon="download" label="PGN" onClick={() => downloadText(solved.pgn, 'solution.pgn')} />
              </footer>
            </>
          )}
        </ExerciseCard>
      }
    />
  );
}

function useSolution(start: MoveNode, order: Order): State & { stop: () => void } {
  const state = useSignal<State>({});
  const job = useRef<Job<Solved> | undefined>(undefined);
  useLayoutEffect(() => {
    if (!online.value) return;
    state.value = {};
    const limits = { mate: order.mate, time_ms: order.timeMs };
    job.current = engine.start(
      { type: 'problem', position: positionOf(start), settings: plainSettings(), ...limits },
      (event) => event.type === 'solving' && (state.value = { progress: event }),
    );
    job.current.answer.then(
      (solved) => (state.value = { solved }),
      (error: unknown) => (state.value = { failure: messageOf(error) }),
    );
    return job.current.cancel;
  }, [start, order, online.value]);
  return { ...state.value, stop: () => job.current?.stop() };
}
