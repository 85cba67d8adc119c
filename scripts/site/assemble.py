#!/usr/bin/env python3
"""Puts the static site together for `make site`: assemble.py FOLDER PLYWOOD MODULE.wasm..."""
import base64
import gzip
import hashlib
import json
import shutil
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

ADAPTERS = Path(__file__).resolve().parents[2] / "adapters"
PAGE = ADAPTERS / "web/page"


def ask_server(plywood: str) -> Any:
    """What /api/site says of the games. With no PATH, it finds only those that were built."""
    with subprocess.Popen([plywood, "web", "--port", "0"], env={"PATH": ""}, text=True,
                          stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            connection = HTTPConnection(urlsplit(server.stdout.readline().split()[-1]).netloc)
            connection.request("GET", "/api/site")
            return json.load(connection.getresponse())
        finally:
            server.terminate()


def digest(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def service_worker(files: dict[str, bytes]) -> bytes:
    # The page is kept as "./" too, which is how most people reach it.
    hashes = json.dumps({path: digest(content) for path, content in
                         [*sorted(files.items()), ("./", files["index.html"])]}, indent=4)
    head = f"const FILES = {hashes};\nconst VERSION = '{digest(hashes.encode())}';\n\n"
    return head.encode() + (PAGE / "local/offline.js").read_bytes()


def gather(plywood: str, modules: list[Path]) -> dict[str, bytes]:
    site = ask_server(plywood) | {"modules": [module.name for module in modules]}
    sources = [ADAPTERS / asset[1:] for asset in site["assets"]] + list(PAGE.glob("local/*.js"))
    files = {str(path.relative_to(ADAPTERS)): path.read_bytes() for path in sources}
    files |= {module.name: module.read_bytes() for module in modules}
    files["site.json"] = json.dumps(site, separators=(",", ":")).encode()
    files["icon.svg"] = files.pop("web/page/icon.svg")
    files["index.html"] = files.pop("web/page/index.html").replace(
        b"<html", b'<html data-backend="./local/backend.js"', 1)
    del files["web/page/local/offline.js"]
    files["offline.js"] = service_worker(files)
    return files | {f"{module.name}.gz": gzip.compress(files[module.name], mtime=0)
                    for module in modules}


def main() -> None:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    files = gather(sys.argv[2], [Path(name) for name in sys.argv[3:]])
    shutil.rmtree(folder, ignore_errors=True)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


if __name__ == "__main__":
    main()
