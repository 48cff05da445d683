import { useLayoutEffect, useRef } from 'preact/hooks';

/** Listens to the document for as long as the component is shown. */
export function useDocumentEvent<K extends keyof DocumentEventMap>(
  type: K,
  listener: (event: DocumentEventMap[K]) => void,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const forward = (event: DocumentEventMap[K]): void => latest.current(event);
    document.addEventListener(type, forward);
    return () => document.removeEventListener(type, forward);
  }, [type]);
}

/** Whether the event belongs to a dialog or a field, and not to the page as a whole. */
export function isForAField({ target }: Event): boolean {
  const inField = target instanceof Element && target.matches('input:not([type=checkbox]), textarea, select');
  return inField || document.querySelector('dialog[open]') !== null;
}

/** `KeyboardEvent.key`, but a letter is in lower case after its modifiers: `u`, `Shift+f`, `Ctrl+z`. Cmd is Ctrl. */
export function nameOfKey({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const hasCtrl = ctrlKey || metaKey;
  // In other alphabets, Ctrl+Z is the key in Z's place.
  const name = hasCtrl && key > '~' ? code.replace('Key', '') : key;
  const isLetter = /^[a-z]$/i.test(name);
  const parts = [hasCtrl && 'Ctrl', altKey && 'Alt', shiftKey && isLetter && 'Shift'];
  return [...parts.filter(Boolean), isLetter ? name.toLowerCase() : name].join('+');
}

/** Keyboard shortcuts, by `nameOfKey`. None may be a key that begins a move. */
export function useKeys(actions: Record<string, (() => unknown) | undefined>): void {
  useDocumentEvent('keydown', (event) => {
    const name = nameOfKey(event);
    const action = actions[name];
    if (!action) return;
    const leavesMoveField =
      /^(Arrow|Ctrl)/.test(name) && document.activeElement?.matches('.move-input :placeholder-shown');
    if (isForAField(event) && !leavesMoveField) return;
    const pressesAControl = [' ', 'Enter'].includes(name) && document.activeElement?.matches('button, a, input');
    if (pressesAControl) return;
    event.preventDefault();
    action();
  });
}

/** Otherwise Enter or Space, which are the page's own keys, would press the control that was last clicked again. */
export function unfocusAfterClick({ detail: clicks }: MouseEvent): void {
  const focused = document.activeElement;
  const isControl = focused?.matches(':is(button, a, [type=checkbox], [type=radio]):not(dialog *, .promotion *)');
  if (clicks > 0 && isControl && focused instanceof HTMLElement) focused.blur();
}
