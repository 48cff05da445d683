#!/usr/bin/env python3
"""Compare UCI engines' node rates, start-up times and memory, taking turns so that drift hits all alike.

    benchmarks/speed.py './plumb' './plumb;Threads=2' stockfish

An engine is a command, then options after semicolons. Memory is read from /proc, so only Linux shows it.
"""

import argparse
import re
import shlex
import statistics
import subprocess
import time
from pathlib import Path

POSITIONS = (Path(__file__).parent.parent / "crates/engine/src/bench.fen").read_text().splitlines()[::5]


class Engine:
    def __init__(self, spec: str) -> None:
        command, *settings = spec.split(";")
        began = time.perf_counter()
        self.process = subprocess.Popen(shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.ask("uci\nisready", "readyok")
        self.startup_ms = 1000 * (time.perf_counter() - began)
        for name, value in (setting.split("=", 1) for setting in settings):
            self.ask(f"setoption name {name} value {value}\nisready", "readyok")

    def ask(self, commands: str, last: str) -> str:
        print(commands, file=self.process.stdin, flush=True)
        reply = ""
        for line in self.process.stdout:
            reply += line
            if line.startswith(last):
                return reply
        raise SystemExit(f"{self.process.args[0]} ended before {last}")

    def search(self, fen: str, milliseconds: int) -> tuple[int, int]:
        """Nodes and milliseconds, from the last line that gives both."""
        self.ask("ucinewgame\nisready", "readyok")
        reply = self.ask(f"position fen {fen}\ngo movetime {milliseconds}", "bestmove")
        line = [line for line in reply.splitlines() if " nodes " in line and " time " in line][-1]
        return int(re.search(r" nodes (\d+)", line)[1]), int(re.search(r" time (\d+)", line)[1])

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status")
        return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1024 if status.exists() else float("nan")


def measure(spec: str, milliseconds: int) -> tuple[float, float, float]:
    engine = Engine(spec)
    nodes, times = zip(*(engine.search(fen, milliseconds) for fen in POSITIONS))
    result = sum(nodes) / sum(times) / 1000, engine.startup_ms, engine.peak_megabytes()
    engine.process.communicate("quit\n")
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("engines", nargs="+")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--milliseconds", type=int, default=300, help="for each of the five positions")
    args = parser.parse_args()

    rounds = [[measure(spec, args.milliseconds) for spec in args.engines] for _ in range(args.rounds)]
    print("engine | million nodes a second (range) | start-up ms | peak MB")
    for spec, results in zip(args.engines, zip(*rounds)):
        rates, startups, peaks = zip(*results)
        rate = f"{statistics.median(rates):.2f} ({min(rates):.2f} to {max(rates):.2f})"
        print(f"{spec} | {rate} | {statistics.median(startups):.0f} | {max(peaks):.0f}")


if __name__ == "__main__":
    main()
