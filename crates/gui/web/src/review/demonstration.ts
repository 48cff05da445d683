import type { DrawShape } from '@lichess-org/chessground/draw';
import type { Key } from '@lichess-org/chessground/types';
import { signal } from '@preact/signals';
import type { Drawing, FaultExplanation, ReviewedMove } from '../api/types';
import { arrow } from '../board/squares';
import type { MoveNode } from '../chess/tree';

const STEP_MS = 800;
/** For a position with the motif on it, and for the last. */
const PAUSE_MS = 2200;

interface Frame {
  /** The position that the board belongs to meanwhile. Leaving it ends the show. */
  home: MoveNode;
  node: MoveNode;
  arrows: DrawShape[];
}

const frame = signal<Frame | undefined>(undefined);
let timer: ReturnType<typeof setTimeout> | undefined;

/** What the board shows in place of `home`, while a line is played on it. The game takes none of it in. */
export function demonstrationAt(home: MoveNode): Frame | undefined {
  return frame.value?.home === home ? frame.value : undefined;
}

export function endDemonstration(): void {
  clearTimeout(timer);
  frame.value = undefined;
}

/** Plays the refutation of a fault or, if it only missed something, the better line. */
export function demonstrate(home: MoveNode, played: MoveNode, { explanation, best }: ReviewedMove): void {
  if (explanation?.consequence) play(home, played, explanation.refutation.uci, explanation.drawing, 'excluded');
  else if (explanation && played.parent) {
    const { missed_drawing: drawing } = explanation;
    play(home, played.parent, best.uci.slice(0, drawing.length), drawing, 'better');
  }
}

function play(home: MoveNode, node: MoveNode, ucis: string[], drawing: Drawing, brush: Brush, ply = 0): void {
  clearTimeout(timer);
  const motif = ply === drawing.plies ? shapesOf(drawing, brush) : [];
  frame.value = { home, node, arrows: ply === 0 ? [...arrow(node, ucis[0], brush), ...motif] : motif };
  const next = node.peek(ucis[ply] ?? '');
  timer = setTimeout(
    () => (next ? play(home, next, ucis, drawing, brush, ply + 1) : endDemonstration()),
    next && (ply === 0 || motif.length === 0) ? STEP_MS : PAUSE_MS,
  );
}

type Brush = 'excluded' | 'better';

function shapesOf({ arrows }: Drawing, brush: Brush): DrawShape[] {
  return arrows.map(([from, to]) => ({ orig: from as Key, dest: from === to ? undefined : (to as Key), brush }));
}

/** The first move of the punishment, with its motif if that move makes it. */
export function punishmentArrows(played: MoveNode, explanation: FaultExplanation | null | undefined): DrawShape[] {
  if (!explanation?.consequence) return [];
  const { refutation, drawing } = explanation;
  return [
    ...arrow(played, refutation.uci[0], 'excluded'),
    ...(drawing.plies <= 1 ? shapesOf(drawing, 'excluded') : []),
  ];
}
