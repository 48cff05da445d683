import type { JSX } from 'preact';
import type { Move, TreeMark, TreeMove, TreeView } from '../api/protocol';
import { formatScore } from '../chess/score';
import type { MoveNode } from '../chess/tree';
import { MoveLine } from '../moves/MoveLine';
import { Button, IconButton } from '../ui/controls';
import { compact, count } from '../ui/format';

interface Props {
  view: TreeView;
  onMark: (uci: string, mark: TreeMark) => void;
}

interface MovesProps extends Props {
  node: MoveNode;
  onPlay: (ucis: string[]) => void;
}

export function TreeMoves({ node, view, onMark, onPlay }: MovesProps): JSX.Element {
  if (view.moves.length === 0) {
    return <p class="hint">Every search is remembered here, and scores back up from the positions that follow.</p>;
  }
  const most = Math.max(1, ...view.moves.map(({ nodes }) => nodes));
  return (
    <ol aria-label="Moves in the tree">
      {view.moves.map((move) => (
        <li key={move.uci} style={{ '--share': `${(100 * move.nodes) / most}%` }}>
          <strong>{formatScore(move.score)}</strong>
          <MoveLine from={node} line={move.line} onPick={onPlay} />
          <small title={`${move.nodes.toLocaleString('en')} nodes${verified(move)}`}>{effortOf(move)}</small>
          <IconButton
            icon="pin"
            label={`Pin ${move.san}`}
            tip="Grow this move as if it were the best"
            pressed={move.pinned}
            onClick={() => onMark(move.uci, move.pinned ? 'added' : 'pinned')}
          />
          <IconButton
            icon="exclude"
            label={`Ban ${move.san}`}
            tip="Neither search nor count this move"
            onClick={() => onMark(move.uci, 'banned')}
          />
        </li>
      ))}
    </ol>
  );
}

function effortOf({ proved, depth, positions, nodes }: TreeMove): string {
  const work = positions > 0 ? count(positions, 'position') : `${compact(nodes)} nodes`;
  return `${proved ? 'Proved' : `Depth ${depth}`} · ${work}`;
}

function verified({ verified_depth: depth, proved }: TreeMove): string {
  return depth > 0 && !proved ? `, verified to depth ${depth}` : '';
}

/** The moves without a score. `own` are those of the game that the tree lacks. */
export function MarkedMoves({ view, own, onMark }: Props & { own: Move[] }): JSX.Element {
  const add = (move: Move, tip: string, icon: 'plus' | 'close'): JSX.Element => (
    <Button key={move.uci} icon={icon} label={move.san} tip={tip} onClick={() => onMark(move.uci, 'added')} />
  );
  return (
    <>
      {view.waiting.length > 0 && (
        <p class="marked">Waiting for a search: {view.waiting.map(({ san }) => san).join(', ')}</p>
      )}
      {own.length > 0 && (
        <div class="marked" role="group" aria-label="Moves to add">
          Add {own.map((move) => add(move, 'Have this move searched', 'plus'))}
        </div>
      )}
      {view.banned.length > 0 && (
        <div class="marked" role="group" aria-label="Banned moves">
          Banned {view.banned.map((move) => add(move, 'Lift the ban', 'close'))}
        </div>
      )}
    </>
  );
}
