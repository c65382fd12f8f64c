"""A short visit in Firefox and in WebKit, and one in Chromium with the back/forward cache on."""

import os
import shutil
import subprocess
from contextlib import contextmanager, suppress

import psutil
import pytest
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from book.website.browser import launch
from book.website.serve import serving

from .test_run import LESSON, cell, write

# Selenium's WebKitGTK driver calls a part of Selenium that is deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")

PROGRAMS = {
    "firefox": ["geckodriver", "firefox-esr firefox"],
    "webkit": ["WebKitWebDriver", "Xvfb"],
}


@contextmanager
def firefox(geckodriver, browser):
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver)) as driver:
        yield driver


@contextmanager
def webkit(webkitdriver, xvfb):
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = WebKitService(webkitdriver, env=os.environ | display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Visit:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, seconds=120):
        return WebDriverWait(self.driver, seconds, 0.1).until(lambda _: condition())

    def find(self, selector):
        found = self.until(lambda: self.driver.find_elements("css selector", selector))[0]
        centre = "arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })"
        self.driver.execute_script(centre, found)
        return found

    def run(self, source):
        self.find("[data-exercise] [data-edit]").click()
        # WebKit's driver mistypes brackets.
        self.driver.execute_script(
            """arguments[0].focus();
            getSelection().selectAllChildren(arguments[0]);
            document.execCommand("insertText", false, arguments[1]);""",
            self.find("[data-exercise] .cm-content"),
            source,
        )
        self.find("[data-exercise] [data-reset]:not([hidden])")
        # By key, since the button still moves while the editor finds its new height.
        self.find("[data-exercise] [data-run]").send_keys(Keys.ENTER)

    def is_idle(self):
        """Whether no thread of the browser is using the processor, as an endless loop would."""
        for process in psutil.Process(self.driver.service.process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if process.cpu_percent(0.2) > 5:
                    return False
        return True


@pytest.fixture(params=[firefox, webkit])
def visit(request, lacking):
    names = PROGRAMS[request.param.__name__]
    programs = [next(filter(None, map(shutil.which, name.split())), None) for name in names]
    if not all(programs):
        lacking(f"Not on PATH: {names[programs.index(None)]}. See .ci/run.")
    with request.param(*programs) as driver:
        driver.set_window_size(1200, 900)
        yield Visit(driver)


def test_reading_a_lab_a_quiz_run_stop_and_saving(visit, site, site_folder):
    visit.driver.get(f"{site}zh/{LESSON.address}")
    assert "多项式" in visit.find("article").text
    fonts = "return [...document.fonts].filter((f) => f.status === 'loaded').map((f) => f.family)"
    visit.until(lambda: "KaTeX" in str(visit.driver.execute_script(fonts)))

    visit.find("[data-opener][data-steps] button").click()
    visit.find("[data-opener] .ml-opener-why")  # it comes last, and moves all that is below it
    lab = "[data-lab]:not([data-opener])"
    visit.find(lab)
    picture = visit.find(f"{lab}[data-steps] svg").get_property("outerHTML")
    visit.find(f"{lab} input[type=range]").send_keys(Keys.ARROW_LEFT)
    visit.until(lambda: visit.find(f"{lab} svg").get_property("outerHTML") != picture)

    question = "[data-question]:has([type=radio])"
    visit.find(f"{question} label").click()
    visit.find(f"{question} button").click()
    assert visit.find(f"{question} [role=status]:not(:empty)").text

    visit.run("print(ml.datasets.penguins().X.shape); any(iter(lambda: False, True))")
    output = visit.find("[data-exercise] [data-output]")
    visit.until(lambda: output.get_property("textContent") == "(333, 4)\n")
    visit.find("[data-exercise] [data-stop]").click()
    assert output.get_attribute("data-status") == "stopped"
    visit.until(visit.is_idle, 240)  # WebKit ends the worker after a random delay

    with serving(site_folder) as soon_gone:
        visit.driver.get(f"{soon_gone}en/book/offline.html")
        visit.find("[data-offline=none]:not([aria-busy]) [data-save=book]").click()
        visit.find("[data-offline=book]:not([aria-busy])")
    visit.driver.get(f"{soon_gone}zh/{LESSON.address}")
    assert visit.find("[data-exercise] [data-run]").text == "运行"


def test_back_revives_a_page_with_what_happened_since(playwright, browser, site):
    with launch(playwright, page_cache=True) as chromium:
        page = chromium.new_page()
        page.goto(f"{site}en/{LESSON.address}")
        write(cell(page, 1), "mine = 1")
        page.evaluate("window.revived = true")
        page.locator("a.language").click()
        page.wait_for_url("**/zh/**")
        write(cell(page, 1), "mine = 2")
        page.locator(".theme-button").click()
        # Playwright loses a page that comes back from the cache, so it is asked directly.
        session = page.context.new_cdp_session(page)
        page.go_back(wait_until="commit")
        state = """new Promise((resolve) => setTimeout(() => resolve([
            window.revived,
            document.documentElement.dataset.theme,
            document.querySelector(".cm-content").textContent,
        ])))"""
        options = {"expression": state, "awaitPromise": True, "returnByValue": True}
        assert session.send("Runtime.evaluate", options)["result"]["value"] == [
            True,
            "dark",
            "mine = 2",
        ]
