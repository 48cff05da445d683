import { signal } from '@preact/signals';

/** Without an id, games were added. Without a revision, the game was reviewed or deleted. */
interface Change {
  id?: number;
  revision?: number;
  /** Any game may have changed or gone. */
  all?: boolean;
}

const otherTabs = new BroadcastChannel('plumb.v1.changes');
const listeners: ((change: Change) => void)[] = [];

/** Counts the changes to the library that any tab has made. */
export const libraryVersion = signal(0);

/** Tells every tab, this one too, what has changed on the server. */
export function announceChange(change: Change = {}): void {
  otherTabs.postMessage(change);
  hear(change);
}

export function onGameChanged(listener: (change: Change) => void): void {
  listeners.push(listener);
}

function hear(change: Change): void {
  libraryVersion.value = libraryVersion.peek() + 1;
  for (const listener of listeners) listener(change);
}

otherTabs.onmessage = (event: MessageEvent<Change>) => hear(event.data);
