import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { proseOf, withProse } from '../chess/comments';
import { MOVE_GLYPHS, toggleGlyph } from '../chess/glyphs';
import type { CommentPlace, MoveNode } from '../chess/tree';
import type { OpenGame } from '../store/OpenGame';
import { Field } from '../ui/controls';

interface Props {
  game: OpenGame;
  node: MoveNode;
}

export function CommentEditor({ game, node, onClose }: Props & { onClose: () => void }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => element.current?.querySelector('textarea')?.focus(), []);
  void game.game;
  const start = node.variationStart();
  return (
    <div ref={element} class="comment-editor" onKeyDown={(event) => event.key === 'Escape' && onClose()}>
      <CommentField game={game} node={node} place="comments" label={`Comment on ${node.label}`} />
      {start && (
        <div class="fields">
          <CommentField game={game} node={start} place="commentsBefore" label="Before the variation" />
          <CommentField game={game} node={start} place="commentsAfter" label="After the variation" />
        </div>
      )}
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

function CommentField({ game, node, place, label }: Props & { place: CommentPlace; label: string }): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  // The game keeps a comment trimmed, but a space that was just typed must stay in the field.
  const typed = useSignal('');
  const writing = useMemo(() => ({}), [node]);
  void game.game;
  const prose = proseOf(node[place].join(' '));

  function onInput(text: string): void {
    typed.value = text;
    game.edit(() => (node[place] = [withProse(node[place].join(' '), text)].filter(Boolean)), writing);
  }

  const textarea = (
    <textarea
      ref={field}
      rows={place === 'comments' ? 2 : 1}
      aria-label={label}
      placeholder={place === 'comments' ? label : undefined}
      value={proseOf(typed.value) === prose && field.current === document.activeElement ? typed.value : prose}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
  return place === 'comments' ? textarea : <Field label={label}>{textarea}</Field>;
}
