import type { JSX } from 'preact';
import { preferences, prefer } from '../store/preferences';
import { Button, Choice } from '../ui/controls';
import { endReview, reviewJob } from './reviewJob';

export function ReviewProgress(): JSX.Element | null {
  if (!reviewJob.value) return null;
  const {
    games = 1,
    games_done: gamesDone = 0,
    positions = 0,
    positions_done: done = 0,
  } = reviewJob.value.progress ?? {};
  const which = games > 1 ? ` game ${Math.min(gamesDone + 1, games)} of ${games}` : '';
  return (
    <div class="review-progress">
      <span>{positions > 0 ? `Reviewing${which}: ${done} of ${positions} positions` : 'Starting the review…'}</span>
      <progress aria-label="Review" max={Math.max(games, 1)} value={gamesDone + (positions && done / positions)} />
      <Button label="Cancel review" onClick={endReview} />
    </div>
  );
}

export function ReviewEffort(): JSX.Element {
  return (
    <Choice
      label="Effort"
      value={preferences.value.reviewNodes}
      options={[
        [10_000, 'Quick'],
        [100_000, 'Normal'],
        [1_000_000, 'Deep'],
      ]}
      onChange={(reviewNodes) => prefer({ reviewNodes })}
    />
  );
}
