#!/usr/bin/env python3
"""Fits the weights of a game's evaluation, and prints them as a row for its eval.c.

It samples positions from game records, labels each with a search (exact, where the engine proves
the value), and finds the weights whose sum comes closest. Record the games first:

    plywood match kalah -each nodes=20000 -rounds 300 -openings random=6 -out games.jsonl
    scripts/fit.py kalah games.jsonl --go 'nodes 200000' --fixed store=100

With --results the label is the game's result instead, and the fit is logistic.
"""
import argparse
import math
import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "adapters" / "python"))
from plywood import Engine, read_records  # noqa: E402

Sample = tuple[list[float], float]
ELO = 400 / math.log(10)


def solve(matrix: list[list[float]], right: list[float]) -> list[float]:
    """Gauss-Jordan elimination; the matrix is positive definite."""
    rows = [row + [value] for row, value in zip(matrix, right)]
    for i, pivot in enumerate(rows):
        for other in rows:
            if other is not pivot:
                factor = other[i] / pivot[i]
                other[:] = [a - factor * b for a, b in zip(other, pivot)]
    return [row[-1] / row[i] for i, row in enumerate(rows)]


def improve(weights: list[float], free: list[int], samples: list[Sample], logistic: bool) -> None:
    """One step of Newton's method, which for least squares is the whole way."""
    matrix = [[1e-6 * (i == j) for j in free] for i in free]
    right = [0.0] * len(free)
    for terms, label in samples:
        guess, slope = sum(w * t for w, t in zip(weights, terms)), 1.0
        if logistic:
            guess = 1 / (1 + math.exp(max(-30, min(30, -guess / ELO))))
            slope = guess * (1 - guess) / ELO
        for a, i in enumerate(free):
            right[a] += (label - guess) * terms[i]
            for b, j in enumerate(free):
                matrix[a][b] += slope * terms[i] * terms[j]
    for i, step in zip(free, solve(matrix, right)):
        weights[i] += step


def terms_of(engine: Engine) -> dict[str, float]:
    return {line.split()[0]: float(line.split()[1]) for line in engine.run("eval")[1:-1]}


def label_of(engine: Engine, result: str, options: argparse.Namespace) -> float | None:
    """None for a position that tactics decide, since it says little about the terms."""
    score = engine.go(options.go).cp
    if score is None or not options.results:
        return score
    return 0.5 if result == "draw" else float((result == "p1win") == engine.p1turn())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game")
    parser.add_argument("records", type=Path)
    parser.add_argument("--go", default="depth 3", help="the limits of the labelling search")
    parser.add_argument("--results", action="store_true")
    parser.add_argument("--positions", type=int, default=3000)
    parser.add_argument("--fixed", action="append", default=[], metavar="TERM=WEIGHT")
    options = parser.parse_args()
    games = list(read_records(options.records))
    positions = [(game, ply) for game in games
                 for ply in range(game["opening"], len(game["moves"]))]
    samples: list[Sample] = []
    with Engine(options.game, {"OwnBook": False}) as engine:
        names = list(terms_of(engine))
        for game, ply in random.Random(1).sample(positions, min(options.positions, len(positions))):
            engine.load(game, ply)
            if (label := label_of(engine, game["result"], options)) is not None:
                samples.append((list(terms_of(engine).values()), label))
    fixed = dict(text.split("=") for text in options.fixed)
    weights = [float(fixed.get(name, 0)) for name in names]
    for _ in range(8 if options.results else 1):
        improve(weights, [i for i, name in enumerate(names) if name not in fixed], samples,
                options.results)
    print(f"// {', '.join(names)}: from {len(samples)} positions")
    print(f"{{\"tuned\", {{{', '.join(str(round(weight)) for weight in weights)}}}}},")


if __name__ == "__main__":
    main()
