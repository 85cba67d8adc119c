#!/usr/bin/env python3
"""Holds every #include, and the games that a folder names, to docs/architecture.md."""
import re
import sys
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parents[1]
GAMES = sorted(path.parent.name for path in ROOT.glob("engines/*/engine.mk"))

# What the core finds on the include path of the game that it is compiled for.
GAME_HEADERS = {"rules.h", "eval.h", "hints.h"}
ADAPTER_LIBRARIES = re.compile(r"event2/|jansson")


def may_include(folder: str, other: str) -> bool:
    """Folders are like `protocol`, `engines/hex` and `adapters/arena`."""
    if other in (folder, "protocol"):
        return folder != "config" or other == "config"
    if folder.startswith("engines"):
        return other in ("config", "engines/core")
    if folder.startswith("adapters"):
        other_game = other.removeprefix("adapters/") in GAMES
        is_barred = other_game and folder.removeprefix("adapters/") in [*GAMES, "arena"]
        return other == "config" or (other.startswith("adapters") and not is_barred)
    return False


def folder_of(path: Path) -> str:
    return "/".join(path.parent.parts[:2])


def faults_in(path: Path) -> Iterator[str]:
    folder, text = folder_of(path), (ROOT / path).read_text()
    for mark, name in re.findall(r'^#include (["<])(.*)[">]', text, re.MULTILINE):
        if mark == "<":
            allowed = not (folder.startswith("engines") and ADAPTER_LIBRARIES.match(name))
        elif "/" in name:
            allowed = ".." not in name and may_include(folder, folder_of(Path(name)))
        else:
            allowed = folder.startswith("engines") and (folder != "engines/core"
                                                        or name in GAME_HEADERS)
        if not allowed:
            yield f"{path}: may not include {name}"
    # Help texts may use a game as an example.
    code = re.sub(r'"(\\.|[^"\\\n])* (\\.|[^"\\\n])*"|//.*', "", text)
    if folder in ("engines/core", "adapters/arena"):
        for game in set(re.findall("|".join(GAMES), code.lower())):
            yield f"{path}: may not name {game}"


def main() -> int:
    faults = [fault for top in ("adapters", "config", "engines", "protocol")
              for path in sorted((ROOT / top).rglob("*.[ch]"))
              for fault in faults_in(path.relative_to(ROOT))]
    sys.stderr.writelines(f"{fault}\n" for fault in faults)
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
