import { useSignal } from '@preact/signals';
import type { Chess } from 'chessops/chess';
import { makeFen, parseFen } from 'chessops/fen';
import { defaultSetup, type Setup } from 'chessops/setup';
import { type Color, COLORS } from 'chessops/types';
import { makeSquare, opposite } from 'chessops/util';
import type { JSX } from 'preact';
import { fenOfEpd, looksLikeFen, readFen, requireFen, sideName } from '../chess/position';
import { readPastedFen } from '../library/load';
import { Button, Checkbox, Choice, Problem, TextField } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { EditorBoard } from './EditorBoard';
import { castlingOf, emptySetup, enPassantSquares, withBoard, withCastling } from './setup';

interface Props {
  fen: string;
  action: string;
  onDone: (position: Chess) => void;
  onClose: () => void;
}

export function EditorDialog({ fen: initialFen, action, onDone, onClose }: Props): JSX.Element {
  const fen = useSignal(initialFen);
  /** The last FEN that could be read, which the board shows while another is being typed. */
  const setup = useSignal(parseFen(fenOfEpd(initialFen)).unwrap((parsed) => parsed, defaultSetup));
  const orientation = useSignal<Color>('white');

  function change(next: Setup): void {
    setup.value = next;
    fen.value = makeFen(next);
  }

  function onTyped(text: string): void {
    fen.value = text;
    parseFen(fenOfEpd(text)).map((parsed) => (setup.value = parsed));
  }

  /** The server takes a position out of an address, a tag or quotes. */
  async function unwrapPasted({ clipboardData }: ClipboardEvent): Promise<void> {
    const text = clipboardData?.getData('text/plain') ?? '';
    const plain = looksLikeFen(text) && parseFen(fenOfEpd(text)).isErr && (await readPastedFen(text));
    if (plain) onTyped(plain);
  }

  const position = readFen(fen.value);
  const problem = position instanceof Error ? position.message : undefined;
  const passable = enPassantSquares(setup.value).map((square): [number | undefined, string] => [
    square,
    makeSquare(square),
  ]);
  return (
    <Dialog
      title="Set up a position"
      wide
      submit={{ label: action, disabled: !!problem, run: () => onDone(requireFen(fen.value)) }}
      onClose={onClose}
    >
      <div class="editor">
        <EditorBoard
          board={setup.value.board}
          orientation={orientation.value}
          onChange={(board) => change(withBoard(setup.peek(), board))}
        />
        <div class="editor-fields" onPaste={(event) => void unwrapPasted(event)}>
          <div class="toolbar stacked">
            <Button icon="board" label="Start position" onClick={() => change(defaultSetup())} />
            <Button icon="trash" label="Clear" onClick={() => change(emptySetup())} />
            <Button icon="flip" label="Flip" onClick={() => (orientation.value = opposite(orientation.peek()))} />
          </div>
          <Choice<Color>
            label="To move"
            value={setup.value.turn}
            options={[
              ['white', 'White'],
              ['black', 'Black'],
            ]}
            onChange={(turn) => change({ ...setup.peek(), turn, epSquare: undefined })}
          />
          <Castling setup={setup.value} onChange={change} />
          {passable.length > 0 && (
            <Choice
              label="En passant"
              value={setup.value.epSquare}
              options={[[undefined, 'None'], ...passable]}
              onChange={(epSquare) => change({ ...setup.peek(), epSquare })}
            />
          )}
          <TextField label="FEN" value={fen.value} onChange={onTyped} />
          <Problem text={problem} />
        </div>
      </div>
    </Dialog>
  );
}

function Castling({ setup, onChange }: { setup: Setup; onChange: (setup: Setup) => void }): JSX.Element {
  return (
    <div class="field" role="group" aria-label="Castling">
      <span class="field-label">Castling</span>
      {COLORS.map((color) => (
        <div key={color} class="fields">
          {(['h', 'a'] as const).map((side) => {
            const { isPossible, isAllowed } = castlingOf(setup, color, side);
            const label = `${sideName(color)} ${side === 'h' ? 'O-O' : 'O-O-O'}`;
            return (
              <Checkbox
                key={side}
                label={label}
                disabled={!isPossible}
                value={isAllowed}
                onChange={(value) => onChange(withCastling(setup, color, side, value))}
              />
            );
          })}
        </div>
      ))}
    </div>
  );
}
