#!/usr/bin/env python3
"""Time `plumb play`: from a move to the first engine line, and lists and searches in a large library.

    benchmarks/board.py ./plumb

It needs `pip install chess websocket-client`. The status is 1 if any answer took longer than 200 ms.
"""

import argparse
import itertools
import json
import random
import statistics
import subprocess
import tempfile
import time
import urllib.parse
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import chess
import websocket

TARGET_MS = 200
OPENINGS = ["e4 e5 Nf3 Nc6", "e4 c5 Nf3 d6", "e4 e6 d4 d5", "d4 d5 c4 e6", "d4 Nf6 c4 g6"]
SERIES = 100
GAMES = len(OPENINGS) * SERIES**2
GAME = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 c4 c6 cxb5 axb5 Nc3 Bb7 Bg5 b4 Nb1 h6"
AFTER_E4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"
SEARCHES = {
    "list": {},
    "list, last page": {"offset": GAMES - 50},
    "list, 500 games": {"limit": 500},
    "player": {"player": "player 417"},
    "player, no match": {"player": "nobody"},
    "event": {"event": "open 42"},
    "opening": {"opening": "sicilian"},
    "any field": {"q": "player 417 sicilian"},
    "any field, no match": {"q": "nobody"},
    "not reviewed": {"reviewed": "false"},
    "position after 1. e4": {"fen": AFTER_E4},
    "position in every game": {"fen": chess.STARTING_FEN},
}

Timings = Iterator[tuple[str, list[float]]]


def wander(board: chess.Board, side: chess.Color, chance: random.Random) -> list[str]:
    """Random moves of one side's pieces within its own three ranks, which stay legal whatever the other's do."""
    board, moves = board.copy(), []
    home = sum(chess.BB_RANKS[:3] if side == chess.WHITE else chess.BB_RANKS[5:])
    for _ in range(35):
        board.turn = side
        move = chance.choice(list(board.generate_pseudo_legal_moves(home & ~board.pawns & ~board.kings, home)))
        moves.append(board.san_and_push(move))
    return moves


def generate() -> bytes:
    """Each of White's series meets each of Black's, which makes distinct games of 74 plies at little cost."""
    chance, games = random.Random(1), {}
    for opening in OPENINGS:
        board = chess.Board()
        for san in opening.split():
            board.push_san(san)
        series = [[wander(board, side, chance) for _ in range(SERIES)] for side in (chess.WHITE, chess.BLACK)]
        for white, black in itertools.product(*series):
            moves = " ".join([opening, *itertools.chain(*zip(white, black))])
            games[moves] = (
                f'[Event "Open {chance.randrange(500)}"]\n[White "Player {chance.randrange(5000)}"]\n'
                f'[Black "Player {chance.randrange(5000)}"]\n\n{moves} {chance.choice(["1-0", "0-1", "1/2-1/2"])}\n\n'
            )
    return "".join(chance.sample(list(games.values()), GAMES)).encode()


@contextmanager
def serve(plumb: str, folder: str) -> Iterator[str]:
    command = [plumb, "play", "--port", "0", "--no-open", "--data-dir", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip() + "api/v1"
        finally:
            process.kill()


def ask(url: str, body: bytes | None = None) -> dict:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, body) as response:
        return json.load(response)


def milliseconds_since(began: float) -> float:
    return 1000 * (time.perf_counter() - began)


def first_lines(api: str) -> Timings:
    """Steps through a game, each move interrupting the analysis of the one before. The first also makes the engine."""
    board = chess.Board()
    moves = [board.push_san(san).uci() for san in GAME.split()]
    for name, settings in [("1 thread", {}), ("2 threads, 1 full-depth", {"threads": 2, "full_depth_threads": 1})]:
        socket, times = websocket.create_connection(api.replace("http", "ws") + "/engine"), []
        for ply in range(1, len(moves) + 1):
            request = {"type": "analyse", "id": ply, "position": {"moves": moves[:ply]}, "lines": 3, "settings": settings}
            began = time.perf_counter()
            socket.send(json.dumps(request))
            while (message := json.loads(socket.recv()))["id"] != ply or message["type"] != "info":
                if message["type"] == "error":
                    raise SystemExit(message["message"])
            times.append(milliseconds_since(began))
            time.sleep(0.05)
        socket.close()
        yield f"move to first line, {name}", times


def library(api: str, rounds: int) -> Timings:
    requests = {name: (f"{api}/games?{urllib.parse.urlencode(query)}", None) for name, query in SEARCHES.items()}
    for name, request in (requests | {"explorer at the start": (f"{api}/explore", b"{}")}).items():
        times = []
        for _ in range(rounds):
            began = time.perf_counter()
            answer = ask(*request)
            times.append(milliseconds_since(began))
        yield f"{name} ({answer.get('library', answer)['total']} games)", times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("plumb")
    parser.add_argument("--rounds", type=int, default=5, help="for each list and search")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        with serve(args.plumb, folder) as api:
            pgn, began = generate(), time.perf_counter()
            imported = ask(f"{api}/import", pgn)
            if imported["imported"] != GAMES:
                raise SystemExit(f"not all games were imported: {imported}")
            size = Path(folder, "library.sqlite").stat().st_size >> 20
            print(f"{GAMES} games imported in {milliseconds_since(began) / 1000:.1f} s, making {size} MB")
        began = time.perf_counter()
        with serve(args.plumb, folder) as api:
            print(f"started on them in {milliseconds_since(began):.0f} ms")
            timings = [*first_lines(api), *library(api, args.rounds)]

    print("what | median ms | slowest ms")
    for name, times in timings:
        print(f"{name} | {statistics.median(times):.1f} | {max(times):.1f}")
    raise SystemExit(any(max(times) > TARGET_MS for _, times in timings))


if __name__ == "__main__":
    main()
