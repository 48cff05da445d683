import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { proseOf } from '../chess/comments';
import { prettyResult } from '../chess/ending';
import type { MoveNode } from '../chess/tree';
import { BetterLine } from '../review/BetterLine';
import { hasRemark } from '../review/judgements';
import type { OpenGame } from '../store/OpenGame';
import { Move } from './Move';

interface Props {
  game: OpenGame;
  /** With comments, variations and the review's verdicts. */
  annotated: boolean;
  /** Shown while there is no move. */
  hint: string;
}

/** The main line in two columns, broken by whatever is said about a move. */
export function MoveTree({ game, annotated, hint }: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => keepCurrentInSight(game, element.current as HTMLElement), [game]);

  const { root, result } = game.game;
  const line = root.continuation();
  const cells: JSX.Element[] = [];
  let isRowOpen = false;
  for (const [ply, node] of line.entries()) {
    const isWhite = node.mover === 'white';
    if (!isRowOpen)
      cells.push(
        <span key={`number${ply}`} class="number" aria-hidden="true">
          {parseInt(node.number)}
        </span>,
      );
    if (!isRowOpen && !isWhite) cells.push(<Gap key={`before${ply}`} />);
    cells.push(<Move key={ply} game={game} node={node} showsReview={annotated} />);
    const notes = annotated ? notesOn(game, node) : [];
    if (notes.length > 0 && isWhite) cells.push(<Gap key={`after${ply}`} />);
    if (notes.length > 0)
      cells.push(
        <div key={`notes${ply}`} class="notes">
          {notes}
        </div>,
      );
    isRowOpen = isWhite && notes.length === 0;
  }
  const preface = annotated ? comments(root.comments) : [];
  return (
    <div ref={element} class="move-tree" role="group" aria-label="Moves">
      {preface.length > 0 && <div class="notes">{preface}</div>}
      {cells}
      {line.length === 0 && <p class="hint">{hint}</p>}
      {result !== '*' && <p class="result">{prettyResult(result)}</p>}
    </div>
  );
}

function Gap(): JSX.Element {
  return (
    <span class="gap" aria-hidden="true">
      …
    </span>
  );
}

function keepCurrentInSight(game: OpenGame, list: HTMLElement): () => void {
  // `scrollIntoView` would also move the page, and on a phone the board with it.
  function scroll(): void {
    const move = list.querySelector<HTMLElement>('[aria-current=true]');
    list.scrollTop = move ? move.offsetTop - (list.clientHeight - move.offsetHeight) / 2 : 0;
  }
  const resizes = new ResizeObserver(scroll);
  resizes.observe(list);
  const unsubscribe = game.cursor.subscribe(() => requestAnimationFrame(scroll));
  return () => {
    resizes.disconnect();
    unsubscribe();
  };
}

function comments(texts: string[]): JSX.Element[] {
  const prose = texts.map(proseOf).filter(Boolean).join(' ');
  return prose ? [<span class="comment">{prose}</span>] : [];
}

function notesOn(game: OpenGame, node: MoveNode): JSX.Element[] {
  const verdict = game.verdicts.value.get(node);
  return [
    ...comments([...node.commentsBefore, ...node.comments, ...node.commentsAfter]),
    ...(verdict && hasRemark(verdict, game.verdicts.value.get(node.children[0] ?? game.game.root))
      ? [<BetterLine game={game} node={node} verdict={verdict} />]
      : []),
    ...alternativesTo(game, node),
  ];
}

function alternativesTo(game: OpenGame, node: MoveNode): JSX.Element[] {
  const [main, ...others] = node.parent?.children ?? [];
  return node === main ? others.map((start) => <Variation game={game} start={start} />) : [];
}

function Variation({ game, start }: { game: OpenGame; start: MoveNode }): JSX.Element {
  void game.game;
  const parts: JSX.Element[] = [];
  let wasBroken = true;
  for (const node of [start, ...start.continuation()]) {
    const notes = [...comments(node.comments), ...alternativesTo(game, node)];
    const move = <Move game={game} node={node} numbered={wasBroken || node.mover === 'white'} />;
    parts.push(...comments(node.commentsBefore), move, ...notes);
    wasBroken = notes.length > 0;
  }
  return (
    <div class="variation" role="group" aria-label="Variation">
      {parts}
      {comments(start.commentsAfter)}
    </div>
  );
}
