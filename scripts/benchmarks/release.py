"""The programs of a release against those of this machine's own build. Run `make release` first."""
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from common import cpu_seconds, new_folder
from plywood import find_program

ROOT = Path(__file__).resolve().parents[2]

# About a second of each engine's search. Labyrinth has only one thread.
SEARCHES = {"kalah": "go nodes 3000000", "clobber": "go nodes 200000", "hex": "go nodes 2000",
            "gobblet": "go nodes 2000000", "labyrinth": "bench"}
SYSTEMS = ["linux", "windows"]

# The file that holds each game's kernels, and a search that is short enough to trace.
KERNELS = {"kalah": ("engines/core/nnue/nnue.c", "go nodes 3000"),
           "clobber": ("engines/clobber/nn/graph_net.c", "go nodes 200"),
           "gobblet": ("engines/core/nnue/nnue.c", "go nodes 3000"),
           "hex": ("engines/core/resnet/convolve.c", "go nodes 1")}
VARIANTS = {"portable": "-U__ARM_NEON", "NEON": "", "NEON with dot products": "-mcpu=neoverse_n1"}


def setup(game: str, threads: int = 1) -> list[str]:
    options = {"OwnBook": "false", "Threads": threads} if game != "labyrinth" else {}
    if game in ("kalah", "clobber"):
        options["TableSize"] = 0
    return [f"setoption name {name} value {value}" for name, value in options.items()]


def released(system: str, game: str) -> list[str]:
    [archive] = (ROOT / "build/release").glob(f"plywood-*-{system}-x86_64.*")
    folder = new_folder()
    shutil.unpack_archive(archive, folder)
    [program] = folder.glob(f"*/bin/ply-{game}*")
    return ["wine"] * (system == "windows") + [str(program)]


def rates(command: Sequence[str]) -> tuple[float, float]:
    """Nodes a second by the engine's clock, and by CPU time, which includes starting it."""
    outputs: list[str] = []
    seconds = cpu_seconds(lambda: outputs.append(
        subprocess.check_output(command, stdin=subprocess.DEVNULL, text=True)))
    nodes = re.findall(r"(?: nodes|Nodes searched:) (\d+)", outputs[0])[-1]
    return float(re.findall(r"(?: nps|Nodes/second:) (\d+)", outputs[0])[-1]), int(nodes) / seconds


def speed(games: list[str] = list(SEARCHES), systems: list[str] = SYSTEMS, rounds: int = 3) -> None:
    """The best of some rounds, in which the builds take turns. Windows' runs under Wine."""
    for game in games:
        programs = [[find_program(f"ply-{game}")], *(released(each, game) for each in systems)]
        for threads in (1,) if game == "labyrinth" else (1, 2):
            runs = [[rates([*program, *setup(game, threads), SEARCHES[game]])
                     for program in programs] for _ in range(rounds)]
            (clock, cpu), *others = ([max(each) for each in zip(*own)] for own in zip(*runs))
            shares = (f"{system} {other[0] / clock:.0%} ({other[1] / cpu:.0%} by CPU time)"
                      for system, other in zip(systems, others))
            print(f"{game}, Threads={threads}: {clock:,.0f} nodes a second; {', '.join(shares)}")


def rebuild_kernels(game: str, flags: str) -> Path:
    """A copy of the build for aarch64, with symbols, in which only the kernels have the flags."""
    build = new_folder()
    program = build / "bin" / f"ply-{game}"
    shutil.copytree(ROOT / "build/linux-aarch64/obj", build / "obj")
    subprocess.run([ROOT / "scripts/release/build", "linux-aarch64", "-s", f"BUILD={build}",
                    "CFLAGS=-O3", "CPPFLAGS=", f"--eval=%.o: COMPILE += -g {flags}",
                    f"--eval={program}: override LDFLAGS = -g", f"--assume-new={KERNELS[game][0]}",
                    program], check=True)
    return build


def functions(path: Path) -> list[tuple[str, str, str]]:
    """The name, address and size of each."""
    return re.findall(r"^(\w+) [Tt] (\w+) (\w+)$",
                      subprocess.check_output(["llvm-nm", "-P", path], text=True), re.M)


def instructions(game: str, build: Path) -> int:
    """qemu logs each block of the kernels' file as it translates it, and whenever it runs it."""
    source, search = KERNELS[game]
    program = build / "bin" / f"ply-{game}"
    own = {name for name, _, _ in
           functions((build / "obj" / f"{game}-portable" / source).with_suffix(".o"))}
    ranges = ",".join(f"0x{start}+0x{size}" for name, start, size in functions(program)
                      if name in own)
    subprocess.run(["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", "-d", "in_asm,exec,nochain",
                    "-dfilter", ranges, "-D", build / "log", program, *setup(game), search],
                   stdout=subprocess.DEVNULL, check=True)
    log = (build / "log").read_text()
    lengths = {int(block.partition(":")[0], 16): block.count("\n")
               for block in re.findall(r"^IN:.*\n((?:0x.*\n)+)", log, re.M)}
    return sum(lengths[int(start, 16)] for start in re.findall(r"^Trace .*\[\w+/(\w+)/", log, re.M))


def kernels(games: list[str] = list(SEARCHES)) -> None:
    """The instructions that each net executes on aarch64, in the same search."""
    for game in filter(KERNELS.__contains__, games):
        counts = {name: instructions(game, rebuild_kernels(game, flags))
                  for name, flags in VARIANTS.items()}
        print(f"{game}: " + ", ".join(f"{name} {count:,} ({count / counts['portable']:.0%})"
                                      for name, count in counts.items()))


USUAL = [speed, kernels]
