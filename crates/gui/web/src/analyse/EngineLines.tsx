import type { JSX } from 'preact';
import { formatScore } from '../chess/score';
import type { MoveNode } from '../chess/tree';
import { MoveLine } from '../moves/MoveLine';
import { preferences } from '../store/preferences';
import { Button, IconButton } from '../ui/controls';
import type { LiveAnalysis } from './useLiveAnalysis';

export interface LinesProps {
  node: MoveNode;
  live: LiveAnalysis;
  onPlay: (ucis: string[]) => void;
}

const BOUNDS = { exact: '', lower: '≥', upper: '≤' };

export function EngineLines({ node, live, onPlay }: LinesProps): JSX.Element {
  // Rows stay while they are empty, so that nothing below them jumps at each move.
  const rows = Array.from({ length: preferences.value.lines }, (_, rank) => live.info?.lines[rank]);
  return (
    <>
      <ol class="engine-lines" aria-label="Best lines">
        {rows.map((line, rank) => (
          <li key={rank} aria-hidden={!line}>
            {line && (
              <>
                <strong>{BOUNDS[line.bound] + formatScore(line.score)}</strong>
                <MoveLine from={node} line={line} onPick={onPlay} />
                <IconButton
                  icon="exclude"
                  label={`Exclude ${line.san[0]}`}
                  onClick={() => live.toggleExcluded(line.uci[0] ?? '')}
                />
              </>
            )}
          </li>
        ))}
      </ol>
      {live.exclude.length > 0 && (
        <div class="excluded" role="group" aria-label="Excluded moves">
          Without
          {live.exclude.map((uci) => (
            <Button
              key={uci}
              icon="close"
              label={node.peek(uci)?.san ?? uci}
              tip="Search this move again"
              onClick={() => live.toggleExcluded(uci)}
            />
          ))}
        </div>
      )}
    </>
  );
}
