import { useSignal } from '@preact/signals';
import type { Board } from 'chessops/board';
import { makeBoardFen, parseBoardFen } from 'chessops/fen';
import { type Color, type Piece as ChessPiece, ROLES } from 'chessops/types';
import { opposite, parseSquare } from 'chessops/util';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Piece } from '../board/Piece';
import { useChessground } from '../board/useChessground';
import { IconButton } from '../ui/controls';

type Tool = ChessPiece | 'move' | 'erase';

interface Props {
  board: Board;
  orientation: Color;
  onChange: (board: Board) => void;
}

export function EditorBoard({ board, orientation, onChange }: Props): JSX.Element {
  const tool = useSignal<Tool>('move');
  const { element, api } = useChessground({
    animation: { enabled: false },
    autoCastle: false,
    highlight: { lastMove: false },
    premovable: { enabled: false },
    drawable: { enabled: false },
    draggable: { deleteOnDropOff: true },
  });

  useLayoutEffect(() => {
    const fen = makeBoardFen(board);
    // Chessground reports a change also when a spare piece is dropped beside the board.
    const change = (): void => {
      const moved = api.current?.getFen() ?? fen;
      if (moved !== fen) parseBoardFen(moved).map(onChange);
    };
    api.current?.set({ fen, orientation, events: { change } });
  }, [board, orientation]);

  function paint(event: MouseEvent): void {
    api.current?.state.dom.bounds.clear();
    const square = parseSquare(api.current?.getKeyAtDomPos([event.clientX, event.clientY]) ?? '');
    if (square === undefined) return;
    const next = board.clone();
    const old = next.take(square);
    if (typeof tool.value === 'object' && !isSame(tool.value, old)) next.set(square, tool.value);
    onChange(next);
  }

  function dragSpare(piece: ChessPiece, event: MouseEvent): void {
    api.current?.state.dom.bounds.clear();
    api.current?.dragNewPiece(piece, event, true);
  }

  const palette = (color: Color, extra: 'move' | 'erase'): JSX.Element => (
    <div class="palette">
      {ROLES.toReversed().map((role) => (
        <button
          key={role}
          type="button"
          aria-label={`${color} ${role}`}
          aria-pressed={isSame({ color, role }, tool.value)}
          onMouseDown={(event) => dragSpare({ color, role }, event)}
          onClick={() => (tool.value = { color, role })}
        >
          <Piece color={color} role={role} />
        </button>
      ))}
      <IconButton
        icon={extra === 'move' ? 'pointer' : 'trash'}
        label={extra === 'move' ? 'Move pieces' : 'Remove pieces'}
        pressed={tool.value === extra}
        onClick={() => (tool.value = extra)}
      />
    </div>
  );

  return (
    <div class="editor-board">
      {palette(opposite(orientation), 'erase')}
      <div class="board">
        <div ref={element} role="img" aria-label="The position being set up" />
        {tool.value !== 'move' && <div class="canvas" onClick={paint} />}
      </div>
      {palette(orientation, 'move')}
    </div>
  );
}

function isSame(piece: ChessPiece, other: Tool | undefined): boolean {
  return typeof other === 'object' && other.color === piece.color && other.role === piece.role;
}
