"""A short evening in WebKit, the engine of every browser on an iPhone. Set BROWSER=firefox to play it there."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.actions import interaction
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from tests.browser.test_keeping_place import AS_SCRIPT, say


def start_screen(cleanup):
    screen = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "900x1000x24"], stdout=subprocess.PIPE)
    cleanup.enter_context(screen)
    cleanup.callback(screen.terminate)
    return f":{int(screen.stdout.readline())}"


def start_webkit(cleanup):
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (browser and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("No WebKit: install webkit2gtk-driver and xvfb")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    env = os.environ | {"DISPLAY": start_screen(cleanup), "NO_AT_BRIDGE": "1", "GIO_USE_PROXY_RESOLVER": "dummy"}
    return webdriver.WebKitGTK(options, Service(shutil.which("WebKitWebDriver"), env=env))


def start_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


class Phone:
    def __init__(self, driver):
        self.driver = driver

    def until(self, is_so):
        wait = WebDriverWait(self.driver, 15, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _driver: is_so())

    def find(self, selector, words=""):
        def shown():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next((each for each in found if each.is_displayed() and words in each.text), None)

        return self.until(shown)

    def tap(self, selector, words="", times=1):
        control = self.find(selector, words)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
        finger = ActionBuilder(self.driver, mouse=PointerInput(interaction.POINTER_TOUCH, "finger"), duration=0)
        finger.pointer_action.move_to(control)
        for _tap in range(times):
            finger.pointer_action.pointer_down().pointer_up().pause(0.1)
        finger.perform()
        time.sleep(0.5)  # So that the next is a tap of its own.

    def count(self, words):
        script = "return [...document.querySelectorAll('article')].filter(a => a.textContent.includes(arguments[0]))"
        return len(self.driver.execute_script(script, words))

    def top_of(self, element):
        return round(self.driver.execute_script("return arguments[0].getBoundingClientRect().top", element))


@pytest.fixture
def phone():
    with ExitStack() as cleanup:
        driver = start_firefox() if os.environ.get("BROWSER") == "firefox" else start_webkit(cleanup)
        cleanup.callback(driver.quit)
        driver.set_window_size(450, 900)
        yield Phone(driver)


def roll_and_push(phone):
    phone.tap('[aria-label="Angry"]')
    phone.find('[aria-label="Angry"][aria-checked=true]')
    phone.tap('[aria-label^="Roll Medicine"]', times=2)
    phone.tap('.docked [aria-label="Push: Wounded"]')
    phone.find('[aria-label="Wounded"][aria-checked=true]')
    assert phone.count("Signe · Medicine") == 1
    phone.tap('[aria-label^="Set up Investigation"]')
    phone.tap("#tray .switch", "Oil lamp")
    phone.tap("#tray button", "Roll 7 dice")
    phone.find(".docked", "Signe · Investigation")
    assert phone.count("Oil lamp") == 1


def write_notes(phone):
    phone.tap("#tab-story")
    box = phone.find("#sheet-1-motivation")
    short = box.size["height"]
    box.send_keys(" And a good deal more." * 12)
    phone.find(".status", "Saved")
    assert box.size["height"] > 2 * short
    assert box.get_property("scrollHeight") <= box.get_property("clientHeight") + 1


def read_back(phone, gm):
    say(gm, 25)
    phone.tap("nav a", "Table")
    phone.find("#connection", "at the table")
    line = phone.find("article", "Line 3.")
    phone.driver.execute_script("arguments[0].scrollIntoView()", line)
    before = phone.top_of(line)
    gm.post("/c/1/vaesen/2/roll/", data={"test": "force"}, headers=AS_SCRIPT)
    phone.until(lambda: phone.count("Nils · Force"))
    assert abs(phone.top_of(line) - before) <= 1


def test_a_short_evening_by_touch(demo, phone):
    phone.driver.get(demo.url)
    phone.tap("button", "Play as Signe")
    phone.find("#connection", "at the table")
    roll_and_push(phone)
    write_notes(phone)
    read_back(phone, demo.visit("Run The Ferryman"))
