#!/usr/bin/env python3
"""For `make release`: packs each build/TARGET as an archive and a wheel, in build/release.

package.py VERSION TARGET...
"""
import base64
import hashlib
import io
import os
import shutil
import stat
import sys
import tarfile
import time
import zipfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
RELEASE = ROOT / "build" / "release"
TOOLS = Path(os.environ.get("PLYWOOD_TOOLS") or Path.home() / ".cache" / "plywood-tools")
SOURCES = TOOLS / "sources"

# The oldest systems are those of toolchain.bash.
WHEEL_PLATFORMS = {
    "linux-x86_64": ["manylinux2014_x86_64", "manylinux_2_17_x86_64"],
    "linux-aarch64": ["manylinux2014_aarch64", "manylinux_2_17_aarch64"],
    "macos-arm64": ["macosx_11_0_arm64"],
    "macos-x86_64": ["macosx_11_0_x86_64"],
    "windows-x86_64": ["win_amd64"],
}

LINKED = {
    "Plywood": ROOT / "LICENSE",
    "libevent": SOURCES / "libevent/LICENSE",
    "Jansson": SOURCES / "jansson/LICENSE",
    "inih": SOURCES / "libinih/LICENSE.txt",
    "libarchive": SOURCES / "libarchive/COPYING",
    "zlib": SOURCES / "zlib/LICENSE",
    "bzip2": SOURCES / "bzip2/LICENSE",
    "liblzma": SOURCES / "xz-utils/COPYING.0BSD",
    "Zstandard": SOURCES / "libzstd/LICENSE",
    "libedit (not on Windows)": SOURCES / "libedit/COPYING",
    "TRE (on Windows)": SOURCES / "tre/LICENSE",
    "MinGW-w64's runtime (on Windows)": Path("/usr/share/doc/mingw-w64-common/copyright"),
}

METADATA = """\
Metadata-Version: 2.1
Name: plywood
Version: {}
Summary: Engines, an arena and a grader for Kalah, Clobber, Gobblet, Hex and Labyrinth
License: MIT
Requires-Python: >=3.10
"""


class File(NamedTuple):
    content: bytes
    mode: int = 0o644


Tree = dict[str, File]  # by path


def read(folder: Path, *patterns: str) -> Tree:
    paths = sorted(path for pattern in patterns for path in folder.glob(pattern))
    return {path.relative_to(folder).as_posix():
            File(path.read_bytes(), 0o755 if path.stat().st_mode & stat.S_IXUSR else 0o644)
            for path in paths if path.is_file() and "__pycache__" not in path.parts}


def under(folder: str, tree: Tree) -> Tree:
    return {f"{folder}/{path}": file for path, file in tree.items()}


def licences() -> Tree:
    texts = (f"{f' {name} ':=^79}\n\n{path.read_text('utf-8')}\n" for name, path in LINKED.items())
    return {"LICENSES.txt": File("".join(texts).encode())}


def programs(target: str) -> Tree:
    return read(ROOT / "build" / target / "bin", "*")


def shipped(target: str) -> Tree:
    cluster = {} if target.startswith("windows") else read(ROOT / "scripts", "match-*")
    return read(ROOT / "build" / target / "share/plywood", "*") | cluster


def manual() -> Tree:
    return read(ROOT, "README.md", "LICENSE", "docs/**/*")


def write_zip(path: Path, tree: Tree) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, file in tree.items():
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            entry.external_attr = (stat.S_IFREG | file.mode) << 16
            archive.writestr(entry, file.content, zipfile.ZIP_DEFLATED)


def write_tar(path: Path, tree: Tree) -> None:
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        for name, file in tree.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode, entry.mtime = len(file.content), file.mode, int(time.time())
            archive.addfile(entry, io.BytesIO(file.content))


def write_archive(version: str, target: str) -> None:
    name = f"plywood-{version}-{target}"
    tree = under(name, under("bin", programs(target)) | under("share/plywood", shipped(target))
                 | manual() | licences())
    if target.startswith("windows"):
        write_zip(RELEASE / f"{name}.zip", tree)
    else:
        write_tar(RELEASE / f"{name}.tar.gz", tree)


def record(tree: Tree, own_path: str) -> File:
    """The list by which pip checks a wheel's files, and later removes them."""
    lines = []
    for path, file in tree.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(file.content).digest()).rstrip(b"=")
        lines.append(f"{path},sha256={digest.decode()},{len(file.content)}\n")
    return File(f"{''.join(lines)}{own_path},,\n".encode())


def write_wheel(version: str, target: str) -> None:
    """The programs are its "scripts", which pip copies as they are: no Python starts before one."""
    name, platforms = f"plywood-{version}", WHEEL_PLATFORMS[target]
    tags = "".join(f"Tag: py3-none-{platform}\n" for platform in platforms)
    wheel = f"Wheel-Version: 1.0\nGenerator: plywood\nRoot-Is-Purelib: false\n{tags}"
    about = {"METADATA": File(METADATA.format(version).encode()), "WHEEL": File(wheel.encode())}
    tree = (under("plywood", {"__init__.py": shipped(target)["plywood.py"], "py.typed": File(b"")})
            | under(f"{name}.data/scripts", programs(target))
            | under(f"{name}.data/data/share/plywood", shipped(target))
            | under(f"{name}.data/data/share/doc/plywood", manual())
            | under(f"{name}.dist-info", about | licences()))
    own_path = f"{name}.dist-info/RECORD"
    write_zip(RELEASE / f"{name}-py3-none-{'.'.join(platforms)}.whl",
              tree | {own_path: record(tree, own_path)})


def main(version: str, targets: list[str]) -> None:
    shutil.rmtree(RELEASE, ignore_errors=True)
    RELEASE.mkdir()
    for target in targets:
        write_archive(version, target)
        write_wheel(version, target)
    (RELEASE / "LICENSES.txt").write_bytes(licences()["LICENSES.txt"].content)
    (RELEASE / "SHA256SUMS").write_text("".join(
        f"{hashlib.sha256(file.content).hexdigest()}  {name}\n"
        for name, file in read(RELEASE, "*").items()))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
