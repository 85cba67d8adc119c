"""How quickly `plywood web` answers: web.py [--bin FOLDER] [--games N]

Needs what scripts/test-browser needs. Times a click in Chromium, from its event to the frame after
the board has changed; and a move over HTTP while other people play engines at full strength.
"""
import argparse
import http.client
import importlib
import json
import random
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BOARDS = {"kalah": {}, "clobber": {"Rows": "10", "Cols": "10"}, "gobblet": {},
          "hex": {"Size": "19"}, "labyrinth": {"Size": "64"}}
CLICKS, SECONDS = 20, 20

STOPWATCH = """
window.delays = [];
let clicked = 0;
addEventListener('click', event => { clicked = event.timeStamp; }, true);
new MutationObserver(() => {
    const since = clicked;
    clicked = 0;
    if (since) {
        requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - since)));
    }
}).observe(document.querySelector('.board'), {childList: true, subtree: true});
"""


def report(what: str, delays: list[float]) -> None:
    delays.sort()
    print(f"{what}: median {statistics.median(delays):.1f} ms, 95% within "
          f"{delays[int(0.95 * (len(delays) - 1))]:.1f} ms, slowest {delays[-1]:.1f} ms "
          f"({len(delays)} times)", flush=True)


def time_clicks(address: str) -> None:
    sys.path.insert(0, str(ROOT / "tests" / "browser"))
    page = importlib.import_module("browser").Browser()
    try:
        page.emulate((1280, 800), animated=True)
        for game, rules in BOARDS.items():
            page.start(address, game, "shared", **rules)
            page.script(STOPWATCH)
            for _ in range(CLICKS):
                page.until(lambda: page.texts(".spot, #status.over"))
                if page.texts("#status.over"):
                    break
                time.sleep(0.3)
                page.click(".spot.open, .spot.dotted")
            report(f"A click in {game}", page.script("return delays"))
    finally:
        page.driver.quit()


def play(port: int, number: int) -> list[float]:
    """Plays at random, and returns how long each move took to appear in the game's state."""
    connection = http.client.HTTPConnection("127.0.0.1", port)
    token = ""

    def call(path: str, body: object = None) -> Any:
        connection.request("POST" if body else "GET", path, json.dumps(body) if body else None,
                           {"Content-Type": "application/json", "Authorization": f"Bearer {token}"})
        return json.load(connection.getresponse())

    game = list(BOARDS)[number % len(BOARDS)]
    made = call("/api/games", {"game": game, "rules": BOARDS[game],
                               "players": [{"role": "owner"}, {"role": "engine"}]})
    token, path = made["token"], f"/api/games/{made['id']}"
    state, delays, until = call(path), [], time.monotonic() + SECONDS
    while time.monotonic() < until:
        started, mine = time.monotonic(), state["running"] and state["position"]["side"] == 0
        if mine:
            call(path, {"action": "move", "move": random.choice(state["position"]["legal"])})
        elif not state["running"]:
            call(path, {"action": "back", "plies": 0})
        state = call(f"{path}?after={state['version']}")
        if mine:
            delays.append(1000 * (time.monotonic() - started))
    return delays


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=ROOT / "build" / "bin")
    parser.add_argument("--games", type=int, default=20)
    settings = parser.parse_args()
    with subprocess.Popen([settings.bin / "plywood", "web", "--port", "0"],
                          stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().split()[-1]
            port = int(address.split(":")[2].rstrip("/"))
            time_clicks(address)
            with ThreadPoolExecutor(settings.games) as pool:
                games = pool.map(lambda number: play(port, number), range(settings.games))
                report(f"A move, with {settings.games} games", sum(games, []))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
