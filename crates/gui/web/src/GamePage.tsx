import { effect, signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { AnalyseView } from './analyse/AnalyseView';
import { lookedAt, newAnalysis } from './analyse/newAnalysis';
import { online } from './api/connection';
import { titleOfGame } from './chess/game';
import { newMatch } from './play/newMatch';
import { PlayView } from './play/PlayView';
import type { OpenGame } from './store/OpenGame';
import { keepOpen, openGame, rememberPlace } from './store/openGames';
import { preferences } from './store/preferences';
import { unfinishedGame } from './store/unfinished';
import { Button, Problem } from './ui/controls';
import { messageOf } from './ui/notices';
import { addressOf, correctAddress, type Route, route, type View } from './ui/route';

/** What the header's links lead back to. */
const latest: { played?: OpenGame; shown?: OpenGame } = {};

export function GamePage({ view }: { view: View }): JSX.Element | null {
  const { game, problem } = useGameAt(route.value);
  useLayoutEffect(() => game && effect(() => track(view, game)), [view, game]);

  const deleted = game?.saver.isDeleted.value ? game : undefined;
  if (problem || deleted) {
    return (
      <main class="empty">
        <Problem text={problem ?? 'This game has been deleted from the library.'} />
        {deleted && <Button icon="undo" label="Put it back" onClick={() => deleted.saver.restore()} />}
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
  const { root } = game.game;
  if (view === 'play') latest.played = game;
  if (view !== 'play' || root.children.length > 0) latest.shown = game;
  correctAddress(addressOf(view, game.ref));
  document.title = `${titleOfGame(game.game)} · Plumb`;
  rememberPlace(game);
}

/** Open games need no server. One that could not be fetched is tried again when the connection is back. */
function useGameAt(address: Route): { game?: OpenGame; problem?: string } {
  const found = useMemo(() => signal<{ game?: OpenGame; problem?: string }>({}), [address]);
  useLayoutEffect(() => {
    if (found.peek().game) return;
    gameAt(address).then(
      (game) => (found.value = { game: found.peek().game ?? keepOpen(game) }),
      (error) => (found.value = { problem: messageOf(error) }),
    );
  }, [found, online.value]);
  return found.value;
}

async function gameAt({ view, ref, ply }: Route): Promise<OpenGame> {
  const game = (await openGame(ref)) ?? lookedAt(ref);
  if (ply !== undefined) game?.goTo(game.game.root.follow(Array<number>(ply).fill(0)));
  if (game) return game;
  if (/^\d+$/.test(ref)) throw new Error(`The library has no game ${ref}. It may have been deleted.`);
  if (view !== 'play') return unlessDeleted(latest.shown) ?? newAnalysis();
  // Any other name is that of a new game, which was reloaded before its first move.
  const unfinished = ref ? undefined : (unlessDeleted(latest.played) ?? (await unfinishedGame()));
  return unfinished ?? newMatch(preferences.peek());
}

function unlessDeleted(game: OpenGame | undefined): OpenGame | undefined {
  return game?.saver.isDeleted.peek() ? undefined : game;
}
