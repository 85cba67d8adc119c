"""How often the manual's Connect Four gives away the result of a hard position."""
import random
import subprocess
from pathlib import Path

from plywood import Engine


def sign(score: str) -> int:
    return (int(score) > 0) - (int(score) < 0)


def judged(pons: Path, games: list[str]) -> dict[str, int]:
    """The result for the side to move. It takes seconds, so answers are kept beside the solver."""
    cache = pons.with_suffix(".answers")
    with cache.open("a") as out:
        known = {line.split()[0] for line in cache.read_text().splitlines()}
        subprocess.run([pons.absolute(), "-w"], stdout=out, stderr=subprocess.DEVNULL, check=True,
                       input="".join(f"{game}\n" for game in games if game not in known), text=True)
    return {game: sign(score) for game, score in map(str.split, cache.read_text().splitlines())}


def mistakes(pons: Path, positions: Path, net: Path | None = None, count: int = 300,
             nodes: int = 0) -> None:
    """The judge is the c4solver of PascalPons/connect4, and the positions are Test_L1_R3 of
    jonathan-laurent/AlphaZero.jl. A move takes 100 ms, or else --nodes. First build the engine with
    EXTRA_GAMES=docs/examples/connect4."""
    lines = random.Random(1).sample(positions.read_text().splitlines(), count)
    results = {game: sign(score) for game, score in map(str.split, lines)}
    played = {}
    with Engine("connect4", {"EvalFile": net.absolute()} if net else {}) as engine:
        for game in (game for game in results if results[game] >= 0):  # the rest are lost already
            engine.new_game()
            engine.position(moves=list(game))
            played[game] = game + str(engine.go(f"nodes {nodes}" if nodes else "movetime 100").move)
    after = judged(pons, list(played.values()))
    wrong = sum(-after[played[game]] < results[game] for game in played)
    print(f"gives away the result in {wrong} of {count} positions ({100 * wrong / count:.1f}%); "
          f"{len(played)} were not lost already")


USUAL: list[object] = []
ON_REQUEST = [mistakes]
