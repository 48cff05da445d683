import type { JSX } from 'preact';
import type { ImportReport } from '../api/types';
import { IconButton } from '../ui/controls';
import { count } from '../ui/format';
import { imports } from './load';

export function ImportReports(): JSX.Element | null {
  if (imports.value.length === 0) return null;
  return (
    <section class="card import-reports" role="status" aria-label="Import">
      <div>
        {imports.value.map(({ name, report }, index) => (
          <div key={index}>
            <p>
              <strong>{name}:</strong> {report ? summarise(report) : 'importing…'}
            </p>
            {!report && <progress aria-label="Import" />}
            <ul>
              {report?.errors.map(({ game, line, message }) => (
                <li key={game}>
                  Game {game}, line {line}: {message}
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
      <IconButton icon="close" label="Dismiss the report" onClick={() => (imports.value = [])} />
    </section>
  );
}

function summarise({ imported, duplicates, failed, errors }: ImportReport): string {
  const listed = errors.length < failed ? `; the first ${errors.length} are listed` : '';
  const parts = [
    `imported ${count(imported, 'game')}.`,
    duplicates > 0 && `The library had ${count(duplicates, 'game')} already.`,
    failed > 0 && `${count(failed, 'game')} could not be read${listed}.`,
  ];
  return parts.filter(Boolean).join(' ');
}
