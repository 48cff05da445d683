import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { API, query, send } from '../api/http';
import type { Filter, Summary } from '../api/types';
import { startReview } from '../review/reviewJob';
import { ReviewEffort } from '../review/ReviewProgress';
import { announceChange } from '../store/changes';
import { Button, Checkbox } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { downloadUrl } from '../ui/download';
import { count } from '../ui/format';

interface Props {
  filter: Filter;
  total: number;
  selected: Summary[];
}

/** They act on the selected games, or else on all that the search found. Only selected ones can be deleted. */
export function BatchActions({ filter, total, selected }: Props): JSX.Element {
  const dialog = useSignal<'review' | 'export' | 'delete' | undefined>(undefined);
  const again = useSignal(false);
  const annotated = useSignal(true);
  const close = (): unknown => (dialog.value = undefined);
  const ids = selected.map(({ id }) => id);
  const chosen = ids.length > 0 ? { ids: ids.join(',') } : filter;
  const which = ids.length > 0 ? String(ids.length) : 'all';
  const games = count(ids.length || total, 'game');

  const review = (): void => startReview({ ...(ids.length > 0 ? { games: ids } : { filter }), again: again.value });
  const exportPgn = (): void =>
    downloadUrl(`${API}/export?${query({ ...chosen, annotated: annotated.value })}`, 'plumb-games.pgn');

  async function remove(): Promise<void> {
    for (const { id, revision } of selected) {
      await send('DELETE', `/games/${id}?revision=${revision}`).finally(() => announceChange({ id }));
    }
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
      {ids.length > 0 && <Button icon="trash" label={`Delete ${which}`} onClick={() => (dialog.value = 'delete')} />}
      {dialog.value === 'review' && (
        <Dialog title={`Review ${games}`} submit={{ label: 'Start', run: review }} onClose={close}>
          <ReviewEffort />
          <Checkbox
            label="Also those that have a review"
            value={again.value}
            onChange={(value) => (again.value = value)}
          />
          <p class="muted">It runs while this tab is open. Each review is saved as it is finished.</p>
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
