import { Chess } from 'chessops/chess';
import type { GameJson } from '../api/types';
import { type Game, gameFromJson, gameToJson, newGame } from '../chess/game';
import { readStored, writeStored } from '../store/browserStorage';
import { OpenGame } from '../store/OpenGame';
import { show } from '../ui/route';

/** A board that enters the library with its first edit. */
export function newAnalysis(start = Chess.default(), chess960 = false, moves: string[] = []): OpenGame {
  const game = newGame(start, { Event: 'Analysis' }, chess960);
  const last = moves.reduce((node, uci) => node.append(uci) ?? node, game.root);
  const open = new OpenGame(game);
  open.goTo(last);
  open.orientation.value = last.position.turn;
  return open;
}

export function analysePosition(start: Chess): void {
  lookAt(newAnalysis(start));
}

export function analyseGame(game: Game): void {
  lookAt(new OpenGame(game));
}

/** Looking stores nothing in the library, but a reload of the tab finds the position again. */
function lookAt(game: OpenGame): void {
  writeStored('looked-at', { ref: game.ref, game: gameToJson(game.game) }, 'sessionStorage');
  show('analyse', game);
}

export function lookedAt(ref: string): OpenGame | undefined {
  const kept = readStored<{ ref: string; game: GameJson }>('looked-at', 'sessionStorage');
  if (kept?.ref !== ref) return undefined;
  const open = new OpenGame(gameFromJson(kept.game), undefined, { key: ref });
  open.orientation.value = open.game.root.position.turn;
  return open;
}
