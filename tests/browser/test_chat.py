from playwright.sync_api import expect

from tests.browser.steps import DESKTOP, button, card, look_over, pause, tray


def test_the_table_talks_whispers_and_rolls(sit):
    gm, signe = sit("Run The Ferryman", DESKTOP), sit("Play as Signe")
    button(gm, "As yourself").click()
    button(tray(gm), "The Bell-ringer").click()
    expect(button(gm, "As The Bell-ringer")).to_be_visible()
    box = gm.get_by_label("Say something")
    box.fill("/w Signe One fare")
    box.press("Shift+Enter")
    gm.keyboard.type("is *owed*\n")
    expect(card(signe, "One fare")).to_contain_text("Someone to Signe")
    expect(card(signe, "One fare").locator("em")).to_have_text("owed")
    expect(box).to_have_value("")
    look_over(gm)

    signe.get_by_role("link", name="Table").click()
    box = signe.get_by_label("Say something")
    box.fill("/w Anna run")
    button(signe, "Send").click()
    expect(signe.get_by_role("alert")).to_contain_text("Nothing was sent")
    expect(box).to_have_value("/w Anna run")
    box.fill("/r 2d6+3 for luck")
    pause(signe)
    button(signe, "Send").click()
    expect(card(gm, "for luck")).to_contain_text("rolled 2d6+3")
    look_over(signe)
