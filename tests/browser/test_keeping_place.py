"""A reader keeps their place, and a page never shows a history that is gone."""

from playwright.sync_api import expect

from tests.browser.steps import DESKTOP, button, card, is_live, switch
from tests.server import inkhorn

AS_SCRIPT = {"HX-Request": "true"}


def say(client, count, words="Line"):
    for number in range(count):
        client.post("/c/1/say/", data={"text": f"{words} {number}."}, headers=AS_SCRIPT).raise_for_status()


def top_of(element):
    return round(element.bounding_box()["y"])


def test_the_log_holds_still_when_a_card_arrives_and_when_all_is_drawn_afresh(demo, sit):
    gm, signe = demo.visit("Run The Ferryman"), sit("Play as Signe")
    say(gm, 70)
    signe.goto(f"{demo.url}/c/1/log/")
    signe.get_by_role("link", name="Earlier").click()
    line = card(signe, "Line 20.")
    line.scroll_into_view_if_needed()
    before = top_of(line)
    gm.post("/c/1/vaesen/1/roll/", data={"test": "force"}, headers=AS_SCRIPT)
    expect(card(signe, "Signe · Force")).to_be_attached()
    assert top_of(line) == before
    gm.post("/c/1/vaesen/next-day/", headers=AS_SCRIPT)
    expect(card(signe, "Day 2 begins")).to_be_attached()
    assert top_of(line) == before


def test_history_holds_still_on_a_live_update(demo, sit):
    gm, signe = demo.visit("Run The Ferryman"), sit("Play as Signe")
    for xp in range(10, 70):
        gm.post("/c/1/rows/vaesen.sheet/1/", data={"field": "xp", "value": xp}, headers=AS_SCRIPT)
    signe.get_by_role("tab", name="History").click()
    signe.get_by_role("link", name="Earlier changes").click()
    line = signe.locator(".history", has_text="from 29 to 30")
    line.scroll_into_view_if_needed()
    before = top_of(line)
    gm.post("/c/1/rows/vaesen.sheet/1/", data={"field": "xp", "value": 99}, headers=AS_SCRIPT)
    expect(signe.locator(".history", has_text="to 99")).to_be_attached()
    assert top_of(line) == before


def test_pages_that_slept_through_a_restore_load_afresh(demo, sit, tmp_path):
    signe, television = sit("Play as Signe", DESKTOP), sit("Run The Ferryman", DESKTOP)
    television.goto(f"{demo.url}/c/1/television/")
    assert inkhorn(demo.data / "demo", "backup", tmp_path / "backup.zip").returncode == 0
    switch(signe, "Angry").click()
    expect(card(television, "Signe is Angry")).to_be_visible()
    signe.context.set_offline(True)
    demo.stop()
    assert inkhorn(demo.data / "demo", "restore", tmp_path / "backup.zip").returncode == 0
    demo.start()
    expect(card(television, "Signe is Angry")).to_be_hidden()
    is_live(television)
    assert television.url.endswith("/television/")
    say(demo.visit("Run The Ferryman"), 1, "Afterwards")
    signe.context.set_offline(False)
    expect(switch(signe, "Angry")).not_to_be_checked()
    expect(card(signe, "Afterwards")).to_be_visible()


def test_controls_suit_an_iphone(demo, sit):
    """No text that would zoom the page, a minus on the keypad, and room for the notch."""
    marit = sit("Play as Marit", {"width": 844, "height": 390})
    insets = {"left": 47, "right": 47, "bottom": 21}
    marit.context.new_cdp_session(marit).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    for control in (marit.get_by_role("link", name="Sheet"), marit.locator(".band .face"), marit.locator("#dock")):
        assert control.bounding_box()["x"] >= 47
    button(marit, "Set up Climb").click()
    expect(marit.get_by_label("Resistance")).not_to_have_attribute("inputmode", "numeric")
    signe = sit("Play as Signe")
    for page in (marit, signe):
        sizes = "controls => controls.map(each => parseFloat(getComputedStyle(each).fontSize))"
        assert min(page.locator("select, textarea, input:not([type=hidden])").evaluate_all(sizes)) >= 16
