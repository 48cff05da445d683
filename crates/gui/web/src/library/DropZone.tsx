import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { looksLikeFen } from '../chess/position';
import { isForAField, useDocumentEvent } from '../ui/listeners';
import { load } from './load';

/** Takes a FEN or PGN that is pasted or dropped anywhere on the page. */
export function DropZone(): JSX.Element | null {
  const isOver = useSignal(false);
  const startedHere = useSignal(false);
  const entered = useRef<EventTarget | null>(null);

  function take(event: Event, data: DataTransfer | null): void {
    const text = data?.getData('text/plain').trim();
    const files = [...(data?.files ?? [])];
    event.preventDefault();
    void load(files.length > 0 || !text ? files : [new Blob([text])]);
  }

  const wants = (event: DragEvent): boolean =>
    !startedHere.value && (!isForAField(event) || !!event.dataTransfer?.types.includes('Files'));

  useDocumentEvent('paste', (event) => {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    const isMoreThanAMove = looksLikeFen(text) || text.trim().split(/\s+/).length > 2;
    if (!isForAField(event) || (isMoreThanAMove && document.activeElement?.matches('.move-input input')))
      take(event, event.clipboardData);
  });
  useDocumentEvent('dragstart', () => (startedHere.value = true));
  useDocumentEvent('dragend', () => (startedHere.value = false));
  useDocumentEvent('dragover', (event) => {
    entered.current = event.target;
    isOver.value = wants(event);
    if (isOver.value) event.preventDefault();
  });
  // The next element is entered before the last is left. WebKit gives no `relatedTarget` to tell that by.
  useDocumentEvent('dragenter', ({ target }) => (entered.current = target));
  useDocumentEvent('dragleave', ({ target }) => (isOver.value &&= target !== entered.current));
  useDocumentEvent('drop', (event) => {
    isOver.value = false;
    if (wants(event)) take(event, event.dataTransfer);
  });
  return isOver.value ? <div class="drop-zone">Drop a PGN or a FEN</div> : null;
}
