import { type Color, COLORS } from 'chessops/types';
import type { JSX } from 'preact';
import type { Judgement } from '../api/types';
import { known } from '../chess/game';
import { sideName } from '../chess/position';
import { downloadGame } from '../library/ExportDialog';
import type { OpenGame } from '../store/OpenGame';
import { Button } from '../ui/controls';
import { count, formatAccuracy } from '../ui/format';
import { addressOf } from '../ui/route';
import { JUDGEMENTS } from './judgements';
import { reviewGame, reviewJob } from './reviewJob';
import { ReviewEffort, ReviewProgress } from './ReviewProgress';

export function ReviewCard({ game, onRetry }: { game: OpenGame; onRetry: () => void }): JSX.Element {
  const verdicts = [...game.verdicts.value.values()];
  const isReviewed = verdicts.length > 0;
  const plies = game.game.root.continuation().length;
  const hasMoves = plies > 0;
  const isRunning = reviewJob.value?.order.games?.includes(game.saver.id.value ?? 0);
  return (
    <section class="card review-card" aria-label="Review">
      {isReviewed && (
        <>
          {COLORS.map((color) => (
            <SideSummary key={color} game={game} color={color} />
          ))}
          <Button
            kind="primary"
            icon="undo"
            label="Retry my mistakes"
            disabled={!verdicts.some(({ judgement }) => judgement)}
            onClick={onRetry}
          />
          <Button icon="download" label="Export annotated PGN" onClick={() => downloadGame(game, true)} />
        </>
      )}
      {!hasMoves && (
        <p class="muted">
          There are no moves to review yet. Paste a PGN, or pick a game from the{' '}
          <a href={addressOf('library')}>library</a>.
        </p>
      )}
      {hasMoves && !isReviewed && <p class="muted">Plumb judges every move, and shows what was better.</p>}
      {isReviewed && verdicts.length < plies && (
        <p class="muted">
          The review ends at {[...game.verdicts.value.keys()].at(-1)?.label}. Later moves are not judged.
        </p>
      )}
      <ReviewProgress />
      {hasMoves && !isRunning && (
        <>
          <ReviewEffort />
          <Button
            kind={isReviewed ? undefined : 'primary'}
            icon="graph"
            label={isReviewed ? 'Review again' : 'Review this game'}
            onClick={() => reviewGame(game)}
          />
        </>
      )}
    </section>
  );
}

function SideSummary({ game, color }: { game: OpenGame; color: Color }): JSX.Element {
  const side = sideName(color);
  const accuracy = game.saver.review.value?.accuracy[color] ?? null;
  return (
    <div class="side-summary" role="group" aria-label={`${side}'s accuracy`}>
      <header>
        <span class={`side-dot ${color}`} />
        <span class="name">{known(game.game.tags.get(side)) || side}</span>
        <strong>{formatAccuracy(accuracy)}</strong>
        <small>accuracy</small>
      </header>
      <div class="toolbar">
        {(Object.keys(JUDGEMENTS) as Judgement[]).map((judgement) => {
          const faults = [...game.verdicts.value].filter(
            ([node, verdict]) => node.mover === color && verdict.judgement === judgement,
          );
          const nodes = faults.map(([node]) => node);
          const next = (): void => game.goTo(nodes[(nodes.indexOf(game.cursor.peek()) + 1) % nodes.length]);
          return (
            <button
              key={judgement}
              class={judgement}
              title="Go to the next one"
              disabled={nodes.length === 0}
              onClick={next}
            >
              {count(nodes.length, judgement, JUDGEMENTS[judgement].plural)}
            </button>
          );
        })}
      </div>
    </div>
  );
}
