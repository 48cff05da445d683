import type { Color, Role } from 'chessops/types';
import { h, type JSX } from 'preact';

/** A piece off the board. Chessground's style sheet draws any `piece` inside a `.cg-wrap`. */
export function Piece({ color, role }: { color: Color; role: Role }): JSX.Element {
  return (
    <span class="cg-wrap loose-piece" aria-hidden="true">
      {h('piece', { class: `${color} ${role}` })}
    </span>
  );
}
