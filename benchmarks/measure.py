#!/usr/bin/env python3
"""Measure the figures of docs/benchmarks.md, one part after another. The machine should be otherwise idle.

    make benchmarks PLUMB_TEST_DATA=FOLDER                        # all, in about an hour on two cores
    make benchmarks PLUMB_TEST_DATA=FOLDER ARGS='strength --games 8'    # one part, with eight times the games

It needs Stockfish, Ethereal and Glaurung, and `pip install -r benchmarks/requirements.txt`. Each command is printed
before its results, and all of it is also written to the log.
"""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

ROOT = Path(__file__).resolve().parent.parent
# Each technique, with the parameters whose `off` values switch it off.
TECHNIQUES = {
    "History": ["history_bonus_limit"],
    "Late move reductions": ["reduction_depth"],
    "Reverse futility pruning": ["reverse_futility_depth"],
    "Late move, futility and history pruning": ["late_move_base", "futility_depth", "history_pruning_depth"],
    "Singular extensions": ["singular_entry_slack"],
    "Scaling the soft time limit": ["effort_base_percent", "effort_slope_percent"],
    "Correction history": ["correction_rate_percent"],
    "Null move pruning": ["null_move_depth"],
}

Commands = Iterator[str]


def words(*parts: object) -> str:
    return shlex.join(map(str, parts))


def script(path: str, *arguments: object) -> str:
    return words(sys.executable, ROOT / path, *arguments)


@dataclass
class Plan:
    """What the parts need to write their commands."""

    args: argparse.Namespace
    scratch: Path

    def size(self, full: float, smoke: float) -> float:
        return smoke if self.args.smoke else full

    def data(self, name: str) -> Path:
        return Path(os.environ["PLUMB_TEST_DATA"], name)

    def suite(self, name: str) -> Path:
        path = self.data(f"suites/{name}.epd")
        if not self.args.smoke:
            return path
        (self.scratch / path.name).write_text("".join(path.read_text().splitlines(keepends=True)[:2]))
        return self.scratch / path.name

    def match(self, first: str, second: str, pairs: int, clock: str | None, *flags: object, book: str) -> str:
        limit = ["--depth", 2] if self.args.smoke else ["--tc", clock] if clock else ["--nodes", 10_000_000]
        games = ["--pairs", self.size(pairs * self.args.games, 1), "--seed", self.args.seed]
        engines = [f"{engine};Hash=16" for engine in (first, second)]
        return words(self.args.lab, "match", *engines, *limit, *games, "--book", self.data(f"openings/{book}.epd"), *flags)


def strength(plan: Plan) -> Commands:
    plumb = plan.args.plumb
    yield plan.match(plumb, "ethereal-chess;MoveOverhead=10", 30, "4+0.04", book="balanced")
    yield plan.match(plumb, "stockfish", 30, "4+0.04", book="balanced")
    yield plan.match(f"{plumb};Evaluation=Classical", "glaurung;Threads=1;OwnBook=false", 5, "4+0.04", book="balanced")
    yield plan.match(plumb, plumb, 80, "1+0.01", "--concurrency", 8, "--no-adjudication", book="unbalanced")


def threads(plan: Plan) -> Commands:
    one = plan.args.plumb
    two, with_full_depth = f"{one};Threads=2", f"{one};Threads=2;Full depth threads=1"
    for first, second in [(two, one), (with_full_depth, one), (with_full_depth, two)]:
        yield plan.match(first, second, 15, "1+0.01", book="unbalanced")


def suites(plan: Plan) -> Commands:
    two = f"{plan.args.plumb};Threads=2;Hash=256"
    for name in ["mates", "hard", "zugzwang", "fortress"]:
        engines = [two, f"{two};Full depth threads=1"]
        if name == "mates":
            engines += [plan.args.plumb, "stockfish;Threads=2;Hash=256"]
        yield script("benchmarks/suite.py", plan.suite(name), *engines, "--seconds", plan.size(0.5, 0.05))


def shares(plan: Plan) -> Commands:
    engines = [f"{plan.args.plumb};Threads=8;Hash=64;Full depth threads={count}" for count in (0, 1, 2, 4)]
    for name in ["zugzwang", "hard"]:
        yield script("benchmarks/suite.py", plan.suite(name), *engines, "--nodes", plan.size(500_000, 10_000))


def techniques(plan: Plan) -> Commands:
    off = dict(re.findall(r"(\w+) = .*, off (-?\d+);", (ROOT / "crates/search/src/params.rs").read_text()))
    for technique, parameters in TECHNIQUES.items():
        without = ";".join([plan.args.tunable, *(f"{name}={off[name]}" for name in parameters)])
        yield plan.match(plan.args.tunable, without, 12, "0.6+0.006", book="unbalanced") + f"  # {technique}"


def levels(plan: Plan) -> Commands:
    def at(engine: str, elo: int) -> str:
        return f"{engine};UCI_LimitStrength=true;UCI_Elo={elo}"

    plumb, to_the_end = plan.args.plumb, "--no-adjudication"
    for elo in (1600, 2000, 2400):
        yield plan.match(at(plumb, elo), at("stockfish", elo), 6, "4+0.04", to_the_end, "--concurrency", 3, book="balanced")
    for elo in (1200, 2000, 2400):
        yield plan.match(at(plumb, elo), at(plumb, elo - 400), 50, None, to_the_end, book="balanced")


def proofs(plan: Plan) -> Commands:
    yield script("scripts/prove_suite.py", plan.args.plumb, plan.suite("mates"), "--jobs", 4)


def problems(plan: Plan) -> Commands:
    yield script("benchmarks/problems.py", plan.args.plumb, plan.suite("mates"), "--positions", plan.size(60, 5))


def endings(plan: Plan) -> Commands:
    both = plan.args.plumb, plan.data("syzygy")
    yield script("scripts/won_endings.py", *both, "--nodes", 2000, "--positions", plan.size(200, 1))
    yield script("benchmarks/endings.py", *both, "--positions", plan.size(40, 1))
    yield script("scripts/fortresses.py", *both, "--positions", plan.size(30, 1), "--nodes", plan.size(1_000_000, 1000))


def resuming(plan: Plan) -> Commands:
    cost = ["cost", plan.suite("arasan"), "--jobs", 10, "--seconds", plan.size(60, 2)]
    yield script("scripts/resume.py", plan.args.plumb, *cost)
    yield script("scripts/resume.py", plan.args.plumb, "kills", "--kills", plan.size(50, 2))


def trees(plan: Plan) -> Commands:
    plumb, tree = plan.args.plumb, "benchmarks/tree.py"
    yield script(tree, plumb, "size", "--positions", plan.size(100_000, 100))
    yield script(tree, plumb, "kills", "--kills", plan.size(10, 1))
    yield script(tree, plumb, "compare", plan.suite("hard"), "--nodes", plan.size(500_000, 5000))
    yield script(tree, plumb, "parallel")


def review(plan: Plan) -> Commands:
    games, judged = plan.scratch / "evaluated.pgn", plan.scratch / "review.jsonl"
    yield script("scripts/review_agreement.py", "select", plan.data("pgn/lichess_db.pgn")) + f" > {words(games)}"
    yield words(plan.args.plumb, "review", games, "--json", "--nodes", plan.size(10_000, 20)) + f" > {words(judged)}"
    yield script("scripts/review_agreement.py", "compare", games, judged)
    puzzles = plan.data("puzzles/lichess.csv")
    yield script("benchmarks/motifs.py", plan.args.plumb, puzzles, "--every", 6, "--nodes", plan.size(20_000, 20))


def speed(plan: Plan) -> Commands:
    engines = [plan.args.plumb, f"{plan.args.plumb};Threads=2", "ethereal-chess", "stockfish"]
    yield script("benchmarks/speed.py", *engines, "--milliseconds", 150, "--rounds", plan.size(5, 1))


def perft(_: Plan) -> Commands:
    yield f"cd {words(ROOT / 'benchmarks/perft')} && cargo run --quiet --release --locked"


def board(plan: Plan) -> Commands:
    yield script("benchmarks/board.py", plan.args.plumb, "--rounds", plan.size(5, 1))


def library(plan: Plan) -> Commands:
    sample = plan.data("pgn/lichess_db.pgn")
    yield script("benchmarks/library.py", plan.args.plumb, sample, "--games", plan.size(100_000, 5000), *["--without-scid"] * plan.args.smoke)


PARTS: dict[str, Callable[[Plan], Commands]] = {
    part.__name__: part
    for part in [speed, perft, board, library, review, resuming, trees, endings, proofs, problems, levels, techniques, threads, suites, shares, strength]
}


def run(command: str, log: TextIO) -> bool:
    def tell(text: str) -> None:
        for output in (sys.stdout, log):
            print(text, end="", file=output, flush=True)

    tell(f"\n$ {command}\n")
    began = time.monotonic()
    with subprocess.Popen(command, shell=True, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout:
            tell(line)
    tell(f"({time.monotonic() - began:.0f} s, status {process.returncode})\n")
    return process.returncode == 0


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", help=f"by default all: {', '.join(PARTS)}")
    parser.add_argument("--plumb", default="./plumb")
    parser.add_argument("--tunable", default="./plumb-tune", help="a build with the feature `tune`")
    parser.add_argument("--lab", default="./plumb-lab")
    parser.add_argument("--games", type=int, default=1, help="multiplies the games of each match")
    parser.add_argument("--seed", type=int, default=1, help="chooses the openings")
    parser.add_argument("--log", type=Path, default="benchmarks.log")
    parser.add_argument("--smoke", action="store_true", help="only tries the commands; the figures mean nothing")
    parser.add_argument("--list", action="store_true", help="only prints the commands")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    if not os.path.isdir(os.environ.get("PLUMB_TEST_DATA", "")):
        parser.error("PLUMB_TEST_DATA should name the folder of public data that CONTRIBUTING.md describes")
    return args


def main() -> None:
    args = arguments()
    # Debian installs its engines here.
    os.environ["PATH"] += f"{os.pathsep}/usr/games"
    with tempfile.TemporaryDirectory() as scratch:
        commands = [command for name in args.parts or PARTS for command in PARTS[name](Plan(args, Path(scratch)))]
        if args.list:
            return print(*commands, sep="\n")
        for engine in ["stockfish", "ethereal-chess", "glaurung"]:
            if any(engine in command for command in commands) and not shutil.which(engine):
                raise SystemExit(f"{engine} was not found")
        with args.log.open("a", encoding="utf-8") as log:
            failed = [command for command in commands if not run(command, log)]
    if failed:
        raise SystemExit("\n".join(["These failed:", *failed]))


if __name__ == "__main__":
    main()
