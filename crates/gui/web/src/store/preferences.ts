import { batch, computed, effect, signal } from '@preact/signals';
import { online, server } from '../api/connection';
import { call, send } from '../api/http';
import type { Settings } from '../api/messages';
import { readStored, writeStored } from './browserStorage';

/** A change to any of these ends a search, so it reaches other tabs only when they are next loaded. */
const ENGINE_DEFAULTS = {
  engineOn: true,
  lines: 3,
  /** 0 is no limit. */
  analysisSeconds: 60,
  threads: 2,
  fullDepthThreads: 1,
  hashMb: 64,
  syzygyPath: '',
};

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

  ...ENGINE_DEFAULTS,
  arrows: true,
  bookPath: '',
  reviewNodes: 100_000,
};

export type Preferences = typeof DEFAULTS;

const shared = signal(withDefaults(readStored('preferences')));
const ofThisTab = signal<Partial<Preferences>>({});

export const preferences = computed<Preferences>(() => ({ ...shared.value, ...ofThisTab.value }));

function keepForThisTab(chosen: Partial<Preferences>): void {
  const own = Object.entries(chosen).filter(([name]) => name in ENGINE_DEFAULTS);
  ofThisTab.value = { ...ofThisTab.peek(), ...Object.fromEntries(own) };
}

/** Fields that are missing, or of another type, keep their defaults. */
function withDefaults(saved: unknown): Preferences {
  const fields = Object.entries(saved ?? {});
  const fitting = fields.filter(([name, value]) => typeof value === typeof DEFAULTS[name as keyof Preferences]);
  return { ...DEFAULTS, ...Object.fromEntries(fitting) };
}

function takeIfNewer(saved: unknown): void {
  const other = withDefaults(saved);
  if (other.changed > shared.peek().changed) shared.value = other;
}

export function prefer(changes: Partial<Preferences>): void {
  const old = shared.peek();
  batch(() => {
    shared.value = { ...old, ...changes, changed: Math.max(Date.now(), old.changed + 1) };
    keepForThisTab(changes);
  });
  writeStored('preferences', shared.peek());
}

export async function loadPreferences(): Promise<void> {
  takeIfNewer(await call('GET', '/preferences').catch(() => undefined));
  keepForThisTab(shared.peek());
  addEventListener('storage', () => takeIfNewer(readStored('preferences')));
  let sending: Promise<unknown> = Promise.resolve();
  effect(() => {
    if (!online.value || shared.value.changed === 0) return;
    // A failure is made good by the browser's copy.
    sending = sending.then(() => send('PUT', '/preferences', shared.peek())).catch(() => undefined);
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
