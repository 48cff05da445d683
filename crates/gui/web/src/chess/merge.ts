import type { Game } from './game';
import { COMMENT_PLACES, type MoveNode } from './tree';

/** Brings into `mine` whatever `theirs` has changed since `base`. Where both have changed a thing, both are kept. */
export function mergeGames(base: Game, mine: Game, theirs: Game): void {
  mine.result = pick(base.result, mine.result, theirs.result);
  mine.textBefore = pick(base.textBefore, mine.textBefore, theirs.textBefore);
  mine.textAfter = pick(base.textAfter, mine.textAfter, theirs.textAfter);
  for (const name of new Set([...mine.tags.keys(), ...theirs.tags.keys()])) {
    const value = pick(base.tags.get(name), mine.tags.get(name), theirs.tags.get(name));
    if (value === undefined) mine.tags.delete(name);
    else mine.tags.set(name, value);
  }
  const pending: Versions[] = [{ base: base.root, mine: mine.root, theirs: theirs.root }];
  for (const versions of pending) {
    mergeNotes(versions);
    pending.push(...mergeChildren(versions));
  }
}

/** Mine if I have changed it, and else theirs. */
export function pick<T>(base: T, mine: T, theirs: T): T {
  return same(base, mine) ? theirs : mine;
}

export function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

interface Versions {
  base?: MoveNode;
  mine: MoveNode;
  theirs: MoveNode;
}

function mergeNotes({ base, mine, theirs }: Versions): void {
  mine.nags = pick(base?.nags ?? [], mine.nags, theirs.nags);
  for (const field of COMMENT_PLACES) {
    const old = base?.[field] ?? [];
    const missing = theirs[field].filter((text) => !old.includes(text) && !mine[field].join(' ').includes(text));
    mine[field] = pick(old, mine[field], theirs[field]).concat(same(old, mine[field]) ? [] : missing);
  }
}

/** Settles which moves follow, and returns those that are still to be merged. */
function mergeChildren({ base, mine, theirs }: Versions): Versions[] {
  const [old, my, their] = [byName(base), byName(mine), byName(theirs)];
  const keptOrder = [...my.keys()].slice(0, old.size);
  const order = same(keptOrder, [...old.keys()]) ? [...their.keys(), ...my.keys()] : [...my.keys(), ...their.keys()];
  const children: MoveNode[] = [];
  const pending: Versions[] = [];
  for (const name of new Set(order)) {
    const [oldChild, myChild, theirChild] = [old.get(name), my.get(name), their.get(name)];
    // A deletion stands, unless the other side has since worked on what was deleted.
    const survivor = myChild && theirChild ? undefined : (myChild ?? theirChild);
    if (oldChild && survivor && !hasNews(survivor, oldChild)) continue;
    const child = myChild ?? mine.append(theirChild?.uci ?? '');
    if (!child) continue;
    children.push(child);
    if (theirChild) pending.push({ base: myChild && oldChild, mine: child, theirs: theirChild });
  }
  mine.children = children;
  return pending;
}

/** A move may be listed twice, as when a variation goes on from a game's last move. Repeats get a longer name. */
function byName(node: MoveNode | undefined): Map<string, MoveNode> {
  const children = new Map<string, MoveNode>();
  for (const child of node?.children ?? []) {
    let name = child.uci;
    while (children.has(name)) name += '+';
    children.set(name, child);
  }
  return children;
}

function hasNews(start: MoveNode, oldStart: MoveNode): boolean {
  const pending: [MoveNode, MoveNode | undefined][] = [[start, oldStart]];
  for (const [node, old] of pending) {
    if (!old || !same(node.nags, old.nags)) return true;
    if (COMMENT_PLACES.some((field) => !same(node[field], old[field]))) return true;
    const oldChildren = byName(old);
    for (const [name, child] of byName(node)) pending.push([child, oldChildren.get(name)]);
  }
  return false;
}
