import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { server } from '../api/connection';
import { prefer, type Preferences, preferences } from '../store/preferences';
import { Checkbox, NumberField, TextField } from '../ui/controls';
import { Dialog } from '../ui/Dialog';

export function SettingsDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const changes = useSignal<Partial<Preferences>>({});
  const chosen = { ...preferences.value, ...changes.value };
  const { limits } = server();

  function bind<K extends keyof Preferences>(
    name: K,
  ): { value: Preferences[K]; onChange: (value: Preferences[K]) => void } {
    return { value: chosen[name], onChange: (value) => (changes.value = { ...changes.peek(), [name]: value }) };
  }

  function apply(): void {
    if (chosen.fullDepthThreads > chosen.threads)
      throw new Error('There cannot be more full-depth threads than threads.');
    prefer({ ...changes.peek(), syzygyPath: chosen.syzygyPath.trim(), bookPath: chosen.bookPath.trim() });
  }

  return (
    <Dialog title="Engine settings" submit={{ label: 'Apply', run: apply }} onClose={onClose}>
      <div class="fields">
        <NumberField label={`Threads, up to ${limits.threads}`} min={1} max={limits.threads} {...bind('threads')} />
        <NumberField label="Full-depth threads" min={0} max={limits.threads} {...bind('fullDepthThreads')} />
      </div>
      <p class="muted">
        Full-depth threads check what the other threads skip. They verify the analysis, and look for hidden mates and
        sacrifices.
      </p>
      <div class="fields">
        <NumberField label="Lines" min={1} max={limits.lines} {...bind('lines')} />
        <NumberField label="Hash in MB" min={1} max={limits.hash_mb} {...bind('hashMb')} />
      </div>
      <NumberField
        label="Seconds for each position (0 for no limit)"
        min={0}
        max={86_400}
        fractions
        {...bind('analysisSeconds')}
      />
      <TextField label="Syzygy tablebases" placeholder="A folder on this computer" {...bind('syzygyPath')} />
      <TextField label="Polyglot book" placeholder="A .bin file, or the built-in book" {...bind('bookPath')} />
      <Checkbox label="Show the lines as arrows" {...bind('arrows')} />
    </Dialog>
  );
}
