import type { JSX } from 'preact';
import { moveNumber, plyOf } from '../chess/moves';
import type { MoveNode } from '../chess/tree';
import type { Line } from '../api/types';

interface Props {
  from: MoveNode;
  line: Line;
  /** Gets the moves up to the one that was clicked. */
  onPick: (ucis: string[]) => void;
}

/** Moves that are not in the game yet, such as the engine's. Only the first is a stop for the Tab key. */
export function MoveLine({ from, line, onPick }: Props): JSX.Element {
  const firstPly = plyOf(from.position);
  return (
    <span class="move-line">
      {line.san.map((san, index) => (
        <button
          key={index}
          class="move"
          tabIndex={index === 0 ? 0 : -1}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onPick(line.uci.slice(0, index + 1))}
        >
          {(index === 0 || (firstPly + index) % 2 === 0) && <small>{moveNumber(firstPly + index)}</small>}
          {san}
        </button>
      ))}
    </span>
  );
}
