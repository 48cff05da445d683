import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { call, query } from '../api/http';
import type { DueExercises, Players, Report } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { readStored, writeStored } from '../store/browserStorage';
import { libraryVersion } from '../store/changes';
import { Button, Field, Problem } from '../ui/controls';
import { download } from '../ui/download';
import { count, formatAccuracy } from '../ui/format';
import { addressOf, route } from '../ui/route';
import { AccuracyChart, PointsTable } from './charts';
import { PlaceList } from './places';
import { Training } from './Training';

const TRAINING = 'exercises';
const chosen = signal(readStored<string>('player'));

export function InsightsView(): JSX.Element | null {
  useLayoutEffect(() => void (document.title = 'Insights · Plumb'), []);
  const { value, problem } = useAnswer(() => call<Players>('GET', '/players'), [], libraryVersion.value);
  if (!value && !problem) return null;
  const players = value?.players ?? [];
  const player = (players.find(({ name }) => name === chosen.value) ?? players[0])?.name;
  if (!player) {
    return (
      <main class="empty">
        <Problem text={problem} />
        <p>Plumb finds what a player keeps getting wrong, across their reviewed games. There are none yet.</p>
        <a href={addressOf('library')}>Import and review some in the library</a>
      </main>
    );
  }
  if (route.value.ref === TRAINING) return <Training player={player} />;
  return (
    <main class="insights">
      <header>
        <h2>Insights</h2>
        <Field label="Player">
          <select
            value={player}
            onChange={({ currentTarget }) => writeStored('player', (chosen.value = currentTarget.value))}
          >
            {players.map(({ name, games }) => (
              <option key={name} value={name}>
                {name} ({games})
              </option>
            ))}
          </select>
        </Field>
        <Button
          icon="download"
          label="Save the report"
          onClick={() => download(`/report/html?${query({ player })}`, 'report.html')}
        />
      </header>
      <PlayerReport player={player} />
    </main>
  );
}

function PlayerReport({ player }: { player: string }): JSX.Element {
  const ask = (): Promise<Report> => call('GET', `/report?${query({ player })}`);
  const { value: report, problem } = useAnswer(ask, [player], libraryVersion.value);
  if (!report) return <Problem text={problem} />;
  const { games, wins, draws, losses, findings, unconverted } = report;
  return (
    <div class="insight-cards">
      <section class="card findings" aria-label="Findings">
        <h3>What to work on</h3>
        <p class="muted">
          {count(games.length, 'reviewed game')}: {wins} won, {draws} drawn, {losses} lost. Accuracy{' '}
          {formatAccuracy(report.accuracy)}.
        </p>
        {report.caveat && <p>{report.caveat}</p>}
        {findings.map(({ text, positions }, index) => (
          <details key={text} open={index === 0}>
            <summary>{text}</summary>
            <PlaceList places={positions} />
          </details>
        ))}
      </section>
      <div class="insight-column">
        <ExercisesCard player={player} />
        <AccuracyChart games={games} />
      </div>
      <PointsTable table={report.motifs} />
      <PointsTable table={report.openings} />
      <PointsTable table={report.phases} />
      <PointsTable table={report.clock} />
      <section class="card" aria-label="Wins not converted">
        <h3>
          Wins not converted: {unconverted.length} of {report.winning_games}
        </h3>
        <PlaceList places={unconverted.slice(-8)} />
      </section>
      <p class="hint">Points are expected points: a fault that turns an even game into a lost one costs 0.5.</p>
    </div>
  );
}

function ExercisesCard({ player }: { player: string }): JSX.Element {
  const ask = (): Promise<DueExercises> => call('GET', `/exercises?${query({ player })}`);
  const { value, problem } = useAnswer(ask, [player], libraryVersion.value);
  return (
    <section class="card" aria-label="Exercises">
      <h3>Exercises</h3>
      <Problem text={problem} />
      {value?.total === 0 && (
        <p>No fault had one clear answer. Games reviewed by an earlier release need a new review.</p>
      )}
      {!!value?.total && (
        <>
          <p>
            {count(value.total, 'fault')} had one clearly best answer. {value.due || 'None'}{' '}
            {value.due > 1 ? 'are' : 'is'} due now.
          </p>
          <div class="actions">
            <Button
              icon="download"
              label="Export for a Lichess study"
              onClick={() => download(`/exercises/pgn?${query({ player })}`, 'exercises.pgn')}
            />
            <Button
              kind="primary"
              icon="play"
              label="Train"
              disabled={value.due === 0}
              onClick={() => (location.hash = addressOf('insights', TRAINING))}
            />
          </div>
        </>
      )}
    </section>
  );
}
