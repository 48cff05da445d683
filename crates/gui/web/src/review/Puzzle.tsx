import { signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { ReviewedMove } from '../api/types';
import { Board } from '../board/Board';
import { MoveInput } from '../board/MoveInput';
import { arrow } from '../board/squares';
import { sideName } from '../chess/position';
import type { MoveNode } from '../chess/tree';
import { MoveLine } from '../moves/MoveLine';
import { Button } from '../ui/controls';
import { ExerciseCard } from '../ui/ExerciseCard';
import { classes } from '../ui/format';
import { Stage } from '../ui/Stage';
import { demonstrate, demonstrationAt, endDemonstration } from './demonstration';
import { type Attempt, judgeAttempt } from './judgeAttempt';

const FEEDBACK: Record<Attempt['grade'], string> = {
  best: 'is the best move. Well done!',
  good: 'is good too. Well done!',
  shown: 'was best.',
  played: 'is the move from the game. Try another.',
  bad: 'is not good enough. Try another.',
};

export function isSolved(attempt: Attempt | undefined): boolean {
  return attempt?.grade === 'best' || attempt?.grade === 'good';
}

interface Props {
  title: string;
  /** The position after the fault. */
  played: MoveNode;
  verdict: ReviewedMove;
  attempt?: Attempt;
  /** How many are done, of how many. */
  progress: [number, number];
  onAttempt: (attempt: Attempt) => void;
  onNext: () => void;
  onAnalyse: () => unknown;
  onClose: () => void;
  /** Under the title. */
  children?: ComponentChildren;
}

/** One fault to try again. Whoever shows it keeps the place. */
export function Puzzle(props: Props): JSX.Element {
  const { played, verdict, attempt, progress, onAttempt } = props;
  const start = played.parent ?? played;
  const side = played.mover;
  const judging = useMemo(() => signal<MoveNode | undefined>(undefined), [played]);
  const picked = useMemo(() => signal<MoveNode | undefined>(undefined), [played]);
  const tried = useMemo(() => start.peek(attempt?.uci ?? ''), [start, attempt?.uci]);
  const isOpen = useMemo(() => signal(true), [played]);
  useEffect(() => () => ((isOpen.value = false), endDemonstration()), [isOpen]);

  const isOver = isSolved(attempt) || attempt?.grade === 'shown';
  const frame = demonstrationAt(start);
  const mayMove = !isOver && !judging.value;
  const { consequence, text } = verdict.explanation ?? {};

  async function tryMove(uci: string): Promise<void> {
    const node = start.peek(uci);
    if (!node) return;
    endDemonstration();
    judging.value = node;
    try {
      const judged = await judgeAttempt(node, verdict);
      if (isOpen.peek()) onAttempt(judged);
    } finally {
      judging.value = undefined;
    }
  }

  const onMove = (uci: string): void => void tryMove(uci);
  const reply = tried?.peek(attempt?.reply ?? '');
  const remark = isOver ? text : attempt?.grade === 'played' || frame ? consequence : undefined;
  return (
    <Stage
      kind="exercise"
      board={
        <Board
          node={frame?.node ?? judging.value ?? (isOver ? (picked.value ?? tried ?? start) : start)}
          orientation={side}
          movable={mayMove && !frame ? side : undefined}
          arrows={frame?.arrows ?? (mayMove ? arrow(start, played.uci, 'excluded') : [])}
          onMove={onMove}
        />
      }
      controls={
        <div class="navigation">
          <MoveInput
            position={start.position}
            refusal={mayMove ? undefined : 'There is nothing to move now.'}
            onMove={onMove}
          />
        </div>
      }
      panel={
        <ExerciseCard title={props.title} onClose={props.onClose}>
          {props.children}
          <progress aria-label="Mistakes done" value={progress[0]} max={progress[1]} />
          <p class="muted">
            {progress[0] + 1} of {progress[1]}
          </p>
          <p class="prompt">
            <strong class={classes(verdict.judgement)}>{played.label}</strong> was{' '}
            {verdict.judgement === 'inaccuracy' ? 'an' : 'a'} {verdict.judgement}. Find a better move for{' '}
            {sideName(side)}.
          </p>
          <p class={classes('feedback', isSolved(attempt) && 'right', attempt && mayMove && 'wrong')} role="status">
            {judging.value && `${judging.value.san} is being checked…`}
            {!judging.value && attempt && `${tried?.san} ${FEEDBACK[attempt.grade]}`}
            {mayMove && reply && <small> The answer would be {reply.label}.</small>}
          </p>
          {remark && <p>{remark}</p>}
          {isOver && (
            <MoveLine
              from={start}
              line={verdict.best}
              onPick={(ucis) => (endDemonstration(), (picked.value = start.peekLine(ucis)))}
            />
          )}
          <footer class="actions">
            {(isOver ? text : consequence) && (
              <Button
                icon={frame ? 'pause' : 'play'}
                label={frame ? 'Stop' : 'Show why'}
                onClick={() => (frame ? endDemonstration() : demonstrate(start, played, verdict))}
              />
            )}
            {isOver ? (
              <Button icon="search" label="Analyse" onClick={props.onAnalyse} />
            ) : (
              <Button
                icon="hint"
                label="Show the solution"
                disabled={!mayMove}
                onClick={() => (endDemonstration(), onAttempt({ uci: verdict.best.uci[0] ?? '', grade: 'shown' }))}
              />
            )}
            <Button kind={isOver ? 'primary' : undefined} label={isOver ? 'Next' : 'Skip'} onClick={props.onNext} />
          </footer>
        </ExerciseCard>
      }
    />
  );
}
