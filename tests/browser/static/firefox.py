"""Firefox, with as much of Browser as WebDriver alone can do."""
import os
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.firefox.service import Service

from browser import DESKTOP, Browser

TOOLS = Path(os.environ.get("PLYWOOD_TOOLS", Path.home() / ".cache/plywood-tools"))
PREFERENCES = {"ui.prefersReducedMotion": 1, "fission.autostart": False,
               # It looks up no names, so it reaches nothing but the tests' own servers.
               "network.dns.disabled": True, "network.proxy.type": 0}


class Firefox(Browser):
    def __init__(self):
        options = webdriver.FirefoxOptions()
        options.add_argument("-headless")
        for name, value in PREFERENCES.items():
            options.set_preference(name, value)
        driver = shutil.which("geckodriver") or str(TOOLS / "geckodriver/bin/geckodriver")
        self.driver = webdriver.Firefox(service=Service(driver, log_path=os.devnull),
                                        options=options)

    def emulate(self, size=DESKTOP):
        self.driver.set_window_size(*size)

    def click(self, selector, text=""):
        place = self.locate(selector, text)
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(int(place["x"]), int(place["y"])).click()
        actions.perform()

    def errors(self):
        return []  # WebDriver cannot read its console
