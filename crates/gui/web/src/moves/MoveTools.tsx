import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { MOVE_GLYPHS, proseOf, toggleGlyph, withProse } from '../chess/comments';
import type { MoveNode } from '../chess/tree';
import type { OpenGame } from '../store/OpenGame';
import { Button } from '../ui/controls';
import { useKeys } from '../ui/listeners';
import { notify } from '../ui/notices';

/** What can be done to the current move. */
export function MoveTools({ game }: { game: OpenGame }): JSX.Element {
  const isCommenting = useSignal(false);
  void game.game;
  const node = game.cursor.value;
  const inVariation = !!node.variationStart();
  const toggleComment = (): unknown => (isCommenting.value = !isCommenting.value);
  useKeys({ c: toggleComment, Delete: () => deleteFrom(game, node), v: () => game.goTo(nextVariation(node)) });
  return (
    <div class="move-tools">
      {isCommenting.value && <CommentEditor game={game} node={node} onClose={toggleComment} />}
      <div class="toolbar" role="group" aria-label={`Edit ${node.label}`}>
        <Button
          icon="comment"
          label="Comment"
          tip="Comment on this move (C)"
          pressed={isCommenting.value}
          onClick={toggleComment}
        />
        <Button
          icon="promote"
          label="Promote"
          tip="Move this variation up one level"
          disabled={!inVariation}
          onClick={() => game.edit(() => node.promote())}
        />
        <Button
          icon="mainLine"
          label="Main line"
          tip="Make this the main line"
          disabled={!inVariation}
          onClick={() => game.edit(() => node.makeMainLine())}
        />
        <Button
          icon="trash"
          label="Delete"
          tip="Delete this move and all after it (Delete)"
          disabled={!node.parent}
          onClick={() => deleteFrom(game, node)}
        />
      </div>
    </div>
  );
}

function nextVariation(node: MoveNode): MoveNode | undefined {
  const fork = node.history().findLast(({ parent }) => parent && parent.children.length > 1);
  const choices = fork?.parent?.children ?? [];
  return fork && choices[(choices.indexOf(fork) + 1) % choices.length];
}

function deleteFrom(game: OpenGame, node: MoveNode): void {
  const { parent } = node;
  if (!parent) return;
  const place = parent.children.indexOf(node);
  game.edit(() => node.remove());
  const restore = (): void =>
    game.edit(() => {
      parent.children = parent.children.toSpliced(place, 0, node);
      game.goTo(node);
    });
  notify(`Deleted from ${node.label}.`, { label: 'Undo', run: restore });
}

function CommentEditor({ game, node, onClose }: { game: OpenGame; node: MoveNode; onClose: () => void }): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  // The game keeps a comment trimmed, but a space that was just typed must stay in the field.
  const typed = useSignal('');
  void game.game;
  const prose = proseOf(node.comment);

  function onInput(text: string): void {
    typed.value = text;
    game.edit(() => (node.comment = withProse(node.comment, text)));
  }

  return (
    <div class="comment-editor">
      <textarea
        ref={field}
        rows={2}
        aria-label={`Comment on ${node.label}`}
        placeholder={`Comment on ${node.label}`}
        value={proseOf(typed.value) === prose && field.current === document.activeElement ? typed.value : prose}
        onInput={(event) => onInput(event.currentTarget.value)}
        onKeyDown={(event) => event.key === 'Escape' && onClose()}
      />
      <div class="toolbar">
        {MOVE_GLYPHS.map(({ nag, symbol, name }) => (
          <button
            key={nag}
            aria-label={name}
            title={name}
            aria-pressed={node.nags.includes(nag)}
            disabled={!node.parent}
            onClick={() => game.edit(() => (node.nags = toggleGlyph(node.nags, nag)))}
          >
            {symbol}
          </button>
        ))}
      </div>
    </div>
  );
}
