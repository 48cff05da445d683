import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Opening } from '../api/types';
import { known, knownDate, titleOfGame } from '../chess/game';
import { EditorDialog } from '../editor/EditorDialog';
import { ExportDialog } from '../library/ExportDialog';
import { LoadDialog } from '../library/LoadDialog';
import { SaveState } from '../library/SaveState';
import { NewGameDialog } from '../play/NewGameDialog';
import type { OpenGame } from '../store/OpenGame';
import { Button, IconButton } from '../ui/controls';
import { show } from '../ui/route';
import { DetailsDialog } from './DetailsDialog';
import { analysePosition, newAnalysis } from './newAnalysis';

interface Props {
  game: OpenGame;
  /** `undefined` while it is being looked up. */
  opening: Opening | null | undefined;
}

export function GameCard({ game, opening: latest }: Props): JSX.Element {
  const dialog = useSignal<'details' | 'load' | 'editor' | 'export' | 'play' | undefined>(undefined);
  const close = (): unknown => (dialog.value = undefined);
  // The name seldom changes from one move to the next, and would flicker.
  const opening = useRef(latest);
  if (latest !== undefined) opening.current = latest;

  const { tags, result, root } = game.game;
  const node = game.cursor.value;
  const title = titleOfGame(game.game);
  const occasion = [known(tags.get('Event')), knownDate(tags.get('Date')), root.chess960 && 'Chess960'];
  const canGoOn = game.match.value && result === '*' && node === root.end();
  return (
    <section class="card game-card" aria-label="Game">
      <header>
        <h2>{title}</h2>
        <IconButton icon="edit" label="Edit the game's details" onClick={() => (dialog.value = 'details')} />
      </header>
      <p class="muted">
        {occasion.filter((part) => part && part !== title).join(' · ')} <SaveState game={game} />
      </p>
      <p class="opening" data-testid="opening">
        {opening.current && (
          <>
            <strong>{opening.current.eco}</strong> {opening.current.name}
          </>
        )}
      </p>
      <div class="toolbar stacked">
        <Button icon="plus" label="New" tip="An empty board" onClick={() => show('analyse', newAnalysis())} />
        <Button icon="upload" label="Load" tip="A FEN or a PGN" onClick={() => (dialog.value = 'load')} />
        <Button icon="board" label="Set up" tip="The position editor" onClick={() => (dialog.value = 'editor')} />
        <Button icon="download" label="Export" tip="As PGN or FEN" onClick={() => (dialog.value = 'export')} />
        <Button
          icon="play"
          label="Play on"
          tip="Play Plumb from this position"
          onClick={() => (canGoOn ? show('play', game) : (dialog.value = 'play'))}
        />
      </div>
      {dialog.value === 'details' && <DetailsDialog game={game} onClose={close} />}
      {dialog.value === 'load' && <LoadDialog onClose={close} />}
      {dialog.value === 'export' && <ExportDialog game={game} onClose={close} />}
      {dialog.value === 'play' && <NewGameDialog from={node} onClose={close} />}
      {dialog.value === 'editor' && (
        <EditorDialog
          fen={node.fen}
          action="Analyse"
          onDone={(position) => analysePosition(position)}
          onClose={close}
        />
      )}
    </section>
  );
}
