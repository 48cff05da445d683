import type { Chess } from 'chessops/chess';
import type { GameJson, NodeJson, Position } from '../api/types';
import { needsChess960, requireFen } from './position';
import { MoveNode } from './tree';

export interface Game {
  tags: Map<string, string>;
  result: string;
  root: MoveNode;
  textBefore?: string;
  textAfter?: string;
}

export function newGame(start: Chess, tags: Record<string, string>, chess960 = false): Game {
  const roster = { Event: '?', Site: '?', Date: today(), Round: '-', White: '?', Black: '?', Result: '*' };
  const root = new MoveNode(start, chess960 || needsChess960(start));
  return { tags: new Map(Object.entries({ ...roster, ...tags })), result: '*', root };
}

function today(): string {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((n) => String(n).padStart(2, '0')).join('.');
}

export function gameFromJson(json: GameJson): Game {
  const root = new MoveNode(requireFen(json.fen), json.variant === 'chess960');
  const nodes: MoveNode[] = [];
  for (const source of json.nodes) {
    const node = nodes.length === 0 ? root : nodes[source.parent ?? 0]?.append(source.uci ?? '');
    if (!node) throw new Error(`The game holds the illegal move ${source.uci}.`);
    node.nags = source.nags ?? [];
    node.comments = source.comments ?? [];
    node.commentsBefore = source.comments_before ?? [];
    node.commentsAfter = source.comments_after ?? [];
    nodes.push(node);
  }
  const { tags, result, text_before: textBefore, text_after: textAfter } = json;
  return { tags: new Map(tags), result, root, textBefore, textAfter };
}

export function gameToJson({ tags, result, root, textBefore, textAfter }: Game): GameJson {
  const indices = new Map(root.subtree().map((node, index) => [node, index]));
  const nodes = [...indices.keys()].map((node) => nodeToJson(node, node.parent && indices.get(node.parent)));
  const { fen, variant } = positionOf(root);
  return { tags: [...tags], result, variant, fen, nodes, text_before: textBefore, text_after: textAfter };
}

function nodeToJson(node: MoveNode, parent: number | undefined): NodeJson {
  const unlessEmpty = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);
  return {
    parent,
    uci: node.uci || undefined,
    nags: unlessEmpty(node.nags),
    comments: unlessEmpty(node.comments),
    comments_before: unlessEmpty(node.commentsBefore),
    comments_after: unlessEmpty(node.commentsAfter),
  };
}

/** The position with all the moves that led to it, so that the engine knows of repetitions. */
export function positionOf(node: MoveNode): Position {
  const [root = node, ...moves] = node.history();
  return { fen: root.fen, variant: root.chess960 ? 'chess960' : 'standard', moves: moves.map(({ uci }) => uci) };
}

/** A tag's value, unless it is one of PGN's ways to say "unknown". */
export function known(value: string | undefined): string {
  return value && !/^[?.\-*\s]*$/.test(value) ? value : '';
}

export function knownDate(date: string | undefined): string {
  return known(date).replaceAll('.??', '');
}

export function titleOf({ white, black, event }: { white?: string; black?: string; event?: string }): string {
  if (known(white) || known(black)) return `${known(white) || '?'} – ${known(black) || '?'}`;
  return known(event) || 'Unnamed game';
}

export function titleOfGame({ tags }: Game): string {
  return titleOf({ white: tags.get('White'), black: tags.get('Black'), event: tags.get('Event') });
}
