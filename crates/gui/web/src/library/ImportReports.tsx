import type { JSX } from 'preact';
import type { ImportReport } from '../api/types';
import { IconButton } from '../ui/controls';
import { count } from '../ui/format';
import { messageOf } from '../ui/notices';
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
              {report?.warnings.map((warning, index) => (
                <li key={`warning ${index}`}>{messageOf(warning)}</li>
              ))}
            </ul>
          </div>
        ))}
      </div>
      <IconButton icon="close" label="Dismiss the report" onClick={() => (imports.value = [])} />
    </section>
  );
}

function summarise({ imported, duplicates, failed, salvaged, errors }: ImportReport): string {
  const parts = [
    `imported ${count(imported, 'game')}.`,
    duplicates > 0 && `The library had ${count(duplicates, 'game')} already.`,
    salvaged > 0 && `In ${count(salvaged, 'game')}, the moves from a fault on are kept as a comment.`,
    failed > salvaged && `${count(failed - salvaged, 'game')} could not be read.`,
    errors.length < failed && `The first ${errors.length} faults are listed.`,
  ];
  return parts.filter(Boolean).join(' ');
}
