import { signal, useSignal } from '@preact/signals';
import { type Color, COLORS } from 'chessops/types';
import { opposite } from 'chessops/util';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ReviewedMove } from '../api/types';
import { Board } from '../board/Board';
import { MoveInput } from '../board/MoveInput';
import { arrow } from '../board/squares';
import { sideName } from '../chess/position';
import type { MoveNode } from '../chess/tree';
import { MoveLine } from '../moves/MoveLine';
import type { OpenGame } from '../store/OpenGame';
import { Button, Choice } from '../ui/controls';
import { ExerciseCard } from '../ui/ExerciseCard';
import { classes } from '../ui/format';
import { Stage } from '../ui/Stage';
import { type Grade, judgeAttempt } from './judgeAttempt';

interface Attempt {
  node: MoveNode;
  grade: Grade | 'judging' | 'shown';
}

const FEEDBACK: Record<Attempt['grade'], string> = {
  judging: 'is being checked…',
  best: 'is the best move. Well done!',
  good: 'is good too. Well done!',
  shown: 'was best.',
  played: 'is the move from the game. Try another.',
  bad: 'is not good enough. Try another.',
};

function faultsOf(game: OpenGame, side: Color): [MoveNode, ReviewedMove][] {
  return [...game.verdicts.value].filter(([node, { judgement }]) => judgement && node.mover === side);
}

/** The user's own side, or the one at the bottom, unless it made no mistake. */
function firstSide(game: OpenGame): Color {
  const side = game.match.peek()?.side ?? game.orientation.peek();
  return faultsOf(game, side).length > 0 ? side : opposite(side);
}

export function RetryView({ game, onClose }: { game: OpenGame; onClose: () => void }): JSX.Element {
  const round = useSignal({ side: firstSide(game), index: 0, solved: 0 });
  const { side, index, solved } = round.value;
  const attempt = useMemo(() => signal<Attempt | undefined>(undefined), [round.value]);
  const faults = faultsOf(game, side);
  const [played, verdict] = faults[index] ?? [];
  const start = played?.parent ?? game.cursor.value;
  const grade = attempt.value?.grade;
  const isSolved = grade === 'best' || grade === 'good';
  const isFailed = grade === 'played' || grade === 'bad';
  const mayMove = !!verdict && (!grade || isFailed);
  const shown = (!isFailed && attempt.value?.node) || start;

  async function tryMove(uci: string): Promise<void> {
    const node = start.peek(uci);
    if (!node || !verdict) return;
    attempt.value = { node, grade: 'judging' };
    try {
      const grade = await judgeAttempt(node, verdict);
      if (attempt.peek()?.node === node) attempt.value = { node, grade };
    } catch (error) {
      attempt.value = undefined;
      throw error;
    }
  }

  function showSolution(): void {
    attempt.value = { node: start.peek(verdict?.best?.uci[0] ?? '') ?? start, grade: 'shown' };
  }

  function explore(ucis: string[]): void {
    game.playLine(ucis, start);
    onClose();
  }

  const next = (): unknown => (round.value = { side, index: index + 1, solved: solved + Number(isSolved) });
  const restart = (chosen: Color): unknown => (round.value = { side: chosen, index: 0, solved: 0 });
  const onMove = (uci: string): void => void tryMove(uci);
  return (
    <Stage
      kind="exercise"
      board={
        <Board
          node={shown}
          orientation={side}
          movable={mayMove ? side : undefined}
          arrows={mayMove ? arrow(start, played?.uci, 'excluded') : []}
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
        <ExerciseCard title="Retry my mistakes" onClose={onClose}>
          <Choice
            label="Whose"
            value={side}
            options={COLORS.map((color) => [color, sideName(color)])}
            onChange={restart}
          />
          {played && verdict ? (
            <>
              <progress aria-label="Mistakes done" max={faults.length} value={index} />
              <p class="muted">
                {index + 1} of {faults.length}
              </p>
              <p class="prompt">
                <strong class={classes(verdict.judgement)}>{played.label}</strong> was{' '}
                {verdict.judgement === 'inaccuracy' ? 'an' : 'a'} {verdict.judgement}. Find a better move for{' '}
                {sideName(side)}.
              </p>
              <p class={classes('feedback', isSolved && 'right', isFailed && 'wrong')} role="status">
                {attempt.value && `${attempt.value.node.san} ${FEEDBACK[attempt.value.grade]}`}
              </p>
              {(isSolved || grade === 'shown') && verdict.best && (
                <MoveLine from={start} line={verdict.best} onPick={explore} />
              )}
              <footer class="actions">
                <Button icon="hint" label="Show the solution" disabled={!mayMove} onClick={showSolution} />
                <Button kind={mayMove ? undefined : 'primary'} label={mayMove ? 'Skip' : 'Next'} onClick={next} />
              </footer>
            </>
          ) : (
            <>
              <p class="prompt" role="status">
                {faults.length > 0
                  ? `That was all. You solved ${solved} of ${faults.length}.`
                  : `${sideName(side)} made no mistake.`}
              </p>
              <footer class="actions">
                {faults.length > 0 && <Button label="Once more" onClick={() => restart(side)} />}
                <Button kind="primary" label="Back to the review" onClick={onClose} />
              </footer>
            </>
          )}
        </ExerciseCard>
      }
    />
  );
}
