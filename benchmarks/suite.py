#!/usr/bin/env python3
"""Count the positions of an EPD suite that any UCI engine solves, with python-chess as referee.

    benchmarks/suite.py mates.epd './plumb;Threads=2;Full depth threads=1' stockfish --seconds 0.5

An engine is a command, then options after semicolons. A `bm` or `am` position is judged by the move. A `dm` position is
solved by a mate of any length that is no shorter than the published one, and whose line can be played.
"""

import argparse
import shlex
from collections import Counter
from pathlib import Path

import chess
import chess.engine


def judge_mate(board: chess.Board, published: int, info: chess.engine.InfoDict) -> list[str]:
    announced = info["score"].relative.mate() if "score" in info else None
    if announced is None:
        return []
    line, end = info.get("pv", []), board.copy()
    for move in line:
        end.push(move)
    is_whole = len(line) >= 2 * announced - 1
    if announced < published or (is_whole and not end.is_checkmate()):
        return ["wrong"]
    return ["solved"] if is_whole else ["solved", "unfinished"]


def attempt(engine: chess.engine.SimpleEngine, problem: str, limit: chess.engine.Limit) -> list[str]:
    board, goals = chess.Board.from_epd(problem)
    result = engine.play(board, limit, game=object(), info=chess.engine.INFO_ALL)
    if "dm" in goals:
        return judge_mate(board, goals["dm"], result.info)
    is_solved = result.move in goals.get("bm", [result.move]) and result.move not in goals.get("am", [])
    return ["solved"] if is_solved else []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("suite", type=Path)
    parser.add_argument("engines", nargs="+")
    parser.add_argument("--seconds", type=float, default=1, help="for each position")
    parser.add_argument("--nodes", type=int, help="of all threads together, instead of a time")
    args = parser.parse_args()
    limit = chess.engine.Limit(nodes=args.nodes) if args.nodes else chess.engine.Limit(time=args.seconds)

    problems = [line for line in args.suite.read_text().splitlines() if line.strip()]
    print(f"engine | solved of {len(problems)} | wrong mates | unfinished lines")
    for spec in args.engines:
        command, *settings = spec.split(";")
        with chess.engine.SimpleEngine.popen_uci(shlex.split(command)) as engine:
            engine.configure(dict(setting.split("=", 1) for setting in settings))
            counts = Counter(word for problem in problems for word in attempt(engine, problem, limit))
        print(f"{spec} | {counts['solved']} | {counts['wrong']} | {counts['unfinished']}", flush=True)


if __name__ == "__main__":
    main()
