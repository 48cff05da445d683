import { call, hasCode } from '../api/http';
import type { GameList } from '../api/types';
import type { OpenGame } from './OpenGame';
import { openGame, unsavedGames } from './openGames';
import { preferences } from './preferences';

/** How many of the library's games without a result are opened to see whether they are against Plumb. */
const CANDIDATES = 10;

/** The game against Plumb that was last on the board, if it has no result, or else the latest such game. */
export async function unfinishedGame(): Promise<OpenGame | undefined> {
  try {
    return unsavedGames().find(isUnfinished) ?? (await firstUnfinished(await candidates()));
  } catch (error) {
    if (hasCode(error, 'offline')) return undefined;
    throw error;
  }
}

async function candidates(): Promise<number[]> {
  const { games } = await call<GameList>('GET', '/games?q=plumb&limit=500');
  const ids = games.filter(({ result, plies }) => result === '*' && plies > 0).map(({ id }) => id);
  return [preferences.peek().lastPlayed, ...ids.slice(0, CANDIDATES)].filter(Boolean);
}

async function firstUnfinished(ids: number[]): Promise<OpenGame | undefined> {
  for (const id of ids) {
    const game = await openGame(String(id));
    if (game && isUnfinished(game)) return game;
  }
  return undefined;
}

function isUnfinished({ match, game, saver }: OpenGame): boolean {
  return !!match.peek() && game.result === '*' && !saver.isDeleted.peek();
}
