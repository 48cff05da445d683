#!/usr/bin/env python3
"""Time `plumb problem` on the three-movers that composed mates come down to.

From each mate of a suite that is proved in time, it takes the first position of the proof with three moves to go.
"""

import argparse
import json
import resource
import statistics
import subprocess
import tempfile
from collections import Counter
from pathlib import Path


def three_mover(plumb: str, line: str, seconds: float) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        proof = Path(folder, "proof.epd")
        flags = ["--seconds", str(seconds), "--hash", "32", "--proof", str(proof)]
        subprocess.run([plumb, "prove", line, *flags], capture_output=True)
        steps = proof.read_text().splitlines() if proof.exists() else []
    return next((step for step in steps if step.endswith("dm 3;")), None)


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def test(plumb: str, problem: str) -> tuple[float, dict]:
    before = cpu_seconds()
    result = subprocess.run([plumb, "problem", problem, "--json"], capture_output=True, check=True)
    return cpu_seconds() - before, json.loads(result.stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plumb")
    parser.add_argument("suite", type=Path)
    parser.add_argument("--positions", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=0.3, help="for each proof")
    args = parser.parse_args()

    lines = args.suite.read_text().splitlines()[: args.positions]
    problems = filter(None, (three_mover(args.plumb, line, args.seconds) for line in lines))
    results = [test(args.plumb, problem) for problem in problems]
    if not results:
        print("no mate was proved in time")
        return
    times = [seconds * 1000 for seconds, _ in results]
    complete = sum(solution["complete"] for _, solution in results)
    print(f"{len(results)} three-movers, {complete} complete:", dict(Counter(it["verdict"] for _, it in results)))
    print(f"CPU time: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")


if __name__ == "__main__":
    main()
