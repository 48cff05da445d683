import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { engine } from '../api/connection';
import { call, send } from '../api/http';
import type { SavedAnalysis } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { titleOfGame } from '../chess/game';
import { fenOf, requireFen } from '../chess/position';
import { formatScore } from '../chess/score';
import { announceChange, libraryVersion } from '../store/changes';
import type { OpenGame } from '../store/OpenGame';
import { preferences } from '../store/preferences';
import { Button, IconButton, Problem, TextField } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { megabytes } from '../ui/format';
import { notify } from '../ui/notices';
import { show } from '../ui/route';
import { newAnalysis } from './newAnalysis';
import { resumeAt } from './useLiveAnalysis';

export function SaveAnalysisDialog({ game, onClose }: { game: OpenGame; onClose: () => void }): JSX.Element {
  const name = useSignal(`${titleOfGame(game.game).slice(0, 60)} at ${game.cursor.peek().label}`);

  async function save(): Promise<void> {
    const { analysis } = await engine.start({ type: 'save', name: name.value.trim() }).answer;
    announceChange();
    notify(`Saved at depth ${analysis.depth}. It is under “Saved” in Analyse.`);
  }

  return (
    <Dialog title="Save this search" submit={{ label: 'Save', run: save }} onClose={onClose}>
      <TextField label="Name" value={name.value} onChange={(text) => (name.value = text)} />
      <p class="muted">
        The search stops, and goes to disk with its hash table of up to {preferences.value.hashMb} MB. You can resume it
        at the same depth.
      </p>
    </Dialog>
  );
}

export function SavedAnalyses({ game }: { game: OpenGame }): JSX.Element {
  const { value, problem } = useAnswer(
    () => call<{ analyses: SavedAnalysis[] }>('GET', '/analyses'),
    [],
    libraryVersion.value,
  );
  const doomed = useSignal<SavedAnalysis | undefined>(undefined);

  async function remove(): Promise<void> {
    await send('DELETE', `/analyses/${doomed.peek()?.id}`);
    announceChange();
  }

  return (
    <>
      <Problem text={problem} />
      {value?.analyses.length === 0 && (
        <p class="hint">“Save search” keeps a deep analysis here, to be resumed another day.</p>
      )}
      <ul class="saved-analyses">
        {value?.analyses.map((saved) => (
          <li key={saved.id}>
            <div>
              <strong>{saved.name}</strong>
              <small>
                {saved.san[0]} {saved.score && formatScore(saved.score)} · depth {saved.depth} ·{' '}
                {megabytes(saved.bytes)}
              </small>
            </div>
            <Button label="Resume" onClick={() => resume(game, saved)} />
            <IconButton icon="trash" label={`Delete ${saved.name}`} onClick={() => (doomed.value = saved)} />
          </li>
        ))}
      </ul>
      {doomed.value && (
        <Dialog
          title="Delete this search?"
          submit={{ label: 'Delete', danger: true, run: remove }}
          onClose={() => (doomed.value = undefined)}
        >
          <p>“{doomed.value.name}” cannot be brought back.</p>
        </Dialog>
      )}
    </>
  );
}

/** In the open game if it has the position, and else on a new board, which only an edit puts in the library. */
function resume(game: OpenGame, saved: SavedAnalysis): void {
  const { fen, variant, moves } = saved.position;
  const start = requireFen(fen);
  const { root } = game.game;
  let node = root.fen === fenOf(start) && root.chess960 === (variant === 'chess960') ? root : undefined;
  for (const uci of moves) node = node?.child(uci);
  const board = node ? game : newAnalysis(start, variant === 'chess960', moves);
  board.goTo(node);
  resumeAt(board.cursor.peek(), saved);
  if (!node) show('analyse', board);
}
