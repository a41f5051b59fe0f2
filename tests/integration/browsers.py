"""Firefox and WebKit as the system has them, by WebDriver. Playwright drives only its own."""

import os
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.stage import SETTLED
from tests.integration.programs import program
from tests.support.chromium import COUNT_REQUESTS, REPORT_EXCEPTIONS

PATIENCE_SECONDS = 40
NOTE_PROBLEMS = """
window.problems = [];
addEventListener("error", ({ message }) => problems.push(message));
addEventListener("unhandledrejection", ({ reason }) => problems.push(`${reason}`));
console.error = (...parts) => problems.push(parts.join(" "));
"""
# WebDriver cannot read WebKit's downloads, so the tests read the file that it is handed.
NOTE_FILES = """
const { createObjectURL } = URL;
URL.createObjectURL = (blob) => createObjectURL((window.lastFile = blob));
"""


# Given its driver's path, Selenium neither downloads one nor sends statistics.
@contextmanager
def firefox(folder, binary=None):
    options = webdriver.FirefoxOptions()
    options.binary_location = binary or program("firefox", "firefox-esr")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(folder))
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


def oldest_firefox(folder):
    """Too old for Streamlit's script, so every page turn is a plain link."""
    if not (binary := os.environ.get("OLD_FIREFOX")):
        pytest.fail("OLD_FIREFOX is not set. See docs/platforms.md.", pytrace=False)
    return firefox(folder, binary)


@contextmanager
def webkit(folder):
    with _virtual_screen() as display:
        environment = os.environ | {"DISPLAY": display, "HOME": str(folder)}
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


@contextmanager
def _virtual_screen():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


class Tab:
    """Every look waits. Errors are noted once a page has loaded."""

    def __init__(self, driver, url):
        self.driver, self.run, self.url = driver, driver.execute_script, url
        driver.set_window_size(1366, 900)
        self.load(f"{url}/glossary?lang=en")

    def load(self, url):
        self.driver.get(url)
        self.watch()

    def watch(self):
        self.run(NOTE_PROBLEMS + NOTE_FILES + REPORT_EXCEPTIONS + COUNT_REQUESTS)
        self.settle()

    def reload(self):
        assert self.problems() == []
        self.load(self.driver.current_url)

    def go(self, address):
        assert self.problems() == []
        self.load(self.url + address)

    def problems(self):
        return self.run("return problems.splice(0)")

    def until(self, holds, what=""):
        passing = (StaleElementReferenceException, ElementClickInterceptedException)
        return WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, passing).until(
            lambda _: holds(), what
        )

    def settle(self):
        self.until(lambda: self.run(f"return ({SETTLED})()"), "the page to settle")

    def all(self, css):
        return self.driver.find_elements(By.CSS_SELECTOR, css)

    def find(self, css, text=""):
        """The first that is shown, and holds the text."""

        def found():
            holding = (one for one in self.all(css) if text in one.get_property("textContent"))
            return next((one for one in holding if one.is_displayed()), None)

        return self.until(found, f"{css} {text}")

    def show(self, element):
        self.run("arguments[0].scrollIntoView({ block: 'center' })", element)
        return element

    def click(self, css, text=""):
        self.until(lambda: self.show(self.find(css, text)).click() or True, f"{css} {text}")

    def colours_in(self, canvas):
        return self.run(
            """const { width, height } = arguments[0];
            const { data } = arguments[0].getContext("2d").getImageData(0, 0, width, height);
            return new Set(new Uint32Array(data.buffer)).size;""",
            canvas,
        )

    def download(self, text):
        self.run("window.lastFile = null")
        self.click("button", text)
        self.until(lambda: self.run("return lastFile !== null"), f"a file from {text}")
        return bytes(self.run("return lastFile.arrayBuffer().then((b) => [...new Uint8Array(b)])"))
