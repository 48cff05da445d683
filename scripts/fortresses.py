#!/usr/bin/env python3
"""Measure the fortress warning on random endings, with tablebases as the referee but not for the engine.

    scripts/fortresses.py ./plumb SYZYGY_FOLDER

A search counts as warned if the warning came at any depth, even if it was withdrawn later.
"""

import argparse
import random
from collections import Counter
from collections.abc import Callable

import chess
import chess.engine
import chess.syzygy

WON_CENTIPAWNS = 100
Placement = list[tuple[str, chess.Square]]


def near(square: chess.Square, distance: int, generator: random.Random) -> chess.Square:
    return generator.choice([other for other in chess.SQUARES if chess.square_distance(square, other) <= distance])


def anywhere(letters: str, generator: random.Random) -> Placement:
    return [(letter, generator.choice(chess.SQUARES)) for letter in letters]


def bishop_and_rook_pawn(generator: random.Random) -> Placement:
    file = generator.choice([0, 7])
    pawn, corner = chess.square(file, generator.randint(1, 5)), chess.square(file, 7)
    return [*anywhere("KB", generator), ("P", pawn), ("k", near(corner, 3, generator))]


def queen_against_pawn(generator: random.Random) -> Placement:
    pawn = chess.square(generator.randrange(8), 1)
    return [*anywhere("KQ", generator), ("p", pawn), ("k", near(pawn, 1, generator))]


def rook_against_minor(generator: random.Random) -> Placement:
    return anywhere("KRk" + generator.choice("bn"), generator)


def any_four_pieces(generator: random.Random) -> Placement:
    return anywhere("Kk" + generator.choice("PNBRQ") + generator.choice("PNBRQpnbrq"), generator)


ENDINGS = [bishop_and_rook_pawn, queen_against_pawn, rook_against_minor, any_four_pieces]


def draw_position(
    ending: Callable[[random.Random], Placement], result: int, tables: chess.syzygy.Tablebase, generator: random.Random
) -> chess.Board:
    """A position with White to move and this result, as the tables give it."""
    while True:
        board = chess.Board(None)
        board.set_piece_map({square: chess.Piece.from_symbol(letter) for letter, square in ending(generator)})
        is_playable = len(board.piece_map()) == 4 and board.is_valid() and not board.is_game_over()
        if is_playable and tables.probe_wdl(board) == result:
            return board


def search(engine: chess.engine.SimpleEngine, board: chess.Board, nodes: int) -> tuple[bool, bool]:
    """Whether the last score calls the position won, and whether the engine warned of a fortress."""
    with engine.analysis(board, chess.engine.Limit(nodes=nodes), game=object()) as analysis:
        warnings = [info for info in analysis if info.get("string", "").startswith("fortress suspected")]
        return analysis.info["score"].white() >= chess.engine.Cp(WON_CENTIPAWNS), bool(warnings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("engine")
    parser.add_argument("tables")
    parser.add_argument("--positions", type=int, default=50, help="drawn ones, and as many won, of each ending")
    parser.add_argument("--nodes", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    generator, total = random.Random(args.seed), Counter()
    summary = "{name}: warned on {misjudged_warned} of {misjudged} draws scored as won, and {won_warned} of {won} wins"
    with chess.syzygy.open_tablebase(args.tables) as tables, chess.engine.SimpleEngine.popen_uci(args.engine) as engine:
        for ending in ENDINGS:
            counts = Counter(misjudged=0, misjudged_warned=0, won=0, won_warned=0)
            for _ in range(args.positions):
                looks_won, warned = search(engine, draw_position(ending, 0, tables, generator), args.nodes)
                counts.update(misjudged=int(looks_won), misjudged_warned=int(looks_won and warned))
                _, warned = search(engine, draw_position(ending, 2, tables, generator), args.nodes)
                counts.update(won=1, won_warned=int(warned))
            print(summary.format(name=ending.__name__, **counts), flush=True)
            total.update(counts)
    print(summary.format(name="all", **total))


if __name__ == "__main__":
    main()
