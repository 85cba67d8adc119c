"""What the browser tests share: a running `plywood web`, and Chromium driven as a person would."""
import atexit
import json
import shutil
import sys
import time
from pathlib import Path
from urllib.parse import urlencode

from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import Case, after, ask, mock, plywood  # noqa: E402, F401
from test_web import with_unknown_game  # noqa: E402, F401

PATIENCE = 60
DESKTOP, PHONE = (1280, 800), (390, 664)
FLAGS = ["--headless=new", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
         "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
         # One process for every page is much quicker than a new one for each.
         "--disable-site-isolation-trials", "--disable-back-forward-cache",
         "--disable-features=ProactivelySwapBrowsingInstance,RenderDocument",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


MARKUP = "<img src=x onerror=a>"


def board(address, game, **query):
    """The address of an analysis board."""
    return f"{address}#board?{urlencode({'game': game, **query})}"


def record(index=0, **more):
    """A line of a record file: a small game of Hex that p1 wins."""
    return json.dumps({
        "format": 1, "match": "m", "index": index, "game": "hex", "p1": "one", "p2": "two",
        "start": "../.. b", "moves": ["b1", "a1", "b2"], "result": "p1win", "reason": "rules",
        **more}, separators=(",", ":")) + "\n"


class Browser:
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium") or ""
        for flag in FLAGS:
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")),
                                       options=options)

    def emulate(self, size=DESKTOP, animated=False, scheme="light"):
        command = self.driver.execute_cdp_cmd
        command("Emulation.setDeviceMetricsOverride", {
            "width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": size == PHONE})
        command("Emulation.setTouchEmulationEnabled", {"enabled": size == PHONE})
        command("Emulation.setEmulatedMedia", {"features": [
            {"name": "prefers-reduced-motion", "value": "" if animated else "reduce"},
            {"name": "prefers-color-scheme", "value": scheme}]})

    def open(self, address):
        """Loads the page anew, even if only the part after # differs."""
        self.driver.get(address.replace("#", f"?visit={time.monotonic_ns()}#"))

    def script(self, code, *arguments):
        return self.driver.execute_script(code, *arguments)

    def texts(self, selector):
        """Of the visible elements, read in one step, since the page redraws as it likes."""
        return self.script("""return [...document.querySelectorAll(arguments[0])]
            .filter(each => each.getClientRects().length).map(each => each.textContent)""",
                           selector)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            if time.monotonic() > deadline:
                raise AssertionError(f"waited in vain: {self.texts('body')} {self.errors()}")
            time.sleep(0.04)
        return found

    def see(self, text, selector=None):
        self.until(lambda: any(text in each for each in (
            self.texts(selector) if selector else [self.script("return document.body.innerText")])))

    def find(self, selector):
        self.until(lambda: self.texts(selector))
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def locate(self, selector, text=""):
        """The middle of the first match on the screen, once there is one."""
        return self.until(lambda: self.script("""
            const it = [...document.querySelectorAll(arguments[0])].find(each =>
                each.getClientRects().length && !each.disabled &&
                each.textContent.includes(arguments[1]));
            if (!it) return null;
            it.scrollIntoView({block: 'nearest'});
            const box = it.getBoundingClientRect();
            return {x: box.x + box.width / 2, y: box.y + box.height / 2};""", selector, text))

    def click(self, selector, text="", times=1, between=lambda: None):
        """Clicks at one place, whatever has come to lie there after the first click."""
        place = self.locate(selector, text)
        for count in range(1, times + 1):
            for kind in ("mousePressed", "mouseReleased"):
                self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {
                    "type": kind, "button": "left", "clickCount": count, **place})
            between()

    def tap(self, selector):
        for kind, points in (("touchStart", [self.locate(selector)]), ("touchEnd", [])):
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent",
                                        {"type": kind, "touchPoints": points})

    def drag(self, start, end, finger=False):
        """From a spot of the board to a point in the board's own units."""
        here = self.locate(f"[data-spot='{start}']")
        there = self.script("""const {x, y} = new DOMPoint(...arguments[0])
            .matrixTransform(document.querySelector('.board').getScreenCTM());
            return {x, y};""", end)
        midway = {axis: (here[axis] + there[axis]) / 2 for axis in "xy"}
        for mouse, touch, place in [("Pressed", "Start", here), ("Moved", "Move", midway),
                                    ("Moved", "Move", there), ("Released", "End", there)]:
            if finger:
                self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {
                    "type": f"touch{touch}", "touchPoints": [] if touch == "End" else [place]})
            else:
                self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {
                    "type": f"mouse{mouse}", "button": "left", "buttons": 1, "clickCount": 1,
                    **place})

    def resign(self):
        self.press("Resign")
        self.press("Yes, resign")

    def focus(self):
        return self.script("const it = document.activeElement; return it.id || it.classList[0]")

    def press(self, caption, **how):
        self.click("button", caption, **how)

    def buttons(self):
        """The captions of those that can be pressed."""
        return self.texts(".side button:enabled")

    def step(self, label):
        self.click(f"[aria-label='{label}']")

    def box(self, selector):
        return self.script("return document.querySelector(arguments[0]).getBoundingClientRect()",
                           selector)

    def is_in_sight(self, selector):
        box = self.box(selector)
        return box["height"] > 0 and -1 <= box["top"] and box["bottom"] <= 1 + self.script(
            "return innerHeight")

    def reload(self, once_in_address=""):
        self.until(lambda: once_in_address in self.driver.current_url)
        self.driver.refresh()
        self.find(".board")

    def move_to_new_tab(self):
        """As one who copies the address, and closes the old tab."""
        address, old = self.driver.current_url, self.driver.current_window_handle
        self.driver.switch_to.new_window("tab")
        new = self.driver.current_window_handle
        self.driver.switch_to.window(old)
        self.driver.close()
        self.driver.switch_to.window(new)
        self.emulate()
        self.driver.get(address)

    def open_file(self, address, path):
        self.open(address + "#records")
        self.find("[type=file]").send_keys(str(path))
        self.find(".board")

    def unfold(self, title):
        if not any(title in each for each in self.texts("details[open] summary")):
            self.click("summary", title)

    def paste(self, text):
        self.unfold("Paste")
        self.script("document.querySelector('[name=position]').value = arguments[0]", text)
        self.press("Open")

    def download(self, folder, caption="Download"):
        """Returns the file that the button saves in a new folder."""
        folder.mkdir()
        self.driver.execute_cdp_cmd("Browser.setDownloadBehavior",
                                    {"behavior": "allow", "downloadPath": str(folder)})
        if self.texts("details"):
            self.unfold("download")
        self.press(caption)
        return self.until(lambda: [path for path in folder.iterdir()
                                   if path.suffix in (".jsonl", ".sgf", ".txt")
                                   and path.stat().st_size])[0]

    def keys(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def fill_in(self, address, game, mode, **fields):
        """The form for a new game."""
        self.open(address + "#new")
        self.click(f".gallery [data-choice={game}]")
        self.click(f".modes [data-choice={mode}]")
        self.script("""for (const [name, value] of Object.entries(arguments[0])) {
            const field = document.querySelector(`form [name=${name}]`);
            field.value = value;
            field.dispatchEvent(new Event('change', {bubbles: true}));
        }""", fields)

    def start(self, address, game, mode, **fields):
        self.fill_in(address, game, mode, **fields)
        self.press("Start")
        self.find(".board")

    def play(self, *spots):
        for spot in spots:
            self.click(f"[data-spot='{spot}']")

    def fen(self):
        return self.script("return document.querySelector('.board')?.dataset.fen")

    def moves(self, selector=".moves > li > button"):
        """Of the main line, as the engine writes them."""
        return self.script("""return [...document.querySelectorAll(arguments[0])]
            .map(each => each.dataset.move)""", selector)

    def variations(self):
        return self.moves(".variation button")

    def shown_move(self):
        return "".join(self.moves(".moves [aria-current] > button"))

    def errors(self):
        return [entry["message"] for entry in self.driver.get_log("browser")
                if entry["level"] in ("SEVERE", "WARNING")]


class BrowserCase(Case):
    """Each test has its own server, and so its own storage. Browsers are slow to start."""
    browsers = []

    def browser(self, number=0, **look):
        while len(self.browsers) <= number:
            self.browsers.append(Browser())
            atexit.register(self.browsers[-1].driver.quit)
        browser = self.browsers[number]
        browser.emulate(**look)
        browser.errors()
        self.addCleanup(browser.script, "location.hash = 'records'")  # a page that asks nothing
        self.addCleanup(lambda: self.assertEqual(browser.errors(), []))
        return browser

    def assertOnlyRefusals(self, page, *causes):
        """The console reports each refused request, which is no fault of the page."""
        self.assertEqual([error for error in page.errors()
                          if not any(cause in error for cause in causes or ["400"])], [])

    def serve(self, *arguments, **options):
        """Call it before `browser`, so that the page is left before the server ends."""
        self.server = self.start("plywood", "web", "--port", 0, *arguments, **options)
        return self.server.until("http://")[-1].split()[-1]

    def restart(self, address, *arguments):
        """Ends the server, and starts another at the same address."""
        self.server.process.terminate()
        self.server.process.wait()
        port = address.split(":")[-1].strip("/")
        self.server = self.start("plywood", "web", "--port", port, *arguments)
        self.server.until("http://")
        for browser in self.browsers:  # before the new server ends
            self.addCleanup(self.assertOnlyRefusals, browser, "404", "net::ERR")
            self.addCleanup(browser.script, "location.hash = 'records'")
