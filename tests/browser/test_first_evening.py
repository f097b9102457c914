"""From an empty data folder to a live table, with a GM and two players."""

import re

from playwright.sync_api import expect

from tests.browser.steps import DESKTOP, button, card, confirm, is_live, look_over, switch, tray


def sign_up(page, link, name, submit):
    page.goto(link)
    look_over(page)
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password").fill("reeds and bells")
    button(page, submit).click()


def make_character(page, name, agility):
    page.get_by_label("New character’s name").fill(name)
    button(page, "Add character").click()
    page.get_by_label("Agility").fill(agility)
    page.get_by_role("link", name="Done").click()
    is_live(page)


def test_a_gm_and_two_players_join_roll_push_type_and_reconnect(serve, window):
    server = serve()
    gm, ada, bo = window(DESKTOP), window(), window()
    sign_up(gm, re.search(r"http\S+first-run\S+", server.output)[0], "Gunnel", "Create account")
    gm.get_by_label("Campaign name").fill("The Mill")
    button(gm, "Start campaign").click()
    button(gm, "Invite players").click()
    link = tray(gm).get_by_role("link").inner_text()
    confirm(gm, "Close")

    for page, name, character in ((ada, "Ada", "Signe Dahl"), (bo, "Bo", "Nils Öberg")):
        sign_up(page, link, name, "Join")
        make_character(page, character, "2")
    signe = gm.get_by_role("region", name="Signe Dahl")
    expect(gm.locator("#connection")).to_have_text("Live · 3 at the table")

    # One tap rolls, and the table sees it once.
    button(ada, "Roll Agility, 4 dice, 52%").click()
    for page in (gm, ada, bo):
        expect(card(page, "Signe · Agility").locator(".d6")).to_have_count(4)
        expect(page.locator("article", has_text="Signe · Agility")).to_have_count(1)

    # Twenty more dice, so that there is surely one to push.
    button(ada, "Set up Agility").click()
    tray(ada).get_by_label("Other modifier").fill("20")
    confirm(ada, "Roll 24 dice")
    button(ada, "Push: Exhausted").click()
    expect(switch(signe, "Exhausted")).to_be_checked()
    expect(card(bo, "Signe · Agility")).to_contain_text("pushed, and is Exhausted")
    expect(button(ada, "Roll Agility, 3 dice, 42%")).to_be_visible()

    # Typing through a live update.
    ada.get_by_role("tab", name="Notes").click()
    notes = ada.get_by_role("textbox", name="Notes")
    notes.press_sequentially("The rang")
    for _ in "rang":
        notes.press("ArrowLeft")
    scrolled = ada.evaluate("scrollY")
    switch(signe, "Angry").click()
    expect(switch(ada, "Angry")).to_be_checked()
    assert ada.evaluate("scrollY") == scrolled
    ada.keyboard.type("bell ")
    expect(notes).to_have_value("The bell rang")
    expect(ada.get_by_text("Saved", exact=True)).to_be_visible()

    # The server goes away. What was typed meanwhile is kept, and saved when it returns.
    server.stop()
    expect(ada.locator("#connection")).to_contain_text("Offline")
    notes.fill("The bell rang twice")
    expect(ada.get_by_text("Not saved")).to_be_visible()
    server.start()
    switch(signe, "Hopeless").click()
    expect(switch(ada, "Hopeless")).to_be_checked()
    expect(bo.locator("article", has_text="Signe is Hopeless")).to_have_count(1)
    expect(ada.get_by_text("Saved", exact=True)).to_be_visible()
    ada.reload()
    expect(notes).to_have_value("The bell rang twice")
