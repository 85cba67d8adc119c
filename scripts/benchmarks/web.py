"""Times a click on the page in Chromium, from its event to the frame after the board has changed.
It needs what scripts/test-browser needs."""
import importlib
import statistics
import subprocess
import sys
import time
from pathlib import Path

from common import plywood

ROOT = Path(__file__).resolve().parents[2]
BOARDS = {"kalah": {}, "clobber": {"Rows": "10", "Cols": "10"}, "gobblet": {},
          "hex": {"Size": "19"}, "labyrinth": {"Size": "64"}}
CLICKS = 20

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
            print(f"{game}: median {statistics.median(page.script('return delays')):.0f} ms")
    finally:
        page.driver.quit()


def clicks() -> None:
    with subprocess.Popen(plywood("web", "--port", 0), stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            time_clicks(server.stdout.readline().split()[-1])
        finally:
            server.terminate()


USUAL = [clicks]
