import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { online } from '../api/connection';
import type { ImportReport, LibraryJob } from '../api/types';
import { Button, IconButton } from '../ui/controls';
import { count } from '../ui/format';
import { messageOf } from '../ui/notices';
import { cancelJob, dismissJob, isRunning, jobs, uploads, watchJobs } from './jobs';

export function JobList(): JSX.Element {
  useLayoutEffect(() => (online.value ? watchJobs() : undefined), [online.value]);
  return (
    <>
      {online.value && jobs.value.map((job) => <JobCard key={job.id} job={job} />)}
      {uploads.value.map(({ name, cancel }, index) => (
        <section key={index} class="card job" role="status" aria-label="Upload">
          <div>
            <p>
              <strong>{name}:</strong> handing the file over. Keep this tab open meanwhile.
            </p>
            <progress aria-label="Upload" />
          </div>
          <Button label="Cancel upload" onClick={cancel} />
        </section>
      ))}
    </>
  );
}

function JobCard({ job }: { job: LibraryJob }): JSX.Element {
  const label = job.kind === 'import' ? 'Import' : 'Batch review';
  const report = job.kind === 'import' ? job.report : undefined;
  return (
    <section class="card job" role="status" aria-label={label}>
      <div>
        <p>
          <strong>{job.name}:</strong> {describe(job)}
        </p>
        {job.problem && <p class="problem">{messageOf(job.problem)}</p>}
        {isRunning(job) && (
          <progress aria-label={label} max={job.total || 1} value={job.total ? job.done : undefined} />
        )}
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
      {isRunning(job) ? (
        <Button label={`Cancel ${job.kind}`} onClick={() => cancelJob(job)} />
      ) : (
        <IconButton icon="close" label="Dismiss the report" onClick={() => dismissJob(job)} />
      )}
    </section>
  );
}

function describe(job: LibraryJob): string {
  const lead = {
    running: 'so far ',
    done: '',
    cancelled: 'cancelled; ',
    failed: 'stopped; ',
    interrupted: 'cut short; ',
  };
  if (job.kind === 'review') {
    if (job.total === 0) return 'there was nothing left to review.';
    return `${lead[job.state]}reviewed ${job.reviewed.toLocaleString('en')} of ${count(job.total, 'game')}.`;
  }
  const isPartial = job.state === 'cancelled' || job.state === 'interrupted';
  return `${lead[job.state]}${summarise(job.report)}${isPartial ? ' Import the file again to add the rest.' : ''}`;
}

function summarise({ imported, duplicates, merged, failed, salvaged, errors }: ImportReport): string {
  const parts = [
    `imported ${count(imported, 'game')}.`,
    duplicates > 0 && `The library had ${count(duplicates, 'game')} already.`,
    merged > 0 && `New notes were added to ${merged.toLocaleString('en')} of those.`,
    salvaged > 0 && `In ${count(salvaged, 'game')}, the moves from a fault on are kept as a comment.`,
    failed > salvaged && `${count(failed - salvaged, 'game')} could not be read.`,
    errors.length < failed && `The first ${errors.length} faults are listed.`,
  ];
  return parts.filter(Boolean).join(' ');
}
