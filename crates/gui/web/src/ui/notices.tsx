import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { IconButton } from './controls';

interface Notice {
  text: string;
  isError?: boolean;
}

const NOTICE_MS = 6000;
const notice = signal<Notice | undefined>(undefined);
const spoken = signal('');

function dismiss(): void {
  notice.value = undefined;
}

export function notify(text: string): void {
  const shown = { text };
  notice.value = shown;
  setTimeout(() => notice.value === shown && dismiss(), NOTICE_MS);
}

export function messageOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Errors stay until they are dismissed. */
export function reportError(error: unknown): void {
  notice.value = { text: messageOf(error), isError: true };
}

/** Says something to screen readers alone. */
export function announce(text: string): void {
  spoken.value = text;
}

export function Notices(): JSX.Element {
  const shown = notice.value;
  return (
    <>
      <div class="visually-hidden" aria-live="polite" data-testid="spoken">
        {spoken.value}
      </div>
      {shown && (
        <div class={shown.isError ? 'toast error' : 'toast'} role="alert">
          <span>{shown.text}</span>
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </>
  );
}
