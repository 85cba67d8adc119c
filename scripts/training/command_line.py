"""The flags of scripts/train. This needs no PyTorch, so that --help works anywhere."""
import argparse
from pathlib import Path
from typing import Callable

DESCRIPTION = """Trains a game's net by self-play. Everything is kept in FOLDER: run the same
command again and it goes on, after a kill too. FOLDER/best.net is the last net that won its match.
It needs PyTorch, NumPy and Matplotlib, which `scripts/deps train` installs on Debian. To use other
copies, name their Python in the variable PYTHON."""

ROOT = Path(__file__).resolve().parents[2]


def game_folder(text: str) -> Path:
    named = [] if "/" in text else [ROOT / "engines" / text, ROOT / "docs/examples" / text]
    places = [*named[:1], Path(text).resolve(), *named[1:]]
    if not (game := next((place for place in places if (place / "rules.h").is_file()), None)):
        raise argparse.ArgumentTypeError(f"'{text}' is not a game, nor a folder with a rules.h")
    if game.parent != ROOT / "engines" and (ROOT / "engines" / game.name).exists():
        raise argparse.ArgumentTypeError(f"{game} has the name of a game in engines/")
    if (game / "engine.mk").exists() and "nn" not in (game / "engine.mk").read_text().split():
        raise argparse.ArgumentTypeError(f"{text} has no net to train")
    return game


def rule(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, not '{text}'")
    return name.lower(), value


def positive(kind: Callable[[str], float], step: int = 0) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not kind(text) > 0:
            raise argparse.ArgumentTypeError(f"must be above 0, not {text}")
        if step and kind(text) % step != 0:
            raise argparse.ArgumentTypeError(f"must be a multiple of {step}, not {text}")
        return kind(text)
    return number


# The flags that take a number: name, type and help.
NUMBERS: list[tuple[str, Callable[[str], float], str]] = [
    ("hours", float, "stop after so many CPU-hours in all"),
    ("positions", int, "stop after so many positions in all"),
    ("minutes", float, "stop this stretch within so many minutes on the clock"),
    ("threads", int, "threads that play"),
    ("simul", int, "games that a thread plays at once, on a GPU"),
    ("blocks", int, "change to a resnet of this depth"),
    ("nodes", int, "nodes for a move"),
    ("generation", int, "positions between two updates of the players' net"),
    ("buffer", int, "positions to gather before learning; from scratch, one generation"),
    ("batch", int, "positions in a batch"),
    ("reuse", float, "how often a position is learnt from"),
    ("rate", float, "a fixed learning rate; else it falls from 1 as the run nears its end"),
    ("match-every", int, "generations between two matches"),
    ("match-rounds", int, "openings in a match, each played from both sides"),
    ("seed", int, "of the games and the batches")]


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "scripts/train", description=DESCRIPTION,
        epilog="The defaults depend on the game and the device. A run prints them as it starts.")
    parser.add_argument("game", type=game_folder, metavar="GAME",
                        help="a shipped game, an example such as connect4, or a game's folder")
    parser.add_argument("folder", type=lambda text: Path(text).resolve(), metavar="FOLDER")
    for name, kind, text in NUMBERS:
        step = {"simul": 2, "batch": 8}.get(name, 0)
        parser.add_argument(f"--{name}", type=positive(kind, step), metavar="N", help=text)
    parser.add_argument("--rules", type=rule, nargs="+", action="extend", default=[],
                        metavar="NAME=VALUE", help="train only on the board with these options")
    parser.add_argument("--channels", type=int, choices=range(16, 129, 16),
                        help="change to a resnet of this width")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--from", dest="start", type=lambda text: Path(text).resolve(),
                       metavar="NET", help="a new run starts from this net (the built-in one)")
    start.add_argument("--from-scratch", action="store_true", help="or from random weights")
    parser.add_argument("--device", choices=("cpu", "cuda"),
                        help="where the net runs (a GPU if there is one)")
    return parser


if __name__ == "__main__":
    make_parser().print_help()
