import { useSignal } from '@preact/signals';
import type { Chess } from 'chessops/chess';
import { makeUci } from 'chessops/util';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { parseTypedMove } from '../chess/moves';
import { isForAField, nameOfKey, useDocumentEvent, useKeys } from '../ui/listeners';

/** A file, a piece, castling or a move number. */
const BEGINS_A_MOVE = /^([a-h\d]|(Shift\+)?[kqrbno])$/;

interface Props {
  position: Chess;
  /** Why no move can be made now. */
  refusal?: string;
  onMove: (uci: string) => void;
}

export function MoveInput({ position, refusal, onMove }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const problem = useSignal('');
  const focus = (): void => input.current?.focus();
  useKeys({ Enter: focus, '/': focus });
  // A move typed anywhere lands in the field, which then gives the keys back.
  const isBorrowed = useRef(false);
  useDocumentEvent('keydown', (event) => {
    if (isForAField(event) || !BEGINS_A_MOVE.test(nameOfKey(event))) return;
    focus();
    input.current?.select();
    isBorrowed.current = true;
  });

  function onBlur(): void {
    problem.value = '';
    isBorrowed.current = false;
  }

  function submit(event: Event): void {
    event.preventDefault();
    const field = input.current;
    if (!field?.value.trim()) return;
    const move = refusal ? undefined : parseTypedMove(position, field.value);
    if (move) {
      field.value = '';
      if (isBorrowed.current) field.blur();
      onMove(makeUci(move));
    } else {
      problem.value = refusal ?? `“${field.value.trim()}” is illegal or ambiguous here.`;
      field.select();
    }
  }

  return (
    <form class="move-input" onSubmit={submit}>
      <input
        ref={input}
        type="text"
        aria-label="Type a move"
        aria-invalid={!!problem.value}
        placeholder="Type a move"
        title="Such as Nf3 or g1f3. You can start typing anywhere. Escape leaves the field."
        maxLength={16}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={() => (problem.value = '')}
        onBlur={onBlur}
        onKeyDown={(event) => event.key === 'Escape' && event.currentTarget.blur()}
      />
      {problem.value && <p role="alert">{problem.value}</p>}
    </form>
  );
}
