import { signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { call, query } from '../api/http';
import type { Filter, GameList, Summary } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { ReviewProgress } from '../review/ReviewProgress';
import { libraryVersion } from '../store/changes';
import { Button, IconButton, Problem } from '../ui/controls';
import { count } from '../ui/format';
import { BatchActions } from './BatchActions';
import { GameTable } from './GameTable';
import { ImportReports } from './ImportReports';
import { LoadDialog } from './LoadDialog';

const PAGE_SIZE = 50;
const SEARCHES = [
  ['player', 'Player'],
  ['event', 'Event'],
  ['opening', 'Opening or ECO'],
] as const;

/** Outlives the view, so that Back from a game finds the same list. */
const search = signal<{ filter: Filter; offset: number }>({ filter: {}, offset: 0 });

export function LibraryView(): JSX.Element {
  const { filter, offset } = search.value;
  const parameters = query({ ...filter, offset, limit: PAGE_SIZE });
  const { value: list, problem } = useAnswer(
    () => call<GameList>('GET', `/games?${parameters}`),
    [],
    `${parameters} ${libraryVersion.value}`,
  );
  const selection = useMemo(() => signal<number[]>([]), [parameters]);
  const isImporting = useSignal(false);
  const turnTo = (start: number): unknown => (search.value = { filter, offset: Math.max(0, start) });
  useLayoutEffect(() => void (document.title = 'Library · Plumb'), []);
  useLayoutEffect(() => void (list?.games.length === 0 && offset > 0 && turnTo(offset - PAGE_SIZE)), [list]);

  const games: Summary[] = list?.games ?? [];
  const total = list?.total ?? 0;
  const isFiltered = query(filter) !== '';
  const selected = games.filter(({ id }) => selection.value.includes(id));
  return (
    <main class="library">
      <header>
        <h2>
          Library <small role="status">{list && count(total, 'game') + (isFiltered ? ' found' : '')}</small>
        </h2>
        <div class="actions">
          <Button kind="primary" icon="upload" label="Import" onClick={() => (isImporting.value = true)} />
          <BatchActions filter={filter} total={total} selected={selected} />
        </div>
      </header>
      <SearchFields filter={filter} />
      <ImportReports />
      <ReviewProgress />
      <Problem text={problem} />
      {games.length > 0 && <GameTable games={games} selection={selection} />}
      {list?.total === 0 && (
        <p class="card empty">
          {isFiltered
            ? 'No game fits this search.'
            : 'The games that you play and analyse are kept here. Drop a PGN file on this page to add more.'}
        </p>
      )}
      {total > PAGE_SIZE && (
        <nav class="pager" aria-label="Pages">
          <IconButton icon="first" label="First page" disabled={offset === 0} onClick={() => turnTo(0)} />
          <IconButton
            icon="previous"
            label="Previous page"
            disabled={offset === 0}
            onClick={() => turnTo(offset - PAGE_SIZE)}
          />
          {offset + 1}–{Math.min(offset + PAGE_SIZE, total)} of {total.toLocaleString('en')}
          <IconButton
            icon="next"
            label="Next page"
            disabled={offset + PAGE_SIZE >= total}
            onClick={() => turnTo(offset + PAGE_SIZE)}
          />
          <IconButton
            icon="last"
            label="Last page"
            disabled={offset + PAGE_SIZE >= total}
            onClick={() => turnTo(total - 1 - ((total - 1) % PAGE_SIZE))}
          />
        </nav>
      )}
      {isImporting.value && <LoadDialog title="Import games" onClose={() => (isImporting.value = false)} />}
    </main>
  );
}

function SearchFields({ filter }: { filter: Filter }): JSX.Element {
  const narrow = (changes: Filter): unknown => (search.value = { filter: { ...filter, ...changes }, offset: 0 });
  return (
    <div class="search" role="search">
      {SEARCHES.map(([name, label]) => (
        <input
          key={name}
          type="search"
          aria-label={label}
          placeholder={label}
          value={filter[name] ?? ''}
          onInput={({ currentTarget }) => narrow({ [name]: currentTarget.value || undefined })}
        />
      ))}
      <select
        aria-label="Reviewed or not"
        value={filter.reviewed ?? ''}
        onChange={({ currentTarget }) => narrow({ reviewed: currentTarget.value || undefined })}
      >
        <option value="">All games</option>
        <option value="true">Reviewed</option>
        <option value="false">Not reviewed</option>
      </select>
    </div>
  );
}
