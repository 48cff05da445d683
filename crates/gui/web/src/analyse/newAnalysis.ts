import { Chess } from 'chessops/chess';
import { type Game, newGame } from '../chess/game';
import { OpenGame } from '../store/OpenGame';
import { show, type View } from '../ui/route';

/** An empty board, which enters the library with its first edit. */
export function newAnalysis(start = Chess.default(), chess960 = false): OpenGame {
  return new OpenGame(newGame(start, { Event: 'Analysis' }, chess960));
}

export function analysePosition(start: Chess, chess960 = false, moves: string[] = []): OpenGame {
  const game = newAnalysis(start, chess960);
  game.playLine(moves);
  game.orientation.value = game.cursor.peek().position.turn;
  return saveAndShow(game, 'analyse');
}

export function analyseGame(game: Game, view: View): void {
  saveAndShow(new OpenGame(game), view);
}

function saveAndShow(game: OpenGame, view: View): OpenGame {
  game.saver.noteEdit();
  show(view, game);
  return game;
}
