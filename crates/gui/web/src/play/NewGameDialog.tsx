import { useSignal } from '@preact/signals';
import { INITIAL_FEN } from 'chessops/fen';
import type { JSX } from 'preact';
import { server } from '../api/connection';
import { endingAt } from '../chess/ending';
import { chess960Fen, fenOf, requireFen } from '../chess/position';
import type { MoveNode } from '../chess/tree';
import { EditorDialog } from '../editor/EditorDialog';
import { prefer, type Preferences, preferences } from '../store/preferences';
import { Button, Checkbox, Choice, Field, NumberField, TextField } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { show } from '../ui/route';
import { newMatch } from './newMatch';

type Start = 'standard' | 'chess960' | 'position';

const ELO_STEP = 50;

/** With `from`, the game starts there and the user has the move. */
export function NewGameDialog({ from, onClose }: { from?: MoveNode; onClose: () => void }): JSX.Element {
  const choices = useSignal<Preferences>({ ...preferences.peek(), ...(from && { side: from.position.turn }) });
  const start = useSignal<Start>(from ? 'position' : choices.peek().chess960 ? 'chess960' : 'standard');
  const fen = useSignal(from?.fen ?? '');
  const number = useSignal('');
  const isEditing = useSignal(false);
  const chosen = choices.value;
  const choose = (changes: Partial<Preferences>): unknown => (choices.value = { ...choices.peek(), ...changes });

  function begin(): void {
    const settings = { ...chosen, chess960: start.value === 'chess960' };
    const startFen = { standard: undefined, chess960: numberedFen(number.value), position: fen.value }[start.value];
    const keeps960 = start.value === 'position' && from?.chess960;
    const game = newMatch(
      settings,
      startFen === undefined ? undefined : requireFen(startFen),
      keeps960 || settings.chess960,
    );
    const ending = endingAt(game.game.root);
    if (ending) throw new Error(`That game is over before it starts: ${ending.reason.toLowerCase()}.`);
    prefer(settings);
    if (start.value !== 'standard') game.saver.noteEdit();
    show('play', game);
  }

  return (
    <>
      <Dialog title="New game" submit={{ label: 'Start', run: begin }} onClose={onClose}>
        <Choice
          label="Your side"
          value={chosen.side}
          options={[
            ['white', 'White'],
            ['black', 'Black'],
            ['random', 'Random'],
          ]}
          onChange={(side) => choose({ side })}
        />
        <Strength elo={chosen.elo} onChange={(elo) => choose({ elo })} />
        <Choice
          label="Time"
          value={chosen.useClock}
          options={[
            [false, 'Time a move'],
            [true, 'Clock'],
          ]}
          onChange={(useClock) => choose({ useClock })}
        />
        {chosen.useClock ? (
          <div key="clock" class="fields">
            <NumberField
              label="Minutes each"
              min={0.05}
              max={600}
              fractions
              value={chosen.clockMinutes}
              onChange={(clockMinutes) => choose({ clockMinutes })}
            />
            <NumberField
              label="Increment in seconds"
              min={0}
              max={600}
              value={chosen.incrementSeconds}
              onChange={(incrementSeconds) => choose({ incrementSeconds })}
            />
          </div>
        ) : (
          <div key="move" class="fields">
            <NumberField
              label="Seconds at most"
              min={0.05}
              max={3600}
              fractions
              value={chosen.moveSeconds}
              onChange={(moveSeconds) => choose({ moveSeconds })}
            />
            <NumberField
              label="Depth at most"
              min={1}
              max={100}
              value={chosen.moveDepth}
              onChange={(moveDepth) => choose({ moveDepth })}
            />
          </div>
        )}
        <Choice<Start>
          label="Start from"
          value={start.value}
          options={[
            ['standard', 'Standard'],
            ['chess960', 'Chess960'],
            ['position', 'A position'],
          ]}
          onChange={(value) => (start.value = value)}
        />
        {start.value === 'chess960' && (
          <Field label="Position number">
            <input
              type="number"
              min={0}
              max={959}
              placeholder="Random"
              value={number.value}
              onInput={(event) => (number.value = event.currentTarget.value)}
            />
          </Field>
        )}
        {start.value === 'position' && (
          <div class="fields">
            <TextField
              label="FEN"
              placeholder="Paste a FEN"
              value={fen.value}
              onChange={(text) => (fen.value = text)}
            />
            <Button icon="edit" label="Set up" onClick={() => (isEditing.value = true)} />
          </div>
        )}
        <Checkbox label="Plumb uses its opening book" value={chosen.book} onChange={(book) => choose({ book })} />
      </Dialog>
      {isEditing.value && (
        <EditorDialog
          fen={fen.value || INITIAL_FEN}
          action="Use this position"
          onDone={(position) => (fen.value = fenOf(position))}
          onClose={() => (isEditing.value = false)}
        />
      )}
    </>
  );
}

function numberedFen(number: string): string | undefined {
  return number === '' ? undefined : chess960Fen(Number(number));
}

/** The slider's last step is full strength. */
function Strength({ elo, onChange }: { elo: number; onChange: (elo: number) => void }): JSX.Element {
  const { min_elo: weakest, max_elo: strongest } = server().limits;
  const text = elo ? `about ${elo} Elo` : 'full';
  return (
    <Field label={`Strength: ${text}`}>
      <input
        type="range"
        min={weakest}
        max={strongest + ELO_STEP}
        step={ELO_STEP}
        aria-valuetext={text}
        value={elo || strongest + ELO_STEP}
        onInput={({ currentTarget: { valueAsNumber } }) => onChange(valueAsNumber > strongest ? 0 : valueAsNumber)}
      />
    </Field>
  );
}
