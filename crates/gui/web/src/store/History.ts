/** A game's undo and redo history. It lives in the browser's storage, so it outlasts a reload and all tabs share it. */
import { computed, signal } from '@preact/signals';
import type { GameJson } from '../api/types';
import { readStored, writeStored } from './browserStorage';
import type { Match } from './state';
import { EMPTY_STACK, type Item, pop, push, type TextStack } from './TextStack';

export interface Snapshot {
  game: GameJson;
  match?: Match;
  /** Which of the game's nodes was on the board. */
  cursor: number;
}

export interface Step {
  from: Snapshot;
  to: Snapshot;
}

/** Each stack holds two snapshots a step. */
interface Stacks {
  changed: number;
  undo: TextStack;
  redo: TextStack;
}

const STEPS = 500;
/** Over all games. Drafts matter more, and need the rest of the storage. */
const STORED_CHARACTERS = 1_000_000;

export class History {
  private readonly stacks = signal<Stacks>({ changed: 0, undo: EMPTY_STACK, redo: EMPTY_STACK });
  readonly canUndo = computed(() => this.stacks.value.undo.entries.length > 0);
  readonly canRedo = computed(() => this.stacks.value.redo.entries.length > 0);

  constructor(private readonly name: () => string) {}

  /** Takes in what other tabs have done. */
  refresh(): Stacks {
    const stored = readStored<Stacks>(`history.${this.name()}`);
    if (stored && stored.changed > this.stacks.peek().changed) this.stacks.value = stored;
    return this.stacks.peek();
  }

  add(step: Step): void {
    this.update({ undo: pushStep(this.refresh().undo, step), redo: EMPTY_STACK });
  }

  /** Makes the latest step end here. */
  extend(to: Snapshot): void {
    const [step, undo] = popStep(this.refresh().undo);
    this.update({ undo: step ? pushStep(undo, { from: step.from, to }) : undo, redo: EMPTY_STACK });
  }

  /** Returns the change to make, if there is one. */
  travel(direction: 'undo' | 'redo'): Step | undefined {
    const stacks = this.refresh();
    const other = direction === 'undo' ? 'redo' : 'undo';
    const [step, rest] = popStep(stacks[direction]);
    const reverse = step && { from: step.to, to: step.from };
    if (reverse) this.update({ [direction]: rest, [other]: pushStep(stacks[other], reverse) });
    return reverse;
  }

  private update(changes: Partial<Stacks>): void {
    const old = this.stacks.peek();
    this.stacks.value = { ...old, ...changes, changed: Math.max(Date.now(), old.changed + 1) };
    store(this.name(), this.stacks.peek());
  }
}

/** The games that were edited longest ago make room. A history that is too large alone lasts as long as its tab. */
function store(name: string, stacks: Stacks): void {
  const others = (readStored<[string, number][]>('histories') ?? []).filter(([other]) => other !== name);
  const kept: [string, number][] = [];
  let room = STORED_CHARACTERS;
  for (const [each, size] of [[name, JSON.stringify(stacks).length] as const, ...others]) {
    if (size <= room && (each !== name || writeStored(`history.${name}`, stacks))) {
      kept.push([each, size]);
      room -= size;
    } else writeStored(`history.${each}`, undefined);
  }
  writeStored('histories', kept);
}

function pushStep(stack: TextStack, { from, to }: Step): TextStack {
  return [from, to].reduce((below, snapshot) => push(below, pack(snapshot), 2 * STEPS), stack);
}

function popStep(stack: TextStack): [Step | undefined, TextStack] {
  if (stack.entries.length === 0) return [undefined, stack];
  const [to, between] = pop(stack);
  const [from, rest] = pop(between);
  return [{ from: unpack(from), to: unpack(to) }, rest];
}

/** Nodes are in depth-first order. With its depth in place of its parent, no node changes when another is added. */
function pack({ game, match, cursor }: Snapshot): Item {
  const depths: number[] = [];
  const nodes = game.nodes.map(({ parent, ...node }, index) => {
    depths[index] = parent === undefined ? 0 : (depths[parent] ?? 0) + 1;
    return [depths[index], node];
  });
  return [JSON.stringify({ match, game: { ...game, nodes } }), cursor];
}

function unpack([text, cursor]: Item): Snapshot {
  type Packed = Omit<GameJson, 'nodes'> & { nodes: [number, GameJson['nodes'][number]][] };
  const { match, game } = JSON.parse(text) as { match?: Match; game: Packed };
  const latestAt: number[] = [];
  const nodes = game.nodes.map(([depth, node], index) => {
    latestAt[depth] = index;
    return { parent: latestAt[depth - 1], ...node };
  });
  return { game: { ...game, nodes }, match, cursor };
}
