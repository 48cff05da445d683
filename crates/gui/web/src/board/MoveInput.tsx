import { useSignal } from '@preact/signals';
import type { Chess } from 'chessops/chess';
import { makeUci } from 'chessops/util';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { parseTypedMove } from '../chess/moves';
import { useKeys } from '../ui/listeners';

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

  function submit(event: Event): void {
    event.preventDefault();
    const field = input.current;
    if (!field?.value.trim()) return;
    const move = refusal ? undefined : parseTypedMove(position, field.value);
    if (move) {
      field.value = '';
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
        title="Such as Nf3 or g1f3. Enter brings you here, and Escape leaves."
        maxLength={16}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={() => (problem.value = '')}
        onBlur={() => (problem.value = '')}
        onKeyDown={(event) => event.key === 'Escape' && event.currentTarget.blur()}
      />
      {problem.value && <p role="alert">{problem.value}</p>}
    </form>
  );
}
