import { signal } from '@preact/signals';
import type { OpenGame } from '../store/OpenGame';
import { keepOpen } from '../store/openGames';

export const VIEWS = ['play', 'analyse', 'review', 'library', 'insights'] as const;
export type View = (typeof VIEWS)[number];

export interface Route {
  view: View;
  ref: string;
  /** Where on the main line to open the game. */
  ply?: number;
}

/** The address is `#/VIEW`, `#/VIEW/GAME` or `#/VIEW/GAME/PLY`. */
function readRoute(): Route {
  const [, name, ref = '', ply = ''] = location.hash.split('/');
  return {
    view: VIEWS.find((view) => view === name) ?? 'play',
    ref,
    ply: /^\d{1,5}$/.test(ply) ? Number(ply) : undefined,
  };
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

export function addressOf(view: View, ref?: string | number, ply?: number | null): string {
  if (ref && typeof ply === 'number') return `#/${view}/${ref}/${ply}`;
  return ref ? `#/${view}/${ref}` : `#/${view}`;
}

export function show(view: View, game?: OpenGame): void {
  location.hash = addressOf(view, game && keepOpen(game).ref);
}
