import type { Chess } from 'chessops/chess';
import { makeSanAndPlay } from 'chessops/san';
import type { Color } from 'chessops/types';
import { makeUci, opposite } from 'chessops/util';
import { legalMove, moveNumber, NULL_MOVE, passTurn, plyOf } from './moves';
import { fenOf } from './position';

export const COMMENT_PLACES = ['comments', 'commentsBefore', 'commentsAfter'] as const;
export type CommentPlace = (typeof COMMENT_PLACES)[number];

/** A position in a game, with the move that led to it. The first child continues the line; the rest are variations. */
export class MoveNode {
  readonly fen: string;
  children: MoveNode[] = [];
  /** As in PGN, with commands such as `[%clk 0:01:00]` left in. */
  comments: string[] = [];
  /** Just inside the opening bracket of the variation that this move starts. */
  commentsBefore: string[] = [];
  /** After its closing bracket, and so a part of the line around it. */
  commentsAfter: string[] = [];
  nags: number[] = [];

  constructor(
    readonly position: Chess,
    readonly chess960: boolean,
    readonly parent?: MoveNode,
    readonly uci = '',
    readonly san = '',
  ) {
    this.fen = fenOf(position);
  }

  get comment(): string {
    return this.comments.join(' ');
  }

  set comment(text: string) {
    this.comments = text ? [text] : [];
  }

  get mover(): Color {
    return opposite(this.position.turn);
  }

  get number(): string {
    return moveNumber(plyOf(this.position) - 1);
  }

  get label(): string {
    return this.parent ? `${this.number} ${this.san}` : 'the start';
  }

  /** Adds the move as the last child, if it is legal. */
  append(uci: string): MoveNode | undefined {
    const child = this.peek(uci);
    if (child) this.children.push(child);
    return child;
  }

  /** The position after a move, which the tree does not take in. */
  peek(uci: string): MoveNode | undefined {
    if (uci === NULL_MOVE.uci) return new MoveNode(passTurn(this.position), this.chess960, this, uci, NULL_MOVE.san);
    const move = legalMove(this.position, uci);
    if (!move) return undefined;
    const position = this.position.clone();
    const san = makeSanAndPlay(position, move);
    return new MoveNode(position, this.chess960, this, makeUci(move), san);
  }

  peekLine(ucis: string[]): MoveNode {
    return ucis.reduce<MoveNode>((node, uci) => node.peek(uci) ?? node, this);
  }

  child(uci: string): MoveNode | undefined {
    return this.children.find((child) => child.uci === uci);
  }

  /** Every node from the root to this one. */
  history(): MoveNode[] {
    const nodes: MoveNode[] = [this];
    for (let node = this.parent; node; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  /** This node and all that follow it, depth first. */
  subtree(): MoveNode[] {
    const nodes: MoveNode[] = [];
    const pending: MoveNode[] = [this];
    for (let node = pending.pop(); node; node = pending.pop()) {
      nodes.push(node);
      pending.push(...node.children.toReversed());
    }
    return nodes;
  }

  /** This node, or else its nearest ancestor that has not been deleted. */
  nearestInTree(): MoveNode {
    return this.history().find((node) => node.parent && !node.parent.children.includes(node))?.parent ?? this;
  }

  /** Which child to take at each step from the root. */
  path(): number[] {
    return this.history().flatMap((node) => node.parent?.children.indexOf(node) ?? []);
  }

  follow(path: number[]): MoveNode {
    return path.reduce<MoveNode>((node, index) => node.children[index] ?? node, this);
  }

  /** The moves that continue this line, without this one. */
  continuation(): MoveNode[] {
    const nodes: MoveNode[] = [];
    for (let node = this.children[0]; node; node = node.children[0]) nodes.push(node);
    return nodes;
  }

  end(): MoveNode {
    return this.continuation().at(-1) ?? this;
  }

  /** The first move of the variation that this one is in; none on the main line. */
  variationStart(): MoveNode | undefined {
    return this.history().findLast((node) => node.parent && node.parent.children[0] !== node);
  }

  /** Swaps this variation with the line that it branches from. */
  promote(): void {
    const start = this.variationStart();
    if (!start?.parent) return;
    const { children } = start.parent;
    const reordered = [start, ...children.filter((node) => node !== start)];
    const afterBrackets = children.map((node) => node.commentsAfter);
    reordered.forEach((node, place) => (node.commentsAfter = afterBrackets[place] ?? []));
    start.parent.setChildren(reordered);
  }

  makeMainLine(): void {
    while (this.variationStart()) this.promote();
  }

  remove(): void {
    const siblings = this.parent?.children ?? [];
    const previous = siblings[siblings.indexOf(this) - 1];
    if (previous) previous.commentsAfter = [...previous.commentsAfter, ...this.commentsAfter];
    this.parent?.setChildren(siblings.filter((node) => node !== this));
  }

  /** The first child has no brackets, so what stood at them joins the comments beside it. */
  private setChildren(children: MoveNode[]): void {
    this.children = children;
    const [first] = children;
    if (!first) return;
    this.comments = [...this.comments, ...first.commentsBefore];
    first.comments = [...first.comments, ...first.commentsAfter];
    [first.commentsBefore, first.commentsAfter] = [[], []];
  }
}
