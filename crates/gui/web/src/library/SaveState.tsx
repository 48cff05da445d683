import type { JSX } from 'preact';
import { online } from '../api/connection';
import type { OpenGame } from '../store/OpenGame';
import { Icon } from '../ui/Icon';

export function SaveState({ game: { saver } }: { game: OpenGame }): JSX.Element | null {
  if (saver.problem.value) {
    return (
      <span class="problem" role="alert">
        Not saved: {saver.problem.value}
      </span>
    );
  }
  if (saver.isDirty.value) return <small class="save-state">{online.value ? 'Saving…' : 'Kept in this browser'}</small>;
  return saver.id.value === undefined ? null : (
    <small class="save-state" title="This game is in your library">
      <Icon name="check" />
      Saved
    </small>
  );
}
