import type { Color, Role, Square } from 'chessops/types';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useKeys } from '../ui/listeners';
import { Piece } from './Piece';
import { placeOn } from './squares';

const CHOICES: Role[] = ['queen', 'knight', 'rook', 'bishop'];

interface Props {
  square: Square;
  color: Color;
  orientation: Color;
  /** Without a role, the move is called off. */
  onPick: (role?: Role) => void;
}

export function PromotionPicker({ square, color, orientation, onPick }: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => element.current?.querySelector('button')?.focus({ preventScroll: true }), []);
  useKeys({ Escape: () => onPick() });
  const step = color === 'white' ? -8 : 8;
  return (
    <div
      ref={element}
      class="promotion"
      role="group"
      aria-label="Promote to"
      onPointerDown={(event) => event.target === element.current && onPick()}
    >
      {CHOICES.map((role, index) => (
        <button
          key={role}
          aria-label={role}
          style={placeOn(square + index * step, orientation)}
          onClick={() => onPick(role)}
        >
          <Piece color={color} role={role} />
        </button>
      ))}
    </div>
  );
}
