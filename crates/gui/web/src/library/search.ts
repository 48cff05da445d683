import { signal } from '@preact/signals';
import type { Filter } from '../api/types';
import { show } from '../ui/route';

export const DEFAULT_SORT = '-updated';

interface Search {
  filter: Filter;
  sort: string;
  offset: number;
}

/** These outlive the view, so that Back from a game finds the same list. */
export const search = signal<Search>({ filter: {}, sort: DEFAULT_SORT, offset: 0 });

/** They last through paging and sorting. Another search drops them, or they would tick games that it hides. */
export const ticked = signal<ReadonlySet<number>>(new Set());

export function searchFor(filter: Filter): void {
  search.value = { ...search.peek(), filter, offset: 0 };
  ticked.value = new Set();
}

export function showGames(filter: Filter): void {
  searchFor(filter);
  show('library');
}

export function tick(ids: number[], isTicked: boolean): void {
  const others = [...ticked.peek()].filter((id) => !ids.includes(id));
  ticked.value = new Set(isTicked ? [...others, ...ids] : others);
}

export function hasPlayer({ player = '' }: Filter): boolean {
  return /[^\s,'’]/.test(player);
}

/** Without what has a meaning only beside a player. */
export function usable(filter: Filter): Filter {
  if (hasPlayer(filter)) return filter;
  const result = filter.result === 'win' || filter.result === 'loss' ? undefined : filter.result;
  return { ...filter, color: undefined, result };
}
