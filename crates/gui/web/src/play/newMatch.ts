import { Chess } from 'chessops/chess';
import type { Color } from 'chessops/types';
import { newGame } from '../chess/game';
import { chess960Fen, requireFen } from '../chess/position';
import { OpenGame } from '../store/OpenGame';
import type { Preferences } from '../store/preferences';
import { type Match, writeState } from '../store/state';

export function newMatch(choices: Preferences, start?: Chess, chess960 = choices.chess960): OpenGame {
  const { side, useClock } = choices;
  const clock = {
    initialMs: Math.round(choices.clockMinutes * 60) * 1000,
    incrementMs: choices.incrementSeconds * 1000,
  };
  const match: Match = {
    side: side === 'white' || side === 'black' ? side : randomSide(),
    elo: choices.elo || null,
    book: choices.book,
    moveMs: Math.round(choices.moveSeconds * 1000),
    depth: choices.moveDepth,
    clock: useClock ? clock : null,
  };
  const position = start ?? (chess960 ? requireFen(chess960Fen(Math.floor(Math.random() * 960))) : Chess.default());
  return new OpenGame(newGame(position, tagsOf(match), chess960), writeState(null, { writer: '', match }));
}

function randomSide(): Color {
  return Math.random() < 0.5 ? 'white' : 'black';
}

function tagsOf({ side, elo, clock }: Match): Record<string, string> {
  const [human, engine] = side === 'white' ? (['White', 'Black'] as const) : (['Black', 'White'] as const);
  return {
    Event: 'Game against Plumb',
    [human]: 'You',
    [engine]: 'Plumb',
    ...(elo && { [`${engine}Elo`]: String(elo) }),
    ...(clock && { TimeControl: `${clock.initialMs / 1000}+${clock.incrementMs / 1000}` }),
  };
}
