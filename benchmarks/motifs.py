#!/usr/bin/env python3
"""How often the motifs of `plumb review` are the themes that Lichess gives its puzzles.

    benchmarks/motifs.py ./plumb puzzles.csv --every 6 --nodes 20000

The first move of a puzzle is a mistake, and is reviewed as a game by itself. The detectors were developed on
the odd rows, so an even `--every` takes only others. Plain `mate` is left out, as too easy.
"""

import argparse
import csv
import json
import math
import subprocess

THEMES = set(
    "backRankMate capturingDefender discoveredAttack doubleCheck fork hangingPiece pin promotion skewer trappedPiece".split()
)


def show(name: str, hits: int, total: int) -> None:
    share = hits / max(total, 1)
    print(f"{name}: {hits} of {total}, {share:.0%} +/- {1.96 * math.sqrt(share * (1 - share) / max(total, 1)):.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("plumb")
    parser.add_argument("puzzles")
    parser.add_argument("--every", type=int, default=2, help="take every Nth puzzle")
    parser.add_argument("--nodes", default="100000")
    args = parser.parse_args()

    with open(args.puzzles, newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))[1 :: args.every]
    games = "".join(f'[FEN "{row["FEN"]}"]\n\n{row["Moves"].split()[0]} *\n\n' for row in rows)
    command = [args.plumb, "review", "-", "--json", "--nodes", args.nodes, "--option", "Hash=2"]
    printed = subprocess.run(command, input=games, stdout=subprocess.PIPE, text=True, check=True).stdout
    explanations = [json.loads(line)["moves"][0].get("explanation") for line in printed.splitlines()]

    def pairs(lists: list[list[str]]) -> set[tuple[int, str]]:
        return {(index, theme) for index, themes in enumerate(lists) for theme in THEMES.intersection(themes)}

    theirs = pairs([row["Themes"].split() for row in rows])
    ours = pairs([explanation["motifs"] if explanation else [] for explanation in explanations])
    show("mistakes faulted", sum(map(bool, explanations)), len(rows))
    show("recall", len(ours & theirs), len(theirs))
    show("precision", len(ours & theirs), len(ours))


if __name__ == "__main__":
    main()
