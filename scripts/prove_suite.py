#!/usr/bin/env python3
"""Run `plumb prove` on each `dm` problem of an EPD file, and check every proof.

    scripts/prove_suite.py ./plumb MATES.epd
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def attempt(args: argparse.Namespace, problem: str) -> list[str]:
    """Words for what became of one problem."""
    fen, published = " ".join(problem.split()[:4]), int(re.search(r"\bdm (\d+)", problem)[1])
    with tempfile.TemporaryDirectory() as folder:
        proof = str(Path(folder, "proof.epd"))
        command = [args.engine, "prove", fen, "--seconds", args.seconds, "--json", "--proof", proof]
        result = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        if result["result"] != "mate":
            return [result["result"]]
        checker = shlex.split(args.checker) if args.checker else [args.engine, "verify"]
        check = subprocess.run([*checker, proof], capture_output=True, text=True)
    if check.returncode != 0:
        print(f"{fen}: {check.stdout}{check.stderr}", end="", flush=True)
    length = "under" if result["moves"] < published else "over" if result["moves"] > published else "at"
    shortest = ["shown shortest"] if result["shortest"] else []
    return ["proved", "accepted" if check.returncode == 0 else "rejected", f"{length} the published length", *shortest]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("engine")
    parser.add_argument("problems", type=Path)
    parser.add_argument("--checker", help="a command that takes a proof, in place of `plumb verify`")
    parser.add_argument("--seconds", default="2")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    with ThreadPoolExecutor(args.jobs) as pool:
        outcomes = pool.map(lambda problem: attempt(args, problem), args.problems.read_text().splitlines())
        counts = Counter(word for words in outcomes for word in words)
    print(", ".join(f"{word} {count}" for word, count in counts.items()))
    sys.exit(1 if counts["rejected"] else 0)


if __name__ == "__main__":
    main()
