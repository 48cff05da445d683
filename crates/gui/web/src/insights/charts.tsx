import type { JSX } from 'preact';
import type { ReportedGame, ReportTable } from '../api/types';
import { addressOf } from '../ui/route';
import { PlaceLink } from './places';

/** The line is the mean of so many games. */
const WINDOW = 5;
const ROWS_SHOWN = 10;
const RESULTS = new Map([
  [1, 'won'],
  [0.5, 'drawn'],
  [0, 'lost'],
]);

export function AccuracyChart({ games }: { games: ReportedGame[] }): JSX.Element {
  const x = (index: number): number => (100 * (index + 0.5)) / games.length;
  const means = games.map((_, index) => {
    const window = games.slice(Math.max(0, index + 1 - WINDOW), index + 1);
    return `${x(index)},${100 - window.reduce((sum, { accuracy }) => sum + accuracy, 0) / window.length}`;
  });
  return (
    <section class="card" aria-label="Accuracy over time">
      <h3>Accuracy over time</h3>
      <div class="accuracy-chart">
        {[0, 25, 50, 75, 100].map((level) => (
          <small key={level} style={{ bottom: `${level}%` }}>
            {level}%
          </small>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <path d="M0 0H100M0 25H100M0 50H100M0 75H100M0 100H100" />
          <polyline points={means.join(' ')} />
        </svg>
        {games.map(({ game, opponent, date, score, accuracy }, index) => {
          const result = RESULTS.get(score ?? NaN) ?? 'unfinished';
          return (
            <a
              key={game}
              class={result}
              href={addressOf('review', game)}
              title={[`${Math.round(accuracy)}% against ${opponent}`, result, date].filter(Boolean).join(', ')}
              style={{ left: `${x(index)}%`, bottom: `${accuracy}%` }}
            />
          );
        })}
      </div>
      <small>Oldest first. Wins are green and losses red. The line is the mean of {WINDOW} games.</small>
    </section>
  );
}

export function PointsTable({
  table: { title, has_rates: hasRates, rows },
}: {
  table: ReportTable;
}): JSX.Element | null {
  if (rows.length === 0) return null;
  const shown = rows.slice(0, ROWS_SHOWN).map((row) => ({ ...row, size: hasRates ? row.rate : row.points_lost }));
  const largest = Math.max(...shown.map(({ size }) => size)) || 1;
  return (
    <section class="card points" aria-label={title}>
      <h3>{title}</h3>
      <table>
        <thead>
          <tr>
            <td />
            <th>Games</th>
            <th>Faults</th>
            <th>{hasRates ? 'In 100 moves' : 'Points'}</th>
            <th>Worst</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ name, games, faults, size, positions: [worst] }) => (
            <tr key={name}>
              <th scope="row">
                {name}
                <i style={{ width: `${(100 * size) / largest}%` }} />
              </th>
              <td>{games}</td>
              <td>{faults}</td>
              <td>{size.toFixed(1)}</td>
              <td>{worst && <PlaceLink place={worst} />}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > ROWS_SHOWN && <small>The saved report has {rows.length - ROWS_SHOWN} more.</small>}
    </section>
  );
}
