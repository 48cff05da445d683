import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { engine, online, server } from '../api/connection';
import type { Job } from '../api/EngineSocket';
import type { Proved, ProverProgress } from '../api/messages';
import { positionOf } from '../chess/game';
import { sideName } from '../chess/position';
import type { MoveNode } from '../chess/tree';
import { plainSettings } from '../store/preferences';
import { Button, Problem } from '../ui/controls';
import { compact, count } from '../ui/format';
import { messageOf } from '../ui/notices';

const FIRST_TRY_MS = 30_000;
const LONGER = 4;

export function ProofSearch({ node, onProved }: { node: MoveNode; onProved: (proof: Proved) => void }): JSX.Element {
  const attempt = useSignal({ timeMs: FIRST_TRY_MS });
  const state = useSignal<{ progress?: ProverProgress; end?: Proved; problem?: string }>({});
  const notice = useSignal('');
  const job = useRef<Job<Proved> | undefined>(undefined);
  const { timeMs } = attempt.value;

  useLayoutEffect(() => {
    if (!online.value) return;
    state.value = {};
    notice.value = '';
    const limits = { time_ms: timeMs, max_moves: server().limits.mate_moves };
    job.current = engine.start(
      { type: 'prove', position: positionOf(node), settings: plainSettings(), ...limits },
      (event) => {
        if (event.type === 'proving') state.value = { progress: event };
      },
      (text) => (notice.value = text),
    );
    job.current.answer.then(
      (end) => (end.proof === null ? (state.value = { end }) : onProved(end)),
      (error: unknown) => (state.value = { problem: messageOf(error) }),
    );
    return job.current.cancel;
  }, [node, attempt.value, online.value]);

  const { progress, end, problem } = state.value;
  const attacker = sideName(node.position.turn);
  if (end || problem) {
    return (
      <>
        <Problem text={problem} />
        {end && (
          <>
            <p class="prompt" role="status">
              {outcomeOf(end, attacker)}
            </p>
            <Problem text={notice.value} />
            <p class="muted">{factsOf(end)}</p>
          </>
        )}
        {(!end || end.result === 'unknown') && (
          <Button
            label={end ? 'Search longer' : 'Try again'}
            onClick={() => (attempt.value = { timeMs: end ? timeMs * LONGER : timeMs })}
          />
        )}
      </>
    );
  }
  return (
    <>
      <p class="prompt" role="status">
        {progress?.mate
          ? `Found a mate in ${progress.mate}. Looking for a shorter one…`
          : `Looking for a forced mate by ${attacker}…`}
      </p>
      <progress aria-label="Time used" max={timeMs} value={progress?.time_ms ?? 0} />
      <p class="muted">{progress && factsOf(progress)}</p>
      <Button
        kind={progress?.mate ? 'primary' : undefined}
        label={progress?.mate ? 'Show this mate' : 'Stop'}
        onClick={() => job.current?.stop()}
      />
    </>
  );
}

function outcomeOf({ result, mate }: Proved, attacker: string): string {
  if (result === 'mate') return `${attacker} mates in ${mate}, but there is no proof to show.`;
  return result === 'no-mate' ? `${attacker} has no forced mate.` : `No mate by ${attacker} was proved in this time.`;
}

function factsOf({ none_within: noneWithin, nodes }: ProverProgress): string {
  return `${compact(nodes)} positions searched.${noneWithin > 0 ? ` There is no mate within ${count(noneWithin, 'move')}.` : ''}`;
}
