#!/usr/bin/env python3
"""Measure what a restart costs `plumb analyse`, and whether a kill can spoil its state.

    scripts/resume.py ./plumb cost POSITIONS.epd
    scripts/resume.py ./plumb kills

For the cost, one run saves after a minute and goes on through its next depth. A second run starts from that save.
"""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def analysis(engine: str, fen: str, state: Path, *flags: str) -> Iterator[Iterator[dict]]:
    """The updates of a run, which is killed at the end of the block."""
    command = [engine, "analyse", fen, "--json", "--state", str(state), *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield map(json.loads, process.stdout)
        finally:
            process.kill()


def cost_of_restart(engine: str, fen: str, seconds: float) -> tuple[float, float]:
    """The nodes to the next depth after a restart, against that whole depth and against what was left of it."""
    with tempfile.TemporaryDirectory() as folder:
        state, copy, history = Path(folder, "state"), Path(folder, "copy"), []
        with analysis(engine, fen, state, "--save-every", str(seconds)) as updates, ThreadPoolExecutor() as pool:
            copied = pool.submit(copy_when_saved, state, copy)
            for update in updates:
                history.append(update)
                depth_at_save = max(earlier["depth"] for earlier in history if earlier["seconds"] < seconds)
                if update["depth"] > depth_at_save:
                    copied.result()
                    break
        with analysis(engine, fen, copy) as updates:
            restored = next(updates)
            with_restart = next(update["nodes"] for update in updates if update["depth"] > depth_at_save)
    last = history[-1]
    whole = last["nodes"] - next(update["nodes"] for update in history if update["depth"] == depth_at_save)
    left = last["nodes"] * (1 - seconds / last["seconds"])
    print(
        f"depth {depth_at_save}, back at depth {restored['depth']} after {restored['nodes']} nodes; next depth "
        f"{with_restart} nodes, against {whole} whole and {left:.0f} left",
        flush=True,
    )
    return with_restart / whole, with_restart / max(left, 1)


def copy_when_saved(state: Path, copy: Path) -> None:
    while not state.exists():
        time.sleep(0.1)
    shutil.copy(state, copy)


def count_spoiled(engine: str, kills: int) -> int:
    """Saves without a pause, so that most kills fall in the middle of one."""
    generator, spoiled, mid_save = random.Random(1), 0, 0
    with tempfile.TemporaryDirectory() as folder:
        state = Path(folder, "state")
        reopen = [engine, "analyse", "startpos", "--state", str(state), "--hash", "16", "--depth", "10"]
        subprocess.run(reopen, check=True, capture_output=True)
        for _ in range(kills):
            with analysis(engine, "startpos", state, "--hash", "16", "--save-every", "0.001"):
                time.sleep(generator.uniform(0, 0.4))
            mid_save += any(draft.stat().st_size > 0 for draft in Path(folder).glob(".plumb-draft-*"))
            spoiled += not state.exists() or subprocess.run(reopen, capture_output=True).returncode != 0
    print(f"{kills} kills, {mid_save} of them during a save, spoiled {spoiled} files")
    return spoiled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("engine")
    parser.add_argument("check", choices=["cost", "kills"])
    parser.add_argument("positions", type=Path, nargs="?", help="the first ten are used")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--kills", type=int, default=50)
    args = parser.parse_args()
    if args.check == "kills":
        sys.exit(1 if count_spoiled(args.engine, args.kills) else 0)
    if not args.positions:
        parser.error("cost needs an EPD file")
    fens = [" ".join(line.split()[:4]) for line in args.positions.read_text().splitlines()[:10]]
    with ThreadPoolExecutor(args.jobs) as pool:
        ratios = list(pool.map(lambda fen: cost_of_restart(args.engine, fen, args.seconds), fens))
    whole, left = (statistics.median(column) for column in zip(*ratios))
    print(f"median: {whole:.2f} times the whole depth, {left:.2f} times what was left of it")


if __name__ == "__main__":
    main()
