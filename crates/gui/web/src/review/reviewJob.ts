import { effect, signal, untracked } from '@preact/signals';
import { online, RETRY_MS } from '../api/connection';
import { EngineSocket } from '../api/EngineSocket';
import { hasCode } from '../api/http';
import type { JobEvent, ReviewOrder, ReviewProgress } from '../api/messages';
import { announceChange } from '../store/changes';
import type { OpenGame } from '../store/OpenGame';
import { plainSettings, preferences } from '../store/preferences';
import { count } from '../ui/format';
import { announce, notify, reportError } from '../ui/notices';

interface ReviewJob {
  order: ReviewOrder;
  progress?: ReviewProgress;
  reviewed: number;
}

/** The review that this tab is running. It has an engine of its own, and goes on in any view. */
export const reviewJob = signal<ReviewJob | undefined>(undefined);

const ordered = signal<ReviewOrder | undefined>(undefined);
const waiting: ReviewOrder[] = [];

export function startReview(order: ReviewOrder): void {
  if (ordered.peek()) {
    waiting.push(order);
    return notify('That review starts when the running one ends.');
  }
  reviewJob.value = { order, reviewed: 0 };
  ordered.value = order;
}

export async function reviewGame(game: OpenGame): Promise<void> {
  startReview({ games: [await game.saver.saved()], again: true });
}

export function endReview(): void {
  ordered.value = undefined;
  reviewJob.value = undefined;
  announceChange();
  const next = waiting.shift();
  if (next) startReview(next);
}

function onEvent(event: JobEvent): void {
  const job = reviewJob.peek();
  if (!job) return;
  if (event.type === 'reviewing') reviewJob.value = { ...job, progress: event };
  if (event.type === 'reviewed') {
    reviewJob.value = { ...job, reviewed: job.reviewed + 1 };
    announceChange({ id: event.game });
  }
}

function onDone(): void {
  const { order, reviewed = 0 } = reviewJob.peek() ?? {};
  if (order?.games?.length === 1 && reviewed === 1) announce('The review is ready.');
  else notify(reviewed > 0 ? `Reviewed ${count(reviewed, 'game')}.` : 'There was nothing left to review.');
  endReview();
}

function onError(error: unknown): void {
  const order = ordered.peek();
  // A server that is back before its loss was noticed leaves `online` as it was.
  if (hasCode(error, 'offline'))
    setTimeout(() => order && ordered.peek() === order && (ordered.value = { ...order }), RETRY_MS);
  else {
    reportError(error);
    endReview();
  }
}

function run(order: ReviewOrder): () => void {
  const socket = new EngineSocket();
  const request = { ...order, nodes: preferences.peek().reviewNodes, settings: plainSettings() };
  socket.start({ type: 'review', ...request }, onEvent).answer.then(onDone, onError);
  return () => socket.close();
}

effect(() => {
  const order = ordered.value;
  return order && online.value ? untracked(() => run(order)) : undefined;
});
