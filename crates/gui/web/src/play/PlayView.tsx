import { useSignal } from '@preact/signals';
import { opposite } from 'chessops/util';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { online } from '../api/connection';
import { Board } from '../board/Board';
import { arrow } from '../board/squares';
import { MoveTree } from '../moves/MoveTree';
import { Navigation } from '../moves/Navigation';
import { UndoButtons } from '../moves/UndoButtons';
import type { OpenGame } from '../store/OpenGame';
import type { Match } from '../store/state';
import { Button } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { useKeys } from '../ui/listeners';
import { show } from '../ui/route';
import { Stage } from '../ui/Stage';
import { GameStatus } from './GameStatus';
import { NewGameDialog } from './NewGameDialog';
import { Player } from './Player';
import { Referee } from './Referee';

export function PlayView({ game }: { game: OpenGame }): JSX.Element {
  const referee = useMemo(() => new Referee(game, game.match.peek() as Match), [game]);
  useLayoutEffect(() => referee.start(), [referee]);

  const node = game.cursor.value;
  const orientation = game.orientation.value;
  const isLive = node === referee.last.value && !referee.isOver.value;
  const play = (uci: string): void => referee.play(uci);
  const toLastMove = (): void => referee.showLastMove();
  return (
    <Stage
      kind="play"
      board={
        <>
          <Player referee={referee} color={opposite(orientation)} />
          <Board
            node={node}
            orientation={orientation}
            movable={isLive ? referee.match.side : undefined}
            arrows={isLive ? arrow(node, referee.hint.value?.uci, 'better') : []}
            onMove={play}
            onRightClick={() => referee.takeBack()}
          >
            {referee.isLookingBack.value && (
              <button class="looking-back" aria-label="Return to the game" onClick={toLastMove} />
            )}
          </Board>
          <Player referee={referee} color={orientation} />
        </>
      }
      controls={<Navigation game={game} refusal={whyNoMove(referee)} onMove={play} />}
      panel={<PlayPanel referee={referee} />}
    />
  );
}

function whyNoMove(referee: Referee): string | undefined {
  if (referee.isOver.value) return 'The game is over.';
  if (referee.isEnginesTurn.value) return 'It is not your move.';
  return referee.isLookingBack.value ? 'Go to the last move first.' : undefined;
}

function PlayPanel({ referee }: { referee: Referee }): JSX.Element {
  const { game } = referee;
  const dialog = useSignal<'new' | 'resign' | undefined>(undefined);
  const close = (): unknown => (dialog.value = undefined);
  const takeBack = (): void => referee.takeBack();
  const hint = (): void => referee.askForHint();
  const moveNow = (): void => referee.moveNow();
  const startAnother = (): unknown => (dialog.value = 'new');
  useKeys({ u: takeBack, 'Shift+h': hint, m: moveNow, 'Shift+g': startAnother });

  const isOver = referee.isOver.value;
  const isEnginesTurn = referee.isEnginesTurn.value;
  const hasMoved = !!referee.moveToTakeBack();
  return (
    <section class="card play-panel" aria-label="Game">
      <GameStatus referee={referee} />
      <div class="toolbar">
        <Button
          icon="takeBack"
          label="Take back"
          tip="Take back your move (U, or right-click)"
          disabled={!hasMoved}
          onClick={takeBack}
        />
        <Button
          icon="hint"
          label="Hint"
          tip="Show a good move (Shift+H)"
          disabled={isOver || isEnginesTurn || !online.value}
          onClick={hint}
        />
        <Button
          icon="bolt"
          label="Move now"
          tip="Make Plumb move now (M)"
          disabled={!isEnginesTurn || !online.value}
          onClick={moveNow}
        />
        <Button
          icon="flag"
          label="Resign"
          disabled={isOver || !referee.last.value.parent}
          onClick={() => (dialog.value = 'resign')}
        />
      </div>
      <MoveTree
        game={game}
        annotated={false}
        hint="Click a piece and then a square, or drag it. A right-click takes your move back."
      />
      <footer class="actions">
        <Button icon="plus" label="New game" tip="Choose side, strength and time (Shift+G)" onClick={startAnother} />
        <Button icon="search" label="Analyse" onClick={() => show('analyse', game)} />
        <UndoButtons game={game} onTravel={() => referee.showLastMove()} />
      </footer>
      {dialog.value === 'new' && <NewGameDialog onClose={close} />}
      {dialog.value === 'resign' && (
        <Dialog
          title="Resign this game?"
          submit={{ label: 'Resign', danger: true, run: () => referee.resign() }}
          onClose={close}
        >
          <p>Plumb wins, and the game stays in your library.</p>
        </Dialog>
      )}
    </section>
  );
}
