from playwright.sync_api import expect

from tests.browser.evening import end_fight, gather, hand_out, start_fight
from tests.browser.steps import button, pause, switch, tray


def throw(person, sixes):
    """Real dice, so that the story goes the same way each time."""
    person.unfold("I rolled real dice")
    person.confirm(f"{sixes} six")


def make_characters(ada, bo):
    for player, archetype, skill in ((ada, "Doctor", "Medicine (main)"), (bo, "Servant", "Force (main)")):
        player.press(archetype)
        expect(button(player.page, archetype)).to_have_attribute("aria-pressed", "true")
        player.visit("Next: Attributes")
        player.visit("Next: Skills")
        player.type(skill, "2")
        player.use(player.page.get_by_role("tab", name="Self"))
        player.type("Dark secret", f"{archetype}’s debts")
        player.visit("Done")


def investigate(gm, ada, bo):
    ada.press("Roll Medicine, 4 dice, 52%")
    for person in (gm, ada, bo):
        expect(person.card("Signe · Medicine").locator(".d6")).to_have_count(4)
        expect(person.page.locator("article", has_text="Signe · Medicine")).to_have_count(1)
    ada.open("Set up Investigation")
    throw(ada, 0)
    ada.page.keyboard.press("l")
    expect(ada.card("Signe · Investigation")).to_be_focused()
    ada.open("Push: Angry")
    ada.confirm("1 six")
    expect(bo.card("Signe · Investigation")).to_contain_text("pushed, and is Angry")
    expect(ada.card("Signe · Investigation")).to_be_focused()  # Its button has gone.
    ada.page.keyboard.press("l")
    expect(button(ada.page, "Set up Investigation")).to_be_focused()
    hand_out(gm, (ada, bo), "A wet letter", "Come alone")


def argue(gm, ada, bo):
    bo.open("Set up Manipulation")
    bo.unfold("Someone opposes me")
    bo.choose("Opponent", "Signe")
    expect(tray(bo.page).get_by_label("They resist with")).to_have_value("observation")
    throw(bo, 1)
    ada.open("Change", ada.card("Nils against Signe"))
    throw(ada, 0)
    ada.press("Accept the result")
    expect(gm.card("Nils against Signe")).to_contain_text("Nils wins.")


def face_fear(gm, ada, bo):
    gm.open("Fear test")
    gm.confirm("Ask")
    for player, sixes in ((ada, 1), (bo, 0)):
        player.open("Change", player.card("Fear 1"))
        throw(player, sixes)
    bo.press("Accept the result")
    bo.press("Hopeless instead of Angry")
    expect(switch(bo.page, "Hopeless")).to_be_checked()
    expect(button(bo.page, "Terrified")).to_be_visible()


def fight(gm, bo):
    gm.visit("Cast")
    gm.type("New NPC’s name", "The miller")
    gm.visit("Add a person", "button")
    start_fight(gm, "The wheel house", "The miller")
    gm.open("The miller", gm.page.locator(".order"))
    gm.press("Attack unarmed")
    expect(tray(gm.page)).to_contain_text("Tap a target")
    gm.tick("I throw real dice")
    gm.use(tray(gm.page).get_by_role("radio", name="Signe"), "ArrowDown")
    gm.confirm("2 six")
    bo.press("Take the hit")
    gm.press("+1 damage")
    pause(gm.page)  # Deal takes the place of that button.
    gm.press("Deal 2 damage")
    expect(switch(bo.page, "Battered")).to_be_checked()
    end_fight(gm)
    expect(bo.card("The wheel house ends")).to_contain_text("Hurt: Signe and Nils.")


def heal(ada, bo):
    ada.open("Set up Medicine")
    ada.tick("A whole day of care")
    expect(tray(ada.page)).to_contain_text("a bed")
    throw(ada, 1)
    ada.open("Share out the care: 3 left")
    ada.confirm("Heal these")
    expect(switch(bo.page, "Battered")).not_to_be_checked()


def test_an_evening_by_keyboard(serve, window):
    gm, ada, bo = gather(serve(), window, "vaesen", ("Signe Dahl", "Nils Öberg"))
    make_characters(ada, bo)
    investigate(gm, ada, bo)
    argue(gm, ada, bo)
    face_fear(gm, ada, bo)
    fight(gm, bo)
    heal(ada, bo)

    bo.tick("Wounded")
    expect(switch(gm.page.get_by_role("region", name="Nils Öberg"), "Wounded")).to_be_checked()
    bo.press("Undo", bo.card("Nils is Wounded"))
    expect(switch(gm.page.get_by_role("region", name="Nils Öberg"), "Wounded")).not_to_be_checked()

    assert "Doctor’s debts" in ada.printed("Signe Dahl")
    copy = bo.exported()
    assert [words in copy for words in ("Come alone", "Servant’s debts", "Doctor’s debts")] == [True, True, False]
