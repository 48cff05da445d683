import { useSignal } from '@preact/signals';
import { opposite } from 'chessops/util';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { call, query } from '../api/http';
import type { Proved } from '../api/messages';
import type { ProofStep } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { Board } from '../board/Board';
import { MoveInput } from '../board/MoveInput';
import { playMoveSound } from '../board/sound';
import { sideName } from '../chess/position';
import type { MoveNode } from '../chess/tree';
import { MoveLine } from '../moves/MoveLine';
import type { OpenGame } from '../store/OpenGame';
import { Button, Problem } from '../ui/controls';
import { download } from '../ui/download';
import { ExerciseCard } from '../ui/ExerciseCard';
import { useKeys } from '../ui/listeners';
import { Stage } from '../ui/Stage';
import { ProblemView } from './ProblemView';
import { ProofSearch } from './ProofSearch';

const USUAL_MOVES = 2;

interface Props {
  game: OpenGame;
  onClose: () => void;
}

export function ProofView({ game, onClose }: Props): JSX.Element {
  const start = useMemo(() => game.cursor.peek(), [game]);
  const proved = useSignal<Proved | undefined>(undefined);
  const isProblem = useSignal(false);
  useKeys({ 'Shift+f': () => game.flip() });
  if (isProblem.value)
    return <ProblemView game={game} start={start} mate={proved.value?.mate ?? USUAL_MOVES} onClose={onClose} />;
  const asProblem = (
    <Button
      label="Test as a problem"
      tip="Every key, with threats, variations, duals, tries and set play"
      onClick={() => (isProblem.value = true)}
    />
  );
  if (proved.value)
    return <ProofWalk game={game} start={start} proved={proved.value} asProblem={asProblem} onClose={onClose} />;
  return (
    <Stage
      kind="exercise"
      board={<Board node={start} orientation={game.orientation.value} onMove={() => undefined} />}
      panel={
        <ExerciseCard title="Prove mate" onClose={onClose}>
          <ProofSearch node={start} onProved={(proof) => (proved.value = proof)} />
          {asProblem}
        </ExerciseCard>
      }
    />
  );
}

interface WalkProps extends Props {
  start: MoveNode;
  proved: Proved;
  asProblem: JSX.Element;
}

/** The user defends, and the proof answers. */
function ProofWalk({ game, start, proved, asProblem, onClose }: WalkProps): JSX.Element {
  const defences = useSignal<string[]>([]);
  const tried = defences.value.join(',');
  const path = `/proofs/${proved.proof}`;
  const { value: step, problem } = useAnswer(
    () => call<ProofStep>('GET', `${path}?${query({ defences: tried })}`),
    [path],
    tried,
  );
  const shown = defencesIn(step?.uci ?? []);
  const unanswered = problem ? [] : defences.value.slice(shown.length);
  const node = useMemo(() => start.peekLine([...(step?.uci ?? []), ...unanswered]), [step, tried]);
  useLayoutEffect(() => step && playMoveSound(node.san), [step]);

  const defend = (uci: string): unknown => (defences.value = [...shown, uci]);
  const back = (): unknown => (defences.value = defences.peek().slice(0, -1));
  const hardest = step?.defences[0];
  useKeys({ ArrowLeft: back, ArrowUp: () => (defences.value = []), ArrowRight: () => hardest && defend(hardest.uci) });

  function addToGame(): void {
    game.playLine(step?.uci ?? [], start);
    onClose();
  }

  const defender = opposite(start.position.turn);
  return (
    <Stage
      kind="exercise"
      board={
        <Board
          node={node}
          orientation={game.orientation.value}
          movable={hardest && defender}
          onMove={defend}
          onRightClick={back}
        />
      }
      controls={
        <div class="navigation">
          <MoveInput position={node.position} refusal={hardest ? undefined : 'It is checkmate.'} onMove={defend} />
          <Button icon="previous" label="Back" disabled={!tried} onClick={back} />
          <Button icon="flip" label="Flip" onClick={() => game.flip()} />
        </div>
      }
      panel={
        <ExerciseCard title={`Proved: ${sideName(start.position.turn)} mates in ${proved.mate}`} onClose={onClose}>
          <p class="muted">
            {proved.shortest ? 'No mate is shorter.' : 'There may be a shorter mate.'} Every defence has its answer.
          </p>
          <Problem text={problem} />
          {step && <MoveLine from={start} line={step} onPick={(ucis) => (defences.value = defencesIn(ucis))} />}
          <p class="prompt" role="status">
            {step && promptFor(sideName(defender), step.defences.length)}
          </p>
          <div class="rows defences" role="group" aria-label="Defences">
            {step?.defences.map(({ uci, san, answer, mate }) => (
              <button key={uci} onClick={() => defend(uci)}>
                <strong>{san}</strong>
                <span>is met by {answer.san}</span>
                <small>mate in {mate}</small>
              </button>
            ))}
          </div>
          {asProblem}
          <footer class="actions">
            <Button icon="plus" label="Add to game" onClick={addToGame} />
            <Button
              icon="download"
              label="EPD"
              tip="The whole proof, which plumb verify checks"
              onClick={() => download(`${path}/epd`, 'proof.epd')}
            />
            <Button
              icon="download"
              label="PGN"
              tip="A line for each different mate"
              onClick={() => download(`${path}/pgn`, 'proof.pgn')}
            />
          </footer>
        </ExerciseCard>
      }
    />
  );
}

function defencesIn(line: string[]): string[] {
  return line.filter((_, ply) => ply % 2 === 1);
}

function promptFor(defender: string, defences: number): string {
  if (defences === 0) return 'Checkmate.';
  if (defences === 1) return `${defender} has only one move. Play it, and see the answer.`;
  return `Try any of ${defender}'s ${defences} defences, on the board or in this list.`;
}
