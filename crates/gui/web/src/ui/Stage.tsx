import type { ComponentChildren, JSX } from 'preact';

interface Props {
  kind: 'play' | 'analyse' | 'review' | 'exercise';
  board: ComponentChildren;
  /** Under the board. */
  controls?: ComponentChildren;
  /** To the right of the board, or next after it on a narrow screen. */
  panel: ComponentChildren;
  /** To the left of the board, or last. */
  side?: ComponentChildren;
}

export function Stage({ kind, board, controls, panel, side }: Props): JSX.Element {
  return (
    <main class={`stage stage-${kind}`}>
      <div class="stage-centre">
        {board}
        {controls}
      </div>
      <div class="stage-panel">{panel}</div>
      {side && <div class="stage-side">{side}</div>}
    </main>
  );
}
