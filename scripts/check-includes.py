#!/usr/bin/env python3
"""Holds every #include, and the games that a folder names, to the layers of the architecture."""
import graphlib
import re
import sys
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parents[1]
GAMES = sorted(path.parent.name for path in ROOT.glob("engines/*/rules.h"))

# A folder may include itself and the folders before it in its stack.
BASE = ["protocol/base", "protocol/os", "protocol"]
ENGINE_STACK = BASE + ["protocol/server", "config", "engines/core"] + [
    f"engines/core/{name}" for name in
    """search textbook nn nnue resnet alphabeta mcts astar tablebase ordering observed uci
    train""".split()]
ADAPTER_STACK = BASE + ["protocol/client", "config"] + [
    f"adapters/core/{name}" for name in
    "io cli records game submissions arena analysis sim".split()]
# These stand side by side on the adapters' stack. Only a game's folder may include one.
COMMANDS = ["adapters/web"] + [
    str(path.relative_to(ROOT)) for path in ROOT.glob("adapters/commands/*")]

# What the core finds on the include path of the game that it is compiled for.
GAME_HEADERS = {"rules.h", "eval.h", "search_hooks.h", "nn/features.h", "sample.h",
                "ordering/features.h"}

# Only protocol/os may include a header that some system lacks.
PORTABLE_HEADERS = {f"{name}.h" for name in """assert ctype errno float inttypes limits locale math
    stdarg stdatomic stdbool stddef stdint stdio stdlib string strings time wchar
    arm_neon cpuid immintrin wasm_simd128""".split()}
LIBRARIES = {"config": {"ini.h"}, "protocol/client": {"event2/buffer.h", "event2/event.h"},
             "engines/core/train": {"ucontext.h"}}
ADAPTER_LIBRARIES = r"(archive|archive_entry|event2/\w+|histedit|jansson|regex|search)\.h"
NAMES_A_SYSTEM = r'__linux__|__APPLE__|__EMSCRIPTEN__|_WIN32|"/(?:dev|proc|sys)/'


def layer_of(path: Path) -> str:
    """Subfolders belong to their parent's layer, except those of a core and the commands."""
    parts = path.parent.parts
    return "/".join(parts[:3] if parts[1:2] in (("core",), ("commands",)) else parts[:2])


def is_game(layer: str) -> bool:
    return layer.rpartition("/")[2] in GAMES


def layers_under(layer: str) -> list[str]:
    if layer in COMMANDS:
        return ADAPTER_STACK
    if layer == "config":
        return BASE
    if layer == "protocol/base":  # it asks the system for the time and for widths of text
        return ["protocol/os"]
    on_engine_side = layer.startswith(("engines", "protocol/server"))
    stack = ENGINE_STACK if on_engine_side else ADAPTER_STACK + COMMANDS
    is_top = is_game(layer) or layer in ("adapters", "engines")
    return stack if is_top else stack[:stack.index(layer)]


def includes_of(path: Path) -> list[tuple[str, str]]:
    return re.findall(r'^#include (["<])(.*)[">]', (ROOT / path).read_text(), re.MULTILINE)


def may_include(layer: str, mark: str, name: str) -> bool:
    if mark == "<":
        return (layer == "protocol/os"
                or layer.startswith("adapters") and bool(re.fullmatch(ADAPTER_LIBRARIES, name))
                or name in PORTABLE_HEADERS | LIBRARIES.get(layer, set()))
    if ".." in name:
        return False
    if (ROOT / name).exists():
        return layer_of(Path(name)) in [layer, *layers_under(layer)]
    return layer.startswith("engines") and (is_game(layer) or name in GAME_HEADERS)


def faults_in(path: Path) -> Iterator[str]:
    layer = layer_of(path)
    for mark, name in includes_of(path):
        if not may_include(layer, mark, name):
            yield f"{path}: may not include {name}"
    # Comments and help texts may use a game as an example.
    code = re.sub(r'"(\\.|[^"\\\n])* (\\.|[^"\\\n])*"|//.*', "", (ROOT / path).read_text())
    if layer != "protocol/os" and (system := re.search(NAMES_A_SYSTEM, code)):
        yield f"{path}: only protocol/os may know of {system[0]}"
    if layer != "protocol/os" and re.search(r'fopen\(.*"[rwa][b+x]*e"', code):
        yield f'{path}: Windows refuses fopen\'s "e", and no child inherits a file anyway'
    if not is_game(layer):
        named = re.findall(f"(?<![a-z])({'|'.join(GAMES)})(?![a-z])", code.lower())
        for game in sorted(set(named)):
            yield f"{path}: may not name {game}"


def circles(paths: list[Path]) -> Iterator[str]:
    """A module is a header with the C file of its name. No modules may need each other."""
    needs: dict[Path, set[Path]] = {}
    for path in paths:
        module = path.with_suffix("")
        found = [folder / name for mark, name in includes_of(path) if mark == '"'
                 for folder in (Path(), Path(layer_of(path))) if (ROOT / folder / name).exists()]
        needs.setdefault(module, set()).update({each.with_suffix("") for each in found} - {module})
    while True:
        try:
            return graphlib.TopologicalSorter(needs).prepare()
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
            yield "a circle of includes: " + " -> ".join(map(str, circle))
            needs[circle[0]].remove(circle[1])


def main() -> int:
    paths = [path.relative_to(ROOT) for top in ("adapters", "config", "engines", "protocol")
             for path in sorted((ROOT / top).rglob("*.[ch]"))]
    faults = [fault for path in paths for fault in faults_in(path)] + list(circles(paths))
    sys.stderr.writelines(f"{fault}\n" for fault in faults)
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
