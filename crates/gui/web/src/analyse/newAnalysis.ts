import { Chess } from 'chessops/chess';
import { type Game, newGame } from '../chess/game';
import { OpenGame } from '../store/OpenGame';
import { show, type View } from '../ui/route';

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
  saveAndShow(newAnalysis(start), 'analyse');
}

export function analyseGame(game: Game, view: View): void {
  saveAndShow(new OpenGame(game), view);
}

function saveAndShow(game: OpenGame, view: View): void {
  game.saver.noteEdit();
  show(view, game);
}
