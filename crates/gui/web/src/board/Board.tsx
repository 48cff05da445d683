import type { DrawShape } from '@lichess-org/chessground/draw';
import type { Key } from '@lichess-org/chessground/types';
import { useSignal } from '@preact/signals';
import { chessgroundDests } from 'chessops/compat';
import type { Color, NormalMove, Role } from 'chessops/types';
import { makeUci, parseSquare } from 'chessops/util';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { drawingsOf } from '../chess/comments';
import { legalMove } from '../chess/moves';
import { spokenMove, spokenPosition } from '../chess/speech';
import type { MoveNode } from '../chess/tree';
import { announce } from '../ui/notices';
import { PromotionPicker } from './PromotionPicker';
import { playMoveSound } from './sound';
import { squaresOf } from './squares';
import { useChessground } from './useChessground';

interface Props {
  node: MoveNode;
  orientation: Color;
  /** Whose pieces the user may move. One side alone may also move ahead of its turn. */
  movable?: Color | 'both';
  arrows?: DrawShape[];
  onMove: (uci: string) => void;
  /** The right button either draws or does this. */
  onRightClick?: () => void;
  onDraw?: (drawings: DrawShape[]) => void;
  /** Laid over the squares. */
  children?: ComponentChildren;
}

export function Board(props: Props): JSX.Element {
  const { node, orientation, movable, arrows = [], onRightClick, onDraw } = props;
  const promoting = useSignal<NormalMove | undefined>(undefined);
  const attempts = useSignal(0);
  const previous = useRef(node);
  const { element, api } = useChessground({ fen: node.fen, orientation, disableContextMenu: true });

  function finishMove(move: NormalMove | undefined): void {
    promoting.value = undefined;
    // Chessground has moved the piece already. If the move is not taken up, this puts it back.
    attempts.value += 1;
    if (move) props.onMove(makeUci(move));
  }

  function onPieceMoved(from: Key, to: Key): void {
    const promotion = legalMove(node.position, `${from}${to}q`);
    if (promotion && node.position.board.pawn.has(parseSquare(from) ?? 0)) promoting.value = promotion;
    else finishMove(legalMove(node.position, from + to));
  }

  function onPromotionPicked(promotion?: Role): void {
    finishMove(promoting.value && promotion && { ...promoting.value, promotion });
  }

  useLayoutEffect(() => {
    promoting.value = undefined;
    const isNextMove = node.parent === previous.current;
    if (!movable || (node !== previous.current && !isNextMove)) api.current?.cancelMove();
    api.current?.set({
      fen: node.fen,
      turnColor: node.position.turn,
      check: node.position.isCheck(),
      lastMove: node.parent && squaresOf(node.parent, node.uci),
      movable: { free: false, color: movable, dests: chessgroundDests(node.position, { chess960: node.chess960 }) },
      premovable: { enabled: movable !== 'both' },
    });
    if (isNextMove) playMoveSound(node.san);
    if (node !== previous.current) announce(node.parent ? `${node.number} ${spokenMove(node.san)}` : 'The start');
    previous.current = node;
  }, [node, movable, attempts.value]);

  useLayoutEffect(() => {
    const shapes = drawingsOf(node.comment);
    // Drawings are part of the game, so a stray click must not wipe them as chessground would.
    const onChange = (drawn: DrawShape[]): void =>
      api.current?.state.drawable.current ? onDraw?.(drawn) : api.current?.setShapes(shapes);
    api.current?.set({
      orientation,
      movable: { events: { after: onPieceMoved } },
      drawable: { enabled: !!onDraw, onChange, shapes, autoShapes: arrows },
    });
    // Only now does `after` know this position.
    if (movable === node.position.turn) api.current?.playPremove();
  });

  function onMouseDown(event: MouseEvent): void {
    if (event.button !== 2) return;
    const state = api.current?.state;
    // A piece that is selected or in the hand, or a move made ahead, is all that a right-click then calls off.
    if (!(state?.selected ?? state?.draggable.current ?? state?.premovable.current ?? promoting.value))
      return onRightClick?.();
    event.stopPropagation();
    api.current?.cancelMove();
    finishMove(undefined);
  }

  return (
    <div class="board" onMouseDownCapture={onMouseDown} onContextMenu={(event) => event.preventDefault()}>
      <div ref={element} role="img" aria-label={`Chessboard. ${spokenPosition(node.position)}`} data-fen={node.fen} />
      {props.children}
      {promoting.value && (
        <PromotionPicker
          square={promoting.value.to}
          color={node.position.turn}
          orientation={orientation}
          onPick={onPromotionPicked}
        />
      )}
    </div>
  );
}
