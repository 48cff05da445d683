import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { online } from '../api/connection';
import { endingAt } from '../chess/ending';
import { sideName } from '../chess/position';
import { formatScore } from '../chess/score';
import type { MoveNode } from '../chess/tree';
import type { OpenGame } from '../store/OpenGame';
import { prefer } from '../store/preferences';
import { Button, IconButton, Problem } from '../ui/controls';
import { compact } from '../ui/format';
import { useKeys } from '../ui/listeners';
import { EngineLines } from './EngineLines';
import { finalScore } from './EvalBar';
import { OutcomeBar } from './OutcomeBar';
import { SaveAnalysisDialog } from './SavedAnalyses';
import { SettingsDialog } from './SettingsDialog';
import type { LiveAnalysis } from './useLiveAnalysis';
import { Verification } from './Verification';

interface Props {
  game: OpenGame;
  node: MoveNode;
  live: LiveAnalysis;
  onProve: () => void;
}

export function EnginePanel({ game, node, live, onProve }: Props): JSX.Element {
  const dialog = useSignal<'settings' | 'save' | undefined>(undefined);
  const close = (): unknown => (dialog.value = undefined);
  const toggle = (): void => prefer({ engineOn: !live.isOn });
  const best = live.info?.lines[0];
  const bestMove = best?.uci[0];
  useKeys({
    l: toggle,
    ' ': () => bestMove && game.playLine([bestMove]),
    x: () => bestMove && live.toggleExcluded(bestMove),
  });

  const score = best?.score ?? finalScore(node);
  const hasMoves = node.position.hasDests();
  const playLine = (ucis: string[]): void => game.playLine(ucis);
  return (
    <section class="card engine" aria-label="Engine">
      <header>
        <input
          type="checkbox"
          role="switch"
          class="switch"
          aria-label="Analyse with the engine"
          title="Engine on or off (L)"
          checked={live.isOn}
          onChange={toggle}
        />
        <strong class="score" data-testid="score">
          {score && formatScore(score)}
        </strong>
        <Progress node={node} live={live} />
        <IconButton icon="settings" label="Engine settings" onClick={() => (dialog.value = 'settings')} />
      </header>
      <Problem text={live.problem} />
      {live.isOn && hasMoves && (
        <>
          <OutcomeBar white={best?.wdl?.white ?? 0} draws={best?.wdl?.draw ?? 0} black={best?.wdl?.black ?? 0} worded />
          <EngineLines node={node} live={live} onPlay={playLine} />
          <Verification node={node} live={live} onPlay={playLine} />
        </>
      )}
      <div class="toolbar">
        <Button
          icon="shield"
          label="Prove mate"
          tip={`Look for a forced mate by ${sideName(node.position.turn)}`}
          disabled={!hasMoves}
          onClick={onProve}
        />
        {live.isDone ? (
          <Button
            icon="plus"
            label={live.problem ? 'Try again' : 'Go deeper'}
            tip="Go on from this depth, without a time limit"
            disabled={!hasMoves}
            onClick={live.goDeeper}
          />
        ) : (
          <Button icon="pause" label="Pause" disabled={!live.isOn} onClick={live.stop} />
        )}
        <Button
          icon="save"
          label="Save search"
          tip="Keep this search on disk, to resume it later"
          disabled={!best}
          onClick={() => (dialog.value = 'save')}
        />
      </div>
      {dialog.value === 'settings' && <SettingsDialog onClose={close} />}
      {dialog.value === 'save' && <SaveAnalysisDialog game={game} onClose={close} />}
    </section>
  );
}

function Progress({ node, live: { isOn, info, isDone, catchingUp } }: Pick<Props, 'node' | 'live'>): JSX.Element {
  const ending = endingAt(node);
  const waiting = !isOn
    ? 'The engine is off'
    : !online.value
      ? 'Not connected'
      : isDone
        ? 'Nothing searched'
        : 'Thinking…';
  const speed = info && !isDone ? ` · ${compact(info.nps)}/s` : '';
  const tablebases = info?.tablebase_hits ? ` · ${compact(info.tablebase_hits)} tablebase hits` : '';
  const now = catchingUp?.completed_depth && !isDone ? ` · now at ${catchingUp.completed_depth}` : '';
  const effort = info && (catchingUp ? `Remembered${now}` : `${compact(info.nodes)} nodes${speed}${tablebases}`);
  return (
    <div class="progress-text">
      <span data-testid="depth">
        {ending?.reason ?? (info ? `Depth ${info.completed_depth || info.depth}` : waiting)}
      </span>
      <small>{effort}</small>
    </div>
  );
}
