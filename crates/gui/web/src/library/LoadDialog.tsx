import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { Field } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { load } from './load';

const ENCODINGS = [
  ['', 'Detect'],
  ['utf-8', 'Unicode (UTF-8)'],
  ['windows-1252', 'Western European'],
  ['windows-1250', 'Central European (Windows)'],
  ['iso-8859-2', 'Central European (ISO)'],
  ['windows-1251', 'Cyrillic (Windows)'],
  ['koi8-r', 'Cyrillic (KOI8-R)'],
  ['ibm866', 'Cyrillic (DOS)'],
  ['windows-1253', 'Greek'],
  ['windows-1254', 'Turkish'],
  ['windows-1257', 'Baltic'],
  ['macintosh', 'Mac OS Roman'],
];

export function LoadDialog({
  title = 'Load a position or a game',
  onClose,
}: {
  title?: string;
  onClose: () => void;
}): JSX.Element {
  const text = useSignal('');
  const files = useSignal<File[]>([]);
  const encoding = useSignal('');
  const sources = [...files.value, ...(text.value.trim() ? [new Blob([text.value])] : [])];
  return (
    <Dialog
      title={title}
      submit={{ label: 'Load', disabled: sources.length === 0, run: () => load(sources, encoding.value) }}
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
      {files.value.length > 0 && (
        <Field label="Encoding">
          <select onChange={(event) => (encoding.value = event.currentTarget.value)}>
            {ENCODINGS.map(([label, name]) => (
              <option key={label} value={label}>
                {name}
              </option>
            ))}
          </select>
        </Field>
      )}
      <p class="muted">You can also paste or drop them anywhere on the page.</p>
    </Dialog>
  );
}
