/**
 * A draft is a game with edits that the server has not confirmed. It waits in the browser's storage, so that it
 * outlives the tab. Its tab holds a lock of the same name; whoever gets that lock next inherits the draft.
 */
import { server } from '../api/connection';
import type { Contents } from '../api/types';
import { readStored, writeStored, storedNames } from './browserStorage';

/** What the server was last known to hold. */
export interface Base extends Contents {
  id: number;
  revision: number;
}

export interface Draft {
  key: string;
  contents: Contents;
  base?: Base;
  /** A write has been sent and not answered, so it may or may not have happened. */
  inDoubt: boolean;
}

/** How long the start waits for the locks of a page that was just reloaded. A living tab never gives its locks up. */
const HANDOVER_MS = 400;

const owned = new Set<string>();
const unprotected = new Set<string>();
const untilTheTabCloses = new Promise<never>(() => undefined);

function nameOf(key: string): string {
  return `draft.${server().data_dir}\n${key}`;
}

export function keepDraft(draft: Draft): void {
  const name = nameOf(draft.key);
  if (!owned.has(name)) void navigator.locks.request(name, () => untilTheTabCloses);
  owned.add(name);
  if (writeStored(name, draft)) unprotected.delete(name);
  else unprotected.add(name);
}

export function dropDraft(key: string): void {
  writeStored(nameOf(key), undefined);
  unprotected.delete(nameOf(key));
}

export async function inheritDrafts(adopt: (draft: Draft) => void): Promise<void> {
  const inherit = (name: string): Promise<void> =>
    new Promise((settled) => {
      void navigator.locks.request(name, () => {
        settled();
        const draft = readStored<Draft>(name);
        if (!draft) return undefined;
        owned.add(name);
        adopt(draft);
        return untilTheTabCloses;
      });
    });
  const patience = new Promise((resolve) => setTimeout(resolve, HANDOVER_MS));
  await Promise.race([Promise.all(storedNames(nameOf('')).map(inherit)), patience]);
}

addEventListener('beforeunload', (event) => {
  if (unprotected.size > 0) event.preventDefault();
});
