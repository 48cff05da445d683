import { signal } from '@preact/signals';
import { call, query, send } from '../api/http';
import type { ReviewOrder } from '../api/messages';
import type { JobList, LibraryJob } from '../api/types';
import { announceChange } from '../store/changes';
import { plainSettings, preferences } from '../store/preferences';

const BUSY_POLL_MS = 500;
const IDLE_POLL_MS = 3000;

/** The server's imports and batch reviews, whichever tab or program started them. */
export const jobs = signal<LibraryJob[]>([]);

export interface Upload {
  name: string;
  cancel: () => void;
}

/** The files that this tab has yet to hand over. */
export const uploads = signal<Upload[]>([]);

let latestAsk = 0;

async function refresh(): Promise<void> {
  const ask = ++latestAsk;
  const found = (await call<JobList>('GET', '/jobs')).jobs;
  if (ask !== latestAsk || JSON.stringify(found) === JSON.stringify(jobs.peek())) return;
  jobs.value = found;
  announceChange({ all: !found.some(isRunning) });
}

export function isRunning(job: LibraryJob): boolean {
  return job.state === 'running';
}

/** Keeps `jobs` current until the returned function is called. */
export function watchJobs(): () => void {
  let asked = 0;
  let isAsking = false;
  function poll(): void {
    if (isAsking || (!jobs.peek().some(isRunning) && Date.now() - asked < IDLE_POLL_MS)) return;
    [asked, isAsking] = [Date.now(), true];
    // The list of games tells of a server that has gone.
    void refresh()
      .catch(() => undefined)
      .finally(() => (isAsking = false));
  }
  poll();
  const timer = setInterval(poll, BUSY_POLL_MS);
  return () => clearInterval(timer);
}

export async function startImports(files: { name: string; body: Blob; encoding?: string }[]): Promise<void> {
  const waiting = files.map((file) => {
    const control = new AbortController();
    const upload: Upload = { name: file.name, cancel: () => (control.abort(), forget(upload)) };
    return { ...file, upload, signal: control.signal };
  });
  uploads.value = [...uploads.peek(), ...waiting.map(({ upload }) => upload)];
  try {
    for (const { name, body, encoding, upload, signal } of waiting) {
      await send('POST', `/jobs/import?${query({ name, encoding })}`, body, signal).catch((error: unknown) => {
        if (!signal.aborted) throw error;
      });
      await refresh();
      forget(upload);
    }
  } finally {
    for (const { upload } of waiting) forget(upload);
  }
}

function forget(upload: Upload): void {
  uploads.value = uploads.peek().filter((other) => other !== upload);
}

export async function startBatchReview(order: ReviewOrder): Promise<void> {
  await send('POST', '/jobs/review', { ...order, nodes: preferences.peek().reviewNodes, settings: plainSettings() });
  await refresh();
}

export async function cancelJob({ id }: LibraryJob): Promise<void> {
  await send('POST', `/jobs/${id}/cancel`).finally(refresh);
}

export async function dismissJob({ id }: LibraryJob): Promise<void> {
  await send('DELETE', `/jobs/${id}`).finally(refresh);
}
