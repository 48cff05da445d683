#!/usr/bin/env python3
"""Count the endings that an engine without tablebases misjudges, with the tablebases as referee.

    benchmarks/endings.py ./plumb SYZYGY_FOLDER

A position is misjudged if its score is on the wrong side of 1.00. Only quiet ones are drawn: no piece is attacked, and
White, who moves, has no pawn on the seventh rank.
"""

import argparse
import random
from collections import Counter

import chess
import chess.engine
import chess.syzygy

MATERIALS = "KPk KPPk KPkp KBPk KNPk KNNk KBNk KBkp KRkp KRkb KRkn KQkp KQkr".split()
WON = chess.engine.Cp(100)
# Some materials have next to no quiet draws, or no wins.
DRAWS_OF_THE_LOT = 10_000


def is_quiet(board: chess.Board) -> bool:
    is_attacked = any(board.attackers(not piece.color, square) for square, piece in board.piece_map().items())
    return not is_attacked and not board.pieces_mask(chess.PAWN, chess.WHITE) & chess.BB_RANK_7


def sample(material: str, count: int, tables: chess.syzygy.Tablebase, lot: random.Random) -> list[tuple[chess.Board, bool]]:
    """Up to `count` draws and as many wins, each with whether it is won."""
    found: dict[int, list[chess.Board]] = {0: [], 2: []}
    for _ in range(DRAWS_OF_THE_LOT):
        board = chess.Board(None)
        board.set_piece_map(dict(zip(lot.sample(chess.SQUARES, len(material)), map(chess.Piece.from_symbol, material))))
        if board.is_valid() and not board.is_game_over() and is_quiet(board):
            found.get(tables.probe_wdl(board), []).append(board)
        if all(len(boards) >= count for boards in found.values()):
            break
    return [(board, result > 0) for result, boards in found.items() for board in boards[:count]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("engine")
    parser.add_argument("tables")
    parser.add_argument("--positions", type=int, default=40, help="drawn ones, and as many won, of each material")
    parser.add_argument("--nodes", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    lot, limit, total = random.Random(args.seed), chess.engine.Limit(nodes=args.nodes), Counter()
    summary = "{name}: misjudged {misjudged} of {positions}, and threw away {thrown} of {wins} wins"
    with chess.syzygy.open_tablebase(args.tables) as tables, chess.engine.SimpleEngine.popen_uci(args.engine) as engine:
        for material in MATERIALS:
            counts = Counter(positions=0, misjudged=0, wins=0, thrown=0)
            for board, is_won in sample(material, args.positions, tables, lot):
                result = engine.play(board, limit, game=object(), info=chess.engine.INFO_SCORE)
                score = result.info["score"].white()
                board.push(result.move)
                counts.update(positions=1, misjudged=int(score < WON if is_won else max(score, -score) >= WON))
                counts.update(wins=int(is_won), thrown=int(is_won and tables.probe_wdl(board) > -2))
            print(summary.format(name=material, **counts), flush=True)
            total.update(counts)
    print(summary.format(name="all", **total))


if __name__ == "__main__":
    main()
