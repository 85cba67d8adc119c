"""Runs the benchmark that the first argument names, or `all` of docs/benchmarks.md.

A benchmark is a module, which lists its parts in USUAL and perhaps ON_REQUEST. A part is a
function, and its parameters are its flags.
"""
import argparse
import importlib
import inspect
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

Part = Callable[..., None]
BENCHMARKS = ["engines", "kalah", "clobber", "hex", "gobblet", "path", "labyrinth", "arena", "soak",
              "classroom", "grading", "analyse", "hosts", "web", "wasm", "connect4", "release"]


def parser_for(name: str, parts: list[Part]) -> argparse.ArgumentParser:
    """A flag is a path, unless its default is a number or a list. `all` takes only paths."""
    parser = argparse.ArgumentParser(
        f"scripts/bench {name}", argument_default=argparse.SUPPRESS, conflict_handler="resolve",
        epilog="\n".join(f"{part.__name__:12} {inspect.getdoc(part) or ''}" for part in parts),
        formatter_class=argparse.RawTextHelpFormatter)
    for flag in (flag for part in parts for flag in inspect.signature(part).parameters.values()):
        option = "--" + flag.name.replace("_", "-")
        if not isinstance(flag.default, (int, list)):
            parser.add_argument(option, type=Path, metavar="PATH")
        elif name != "all" and isinstance(flag.default, list):
            parser.add_argument(option, nargs="+", choices=flag.default)
        elif name != "all":
            parser.add_argument(option, type=int, metavar="N")
    return parser


def passes(part: Part, flags: dict[str, object]) -> bool:
    print(f"== {part.__module__} {part.__name__}")
    try:
        part(**{name: flags[name] for name in flags.keys() & inspect.signature(part).parameters})
    except Exception:
        traceback.print_exc()
        return False
    return True


def main(name: str, arguments: list[str]) -> None:
    if name not in ["all", *BENCHMARKS]:
        sys.exit(f"scripts/bench: '{name}' is not one of: all, {', '.join(BENCHMARKS)}")
    modules = [importlib.import_module(each) for each in BENCHMARKS if name in (each, "all")]
    usual = [part for module in modules for part in module.USUAL]
    known = usual + getattr(modules[0], "ON_REQUEST", []) if name != "all" else usual
    parser = parser_for(name, known)
    parser.add_argument("parts", nargs="*", default=[], help="or else the usual ones")
    flags = vars(parser.parse_args(arguments))
    if unknown := set(flags["parts"]) - {part.__name__ for part in known}:
        parser.error(f"unknown part: {' '.join(unknown)}")
    chosen = [part for part in known if part.__name__ in flags["parts"]] or usual
    needed = {name for part in chosen for name, flag in inspect.signature(part).parameters.items()
              if flag.default is flag.empty}
    if missing := needed - set(flags):
        parser.error(f"it needs --{' and --'.join(sorted(missing))}")
    if failed := [part.__name__ for part in chosen if not passes(part, flags)]:
        sys.exit(f"these failed: {', '.join(failed)}")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
