import { Chess } from 'chessops/chess';
import { makeFen, parseFen } from 'chessops/fen';
import type { Color } from 'chessops/types';
import { squareFile } from 'chessops/util';

const PROBLEMS: Record<string, string> = {
  ERR_BOARD: 'The pieces must be eight ranks of eight squares.',
  ERR_TURN: 'The side to move must be w or b.',
  ERR_CASTLING: 'The castling rights cannot be read.',
  ERR_EP_SQUARE: 'The en passant square cannot be read.',
  ERR_HALFMOVES: 'The fifty-move counter must be a number.',
  ERR_FULLMOVES: 'The move number must be a number.',
  ERR_EMPTY: 'The board is empty.',
  ERR_KINGS: 'Each side needs exactly one king.',
  ERR_OPPOSITE_CHECK: 'The side that is not to move is in check.',
  ERR_PAWNS_ON_BACKRANK: 'Pawns cannot stand on the first or last rank.',
};

/** An EPD line is four fields of a FEN, and then operations such as `bm Qg6;`, two of which are the counters. */
export function fenOfEpd(text: string): string {
  const fields = text.trim().split(/\s+/);
  const hasOperations = /^(?!moves)[a-z]\w/i.test(fields[4] ?? '');
  if (!hasOperations) return (text.includes(';') ? fields.slice(0, 6) : fields).join(' ').replace(/;.*/, '');
  const counter = (name: string): string | undefined => new RegExp(`\\b${name}\\s+(\\d+)`).exec(text)?.[1];
  return [...fields.slice(0, 4), counter('hmvc') ?? 0, counter('fmvn') ?? 1].join(' ').replace(';', '');
}

/** The position, or an error that says in words what is wrong with it. */
export function readFen(fen: string): Chess | Error {
  const position = parseFen(fenOfEpd(fen)).chain((setup) => Chess.fromSetup(setup));
  if (position.isOk) return position.value;
  return new Error(PROBLEMS[position.error.message] ?? 'This is not a FEN.');
}

export function requireFen(fen: string): Chess {
  const position = readFen(fen);
  if (position instanceof Error) throw position;
  return position;
}

export function fenOf(position: Chess): string {
  return makeFen(position.toSetup());
}

/** Whether a text has a board in it, perhaps inside an address. */
export function looksLikeFen(text: string): boolean {
  return /((\/|%2F)[1-8pnbrqk]+){3}/i.test(text);
}

/** Whether a side may castle with a king or rook that is not on its ordinary square. */
export function needsChess960(position: Chess): boolean {
  return (['white', 'black'] as const).some((color) => {
    const rooks = [...position.castles.castlingRights.intersect(position.board[color])];
    const kingIsHome = squareFile(position.board.kingOf(color) ?? 0) === 4;
    return rooks.some((rook) => !kingIsHome || ![0, 7].includes(squareFile(rook)));
  });
}

const KNIGHT_PLACES = ['NN---', 'N-N--', 'N--N-', 'N---N', '-NN--', '-N-N-', '-N--N', '--NN-', '--N-N', '---NN'];

/** The Chess960 start position with this number, from 0 to 959. Ordinary chess is 518. */
export function chess960Fen(number: number): string {
  const others = [...'RKR'];
  const rank = [...(KNIGHT_PLACES[Math.floor(number / 96)] ?? '')].map((it) => (it === 'N' ? it : others.shift()));
  rank.splice(Math.floor(number / 16) % 6, 0, 'Q');
  const bishopFiles = [(number % 4) * 2 + 1, (Math.floor(number / 4) % 4) * 2].sort();
  for (const file of bishopFiles) rank.splice(file, 0, 'B');
  const white = rank.join('');
  return `${white.toLowerCase()}/pppppppp/8/8/8/8/PPPPPPPP/${white} w KQkq - 0 1`;
}

export function sideName(color: Color): string {
  return color === 'white' ? 'White' : 'Black';
}
