import { effect } from '@preact/signals';
import { online } from '../api/connection';
import { gameFromJson } from '../chess/game';
import { readStored, writeStored } from './browserStorage';
import { onGameChanged } from './changes';
import { inheritDrafts } from './drafts';
import { OpenGame } from './OpenGame';
import { fetchRecord } from './Saver';

/** How many saved games stay in memory for the Back button. Unsaved ones always do. */
const KEPT = 20;

let games: OpenGame[] = [];

export function keepOpen(game: OpenGame): OpenGame {
  const others = games.filter((other) => other !== game);
  games = [game, ...others.filter(({ saver }, age) => age < KEPT || saver.isDirty.peek())];
  return game;
}

export function unsavedGames(): OpenGame[] {
  return games.filter(({ saver }) => saver.isDirty.peek());
}

/** The game with this id or key, unless there is none. */
export async function openGame(ref: string): Promise<OpenGame | undefined> {
  const open = games.find((game) => game.ref === ref || game.saver.key === ref);
  open?.saver.sync({ fetchNews: true });
  if (open) return keepOpen(open);
  const record = /^\d+$/.test(ref) ? await fetchRecord(Number(ref)) : undefined;
  if (!record) return undefined;
  const game = new OpenGame(gameFromJson(record.game), record.state, { base: record });
  game.saver.review.value = record.review;
  return keepOpen(withOldPlace(game));
}

interface Place {
  ref: string;
  path: number[];
  orientation: 'white' | 'black';
}

/** Lets a reload come back to the same move. */
export function rememberPlace(game: OpenGame): void {
  const place: Place = { ref: game.ref, path: game.cursor.value.path(), orientation: game.orientation.value };
  writeStored('place', place, 'sessionStorage');
}

function withOldPlace(game: OpenGame): OpenGame {
  const place = readStored<Place>('place', 'sessionStorage');
  if (place?.ref !== game.ref) return game;
  game.goTo(game.game.root.follow(place.path));
  game.orientation.value = place.orientation;
  return game;
}

function syncAll(): void {
  for (const { saver } of games) saver.sync({ fetchNews: true });
}

export async function startSaving(): Promise<void> {
  await inheritDrafts((draft) => {
    const game = new OpenGame(gameFromJson(draft.contents.game), draft.contents.state, draft);
    keepOpen(withOldPlace(game)).saver.noteEdit();
  });
  onGameChanged(({ id, revision, all }) => {
    if (all) return syncAll();
    const stale = games.filter(({ saver }) => id && saver.id.peek() === id && saver.revision !== revision);
    for (const { saver } of stale) saver.sync({ fetchNews: true });
  });
  // Another browser, or a script, cannot announce its changes.
  addEventListener('focus', syncAll);
  effect(() => void (online.value && syncAll()));
}
