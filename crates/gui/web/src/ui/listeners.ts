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

/** Keyboard shortcuts, by the names of `KeyboardEvent.key`. */
export function useKeys(actions: Record<string, (() => unknown) | undefined>): void {
  useDocumentEvent('keydown', (event) => {
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    const stepsFromMoveField =
      event.key.startsWith('Arrow') && document.activeElement?.matches('.move-input :placeholder-shown');
    if (isForAField(event) && !stepsFromMoveField) return;
    const pressesAControl = [' ', 'Enter'].includes(event.key) && document.activeElement?.matches('button, a, input');
    if (pressesAControl) return;
    event.preventDefault();
    action();
  });
}
