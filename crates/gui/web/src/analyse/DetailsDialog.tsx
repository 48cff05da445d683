import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { prettyResult } from '../chess/ending';
import { known } from '../chess/game';
import type { OpenGame } from '../store/OpenGame';
import { Choice, TextField } from '../ui/controls';
import { Dialog } from '../ui/Dialog';

const ROWS = [
  ['White', 'Black'],
  ['Event', 'Site'],
  ['Date', 'Round'],
];
const RESULTS = ['1-0', '1/2-1/2', '0-1', '*'].map((result): [string, string] => [
  result,
  prettyResult(result) || 'None',
]);

export function DetailsDialog({ game, onClose }: { game: OpenGame; onClose: () => void }): JSX.Element {
  const changes = useSignal<Record<string, string>>({});
  const result = useSignal(game.game.result);

  function apply(): void {
    game.edit((edited) => {
      for (const [name, text] of Object.entries(changes.value)) {
        edited.tags.set(name, text.trim() || (name === 'Date' ? '????.??.??' : '?'));
      }
      edited.result = result.value;
    });
  }

  return (
    <Dialog title="The game's details" submit={{ label: 'Apply', run: apply }} onClose={onClose}>
      {ROWS.map((names) => (
        <div key={names[0]} class="fields">
          {names.map((name) => (
            <TextField
              key={name}
              label={name}
              value={changes.value[name] ?? known(game.game.tags.get(name))}
              onChange={(text) => (changes.value = { ...changes.peek(), [name]: text })}
            />
          ))}
        </div>
      ))}
      <Choice label="Result" value={result.value} options={RESULTS} onChange={(value) => (result.value = value)} />
    </Dialog>
  );
}
