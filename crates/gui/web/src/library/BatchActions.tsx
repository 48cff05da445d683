import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { API, call, query, send } from '../api/http';
import type { Filter, GameList } from '../api/types';
import { ReviewEffort } from '../review/ReviewProgress';
import { announceChange } from '../store/changes';
import { Button, Checkbox } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { downloadUrl } from '../ui/download';
import { count } from '../ui/format';
import { startBatchReview } from './jobs';
import { tick, ticked } from './search';

interface Props {
  filter: Filter;
  total: number;
}

/** They act on the selected games, or else on all that the search found. */
export function BatchActions({ filter, total }: Props): JSX.Element {
  const dialog = useSignal<'review' | 'export' | 'delete' | undefined>(undefined);
  const again = useSignal(false);
  const annotated = useSignal(true);
  const close = (): unknown => (dialog.value = undefined);
  const ids = [...ticked.value];
  const chosen = ids.length > 0 ? { ids: ids.join(',') } : filter;
  const which = ids.length > 0 ? String(ids.length) : 'all';
  const games = count(ids.length || total, 'game');

  const review = (): Promise<void> => startBatchReview({ filter: chosen, again: again.value });
  const exportPgn = (): void =>
    downloadUrl(`${API}/export?${query({ ...chosen, annotated: annotated.value })}`, 'plumb-games.pgn');

  async function remove(): Promise<void> {
    // Another tab may have deleted some of the selected games. A search must still find what the dialog said.
    const found = ids.length > 0 ? await call<GameList>('GET', `/games?${query({ ...chosen, limit: 0 })}`) : { total };
    await send('DELETE', `/games?${query({ ...chosen, total: found.total })}`).finally(() =>
      announceChange({ all: true }),
    );
    tick(ids, false);
  }

  return (
    <>
      <Button icon="graph" label={`Review ${which}`} disabled={total === 0} onClick={() => (dialog.value = 'review')} />
      <Button
        icon="download"
        label={`Export ${which}`}
        disabled={total === 0}
        onClick={() => (dialog.value = 'export')}
      />
      <Button icon="trash" label={`Delete ${which}`} disabled={total === 0} onClick={() => (dialog.value = 'delete')} />
      {ids.length > 0 && <Button kind="quiet" label="Select none" onClick={() => tick(ids, false)} />}
      {dialog.value === 'review' && (
        <Dialog title={`Review ${games}`} submit={{ label: 'Start', run: review }} onClose={close}>
          <ReviewEffort />
          <Checkbox
            label="Also those that have a review"
            value={again.value}
            onChange={(value) => (again.value = value)}
          />
          <p class="muted">It goes on without this tab, and after a restart. Each review is saved as it is finished.</p>
        </Dialog>
      )}
      {dialog.value === 'export' && (
        <Dialog title={`Export ${games}`} submit={{ label: 'Download PGN', run: exportPgn }} onClose={close}>
          <Checkbox
            label="With the reviews' notes"
            value={annotated.value}
            onChange={(value) => (annotated.value = value)}
          />
        </Dialog>
      )}
      {dialog.value === 'delete' && (
        <Dialog title={`Delete ${games}?`} submit={{ label: 'Delete', danger: true, run: remove }} onClose={close}>
          <p>Variations, comments and reviews go too, and cannot be brought back.</p>
        </Dialog>
      )}
    </>
  );
}
