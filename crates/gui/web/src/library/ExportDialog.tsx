import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { send } from '../api/http';
import { useAnswer } from '../api/useAnswer';
import { gameToJson, titleOfGame } from '../chess/game';
import type { OpenGame } from '../store/OpenGame';
import { Button, Checkbox, Field, Problem } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { downloadText } from '../ui/download';

async function pgnOf(game: OpenGame, annotated: boolean): Promise<string> {
  if (annotated) return send('GET', `/games/${await game.saver.saved()}/pgn?annotated=true`);
  return send('POST', '/pgn/write', { game: gameToJson(game.game) });
}

export async function downloadGame(game: OpenGame, annotated: boolean): Promise<void> {
  const words = titleOfGame(game.game).match(/[\p{L}\p{N}]+/gu) ?? ['game'];
  downloadText(await pgnOf(game, annotated), `${words.join('-').slice(0, 80)}.pgn`);
}

export function ExportDialog({ game, onClose }: { game: OpenGame; onClose: () => void }): JSX.Element {
  const isReviewed = game.verdicts.value.size > 0;
  const annotated = useSignal(isReviewed);
  const { value: pgn = '', problem } = useAnswer(() => pgnOf(game, annotated.value), [annotated.value]);
  const { fen } = game.cursor.value;
  return (
    <Dialog
      title="Export"
      submit={{ label: 'Download PGN', run: () => downloadGame(game, annotated.value) }}
      onClose={onClose}
    >
      <div class="fields">
        <Field label="FEN of this position">
          <input type="text" readOnly value={fen} />
        </Field>
        <CopyButton label="Copy FEN" text={fen} />
      </div>
      <Field label="PGN of the game">
        <textarea rows={9} readOnly value={pgn} />
      </Field>
      <Problem text={problem} />
      <div class="fields">
        <Checkbox
          label="With the review's notes"
          disabled={!isReviewed}
          value={annotated.value}
          onChange={(value) => (annotated.value = value)}
        />
        <CopyButton label="Copy PGN" text={pgn} />
      </div>
    </Dialog>
  );
}

function CopyButton({ label, text }: { label: string; text: string }): JSX.Element {
  const copied = useSignal<string | undefined>(undefined);
  const isCopied = copied.value === text;
  const copy = (): Promise<string> => navigator.clipboard.writeText(text).then(() => (copied.value = text));
  return (
    <Button icon={isCopied ? 'check' : 'copy'} label={isCopied ? 'Copied' : label} disabled={!text} onClick={copy} />
  );
}
