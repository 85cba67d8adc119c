#!/usr/bin/env python3
"""Holds every #include, and the games that a folder names, to the layers of the architecture."""
import re
import sys
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parents[1]
GAMES = sorted(path.parent.name for path in ROOT.glob("engines/*/engine.mk"))

# A folder may include itself and the folders before it in its stack.
BASE = ["protocol/base", "protocol", "config"]
ENGINE_STACK = BASE + ["protocol/server", "engines/core"] + [
    f"engines/core/{name}" for name in
    "search textbook alphabeta mcts astar tablebase ordering nn nnue resnet uci train".split()]
ADAPTER_STACK = BASE + ["protocol/client"] + [
    f"adapters/{name}" for name in
    "cli io records game arena check host connect sim study play web analyse tune solve".split()]

# What the core finds on the include path of the game that it is compiled for.
GAME_HEADERS = {"rules.h", "eval.h", "search_hooks.h", "nn/features.h", "sample.h",
                "ordering/features.h", "ordering/weights.inc"}
ADAPTER_LIBRARIES = re.compile(r"event2/|jansson")


def layer_of(path: Path) -> str:
    """Subfolders belong to their parent's layer, except those of the engines' core."""
    parts = path.parent.parts
    return "/".join(parts[:3] if parts[:2] == ("engines", "core") else parts[:2])


def is_game(layer: str) -> bool:
    return layer.rpartition("/")[2] in GAMES


def layers_under(layer: str) -> list[str]:
    stack = ENGINE_STACK if layer.startswith(("engines", "protocol/server")) else ADAPTER_STACK
    is_top = is_game(layer) or layer in ("adapters", "engines")
    return [layer, *(stack if is_top else stack[:stack.index(layer)])]


def includes_of(path: Path) -> list[tuple[str, str]]:
    return re.findall(r'^#include (["<])(.*)[">]', (ROOT / path).read_text(), re.MULTILINE)


def may_include(layer: str, mark: str, name: str) -> bool:
    if mark == "<":
        return not (layer.startswith("engines") and ADAPTER_LIBRARIES.match(name))
    if ".." in name:
        return False
    if (ROOT / name).exists():
        return layer_of(Path(name)) in layers_under(layer)
    return layer.startswith("engines") and (is_game(layer) or name in GAME_HEADERS)


def includes_back(path: Path, name: str) -> bool:
    """Whether the module of the header `name` includes this file's header in turn."""
    others = [Path(name).with_suffix(suffix) for suffix in (".c", ".h")]
    return path not in others and any(
        ('"', str(path.with_suffix(".h"))) in includes_of(other)
        for other in others if (ROOT / other).exists())


def faults_in(path: Path) -> Iterator[str]:
    layer = layer_of(path)
    for mark, name in includes_of(path):
        if not may_include(layer, mark, name):
            yield f"{path}: may not include {name}"
        elif includes_back(path, name):
            yield f"{path}: it and {name} include each other"
    # Comments and help texts may use a game as an example.
    code = re.sub(r'"(\\.|[^"\\\n])* (\\.|[^"\\\n])*"|//.*', "", (ROOT / path).read_text())
    if not is_game(layer):
        named = re.findall(f"(?<![a-z])({'|'.join(GAMES)})(?![a-z])", code.lower())
        for game in sorted(set(named)):
            yield f"{path}: may not name {game}"


def main() -> int:
    faults = [fault for top in ("adapters", "config", "engines", "protocol")
              for path in sorted((ROOT / top).rglob("*.[ch]"))
              for fault in faults_in(path.relative_to(ROOT))]
    sys.stderr.writelines(f"{fault}\n" for fault in faults)
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
