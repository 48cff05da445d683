import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { online } from '../api/connection';
import { call, query } from '../api/http';
import type { GameList } from '../api/types';
import { type Answer, useAnswer } from '../api/useAnswer';
import { ReviewProgress } from '../review/ReviewProgress';
import { libraryVersion } from '../store/changes';
import { Button, IconButton, Problem } from '../ui/controls';
import { count } from '../ui/format';
import { BatchActions } from './BatchActions';
import { GameTable } from './GameTable';
import { JobList } from './JobList';
import { LoadDialog } from './LoadDialog';
import { search, usable } from './search';
import { SearchFields } from './SearchFields';

const PAGE_SIZE = 50;
const OFFLINE: Answer<GameList> = { problem: 'The library is shown again when Plumb can be reached.' };

export function LibraryView(): JSX.Element {
  const { sort, offset } = search.value;
  const filter = usable(search.value.filter);
  const parameters = query({ ...filter, sort, offset, limit: PAGE_SIZE });
  const answer = useAnswer(
    () => call<GameList>('GET', `/games?${parameters}`),
    [online.value],
    `${parameters} ${libraryVersion.value}`,
  );
  const { value: list, problem } = online.value ? answer : OFFLINE;
  const isImporting = useSignal(false);
  const total = list?.total ?? 0;
  useLayoutEffect(() => void (document.title = 'Library · Plumb'), []);
  useLayoutEffect(() => void (list?.games.length === 0 && offset > 0 && turnTo(lastPage(total))), [list]);

  const isFiltered = query(filter) !== '';
  return (
    <main class="library">
      <header>
        <h2>
          Library <small role="status">{list && count(total, 'game') + (isFiltered ? ' found' : '')}</small>
        </h2>
        <div class="actions">
          <Button kind="primary" icon="upload" label="Import" onClick={() => (isImporting.value = true)} />
          <BatchActions filter={filter} total={total} />
        </div>
      </header>
      <SearchFields filter={search.value.filter} />
      <JobList />
      <ReviewProgress />
      <Problem text={problem} />
      {list && list.games.length > 0 && <GameTable games={list.games} />}
      {list?.total === 0 && (
        <p class="card empty">
          {isFiltered
            ? 'No game fits this search.'
            : 'The games that you play and analyse are kept here. Drop a PGN file on this page to add more.'}
        </p>
      )}
      {total > PAGE_SIZE && <Pager offset={offset} total={total} />}
      {isImporting.value && <LoadDialog title="Import games" onClose={() => (isImporting.value = false)} />}
    </main>
  );
}

function turnTo(offset: number): void {
  search.value = { ...search.peek(), offset: Math.max(0, offset) };
}

function lastPage(total: number): number {
  return total - 1 - ((total - 1) % PAGE_SIZE);
}

function Pager({ offset, total }: { offset: number; total: number }): JSX.Element {
  const [isFirst, isLast] = [offset === 0, offset + PAGE_SIZE >= total];
  const [from, to, all] = [offset + 1, Math.min(offset + PAGE_SIZE, total), total].map((n) => n.toLocaleString('en'));
  return (
    <nav class="pager" aria-label="Pages">
      <IconButton icon="first" label="First page" disabled={isFirst} onClick={() => turnTo(0)} />
      <IconButton icon="previous" label="Previous page" disabled={isFirst} onClick={() => turnTo(offset - PAGE_SIZE)} />
      {from}–{to} of {all}
      <IconButton icon="next" label="Next page" disabled={isLast} onClick={() => turnTo(offset + PAGE_SIZE)} />
      <IconButton icon="last" label="Last page" disabled={isLast} onClick={() => turnTo(lastPage(total))} />
    </nav>
  );
}
