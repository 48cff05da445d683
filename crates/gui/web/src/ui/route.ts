import { signal } from '@preact/signals';
import type { OpenGame } from '../store/OpenGame';
import { keepOpen } from '../store/openGames';

export const VIEWS = ['play', 'analyse', 'review', 'library', 'insights'] as const;
export type View = (typeof VIEWS)[number];

export interface Route {
  view: View;
  ref: string;
}

/** The address is `#/VIEW` or `#/VIEW/GAME`. */
function readRoute(): Route {
  const [, name, ref = ''] = location.hash.split('/');
  return { view: VIEWS.find((view) => view === name) ?? 'play', ref };
}

export const route = signal(readRoute());
let knownHash = location.hash;

addEventListener('hashchange', () => {
  knownHash = location.hash;
  route.value = readRoute();
});

/** Renames the present page, unless the user has just set off for another. */
export function correctAddress(address: string): void {
  if (location.hash !== knownHash || address === knownHash) return;
  history.replaceState(null, '', address);
  knownHash = address;
}

export function addressOf(view: View, ref?: string | number): string {
  return ref ? `#/${view}/${ref}` : `#/${view}`;
}

export function show(view: View, game?: OpenGame): void {
  location.hash = addressOf(view, game && keepOpen(game).ref);
}
