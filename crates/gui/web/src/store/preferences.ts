import { effect, signal } from '@preact/signals';
import { online, server } from '../api/connection';
import { call, send } from '../api/http';
import type { Settings } from '../api/messages';
import { recall, remember } from './browserStorage';

const DEFAULTS = {
  version: 1,
  /** When they were last changed. The library and the browser each keep a copy, and the newer one counts. */
  changed: 0,
  sound: true,
  theme: 'system',
  lastPlayed: 0,

  side: 'white',
  /** 0 is full strength. */
  elo: 0,
  useClock: false,
  moveSeconds: 10,
  moveDepth: 32,
  clockMinutes: 5,
  incrementSeconds: 3,
  book: true,
  chess960: false,

  engineOn: true,
  arrows: true,
  lines: 3,
  /** 0 is no limit. */
  analysisSeconds: 60,
  threads: 2,
  fullDepthThreads: 1,
  hashMb: 64,
  syzygyPath: '',
  bookPath: '',
  reviewNodes: 100_000,
};

export type Preferences = typeof DEFAULTS;

export const preferences = signal(withDefaults(recall('preferences')));

/** Fields that are missing, or of another type, keep their defaults. */
function withDefaults(saved: unknown): Preferences {
  const fields = Object.entries(saved ?? {});
  const fitting = fields.filter(([name, value]) => typeof value === typeof DEFAULTS[name as keyof Preferences]);
  return { ...DEFAULTS, ...Object.fromEntries(fitting) };
}

function takeIfNewer(saved: unknown): void {
  const other = withDefaults(saved);
  if (other.changed > preferences.peek().changed) preferences.value = other;
}

export function prefer(changes: Partial<Preferences>): void {
  const old = preferences.peek();
  preferences.value = { ...old, ...changes, changed: Math.max(Date.now(), old.changed + 1) };
  remember('preferences', preferences.peek());
}

export async function loadPreferences(): Promise<void> {
  takeIfNewer(await call('GET', '/preferences').catch(() => undefined));
  addEventListener('storage', () => takeIfNewer(recall('preferences')));
  let sending: Promise<unknown> = Promise.resolve();
  effect(() => {
    if (!online.value || preferences.value.changed === 0) return;
    // A failure is made good by the browser's copy.
    sending = sending.then(() => send('PUT', '/preferences', preferences.peek())).catch(() => undefined);
  });
}

/** Held to the server's limits, since the library may have come from a larger machine. */
export function analysisSettings(): Settings {
  const chosen = preferences.value;
  const { limits } = server();
  const threads = Math.min(chosen.threads, limits.threads);
  return {
    threads,
    full_depth_threads: Math.min(chosen.fullDepthThreads, threads),
    hash_mb: Math.min(chosen.hashMb, limits.hash_mb),
    syzygy_path: chosen.syzygyPath,
    book_path: chosen.bookPath,
  };
}

/** Full-depth threads are for analysis. Everything else is stronger without them. */
export function plainSettings(): Settings {
  return { ...analysisSettings(), full_depth_threads: 0 };
}
