from playwright.sync_api import expect

from tests.browser.steps import DESKTOP, SMALL_PHONE, button, card, confirm, look_over, switch, tray


def throw(page, sixes):
    """Real dice, from an open tray."""
    tray(page).get_by_text("I rolled real dice").click()
    confirm(page, f"{sixes} six")


def test_help_and_a_transferred_success(sit):
    signe, nils, gm = sit("Play as Signe"), sit("Play as Nils"), sit("Run The Ferryman", DESKTOP)
    button(signe, "Set up Agility").click()
    confirm(signe, "Ask for help")
    button(nils, "Help Signe: +1 die, 52%").click()
    expect(button(card(gm, "setting up Agility"), "Turn down")).to_be_visible()
    button(card(signe, "setting up Agility"), "Change").click()
    expect(button(tray(signe), "Roll 4 dice")).to_be_visible()
    throw(signe, 0)
    expect(card(gm, "Signe · Agility")).to_contain_text("Nils helps +1")

    button(nils, "Set up Agility").click()
    throw(nils, 2)
    button(nils, "Give to a friend").click()
    confirm(nils, "Signe has 0")
    expect(card(signe, "Signe · Agility").locator(".verdict")).to_have_text("1 success")


def test_an_opposed_test_with_a_push(sit):
    signe, nils, gm = sit("Play as Signe"), sit("Play as Nils"), sit("Run The Ferryman", DESKTOP)
    button(signe, "Set up Stealth").click()
    tray(signe).get_by_text("Someone opposes me").click()
    tray(signe).get_by_label("Opponent").select_option(label="Nils Öberg")
    expect(tray(signe).get_by_label("They resist with")).to_have_value("vigilance")
    look_over(signe)
    throw(signe, 1)
    button(card(nils, "Signe against Nils"), "Change").click()
    throw(nils, 1)
    switch(signe, "Advantage: 67%").check()
    button(signe, "Push: Battered").click()
    confirm(signe, "2 sixes")
    look_over(nils)
    button(nils, "Accept the result").click()
    expect(card(gm, "Signe against Nils")).to_contain_text("Signe wins.")
    expect(button(signe, "Do even better")).to_be_visible()


def test_guided_creation_on_a_small_phone(sit):
    page = sit("Play as Nils", SMALL_PHONE)
    page.get_by_role("link", name="Party").click()
    page.get_by_label("New character’s name").fill("Ebba Lund")
    button(page, "Add character").click()
    button(page, "Hunter").click()
    button(page, "Young").click()
    page.get_by_role("link", name="Next: Attributes").click()
    expect(page.get_by_text("7 attribute points left")).to_be_visible()
    for _ in range(3):
        page.locator(".field", has_text="Precision (main)").locator("[data-step='1']").click()
    expect(page.get_by_text("4 attribute points left")).to_be_visible()
    for step in ("Who", "Skills", "Self", "Talent"):
        page.get_by_role("tab", name=step).click()
        assert page.get_by_role("tabpanel").bounding_box()["height"] < 900
    page.get_by_label("New talent").fill("bedside")
    button(page, "Add Bedside calm").click()
    expect(page.get_by_label("New talent")).to_have_value("")
    look_over(page)
    page.get_by_role("link", name="Next: Gear").click()
    page.get_by_role("link", name="Next: Self").click()
    page.get_by_role("link", name="Done").click()
    expect(button(page, "Roll Stealth, 5 dice")).to_be_visible()


def test_a_name_left_in_an_add_box_is_added_on_done(sit):
    page = sit("Play as Tuva")
    page.goto(f"{page.url}new/?tab=talent")
    page.get_by_label("New talent").fill("Bloodhound")
    page.get_by_role("tab", name="Self").click()
    page.get_by_role("link", name="Done").click()
    page.get_by_role("tab", name="Talents").click()
    expect(button(page, "Bloodhound")).to_be_visible()
