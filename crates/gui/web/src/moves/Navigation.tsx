import type { JSX } from 'preact';
import { MoveInput } from '../board/MoveInput';
import type { OpenGame } from '../store/OpenGame';
import { IconButton } from '../ui/controls';
import { useKeys } from '../ui/listeners';

interface Props {
  game: OpenGame;
  /** Why no move can be typed now. */
  refusal?: string;
  onMove: (uci: string) => void;
}

export function Navigation({ game, refusal, onMove }: Props): JSX.Element {
  const { root } = game.game;
  const node = game.cursor.value;
  const first = (): void => game.goTo(root);
  const previous = (): void => game.goTo(game.cursor.peek().parent);
  const next = (): void => game.goTo(game.cursor.peek().children[0]);
  const last = (): void => game.goTo(game.cursor.peek().end());
  const flip = (): void => game.flip();
  useKeys({
    ArrowLeft: previous,
    ArrowRight: next,
    ArrowUp: first,
    ArrowDown: last,
    Home: first,
    End: last,
    'Shift+f': flip,
  });
  const isAtEnd = node.children.length === 0;
  return (
    <div class="navigation">
      <MoveInput position={node.position} refusal={refusal} onMove={onMove} />
      <IconButton icon="first" label="First move" disabled={node === root} onClick={first} />
      <IconButton icon="previous" label="Previous move" disabled={node === root} onClick={previous} />
      <IconButton icon="next" label="Next move" disabled={isAtEnd} onClick={next} />
      <IconButton icon="last" label="Last move" disabled={isAtEnd} onClick={last} />
      <IconButton icon="flip" label="Flip the board" tip="Flip the board (Shift+F)" onClick={flip} />
    </div>
  );
}
