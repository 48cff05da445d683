#!/usr/bin/env python3
"""Check that Plumb wins random won four-piece positions against a defender that has the tables too.

    scripts/won_endings.py ./plumb SYZYGY_FOLDER

python-chess is the referee, and the defender: it always plays the longest way to the next capture or pawn move.
"""

import argparse
import random
import sys

import chess
import chess.engine
import chess.syzygy


def won_position(tables: chess.syzygy.Tablebase, generator: random.Random) -> chess.Board:
    while True:
        board = chess.Board(None)
        board.turn = generator.choice(chess.COLORS)
        for square, letter in zip(generator.sample(chess.SQUARES, 4), ["K", "k", *generator.choices("PNBRQpnbrq", k=2)]):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        if board.is_valid() and tables.probe_wdl(board) == 2:
            return board


def best_defence(tables: chess.syzygy.Tablebase, board: chess.Board) -> chess.Move:
    def resistance(move: chess.Move) -> tuple[bool, int]:
        after = board.copy()
        after.push(move)
        return tables.probe_wdl(after) < 2 or after.is_repetition(3), after.halfmove_clock + tables.probe_dtz(after)

    return max(board.legal_moves, key=resistance)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("engine")
    parser.add_argument("tables")
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--nodes", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    generator, failures = random.Random(args.seed), 0
    with chess.syzygy.open_tablebase(args.tables) as tables, chess.engine.SimpleEngine.popen_uci(args.engine) as engine:
        engine.configure({"SyzygyPath": args.tables})
        for number in range(args.positions):
            board = won_position(tables, generator)
            attacker = board.turn
            while not (board.is_game_over() or board.halfmove_clock >= 100 or board.is_repetition(3)):
                if board.turn == attacker:
                    board.push(engine.play(board, chess.engine.Limit(nodes=args.nodes), game=number).move)
                else:
                    board.push(best_defence(tables, board))
            if not board.is_checkmate() or board.turn == attacker:
                failures += 1
                print(f"not won: {board.root().fen()}")
    print(f"{args.positions - failures} passed, {failures} failed")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
