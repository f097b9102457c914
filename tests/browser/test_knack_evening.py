from playwright.sync_api import expect

from tests.browser.evening import end_fight, gather, hand_out, start_fight
from tests.browser.steps import button, tray


def throw(person, faces, label="The faces you threw"):
    """Real dice, so that the story goes the same way each time."""
    person.type(label, faces)
    person.confirm("Use these dice")


def make_characters(marit, edda):
    for player, skills in ((marit, "haggle +3, Sabre 9, Sing -1"), (edda, "Bribe 5, Staff 2, Ride 2")):
        player.visit("Next: Skills")
        player.type("Add skills", skills, then="Enter")
        expect(player.page.get_by_label("Add skills")).to_have_value("")
        player.visit("Next: Abilities and knacks")
        player.visit("Done")


def investigate(gm, marit, edda):
    gm.page.keyboard.press("t")
    expect(tray(gm.page)).to_be_visible()
    gm.type("Skill", "sing")
    gm.type("Resistance", "12")
    gm.tick("Hidden")
    gm.confirm("Ask")
    marit.press("Roll 2d10−1", marit.card("The GM asks"))
    edda.press("Roll 2d10−5", edda.card("The GM asks"))
    expect(marit.card("The GM asks").get_by_text("hidden resistance")).to_have_count(2)
    hand_out(gm, (marit, edda), "The toll", "Two marks a head")


def haggle(marit, edda):
    marit.open("Set up Haggle")
    marit.type("Resistance", "15")
    marit.unfold("Stand-in skill")
    marit.type("Stands in for…", "Bribe")
    expect(tray(marit.page).get_by_label("Stand-in penalty")).to_have_value("-2")
    expect(tray(marit.page)).to_contain_text("28% to beat 15")
    marit.confirm("Ask for help")
    edda.press("Help Marit: +4")
    expect(marit.card("setting up Bribe")).to_contain_text("55%")
    marit.press("Roll 2d10+5", marit.card("setting up Bribe"))
    marit.press("Cement Bribe +1")
    expect(button(marit.page, "Roll Bribe, 2d10+1")).to_be_visible()


def fight(gm, marit, edda):
    gm.visit("Cast")
    gm.type("New NPC’s name", "Marsh hound")
    gm.press("Add a quick NPC")
    expect(gm.page.get_by_role("region", name="Marsh hound")).to_be_visible()
    start_fight(gm, "The causeway", "Marsh hound")
    marit.press("Take on Marsh hound")
    marit.open("Change", marit.page.locator(".your-turn"))
    marit.unfold("I rolled real dice")
    expect(tray(marit.page).get_by_label("The faces you threw")).to_be_focused()
    marit.type("The faces you threw", "10 4", then="Enter")
    marit.page.wait_for_timeout(300)  # The redraw that typing asks for must not sweep the refusal away.
    expect(tray(marit.page).get_by_role("alert")).to_be_visible()
    throw(marit, "10 " * 20 + "9 8")
    expect(gm.card("Marit fights")).to_contain_text("Marsh hound is down.")
    marit.press("End my turn")
    expect(edda.page).to_have_title("(1) Your turn · Edda Marsh · Inkhorn")
    end_fight(gm)


def duel(gm, marit, edda):
    for player in (marit, edda):
        player.visit("More")
        player.tick("I throw real dice")
        expect(player.page.get_by_role("switch", name="I throw real dice")).to_be_checked()
        player.visit("Sheet")
    marit.open("Fight")
    marit.use(tray(marit.page).get_by_role("radio", checked=True).first, "Shift+Tab")
    marit.page.keyboard.press("Space")
    expect(tray(marit.page).get_by_role("radio", name="Edda")).to_be_checked()
    expect(tray(marit.page)).to_contain_text("to win")
    throw(marit, "9 8")
    edda.open("Change", edda.card("Marit fights Edda"))
    throw(edda, "1 1")
    edda.open("Throw Health")
    throw(edda, "1 2")
    expect(gm.card("Marit fights Edda")).to_contain_text("Damage Rating 22")
    expect(edda.page.get_by_role("heading", name="Serious Wound, level 19")).to_be_visible()


def heal(gm, marit, edda):
    gm.press("+10 minutes")
    edda.open("Throw the test")
    throw(edda, "2 2", "Healing test against 19")
    expect(marit.card("10 minutes")).to_contain_text("4 against 19, failed")
    gm.press("+1 day")
    edda.open("Throw the tests")
    edda.type("Death test", "10 6 5")
    throw(edda, "10 9 4", "Healing test against 21")
    expect(gm.card("1 day")).to_contain_text("Edda: up again")
    expect(edda.page.get_by_text("until Day 16")).to_be_visible()
    expect(button(edda.page, "Roll Ride, 2d10−3")).to_be_visible()


def test_an_evening_by_keyboard(serve, window):
    gm, marit, edda = gather(serve(), window, "knack", ("Marit Voss", "Edda Marsh"))
    make_characters(marit, edda)
    investigate(gm, marit, edda)
    haggle(marit, edda)
    fight(gm, marit, edda)
    duel(gm, marit, edda)
    heal(gm, marit, edda)

    gm.open("Amend", gm.card("1 day"))
    gm.confirm("Void this card")
    expect(edda.page.get_by_role("heading", name="Serious Wound, level 19")).to_be_visible()

    assert "Wound Level 19" in edda.printed("Edda Marsh")
    assert "Two marks a head" in gm.exported()
