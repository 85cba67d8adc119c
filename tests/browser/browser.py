"""What the browser tests share: a running `plywood web`, and Chromium driven as a person would."""
import atexit
import shutil
import sys
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import Case, after, ask, plywood  # noqa: E402, F401
from test_web import with_unknown_game  # noqa: E402, F401

PATIENCE = 30
DESKTOP, PHONE = (900, 700), (375, 720)
FLAGS = ["--headless=new", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
         "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
         # One process for every page is much quicker than a new one for each.
         "--disable-site-isolation-trials", "--disable-back-forward-cache",
         "--disable-features=ProactivelySwapBrowsingInstance,RenderDocument",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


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
            time.sleep(0.01)
        return found

    def see(self, text, selector="body"):
        self.until(lambda: any(text in each for each in self.texts(selector)))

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

    def click(self, selector, text=""):
        place = self.locate(selector, text)
        for kind in ("mousePressed", "mouseReleased"):
            self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {
                "type": kind, "button": "left", "clickCount": 1, **place})

    def tap(self, selector):
        for kind, points in (("touchStart", [self.locate(selector)]), ("touchEnd", [])):
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent",
                                        {"type": kind, "touchPoints": points})

    def press(self, caption):
        self.click("button", caption)

    def keys(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def start(self, address, game, mode, **fields):
        """Fills in the form for a new game, and sends it."""
        self.open(address + "#new")
        self.click(f".gallery [data-choice={game}]")
        self.click(f".modes [data-choice={mode}]")
        self.script("""for (const [name, value] of Object.entries(arguments[0])) {
            const field = document.querySelector(`form [name=${name}]`);
            field.value = value;
            field.dispatchEvent(new Event('change', {bubbles: true}));
        }""", fields)
        self.press("Start")
        self.find(".board")

    def play(self, *spots):
        for spot in spots:
            self.click(f"[data-spot='{spot}']")

    def fen(self):
        return self.script("return document.querySelector('.board')?.dataset.fen")

    def moves(self):
        return self.texts(".moves li")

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

    def serve(self, *arguments, **options):
        """Call it before `browser`, so that the page is left before the server ends."""
        self.server = self.start("plywood", "web", "--port", 0, *arguments, **options)
        return self.server.until("http://")[-1].split()[-1]
