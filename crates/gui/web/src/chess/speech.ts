import type { Chess } from 'chessops/chess';
import { type Color, ROLES } from 'chessops/types';
import { charToRole, makeSquare } from 'chessops/util';
import { sideName } from './position';

/** A move as a screen reader should say it: "knight takes f3, check". */
export function spokenMove(san: string): string {
  return san
    .replace('O-O-O', 'castles queenside')
    .replace('O-O', 'castles kingside')
    .replace(/^([a-h]?)x/, '$1 takes ')
    .replace(/^([KQRBN][a-h1-8]*)x/, '$1 takes ')
    .replace('=', ' promotes to ')
    .replace(/[KQRBN]/g, (letter) => `${charToRole(letter) ?? ''} `)
    .replace('+', ', check')
    .replace('#', ', checkmate')
    .replace(/ +(?=[ ,]|$)/g, '');
}

export function spokenPosition(position: Chess): string {
  const army = (color: Color): string =>
    ROLES.toReversed()
      .map((role) => ({ role, squares: [...position.board.pieces(color, role)].map(makeSquare) }))
      .filter(({ squares }) => squares.length > 0)
      .map(({ role, squares }) => `${role}${squares.length > 1 ? 's' : ''} ${squares.join(' ')}`)
      .join(', ');
  return `${sideName(position.turn)} to move. White: ${army('white')}. Black: ${army('black')}.`;
}
