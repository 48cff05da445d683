import { signal } from '@preact/signals';
import { online, RETRY_MS } from '../api/connection';
import { call, hasCode, offlineError } from '../api/http';
import type { Contents, GameList, GameRecord, Review } from '../api/types';
import { messageOf } from '../ui/notices';
import { announceChange } from './changes';
import { type Base, type Draft, dropDraft, keepDraft } from './drafts';
import { readState } from './state';

interface Document {
  contents: () => Contents;
  /** Takes in what someone else has changed since `base`. */
  merge: (base: Contents, theirs: Contents) => void;
}

/** Keeps one open game and its record on the server alike. Its requests run one at a time. */
export class Saver {
  readonly key: string;
  readonly id = signal<number | undefined>(undefined);
  readonly review = signal<Review | null>(null);
  readonly isDirty = signal(false);
  /** Why the server refuses the game, if it does. */
  readonly problem = signal('');
  /** It has left the library, and only `restore` puts it back. */
  readonly isDeleted = signal(false);
  private base?: Base;
  private inDoubt: boolean;
  private edits = 0;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly document: Document,
    { key, base, inDoubt }: Partial<Draft>,
  ) {
    this.key = key ?? crypto.randomUUID();
    this.inDoubt = inDoubt ?? false;
    this.setBase(base);
  }

  get revision(): number {
    return this.base?.revision ?? 0;
  }

  noteEdit(): void {
    if (this.isDeleted.peek()) return;
    this.edits += 1;
    this.isDirty.value = true;
    this.keepDraft();
    this.sync();
  }

  restore(): void {
    this.setBase(undefined);
    this.isDeleted.value = false;
    this.noteEdit();
  }

  /** Sends what is unsaved, or else fetches what is new. */
  sync({ fetchNews } = { fetchNews: false }): void {
    this.enqueue(() => (fetchNews && !this.isDirty.peek() ? this.pull() : this.push())).catch((error: unknown) => {
      if (!hasCode(error, 'offline')) this.problem.value = messageOf(error);
      else if (online.peek()) setTimeout(() => this.sync(), RETRY_MS);
    });
  }

  /** The game's id, once the server has all of it. */
  async saved(): Promise<number> {
    if (!this.base) this.noteEdit();
    await this.enqueue(() => this.push());
    if (!this.base) throw offlineError();
    return this.base.id;
  }

  private enqueue(step: () => Promise<void>): Promise<void> {
    const result = this.queue.then(step);
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async push(): Promise<void> {
    while (this.isDirty.peek()) {
      if (!online.peek()) throw offlineError();
      if (this.inDoubt) await this.settleDoubt();
      try {
        await this.write();
      } catch (error) {
        this.inDoubt = hasCode(error, 'offline');
        if (hasCode(error, 'conflict') || hasCode(error, 'not_found')) await this.pull();
        else throw error;
      }
    }
  }

  private async write(): Promise<void> {
    const { base, edits } = this;
    const contents = this.document.contents();
    this.inDoubt = true;
    this.keepDraft();
    const { id, revision, review } = await (base
      ? call<GameRecord>('PUT', `/games/${base.id}`, { ...contents, revision: base.revision })
      : call<GameRecord>('POST', '/games', contents));
    this.inDoubt = false;
    this.setBase({ ...contents, id, revision });
    this.review.value = review;
    this.problem.value = '';
    this.isDirty.value = this.edits !== edits;
    if (this.isDirty.peek()) this.keepDraft();
    else dropDraft(this.key);
    announceChange({ id, revision });
  }

  private async pull(): Promise<void> {
    const { base } = this;
    if (!base) return;
    const record = await fetchRecord(base.id);
    if (!record) {
      this.isDeleted.value = true;
      this.isDirty.value = false;
      return dropDraft(this.key);
    }
    if (record.revision !== base.revision) {
      this.setBase(record);
      this.document.merge(base, record);
    }
    this.review.value = record.review;
  }

  /** Looks whether the unanswered write arrived, so that it is neither stored twice nor taken for another tab's. */
  private async settleDoubt(): Promise<void> {
    const candidates = this.base ? [this.base] : (await call<GameList>('GET', '/games?limit=5')).games;
    for (const { id } of candidates) {
      const record = await fetchRecord(id);
      if (record?.revision === this.revision + 1 && readState(record.state)?.writer === this.key) this.setBase(record);
    }
    this.inDoubt = false;
  }

  private setBase(base: Base | undefined): void {
    this.base = base && { id: base.id, revision: base.revision, game: base.game, state: base.state };
    this.id.value = base?.id;
  }

  private keepDraft(): void {
    keepDraft({ key: this.key, contents: this.document.contents(), base: this.base, inDoubt: this.inDoubt });
  }
}

export async function fetchRecord(id: number): Promise<GameRecord | undefined> {
  try {
    return await call<GameRecord>('GET', `/games/${id}`);
  } catch (error) {
    if (hasCode(error, 'not_found')) return undefined;
    throw error;
  }
}
