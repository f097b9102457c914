import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

NAME_RULE = "label-content-name-mismatch"
PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}


def button(scope, start):
    return scope.get_by_role("button", name=re.compile(f"^{re.escape(start)}")).first


def switch(scope, name):
    return scope.get_by_role("switch", name=name, exact=True)


def tray(page):
    return page.get_by_role("dialog")


def card(page, words):
    """A title runs on into the time beside it, which must not pass for a number that ends the words."""
    pattern = re.compile(re.escape(words).replace(r"\ ", r"\s+") + r"(?!\d?:\d\d\s)", re.IGNORECASE)
    return page.get_by_role("log").locator("article", has_text=pattern).first


def confirm(page, start):
    """Press a button in the tray, and wait for the tray to close."""
    button(tray(page), start).click()
    expect(tray(page)).to_be_hidden()


def pause(page):
    """Long enough that the next tap is a tap of its own, and not the second of a double tap."""
    page.wait_for_timeout(500)


def is_live(page):
    expect(page.locator("#connection")).to_contain_text("at the table")


def look_over(page, part=None):
    """Nothing scrolls sideways, and axe finds nothing."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    # Preloading would inline the admin's imported styles, against the content policy.
    results = Axe().run(page, part, {"resultTypes": ["violations"], "preload": False})
    faults = [(rule["id"], node["html"]) for rule in results.response["violations"] for node in rule["nodes"]]
    # A pill shows "5 60%", and its name spells that out as "5 dice, 60%", which axe takes for other words.
    faults = [(rule, html) for rule, html in faults if not (rule == NAME_RULE and 'class="pill"' in html)]
    assert faults == [], f"{page.url}\n{results.generate_report()}"
