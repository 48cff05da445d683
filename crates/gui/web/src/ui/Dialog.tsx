import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button, IconButton, Problem } from './controls';
import { messageOf, reportError } from './notices';

interface DialogProps {
  title: string;
  wide?: boolean;
  /** The main button. The dialog closes once `run` succeeds, and shows its error otherwise. */
  submit?: { label: string; run: () => unknown; disabled?: boolean; danger?: boolean };
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, wide, submit, onClose, children }: DialogProps): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  const problem = useSignal('');
  const busy = useSignal(false);
  useLayoutEffect(() => element.current?.showModal(), []);
  // Closing the element, not merely removing it, gives the focus back to where it was.
  const close = (): void => {
    element.current?.close();
    onClose();
  };

  async function onSubmit(event: Event): Promise<void> {
    event.preventDefault();
    busy.value = true;
    try {
      await submit?.run();
      close();
    } catch (error) {
      // Its work may have led to another view, and taken the dialog away.
      if (!element.current?.isConnected) return reportError(error);
      problem.value = messageOf(error);
      busy.value = false;
    }
  }

  return (
    <dialog ref={element} class={wide ? 'wide' : undefined} aria-label={title} onCancel={close}>
      <form onSubmit={(event) => void onSubmit(event)} onInput={() => (problem.value = '')}>
        <h2>{title}</h2>
        {children}
        <Problem text={problem.value} />
        {submit && (
          <footer>
            <Button label="Cancel" onClick={close} />
            <button class={submit.danger ? 'danger' : 'primary'} disabled={submit.disabled || busy.value}>
              {submit.label}
            </button>
          </footer>
        )}
        <IconButton icon="close" label="Close" onClick={close} />
      </form>
    </dialog>
  );
}
