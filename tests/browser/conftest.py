import pytest
from playwright.sync_api import Locator, expect

from tests import chromium
from tests.browser.steps import DESKTOP, PHONE, button

expect.set_options(timeout=10_000)


@pytest.fixture(scope="session")
def browser(playwright):
    if not chromium.find(playwright):
        pytest.skip("No Chromium: install it, or name it in CHROMIUM")
    launched = chromium.launch(playwright)
    yield launched
    launched.close()


@pytest.fixture(autouse=True)
def fingers_on_phones(monkeypatch):
    """On a phone, every test's click is a tap."""
    click = Locator.click

    def press(locator, **options):
        is_phone = locator.page.viewport_size != DESKTOP
        return locator.tap(**options) if is_phone else click(locator, **options)

    monkeypatch.setattr(Locator, "click", press)


@pytest.fixture
def window(browser):
    """Opens pages that share no cookies. A script error or a breach of the content policy fails the test."""
    contexts, errors = [], []

    def open_window(size=PHONE, **options):
        options.setdefault("has_touch", size != DESKTOP)
        contexts.append(browser.new_context(viewport=size, reduced_motion="reduce", **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        return page

    yield open_window
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def sit(demo, window):
    def press(name, size=PHONE, **options):
        page = window(size, **options)
        page.goto(demo.url)
        button(page, name).click()
        page.wait_for_url("**/c/**")
        return page

    return press
