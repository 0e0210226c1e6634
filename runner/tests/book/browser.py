#!/usr/bin/env python3
"""One headless Chromium for all the tests, which reads the real book from its files."""

import atexit
import functools
import importlib
import json
import shutil
import time
import unittest
from collections.abc import Callable
from typing import Any, TypeAlias

from support import new_folder, real_book

# A driver or an element. Selenium may be missing, so it is imported late and has no types here.
Selenium: TypeAlias = Any

# WebDriver's codes for keys.
ENTER, END, HOME, LEFT, RIGHT, DOWN = "\ue007", "\ue010", "\ue011", "\ue012", "\ue014", "\ue015"
SELECT_ALL, BACKSPACE = "\ue009a\ue000", "\ue003"


@functools.cache
def chromium() -> Selenium:
    browser, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not browser or not driver:
        raise unittest.SkipTest("There is no chromium or no chromedriver.")
    try:
        chrome = importlib.import_module("selenium.webdriver")
    except ImportError:
        raise unittest.SkipTest("Python has no selenium.") from None
    options = chrome.ChromeOptions()
    options.binary_location = browser
    for argument in (
        "--headless=new",
        "--no-sandbox",  # Chromium's own cannot start as root.
        "--disable-gpu",
        "--disable-dev-shm-usage",
        "--disable-background-networking",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        f"--user-data-dir={new_folder()}",
    ):
        options.add_argument(argument)
    options.ignore_local_proxy_environment_variables()
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    started = chrome.Chrome(service=chrome.chrome.service.Service(driver), options=options)
    atexit.register(started.quit)
    started.get("about:blank")
    started.get_log("performance")  # The requests of its own first page.
    return started


class BrowserTest(unittest.TestCase):
    """A test also fails if a page writes to the console, or asks for anything outside its site."""

    def setUp(self) -> None:
        self.book = real_book()
        self.site = self.book.folder
        self.driver = chromium()
        self.emulate(1280, "light")

    def tearDown(self) -> None:
        console = [entry["message"] for entry in self.driver.get_log("browser")]
        events = [json.loads(e["message"])["message"] for e in self.driver.get_log("performance")]
        urls = [
            event["params"]["request"]["url"]
            for event in events
            if event["method"] == "Network.requestWillBeSent"
        ]
        inside = (self.site.as_uri() + "/", "data:")
        self.assertEqual(console, [])
        self.assertTrue(urls)
        self.assertEqual([url for url in urls if not url.startswith(inside)], [])

    def emulate(self, width: int, scheme: str) -> None:
        send = self.driver.execute_cdp_cmd
        metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width < 600}
        send("Emulation.setDeviceMetricsOverride", metrics)
        send("Emulation.setTouchEmulationEnabled", {"enabled": metrics["mobile"]})
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        send("Emulation.setEmulatedMedia", {"features": features})

    def open(self, page: str) -> None:
        self.driver.get("about:blank")
        self.driver.get(f"{self.site.as_uri()}/{page}")

    def find(self, selector: str) -> Selenium:
        return self.driver.find_element("css selector", selector)

    def texts(self, selector: str) -> list[str]:
        """The text of each match that is not hidden."""
        found: list[str] = self.driver.execute_script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".filter((e) => e.checkVisibility()).map((e) => e.textContent)",
            selector,
        )
        return found

    def type(self, selector: str, text: str) -> None:
        self.find(selector).send_keys(SELECT_ALL + BACKSPACE + text)

    def tap(self, selector: str) -> None:
        x, y = self.driver.execute_script(
            "arguments[0].scrollIntoView({block: 'center'});"
            "const box = arguments[0].getBoundingClientRect();"
            "return [box.x + box.width / 2, box.y + box.height / 2]",
            self.find(selector),
        )
        for kind, points in ("touchStart", [{"x": x, "y": y}]), ("touchEnd", []):
            event = {"type": kind, "touchPoints": points}
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", event)

    def wait_for(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline, "it did not happen within a minute")
            time.sleep(0.05)

    def wait_to_see(self, selector: str) -> None:
        self.wait_for(lambda: self.texts(selector))

    def overflow(self) -> int:
        """By how many pixels the page's text is wider than the window."""
        pixels: int = self.driver.execute_script(
            "const content = document.querySelector('.content');"
            "return content.scrollWidth - content.clientWidth"
        )
        return pixels
