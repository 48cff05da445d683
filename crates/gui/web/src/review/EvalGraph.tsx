import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { formatScore, whiteChances } from '../chess/score';
import type { OpenGame } from '../store/OpenGame';

/** White's chances through the game. A click or a drag goes to that move. */
export function EvalGraph({ game }: { game: OpenGame }): JSX.Element | null {
  const hovered = useSignal<number | undefined>(undefined);
  const moves = [...game.verdicts.value].map(([node, { score, judgement }]) => ({ node, score, judgement }));
  const [first] = game.verdicts.value.values();
  if (!first) return null;
  const points = [{ node: game.game.root, score: first.before, judgement: null }, ...moves].map((point, ply) => ({
    ...point,
    x: (100 * ply) / moves.length,
    y: 50 - 0.92 * (whiteChances(point.score, point.node.position.turn) - 50),
  }));
  const onTheWay = new Set(game.cursor.value.history());
  const ply = points.findLastIndex(({ node }) => onTheWay.has(node));
  const named = points[hovered.value ?? ply];
  const caption = named ? `${named.node.parent ? named.node.label : 'Start'} ${formatScore(named.score)}` : '';

  function onPointer(event: PointerEvent): void {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    hovered.value = Math.round(((event.clientX - left) / width) * moves.length);
    if (event.buttons === 1) game.goTo(points[hovered.value]?.node);
  }

  return (
    <div
      class="eval-graph"
      role="slider"
      tabIndex={0}
      aria-label="Evaluation graph"
      aria-valuemin={0}
      aria-valuemax={moves.length}
      aria-valuenow={ply}
      aria-valuetext={caption}
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onPointerLeave={() => (hovered.value = undefined)}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <polygon points={`0,100 ${points.map(({ x, y }) => `${x},${y}`).join(' ')} 100,100`} />
        <line class="level" x1={0} x2={100} y1={50} y2={50} />
        {hovered.value !== undefined && <line class="level" x1={named?.x} x2={named?.x} y1={0} y2={100} />}
        <line class="current" x1={points[ply]?.x} x2={points[ply]?.x} y1={0} y2={100} />
      </svg>
      {points.map(
        ({ x, y, judgement }) => judgement && <i key={x} class={judgement} style={{ left: `${x}%`, top: `${y}%` }} />,
      )}
      <span>{caption}</span>
    </div>
  );
}
