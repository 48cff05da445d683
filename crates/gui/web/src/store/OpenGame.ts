import { batch, computed, type Signal, signal } from '@preact/signals';
import type { Color } from 'chessops/types';
import { opposite } from 'chessops/util';
import type { Contents, GameJson, ReviewedMove } from '../api/types';
import { type Game, gameFromJson, gameToJson } from '../chess/game';
import { mergeGames, pick, same } from '../chess/merge';
import type { MoveNode } from '../chess/tree';
import type { Draft } from './drafts';
import { History, type Snapshot, type Step } from './History';
import { Saver } from './Saver';
import { type Match, readState, writeState } from './state';

/** A game on the board. Every change goes through `edit`, which redraws and saves it, and lets it be undone. */
export class OpenGame {
  readonly cursor: Signal<MoveNode>;
  readonly orientation: Signal<Color>;
  readonly match: Signal<Match | undefined>;
  readonly saver: Saver;
  readonly history = new History(() => this.historyName);
  private historyName: string;
  private readonly version = signal(0);
  /** What the history's latest step belongs to, while more of it may come. */
  private topic?: object;

  /** The review's verdict on each of its moves. It is empty unless the main line begins with them. */
  readonly verdicts = computed(() => {
    const moves = this.saver.review.value?.moves ?? [];
    const line = this.game.root.continuation().slice(0, moves.length);
    const fits = moves.length === line.length && line.every((node, ply) => node.uci === moves[ply]?.uci);
    return new Map(fits ? line.map((node, ply) => [node, moves[ply] as ReviewedMove]) : []);
  });

  constructor(
    private readonly tree: Game,
    private state: unknown = null,
    origin: Partial<Draft> = {},
  ) {
    this.cursor = signal(tree.root);
    this.match = signal(readState(state)?.match);
    this.orientation = signal(this.match.peek()?.side ?? 'white');
    this.saver = new Saver(
      { contents: () => this.contents(), merge: (base, theirs) => this.merge(base, theirs) },
      origin,
    );
    this.historyName = readState(state)?.history ?? this.saver.key;
    this.history.refresh();
  }

  /** Reading this subscribes to edits. */
  get game(): Game {
    void this.version.value;
    return this.tree;
  }

  /** Its name in the address bar. */
  get ref(): string {
    return String(this.saver.id.value ?? this.saver.key);
  }

  /** Edits in a row with one `topic` are undone together. A `consequence` is undone with the edit before it. */
  edit(change: (game: Game) => void, topic?: object | 'consequence'): void {
    const from = this.snapshot();
    batch(() => {
      this.change(() => change(this.tree));
      const to = this.snapshot();
      if (same([from.game, from.match], [to.game, to.match])) return;
      if (topic === 'consequence' || (topic && topic === this.topic)) this.history.extend(to);
      else this.history.add({ from, to });
      this.topic = topic === 'consequence' ? undefined : topic;
      this.saver.noteEdit();
    });
  }

  /** Says whether there was a step to take. */
  travel(direction: 'undo' | 'redo'): boolean {
    const step = this.history.travel(direction);
    if (!step) return false;
    this.topic = undefined;
    this.change(() => this.apply(step));
    this.saver.noteEdit();
    return true;
  }

  goTo(node: MoveNode | undefined): void {
    if (node) this.cursor.value = node;
  }

  flip(): void {
    this.orientation.value = opposite(this.orientation.peek());
  }

  /** Adds those of the moves from a node that are new, and goes to the last of the first `stop`. */
  playLine(ucis: string[], from = this.cursor.peek(), stop = ucis.length): void {
    this.edit(() => {
      let node: MoveNode | undefined = from;
      for (const [ply, uci] of ucis.entries()) {
        node = node && this.branchPoint(node);
        node = node?.child(uci) ?? node?.append(uci);
        if (ply < stop) this.goTo(node);
      }
    });
  }

  /** Analysis must not lengthen a game that was played, so it goes on in a variation that repeats the last move. */
  private branchPoint(node: MoveNode): MoveNode {
    const { parent, uci } = node;
    const wasPlayed = this.tree.result !== '*' || !!this.match.peek();
    if (!parent || !wasPlayed || node !== this.tree.root.end()) return node;
    return parent.children.find((other) => other !== node && other.uci === uci) ?? parent.append(uci) ?? node;
  }

  private change(apply: () => void): void {
    batch(() => {
      apply();
      this.cursor.value = this.cursor.peek().nearestInTree();
      this.version.value = this.version.peek() + 1;
    });
  }

  private snapshot(): Snapshot {
    const cursor = this.tree.root.subtree().indexOf(this.cursor.peek());
    return { game: gameToJson(this.tree), match: this.match.peek(), cursor };
  }

  private contents(): Contents {
    const board = { writer: this.saver.key, history: this.historyName, match: this.match.peek() };
    return { game: gameToJson(this.tree), state: writeState(this.state, board) };
  }

  /** A step is merged in, so that what another browser or a program has since added stays. */
  private apply({ from, to }: Step): void {
    const { nodes } = gameToJson(this.tree);
    const base = wordsOf(nodes) === wordsOf(from.game.nodes) ? { ...from.game, nodes } : from.game;
    const target = gameFromJson(to.game);
    mergeGames(gameFromJson(base), this.tree, target);
    this.match.value = pick(from.match, this.match.peek(), to.match);
    this.goTo(this.tree.root.follow(target.root.subtree()[to.cursor]?.path() ?? []));
  }

  private merge(base: Contents, theirs: Contents): void {
    const { root } = this.tree;
    const wasAtEnd = this.cursor.peek() === root.end();
    this.change(() => {
      mergeGames(gameFromJson(base.game), this.tree, gameFromJson(theirs.game));
      this.match.value = pick(readState(base.state)?.match, this.match.peek(), readState(theirs.state)?.match);
      this.state = theirs.state;
      this.historyName = readState(theirs.state)?.history ?? this.historyName;
      this.topic = undefined;
      this.history.refresh();
      if (wasAtEnd && this.match.peek()) this.goTo(root.end());
    });
  }
}

/** A comment's spaces and braces may differ once it has been stored as PGN, which is nobody's edit. */
function wordsOf(nodes: GameJson['nodes']): string {
  return JSON.stringify(nodes).replace(/\\[nrt]|[^\p{L}\p{N}]/gu, '');
}
