import { effect } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { AnalyseView } from './analyse/AnalyseView';
import { newAnalysis } from './analyse/newAnalysis';
import { useAnswer } from './api/useAnswer';
import { titleOf } from './chess/game';
import { newMatch } from './play/newMatch';
import { PlayView } from './play/PlayView';
import type { OpenGame } from './store/OpenGame';
import { keepOpen, openGame, rememberPlace } from './store/openGames';
import { preferences } from './store/preferences';
import { Problem } from './ui/controls';
import { addressOf, correctAddress, route, type View } from './ui/route';

/** What the header's links lead back to. */
const latest: { played?: OpenGame; shown?: OpenGame } = {};

export function GamePage({ view }: { view: View }): JSX.Element | null {
  const address = route.value;
  const { value: game, problem } = useAnswer(() => gameFor(view, address.ref), [address]);
  useLayoutEffect(() => game && effect(() => track(view, game)), [view, game]);

  if (problem) {
    return (
      <main class="empty">
        <Problem text={problem} />
        <a href={addressOf('library')}>Go to the library</a>
      </main>
    );
  }
  if (!game) return null;
  const { key } = game.saver;
  if (view === 'play' && game.match.value) return <PlayView key={key} game={game} />;
  return <AnalyseView key={key} game={game} isReview={view === 'review'} />;
}

/** Keeps the address and the title true to the game, which gets its id only when it is first saved. */
function track(view: View, game: OpenGame): void {
  const { tags, root } = game.game;
  if (view === 'play') latest.played = game;
  if (view !== 'play' || root.children.length > 0) latest.shown = game;
  correctAddress(addressOf(view, game.ref));
  document.title = `${titleOf(tags.get('White'), tags.get('Black'))} · Plumb`;
  rememberPlace(game);
}

/** The answer for one address stays the same, also when it is asked again after a lost connection. */
const answers = new WeakMap<object, OpenGame>();

async function gameFor(view: View, ref: string): Promise<OpenGame> {
  const address = route.peek();
  const game = answers.get(address) ?? (await openGame(ref));
  if (!game && /^\d+$/.test(ref)) throw new Error(`The library has no game ${ref}. It may have been deleted.`);
  const chosen = keepOpen(
    game ?? (view === 'play' ? await gameToPlay() : (unlessDeleted(latest.shown) ?? newAnalysis())),
  );
  answers.set(address, chosen);
  return chosen;
}

async function gameToPlay(): Promise<OpenGame> {
  if (unlessDeleted(latest.played)) return latest.played as OpenGame;
  const { lastPlayed } = preferences.peek();
  const last = lastPlayed ? await openGame(String(lastPlayed)) : undefined;
  return last?.match.peek() && last.game.result === '*' ? last : newMatch(preferences.peek());
}

function unlessDeleted(game: OpenGame | undefined): OpenGame | undefined {
  return game?.saver.wasDeleted ? undefined : game;
}
