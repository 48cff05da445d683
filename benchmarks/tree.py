#!/usr/bin/env python3
"""Measure analysis trees from outside.

    benchmarks/tree.py ./plumb size                 # how long a large tree takes to open and update
    benchmarks/tree.py ./plumb kills                # whether kills during `grow` spoil or lose anything
    benchmarks/tree.py ./plumb compare hard.epd     # a tree against one search of the same nodes
    benchmarks/tree.py ./plumb parallel             # rounds of queue, GNU parallel and merge
"""

import argparse
import json
import math
import random
import resource
import sqlite3
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import chess


def run(*words: object) -> str:
    return subprocess.run([str(word) for word in words], check=True, capture_output=True, text=True).stdout


def answer(*words: object) -> Any:
    return json.loads(run(*words, "--json"))


def timed(action: Callable[[], object]) -> tuple[float, float]:
    """The seconds on the clock, and those of CPU that the commands took."""

    def clocks() -> tuple[float, float]:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.monotonic(), usage.ru_utime + usage.ru_stime

    before = clocks()
    action()
    after = clocks()
    return after[0] - before[0], after[1] - before[1]


def size(args: argparse.Namespace, tree: Path) -> None:
    tree, nodes = args.keep or tree, 100
    while (positions := answer(args.plumb, "tree", tree, "show")["positions"] if tree.exists() else 0) < args.positions:
        total = nodes * (args.positions - positions + 1000)
        # Many threads, so that many searches share each write to the disk.
        run(args.plumb, "tree", tree, "grow", "--nodes", nodes, "--total-nodes", total, "--threads", 64,
            "--full-depth-threads", 0, "--hash", 64)
    print(f"{positions} positions, {tree.stat().st_size / 1e6:.0f} MB")
    commands = {
        "show": ["show"],
        "grow by one search, then show": ["grow", "--total-nodes", nodes, "--threads", 1, "--hash", 1],
        "queue": ["queue"],
    }
    for name, words in commands.items():
        clock, cpu = zip(*(timed(lambda: run(args.plumb, "tree", tree, *words)) for _ in range(args.rounds)))
        print(f"{name}: {statistics.median(cpu):.2f} s of CPU ({min(cpu):.2f} to {max(cpu):.2f}),", end=" ")
        print(f"{statistics.median(clock):.2f} s on the clock")


def rows(tree: Path) -> list[tuple]:
    with closing(sqlite3.connect(tree, timeout=60)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return database.execute("SELECT * FROM facts ORDER BY id").fetchall()


def kills(args: argparse.Namespace, tree: Path) -> None:
    grow = [args.plumb, "tree", str(tree), "grow", "--nodes", "300", "--threads", "2", "--hash", "2"]
    journal, dice, during_a_write = Path(f"{tree}-journal"), random.Random(1), 0
    run(*grow, "--total-nodes", 1000)
    for number in range(args.kills):
        with subprocess.Popen(grow, stderr=subprocess.DEVNULL) as process:
            time.sleep(dice.uniform(0.2, 1))
            written = rows(tree)
            # Every second kill waits for a write to begin.
            while number % 2 and not journal.exists():
                pass
            process.kill()
        during_a_write += journal.exists()
        positions = answer(args.plumb, "tree", tree, "show")["positions"]
        assert rows(tree)[: len(written)] == written, "rows were lost"
    print(f"{args.kills} kills, {during_a_write} during a write: no row lost, {positions} positions")


def compare(args: argparse.Namespace, tree: Path) -> None:
    problems = [line for line in args.suite.read_text().splitlines() if line.strip()]
    problems = random.Random(args.seed).sample(problems, min(args.positions, len(problems)))
    outcomes, sizes, alike = Counter(), [], ["--threads", 1, "--hash", 16]
    for problem in problems:
        board, goals = chess.Board.from_epd(problem)
        tree.unlink(missing_ok=True)
        grown = answer(args.plumb, "tree", tree, "grow", "--root", board.fen(), "--total-nodes", args.nodes, *alike)
        searched = answer(args.plumb, "analyse", board.fen(), "--nodes", args.nodes, "--final", *alike)
        choices = [board.parse_uci(uci) for uci in (grown["moves"][0]["uci"], searched["pv"][0])]
        outcomes[tuple(move in goals.get("bm", [move]) and move not in goals.get("am", []) for move in choices)] += 1
        sizes.append(grown["positions"])
    both, tree_alone, search_alone = outcomes[True, True], outcomes[True, False], outcomes[False, True]
    print(f"of {len(problems)}, at {args.nodes} nodes: tree {both + tree_alone}, one search {both + search_alone}")
    print(f"tree alone {tree_alone}, search alone {search_alone}, sign test p = {sign_test(tree_alone, search_alone):.2f}")
    print(f"median tree: {statistics.median(sizes)} positions")


def sign_test(wins: int, losses: int) -> float:
    tail = sum(math.comb(wins + losses, count) for count in range(min(wins, losses) + 1))
    return min(1.0, 2 * tail / 2 ** (wins + losses))


def parallel(args: argparse.Namespace, tree: Path) -> None:
    queue, results, other = (tree.with_name(name) for name in ("queue.epd", "results.jsonl", "other"))
    for _ in range(args.rounds):
        run(args.plumb, "tree", tree, "queue", "-o", queue, "--count", 32)
        job = [args.plumb, "analyse", queue, "--shard", "{}/4", "--nodes", 5000, "--hash", 1, "--json", "--final"]
        lines = run("parallel", *job, ":::", 1, 2, 3, 4).splitlines(keepends=True)
        assert len(lines) == len(queue.read_text().splitlines())
        for target, ordered in [(tree, lines), (other, lines[::-1] * 2)]:
            results.write_text("".join(ordered))
            run(args.plumb, "tree", target, "merge", results)
    shown = answer(args.plumb, "tree", tree, "show")
    assert shown == answer(args.plumb, "tree", other, "show")
    print(f"{args.rounds} rounds gave {shown['positions']} positions, and the same tree merged backwards and twice")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("plumb")
    commands = parser.add_subparsers(required=True)

    def command(action: Callable[[argparse.Namespace, Path], None], **numbers: int) -> argparse.ArgumentParser:
        sub = commands.add_parser(action.__name__)
        sub.set_defaults(action=action)
        for name, default in numbers.items():
            sub.add_argument(f"--{name}", type=int, default=default)
        return sub

    command(size, positions=100_000, rounds=5).add_argument("--keep", type=Path, help="a tree to use and to keep")
    command(kills, kills=10)
    command(compare, positions=100, nodes=500_000, seed=1).add_argument("suite", type=Path)
    command(parallel, rounds=8)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        args.action(args, Path(folder, "tree"))


if __name__ == "__main__":
    main()
