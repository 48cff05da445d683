import type { Chess } from 'chessops/chess';
import type { Color, Role } from 'chessops/types';
import { opposite } from 'chessops/util';
import type { JSX } from 'preact';
import { Piece } from '../board/Piece';
import { sideName } from '../chess/position';
import { classes } from '../ui/format';
import { formatClock } from './Clock';
import type { Referee } from './Referee';

const PAWNS_WORTH: [Role, number][] = [
  ['queen', 9],
  ['rook', 5],
  ['bishop', 3],
  ['knight', 3],
  ['pawn', 1],
];
const LOW_TIME_MS = 20_000;

export function Player({ referee, color }: { referee: Referee; color: Color }): JSX.Element {
  const { clock, match, game } = referee;
  const last = referee.last.value;
  const isHuman = color === match.side;
  const remaining = referee.remainingMs(color);
  const isTicking = clock?.isRunning.value && last.position.turn === color;
  return (
    <div class="player">
      <span class={`side-dot ${color}`} role="img" aria-label={sideName(color)} />
      <strong>{isHuman ? 'You' : 'Plumb'}</strong>
      {!isHuman && <span class="muted">{match.elo ?? 'full strength'}</span>}
      <MaterialLead position={game.cursor.value.position} color={color} />
      {remaining !== undefined && (
        <span
          class={classes('clock', isTicking && 'ticking', remaining < LOW_TIME_MS && 'low')}
          role="timer"
          aria-label={`${sideName(color)}'s clock`}
        >
          {formatClock(remaining)}
        </span>
      )}
    </div>
  );
}

function MaterialLead({ position: { board }, color }: { position: Chess; color: Color }): JSX.Element {
  const surplus = (role: Role): number => board.pieces(color, role).size() - board.pieces(opposite(color), role).size();
  const lead = PAWNS_WORTH.reduce((sum, [role, worth]) => sum + surplus(role) * worth, 0);
  return (
    <span class="material muted">
      {PAWNS_WORTH.flatMap(([role]) =>
        Array.from({ length: surplus(role) }, () => <Piece color={opposite(color)} role={role} />),
      )}
      {lead > 0 && `+${lead}`}
    </span>
  );
}
