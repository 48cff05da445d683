import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { MoveNode } from '../chess/tree';
import type { OpenGame } from '../store/OpenGame';
import { Button } from '../ui/controls';
import { useKeys } from '../ui/listeners';
import { CommentEditor } from './CommentEditor';
import { UndoButtons } from './UndoButtons';

/** What can be done to the current move. */
export function MoveTools({ game }: { game: OpenGame }): JSX.Element {
  const isCommenting = useSignal(false);
  void game.game;
  const node = game.cursor.value;
  const inVariation = !!node.variationStart();
  const toggleComment = (): unknown => (isCommenting.value = !isCommenting.value);
  const remove = (): void => game.edit(() => node.remove());
  useKeys({ 'Shift+c': toggleComment, Delete: remove, v: () => game.goTo(nextVariation(node)) });
  return (
    <div class="move-tools">
      {isCommenting.value && <CommentEditor game={game} node={node} onClose={toggleComment} />}
      <div class="toolbar" role="group" aria-label={`Edit ${node.label}`}>
        <Button
          icon="comment"
          label="Comment"
          tip="Comment on this move (Shift+C)"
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
          onClick={remove}
        />
        <UndoButtons game={game} />
      </div>
    </div>
  );
}

function nextVariation(node: MoveNode): MoveNode | undefined {
  const fork = node.history().findLast(({ parent }) => parent && parent.children.length > 1);
  const choices = fork?.parent?.children ?? [];
  return fork && choices[(choices.indexOf(fork) + 1) % choices.length];
}
