import { defaultSetup, type Setup } from 'chessops/setup';
import { SquareSet } from 'chessops/squareSet';
import type { CastlingSide, Color, Square } from 'chessops/types';
import { opposite } from 'chessops/util';
import { Board } from 'chessops/board';

export function emptySetup(): Setup {
  return { ...defaultSetup(), board: Board.empty(), castlingRights: SquareSet.empty() };
}

/** The rooks that stand on this side of their king, on its first rank. */
function rooksBeside({ board }: Setup, color: Color, side: CastlingSide): Square[] {
  const home = SquareSet.backrank(color);
  const king = board.kingOf(color);
  if (king === undefined || !home.has(king)) return [];
  const rooks = [...board.pieces(color, 'rook').intersect(home)];
  return side === 'a' ? rooks.filter((rook) => rook < king) : rooks.filter((rook) => rook > king).reverse();
}

export function castlingOf(
  setup: Setup,
  color: Color,
  side: CastlingSide,
): { isPossible: boolean; isAllowed: boolean } {
  const rooks = rooksBeside(setup, color, side);
  return { isPossible: rooks.length > 0, isAllowed: rooks.some((rook) => setup.castlingRights.has(rook)) };
}

export function withCastling(setup: Setup, color: Color, side: CastlingSide, isAllowed: boolean): Setup {
  const rooks = rooksBeside(setup, color, side);
  const others = rooks.reduce((rights, rook) => rights.without(rook), setup.castlingRights);
  return { ...setup, castlingRights: isAllowed && rooks[0] !== undefined ? others.with(rooks[0]) : others };
}

/** The squares behind pawns that may just have made two steps. */
export function enPassantSquares({ board, turn }: Setup): Square[] {
  const forward = turn === 'white' ? 8 : -8;
  const pawns = board.pieces(opposite(turn), 'pawn').intersect(SquareSet.fromRank(turn === 'white' ? 4 : 3));
  return [...pawns]
    .map((pawn) => pawn + forward)
    .filter((square) => !board.has(square) && !board.has(square + forward));
}

/** Moves the pieces, and drops the rights that they no longer bear out. */
export function withBoard(setup: Setup, board: Board): Setup {
  let castlingRights = setup.castlingRights.intersect(board.rook);
  for (const color of ['white', 'black'] as const) {
    if (board.kingOf(color) !== setup.board.kingOf(color))
      castlingRights = castlingRights.diff(SquareSet.backrank(color));
  }
  return { ...setup, board, castlingRights, epSquare: undefined, halfmoves: 0 };
}
