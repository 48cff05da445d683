import type { JSX } from 'preact';
import type { Find, Info } from '../api/messages';
import { MoveLine } from '../moves/MoveLine';
import { analysisSettings, prefer } from '../store/preferences';
import { Button } from '../ui/controls';
import { Icon } from '../ui/Icon';
import type { LinesProps } from './EngineLines';

const SHOWN_FINDS = 3;

/** What the full-depth threads know for certain, and what the engine suspects. */
export function Verification({ node, live: { info, finds, notice, isDone }, onPlay }: LinesProps): JSX.Element {
  const { threads, full_depth_threads: verifiers } = analysisSettings();
  const depth = info?.verified_depth;
  const standing = finds.filter((find) => stillStands(find, info));
  return (
    <div class="verification">
      <p class="verified" title="Full-depth threads skip no move, so nothing can hide within this many plies.">
        <Icon name="shield" />
        {verifiers === 0 && !depth ? (
          <>
            <span>Nothing is verified</span>
            <Button
              kind="quiet"
              label="Add a full-depth thread"
              onClick={() => prefer({ threads: Math.max(threads, 2), fullDepthThreads: 1 })}
            />
          </>
        ) : (
          <>
            <strong>{info && depth ? extentOf(info) : isDone ? 'Nothing is verified' : 'Verifying…'}</strong>
            {!!depth && <small>no move skipped</small>}
          </>
        )}
      </p>
      <ul aria-label="Finds of the full-depth threads" aria-live="polite">
        {standing.slice(0, SHOWN_FINDS).map((find) => (
          <li key={find.uci[0]} class="find">
            <Icon name="bolt" />
            <strong>{describe(find, info)}</strong>
            <MoveLine from={node} line={find} onPick={onPlay} />
          </li>
        ))}
      </ul>
      {info?.fortress && (
        <p class="fortress" role="status">
          <Icon name="fortress" />
          <span>
            <strong>Possible fortress.</strong> Deeper search makes no progress, so this may be a draw despite the
            score.
          </span>
        </p>
      )}
      {notice && <p class="muted">{notice}</p>}
    </div>
  );
}

/** A mate is a fact, but a move that only looked better counts while it holds one of the lines. */
function stillStands({ kind, uci }: Find, info: Info | undefined): boolean {
  return kind !== 'better_move' || !!info?.lines.some((line) => line.uci[0] === uci[0]);
}

/** Once a mate lies within the verified plies, each further depth is free and its number means nothing. */
function extentOf({ verified_depth: depth, lines }: Info): string {
  const score = lines[0]?.score;
  return score && 'mate' in score && depth >= 2 * Math.abs(score.mate)
    ? 'Verified to the mate'
    : `Verified to depth ${depth}`;
}

function describe({ kind, score, uci, san }: Find, info: Info | undefined): string {
  const length = 'mate' in score ? ` in ${Math.abs(score.mate)}` : '';
  if (kind === 'mate') return `Found mate${length}`;
  if (kind === 'mate_against') return `${san[0]} gets mated${length}`;
  return info?.lines[0]?.uci[0] === uci[0] ? 'Found a better move' : 'Found an alternative';
}
