import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { Field } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { load } from './load';

export function LoadDialog({
  title = 'Load a position or a game',
  onClose,
}: {
  title?: string;
  onClose: () => void;
}): JSX.Element {
  const text = useSignal('');
  const files = useSignal<File[]>([]);
  const sources = [...files.value, ...(text.value.trim() ? [new Blob([text.value])] : [])];
  return (
    <Dialog
      title={title}
      submit={{ label: 'Load', disabled: sources.length === 0, run: () => load(sources) }}
      onClose={onClose}
    >
      <Field label="FEN or PGN">
        <textarea
          rows={8}
          spellcheck={false}
          placeholder="1. e4 e5 2. Nf3 …"
          onInput={(event) => (text.value = event.currentTarget.value)}
        />
      </Field>
      <Field label="Or files">
        <input type="file" multiple onChange={(event) => (files.value = [...(event.currentTarget.files ?? [])])} />
      </Field>
      <p class="muted">You can also paste or drop them anywhere on the page.</p>
    </Dialog>
  );
}
