#!/usr/bin/env python3
"""Compare `plumb review` with the evaluations in a Lichess export. Needs python-chess.

    scripts/review_agreement.py select lichess_db.pgn > evaluated.pgn
    plumb review evaluated.pgn --json > review.jsonl
    scripts/review_agreement.py compare evaluated.pgn review.jsonl

`compare` prints the factor by which LICHESS_CENTIPAWNS should be multiplied, and how often the two
sides' blunders are faults to the other. Review again after changing the constant.
"""

import argparse
import json
import math
from collections import namedtuple

import chess.pgn
from chess.engine import Cp, Mate

CEILING = 1000
SLOPE = 0.00368208
SEVERITY = {None: 0, "inaccuracy": 1, "mistake": 2, "blunder": 3}

# One move: both scores after it, from White's view, and both severities.
Pair = namedtuple("Pair", "our_score their_score ours theirs")


def games(path):
    with open(path, encoding="utf-8-sig") as file:
        while game := chess.pgn.read_game(file):
            yield game


def centipawns(score):
    return max(-CEILING, min(CEILING, score.score(mate_score=100 * CEILING)))


def win_percent(score, factor=1.0):
    scaled = score if score.is_mate() else Cp(factor * score.score())
    return 100 / (1 + math.exp(-SLOPE * centipawns(scaled)))


def severity(before, after):
    """Lichess's judgement of a move, from the mover's scores on either side of it."""
    mates = [score.is_mate() and score > Cp(0) for score in (before, after)]
    is_mated = [score.is_mate() and score < Cp(0) for score in (before, after)]
    if mates == [True, False] or is_mated == [False, True]:
        margin = centipawns(after) if mates[0] else -centipawns(before)
        return 1 if margin > 999 else 2 if margin > 700 else 3
    if before.is_mate() or after.is_mate():
        return 0
    # Here Lichess applies no ceiling.
    lost = 50 * (math.tanh(SLOPE * before.score() / 2) - math.tanh(SLOPE * after.score() / 2))
    return sum(lost >= drop for drop in (5, 10, 15))


def pairs(game, review):
    nodes = list(game.mainline())
    if [node.uci() for node in nodes] != [move["uci"] for move in review["moves"]]:
        raise SystemExit(f"game {review['game']} has other moves in the review than in the PGN file")
    for node, move in zip(nodes, review["moves"]):
        before, after, mover = node.parent.eval(), node.eval(), not node.turn()
        if before is not None and after is not None:
            score = Cp(move["score"]["cp"]) if "cp" in move["score"] else Mate(move["score"]["mate"])
            theirs = severity(before.pov(mover), after.pov(mover))
            yield Pair(score, after.white(), SEVERITY[move["judgement"]], theirs)


def fit(moves):
    """The factor on our scores that brings the winning chances closest, and the error that is left."""

    def error(factor):
        gaps = (win_percent(move.our_score, factor) - win_percent(move.their_score) for move in moves)
        return math.sqrt(sum(gap * gap for gap in gaps) / len(moves))

    factor = min((step / 100 for step in range(20, 501)), key=error)
    return factor, error(factor)


def print_share(label, hits):
    share = sum(hits) / max(len(hits), 1)
    margin = 1.96 * math.sqrt(share * (1 - share) / max(len(hits), 1))
    print(f"{label}: {sum(hits)} of {len(hits)}, {share:.1%} +/- {margin:.1%}")


def compare(args):
    with open(args.review, encoding="utf-8") as file:
        reviews = {review["game"]: review for review in map(json.loads, file) if "moves" in review}
    numbered = enumerate(games(args.pgn), 1)
    by_game = [list(pairs(game, reviews[number])) for number, game in numbered if number in reviews]
    moves = [move for game in by_game for move in game]
    if not moves:
        raise SystemExit("no reviewed move has an evaluation in the PGN file")
    print(f"{len(moves)} moves in {sum(map(bool, by_game))} games")
    print("best factor on our centipawns: {:.2f}, leaving {:.1f} points of Win% (RMS)".format(*fit(moves)))
    print_share("their blunders that we call a mistake or worse", [m.ours >= 2 for m in moves if m.theirs == 3])
    print_share("our blunders that are an inaccuracy or worse to them", [m.theirs >= 1 for m in moves if m.ours == 3])


def select(args):
    for game in games(args.pgn):
        if any(node.eval() is not None for node in game.mainline()):
            print(game, end="\n\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(required=True)
    selecting = commands.add_parser("select", help="print the games that carry evaluations")
    selecting.add_argument("pgn")
    selecting.set_defaults(run=select)
    comparing = commands.add_parser("compare", help="fit the scale and count agreements")
    comparing.add_argument("pgn")
    comparing.add_argument("review", help="what `plumb review --json` printed for that file")
    comparing.set_defaults(run=compare)
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
