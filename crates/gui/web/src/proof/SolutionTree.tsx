import { type Signal, useComputed } from '@preact/signals';
import { Fragment, type JSX } from 'preact';
import type { Attack, NamedMove, ProblemVariation, Solved } from '../api/protocol';
import { NULL_MOVE } from '../chess/moves';

interface Place {
  /** The moves that lead here. */
  path: string[];
  /** The line that the board shows. */
  line: Signal<string[]>;
}

function after({ path, line }: Place, { uci }: { uci: string }): Place {
  return { path: [...path, uci], line };
}

/** A solution in the problemists' layout. A click on a move shows its position. */
export function SolutionTree({ solution, line }: { solution: Solved; line: Signal<string[]> }): JSX.Element {
  const { solutions, tries, set_play: setPlay } = solution;
  const root = { path: [], line };
  const firstMoves = (attacks: Attack[]): JSX.Element[] =>
    attacks.map((attack) => (
      <div key={attack.uci} class="first-move">
        <Moves moves={[attack]} mark={attack.refutation ? '?' : '!'} at={root} />
        {attack.mate < solution.mate && <em class="flaw">short, mate in {attack.mate}</em>}
        <Play attack={attack} at={after(root, attack)} />
      </div>
    ));
  const sections: [string, JSX.Element[]][] = [
    [solutions.length === 1 ? 'Solution' : 'Solutions', firstMoves(solutions)],
    ['Set play', variations(setPlay, after(root, NULL_MOVE))],
    ['Tries', firstMoves(tries)],
  ];
  return (
    <div class="solution">
      {sections
        .filter(([, rows]) => rows.length > 0)
        .map(([heading, rows]) => (
          <section key={heading} aria-label={heading}>
            <h3>{heading}</h3>
            {rows}
          </section>
        ))}
    </div>
  );
}

/** `at` is the place after the attack's own move. */
function Play({ attack, at }: { attack: Attack; at: Place }): JSX.Element {
  return (
    <>
      {attack.zugzwang && <em>zugzwang</em>}
      {attack.threats.length > 0 && <em>threat:</em>}
      <Attacks attacks={attack.threats} at={after(at, NULL_MOVE)} />
      {variations(attack.variations, at)}
      {attack.refutation && (
        <div>
          <em>but</em>
          <Moves moves={[attack.refutation]} mark="!" at={at} />
        </div>
      )}
    </>
  );
}

function variations(list: ProblemVariation[], at: Place): JSX.Element[] {
  return list.map(({ defences, answers }, index) => (
    <div key={index}>
      <Moves moves={defences} at={at} />
      {answers.length > 1 && <em class="flaw">dual:</em>}
      <Attacks attacks={answers} at={after(at, defences[0] ?? NULL_MOVE)} />
    </div>
  ));
}

/** They stay on the current line, unless there are several with play of their own. */
function Attacks({ attacks, at }: { attacks: Attack[]; at: Place }): JSX.Element {
  if (attacks.every((attack) => attack.threats.length + attack.variations.length === 0))
    return <Moves moves={attacks} at={at} />;
  const Row = attacks.length === 1 ? 'span' : 'div';
  return (
    <>
      {attacks.map((attack) => (
        <Row key={attack.uci}>
          <Moves moves={[attack]} at={at} />
          <Play attack={attack} at={after(at, attack)} />
        </Row>
      ))}
    </>
  );
}

/** Alternatives at one place, under one number. */
function Moves({ moves, mark = '', at }: { moves: NamedMove[]; mark?: string; at: Place }): JSX.Element {
  const ply = at.path.length;
  const number = `${Math.floor(ply / 2) + 1}${ply % 2 === 0 ? '.' : '…'}`;
  return (
    <>
      {moves.map((move, index) => (
        <Fragment key={move.uci}>
          {index > 0 && '/'}
          <MoveButton number={index === 0 ? number : ''} name={move.san + mark} at={after(at, move)} />
        </Fragment>
      ))}
    </>
  );
}

function MoveButton({ number, name, at: { path, line } }: { number: string; name: string; at: Place }): JSX.Element {
  const isShown = useComputed(() => line.value.join() === path.join());
  return (
    <button class="move" aria-current={isShown.value || undefined} onClick={() => (line.value = path)}>
      {number && <small>{number}</small>}
      {name}
    </button>
  );
}
