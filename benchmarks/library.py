#!/usr/bin/env python3
"""Time the library beside Scid: import, memory, disk, start, and searches.

    benchmarks/library.py ./plumb $PLUMB_TEST_DATA/pgn/lichess_db.pgn --games 100000

The file to import repeats the sample's games without their comments, each time under other players, dates and
addresses. Each time is given as wall and CPU seconds. It runs on Linux, and needs `scid` and `xvfb-run`.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import tempfile
import time
import urllib.parse
import urllib.request
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import chess.pgn

GAMES_A_PLAYER = 5
REPEATS = 3
SCID_SCRIPT = """
set base [sc_base create SCID4 {%s}]
sc_base import $base {%s}
puts "games [sc_base numGames $base]"
sc_base close $base
exit
"""


class Cost(NamedTuple):
    wall: float
    cpu: float

    def __str__(self) -> str:
        return f"{self.wall:.3f} s, CPU {self.cpu:.3f} s"


def read_sample(path: Path) -> list[chess.pgn.Game]:
    with path.open() as file:
        return [game for game in iter(lambda: chess.pgn.read_game(file), None) if not game.errors]


def write_games(path: Path, sample: list[chess.pgn.Game], count: int) -> None:
    rng = random.Random(1)
    word = lambda length: "".join(rng.choices("aaeeiioubcdfghklmnprstvz", k=length))  # noqa: E731
    players = [word(rng.randint(6, 14)).title() for _ in range(count // GAMES_A_PLAYER + 2)]
    bare = lambda: chess.pgn.StringExporter(headers=False, comments=False)  # noqa: E731
    models = [(dict(game.headers), game.accept(bare())) for game in sample]
    with path.open("w") as file:
        for _ in range(count):
            tags, moves = rng.choice(models)
            date = f"{rng.randint(1990, 2025)}.{rng.randint(1, 12):02}.{rng.randint(1, 28):02}"
            tags |= {"White": rng.choice(players), "Black": rng.choice(players), "Date": date, "UTCDate": date}
            # Scid stops at about half a million different sites.
            tags["Site"] = f"https://lichess.org/{word(4)}game"
            file.write("".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves}\n\n")


def run(*command: object) -> tuple[Cost, int, str]:
    """The cost, the most megabytes of memory, and the output."""
    started = time.monotonic()
    child = subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True)
    output = child.stdout.read()
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise SystemExit(f"{command} failed: {output}")
    return Cost(time.monotonic() - started, usage.ru_utime + usage.ru_stime), usage.ru_maxrss >> 10, output


def pack(pgn: Path, suffix: str) -> Path:
    packed = pgn.with_suffix(f".{suffix}")
    if suffix == "zst":
        subprocess.run(["zstd", "-q", pgn, "-o", packed], check=True)
    elif suffix == "zip":
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(pgn, pgn.name)
    return packed


def import_into_scid(pgn: Path, count: int) -> Cost:
    script = pgn.with_name("import.tcl")
    script.write_text(SCID_SCRIPT % (pgn.with_name("scid"), pgn))
    tkscid = shutil.which("tkscid", path=f"{os.environ['PATH']}{os.pathsep}/usr/games") or "tkscid"
    cost, memory, output = run("xvfb-run", "-a", tkscid, script)
    assert f"games {count}" in output, output
    size = sum(file.stat().st_size for file in pgn.parent.glob("scid.*"))
    print(f"Scid, import: {cost}, {memory} MB, {size // count} bytes a game")
    return cost


class Server:
    def __init__(self, plumb: str, folder: Path) -> None:
        command = [plumb, "play", "--no-open", "--port", "0", "--data-dir", str(folder)]
        started = time.monotonic()
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.url = self.process.stdout.readline().strip()
        self.ask("games")
        print(f"Start, to the first list: {Cost(time.monotonic() - started, self.cpu())}")
        self.explore(chess.STARTING_FEN)
        print(f"Start, to the first position: {Cost(time.monotonic() - started, self.cpu())}")

    def cpu(self) -> float:
        """From the process's own CPU clock, as `clock_getcpuclockid` names it."""
        return time.clock_gettime(~self.process.pid << 3 | 2)

    def ask(self, route: str, body: object = None) -> dict:
        data = None if body is None else json.dumps(body).encode()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{self.url}api/v1/{route}", data) as answer:
            return json.load(answer)

    def search(self, **parameters: str) -> int:
        return self.ask(f"games?{urllib.parse.urlencode(parameters)}")["total"]

    def explore(self, fen: str) -> int:
        return self.ask("explore", {"position": {"fen": fen}})["library"]["total"]

    def time(self, name: str, cases: list[str], request: Callable[[str], int], must_find: bool = True) -> None:
        costs = [self.median_cost(request, case, must_find) for case in cases]
        middle, worst = (Cost(*map(pick, zip(*costs))) for pick in (statistics.median, max))
        print(f"{name}: median {middle}; worst of {len(cases)} {worst}")

    def median_cost(self, request: Callable[[str], int], case: str, must_find: bool) -> Cost:
        costs = []
        for _ in range(REPEATS):
            started, used = time.monotonic(), self.cpu()
            assert request(case) > 0 or not must_find, case
            costs.append((time.monotonic() - started, self.cpu() - used))
        return Cost(*map(statistics.median, zip(*costs)))


def positions(sample: list[chess.pgn.Game], plies: range) -> list[str]:
    """One for each of the plies, each from another game."""
    rng, fens = random.Random(2), []
    for ply in plies:
        lines = [line for game in sample if len(line := list(game.mainline())) >= max(ply, 1)]
        fens.append(rng.choice(lines)[ply - 1].board().fen() if ply else chess.STARTING_FEN)
    return fens


def time_searches(server: Server, sample: list[chess.pgn.Game]) -> None:
    words = ["e", "kasp", "sicilian defence", "rated blitz", "nobody at all"]
    server.time("Text search", words, lambda text: server.search(q=text), must_find=False)
    server.time("Explorer, plies 0 to 12", positions(sample, range(13)), server.explore)
    server.time("Position, plies 14 to 120", positions(sample, range(14, 121, 6)), lambda fen: server.search(fen=fen))
    server.time("Sorting all", ["white", "-date", "-elo"], lambda column: server.search(sort=column))
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    print(f"Server's memory: {int(status.split('VmHWM:')[1].split()[0]) >> 10} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("plumb")
    parser.add_argument("sample", type=Path)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--formats", nargs="+", choices=["pgn", "zst", "zip"], default=["pgn", "zst", "zip"])
    parser.add_argument("--without-scid", action="store_true")
    args = parser.parse_args()
    sample = read_sample(args.sample)
    with tempfile.TemporaryDirectory() as scratch:
        pgn, folder = Path(scratch, "games.pgn"), Path(scratch, "library")
        write_games(pgn, sample, args.games)
        plies = statistics.mean(len(list(game.mainline())) for game in sample)
        print(f"{args.games} games of {plies:.0f} plies, {pgn.stat().st_size >> 20} MB of PGN")
        scid = None if args.without_scid else import_into_scid(pgn, args.games)
        for suffix in args.formats:
            shutil.rmtree(folder, ignore_errors=True)
            cost, memory, output = run(args.plumb, "library", "import", "--json", pack(pgn, suffix), "--data-dir", folder)
            assert json.loads(output)["imported"] == args.games, output
            ratio = f"; {cost.wall / scid.wall:.2f} and {cost.cpu / scid.cpu:.2f} times Scid's" if scid else ""
            print(f"Import of .{suffix}: {cost}, {memory} MB{ratio}", flush=True)
        print(f"Disk: {(folder / 'library.sqlite').stat().st_size // args.games} bytes a game")
        server = Server(args.plumb, folder)
        try:
            time_searches(server, sample)
        finally:
            server.process.kill()


if __name__ == "__main__":
    main()
