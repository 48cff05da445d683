import type { ComponentChildren, JSX } from 'preact';
import { Button } from './controls';
import { useKeys } from './listeners';

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** The panel of something that has taken the board over. */
export function ExerciseCard({ title, onClose, children }: Props): JSX.Element {
  useKeys({ Escape: () => document.querySelector('.promotion') ?? onClose() });
  return (
    <section class="card exercise" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <Button kind="quiet" icon="close" label="Close" tip="Back to the game (Escape)" onClick={onClose} />
      </header>
      {children}
    </section>
  );
}
