import type { JSX } from 'preact';
import type { OpenGame } from '../store/OpenGame';
import { IconButton } from '../ui/controls';
import { useKeys } from '../ui/listeners';

/** `onTravel` hears of each step that was taken. */
export function UndoButtons({ game, onTravel }: { game: OpenGame; onTravel?: () => void }): JSX.Element {
  const { canUndo, canRedo } = game.history;
  const travel = (direction: 'undo' | 'redo') => (): void => {
    if (game.travel(direction)) onTravel?.();
  };
  const [undo, redo] = [travel('undo'), travel('redo')];
  useKeys({ 'Ctrl+z': undo, 'Ctrl+Shift+z': redo, 'Ctrl+y': redo });
  return (
    <>
      <IconButton icon="undo" label="Undo" tip="Undo (Ctrl+Z)" disabled={!canUndo.value} onClick={undo} />
      <IconButton icon="redo" label="Redo" tip="Redo (Ctrl+Shift+Z)" disabled={!canRedo.value} onClick={redo} />
    </>
  );
}
