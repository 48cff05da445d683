import { batch, computed, type Signal, signal } from '@preact/signals';
import type { Color } from 'chessops/types';
import { opposite } from 'chessops/util';
import type { Contents, ReviewedMove } from '../api/types';
import { type Game, gameFromJson, gameToJson } from '../chess/game';
import { mergeGames, pick } from '../chess/merge';
import type { MoveNode } from '../chess/tree';
import type { Draft } from './drafts';
import { Saver } from './Saver';
import { type Match, readState, writeState } from './state';

/** A game on the board. Every change goes through `edit`, which redraws and saves it. */
export class OpenGame {
  readonly cursor: Signal<MoveNode>;
  readonly orientation: Signal<Color>;
  readonly match: Signal<Match | undefined>;
  /** Another tab made the latest change, so the engine's reply is that tab's business. */
  readonly isFollowing = signal(false);
  readonly saver: Saver;
  private readonly version = signal(0);

  /** The review's verdict on each move of the main line. It is empty unless the review fits that line. */
  readonly verdicts = computed(() => {
    const moves = this.saver.review.value?.moves ?? [];
    const line = this.game.root.continuation();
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

  edit(change: (game: Game) => void): void {
    this.change(false, () => change(this.tree));
    this.saver.noteEdit();
  }

  goTo(node: MoveNode | undefined): void {
    if (node) this.cursor.value = node;
  }

  flip(): void {
    this.orientation.value = opposite(this.orientation.peek());
  }

  /** Plays the moves from a node, adds those that are new, and returns the nodes on the way. */
  addLine(from: MoveNode, ucis: string[]): MoveNode[] {
    const line: MoveNode[] = [];
    let isNew = false;
    let node: MoveNode | undefined = from;
    for (const uci of ucis) {
      node = this.branchPoint(node);
      isNew ||= !node.child(uci);
      node = node.child(uci) ?? node.append(uci);
      if (!node) break;
      line.push(node);
    }
    if (isNew) this.edit(() => undefined);
    return line;
  }

  playLine(ucis: string[]): void {
    batch(() => this.goTo(this.addLine(this.cursor.peek(), ucis).at(-1)));
  }

  /** Analysis must not lengthen a game that was played, so it goes on in a variation that repeats the last move. */
  private branchPoint(node: MoveNode): MoveNode {
    const { parent, uci } = node;
    const wasPlayed = this.tree.result !== '*' || !!this.match.peek();
    if (!parent || !wasPlayed || node !== this.tree.root.end()) return node;
    return parent.children.find((other) => other !== node && other.uci === uci) ?? parent.append(uci) ?? node;
  }

  private change(isRemote: boolean, apply: () => void): void {
    batch(() => {
      apply();
      this.cursor.value = this.cursor.peek().nearestInTree();
      this.isFollowing.value = isRemote;
      this.version.value = this.version.peek() + 1;
    });
  }

  private contents(): Contents {
    return { game: gameToJson(this.tree), state: writeState(this.state, this.saver.key, this.match.peek()) };
  }

  private merge(base: Contents, theirs: Contents): void {
    const { root } = this.tree;
    const wasAtEnd = this.cursor.peek() === root.end();
    this.change(!this.saver.isDirty.peek(), () => {
      mergeGames(gameFromJson(base.game), this.tree, gameFromJson(theirs.game));
      this.match.value = pick(readState(base.state)?.match, this.match.peek(), readState(theirs.state)?.match);
      this.state = theirs.state;
      if (wasAtEnd && this.match.peek()) this.goTo(root.end());
    });
  }
}
