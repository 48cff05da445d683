/** Turns one text into another: keep this much of its start and of its end, and put `middle` between. */
type Patch = [start: number, middle: string, end: number];

/** Texts that differ little, each with a number. Only the top one is whole; the others are reverse deltas. */
export interface TextStack {
  top: string;
  entries: [number: number, toTheTextBelow: Patch][];
}

export const EMPTY_STACK: TextStack = { top: '', entries: [] };

export type Item = [text: string, number: number];

export function push({ top, entries }: TextStack, [text, number]: Item, limit: number): TextStack {
  const entry: TextStack['entries'][number] = [number, difference(text, top)];
  return { top: text, entries: [...entries, entry].slice(-limit) };
}

export function pop(stack: TextStack): [Item, TextStack] {
  const { top, entries } = stack;
  const [number, [start, middle, end]] = entries.at(-1) ?? [0, [0, '', 0]];
  const below = top.slice(0, start) + middle + top.slice(top.length - end);
  return [[top, number], { top: below, entries: entries.slice(0, -1) }];
}

function difference(from: string, to: string): Patch {
  const shorter = Math.min(from.length, to.length);
  let [start, end] = [0, 0];
  while (start < shorter && from[start] === to[start]) start += 1;
  while (start + end < shorter && from[from.length - 1 - end] === to[to.length - 1 - end]) end += 1;
  return [start, to.slice(start, to.length - end), end];
}
