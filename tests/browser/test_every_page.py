"""Follows every kind of link, and opens every kind of tray, that the demo's pages offer."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.evening import first_run_link, sign_up
from tests.browser.steps import DESKTOP, SMALL_PHONE, button, card, confirm, look_over, tray
from tests.server import inkhorn

LINKS = "a[href^='/']:not([download], [hx-get], [role=tab])"


def kind(address):
    return re.sub(r"\d+", "", address.partition("?")[0])


def look_over_trays(page, seen):
    for opener in page.locator("button[form=ask]:visible").element_handles():
        if (name := kind(opener.get_attribute("formaction"))) not in seen:
            seen.add(name)
            opener.dispatch_event("click")
            expect(tray(page)).to_be_visible()
            look_over(page, "#tray")
            page.keyboard.press("Escape")
            expect(tray(page)).to_be_hidden()


@pytest.mark.parametrize(("story", "colours"), [("The Ferryman", "dark"), ("The Salt Road", "light")])
def test_every_page_is_accessible_and_fits_a_small_phone(demo, sit, story, colours):
    page = sit(f"Run {story}", SMALL_PHONE, color_scheme=colours)
    waiting, seen = [page.url.removeprefix(demo.url)], set()
    while waiting:
        if kind(address := waiting.pop()) not in seen:
            seen.add(kind(address))
            assert page.goto(demo.url + address).ok
            page.locator("[role=tabpanel]").evaluate_all(
                "(panels) => panels.forEach((panel) => (panel.hidden = false))"
            )
            look_over(page)
            look_over_trays(page, seen)
            waiting += page.locator(LINKS).evaluate_all("(links) => links.map((link) => link.getAttribute('href'))")
    assert len(seen) > 30


def test_a_very_long_name_squeezes_nothing_on_the_gms_screen(sit):
    signe, gm = sit("Play as Signe"), sit("Run The Ferryman", DESKTOP)
    signe.get_by_role("link", name="Edit").click()
    signe.get_by_label("Name", exact=True).fill("W" * 60)
    expect(gm.get_by_role("region", name="W" * 60)).to_be_visible()
    button(gm, "Ask for a test").click()
    confirm(gm, "Ask")
    for place in (card(gm, "The GM asks"), gm.locator(".waiting")):
        assert place.bounding_box()["height"] < 500


def test_the_admin_is_accessible_and_its_lists_can_be_ticked(serve, window):
    server, file = serve(), Path(__file__).parents[1] / "stored" / "version-1" / "vaesen.json"
    page = sign_up(window(SMALL_PHONE), first_run_link(server), "Olle", "Create account").page
    inkhorn(server.data, "import", file)
    for address in ("", "vaesen/sheet/1/change/", "vaesen/sheet/"):
        page.goto(f"{server.url}/admin/{address}")
        look_over(page)
    page.get_by_label("Select Nils Öberg").check()
    page.locator("[name=action]").select_option("clear_conditions")
    button(page, "Run").click()
    expect(page.get_by_text("Nils is no longer Frightened")).to_be_visible()
    look_over(page)
