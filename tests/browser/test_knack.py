from playwright.sync_api import expect

from tests.browser.steps import DESKTOP, SMALL_PHONE, button, card, confirm, look_over, switch, tray


def use_real_dice(page):
    page.get_by_role("link", name="More").click()
    switch(page, "I throw real dice").click()
    expect(switch(page, "I throw real dice")).to_be_checked()
    page.get_by_role("link", name="Sheet").click()


def throw(page, faces, label="The faces you threw"):
    tray(page).get_by_label(label).fill(faces)
    confirm(page, "Use these dice")


def test_a_duel_a_serious_wound_a_failed_healing_a_night_a_death_test_and_a_recovery(sit):
    marit, edda, gm = sit("Play as Marit"), sit("Play as Edda"), sit("Run The Salt Road", DESKTOP)
    for page in (marit, edda):
        use_real_dice(page)

    button(marit, "Fight").click()
    tray(marit).get_by_label("Opponent").select_option(label="Edda Marsh")
    expect(tray(marit)).to_contain_text("to win")
    throw(marit, "9 8")
    button(card(edda, "Marit fights Edda"), "Change").click()
    tray(edda).get_by_label("Skill", exact=True).select_option("Staff")
    throw(edda, "2 3")
    button(edda, "Throw Health").click()
    throw(edda, "1 2")
    expect(card(gm, "Marit fights Edda")).to_contain_text("Damage Rating 24")
    expect(edda.get_by_role("heading", name="Serious Wound, level 19")).to_be_visible()
    look_over(edda)

    button(gm, "+10 minutes").click()
    button(edda, "Throw the test").click()
    throw(edda, "2 2", "Healing test against 19")
    expect(card(marit, "10 minutes")).to_contain_text("6 against 19, failed")

    button(gm, "+1 day").click()
    expect(gm.get_by_text("Edda: Tests that fall due")).to_be_visible()
    button(edda, "Throw the tests").click()
    tray(edda).get_by_label("Death test").fill("10 5 5")
    throw(edda, "10 9 4", "Healing test against 21")
    expect(card(gm, "1 day")).to_contain_text("Edda: up again")
    expect(edda.get_by_text("until Day 16")).to_be_visible()
    expect(button(edda, "Roll Ride, 2d10−3")).to_be_visible()

    button(card(gm, "1 day"), "Amend").click()
    confirm(gm, "Void this card")
    expect(edda.get_by_role("heading", name="Serious Wound, level 19")).to_be_visible()


def test_pasted_skills_a_stand_in_with_an_assistant_and_cementing(sit):
    marit, joren = sit("Play as Marit", SMALL_PHONE), sit("Play as Joren")
    marit.get_by_role("link", name="Edit").click()
    marit.get_by_label("Add skills").fill("haggle +3, Swim 2, Sing -1")
    marit.keyboard.press("Enter")
    expect(marit.get_by_label("Sing", exact=True)).to_have_value("-1")
    look_over(marit)
    marit.get_by_role("link", name="Done").click()

    button(marit, "Set up Haggle").click()
    tray(marit).get_by_label("Resistance").fill("15")
    tray(marit).get_by_text("Stand-in skill").click()
    tray(marit).get_by_label("Stands in for").fill("Bribe")
    tray(marit).get_by_label("Stand-in penalty").fill("-2")
    expect(tray(marit)).to_contain_text("28% to beat 15")
    look_over(marit)
    confirm(marit, "Ask for help")
    button(joren, "Help Marit: +4").click()
    expect(card(marit, "setting up Bribe")).to_contain_text("55%")
    button(card(marit, "setting up Bribe"), "Roll 2d10+5").click()
    button(marit, "Cement Bribe +1").click()
    expect(button(marit, "Roll Bribe, 2d10+1")).to_be_visible()


def test_the_gm_adds_a_quick_npc_and_asks_for_a_test(demo, sit):
    gm, marit = sit("Run The Salt Road", DESKTOP), sit("Play as Marit")
    button(gm, "Ask for a test").click()
    tray(gm).get_by_label("Skill").fill("notice")
    tray(gm).get_by_label("Resistance").fill("12")
    switch(gm, "Hidden").check()
    confirm(gm, "Ask")
    button(card(marit, "The GM asks"), "Roll 2d10+2").click()
    expect(card(marit, "The GM asks")).to_contain_text("hidden resistance")
    look_over(gm)

    marit.goto(f"{demo.url}/c/2/cast/")
    gm.get_by_role("link", name="Cast").click()
    gm.get_by_label("New NPC’s name").fill("Marsh hound")
    button(gm, "Add a quick NPC").click()
    switch(gm.get_by_role("region", name="Marsh hound"), "Revealed to players").click()
    expect(marit.get_by_role("heading", name="Marsh hound")).to_be_visible()
    look_over(gm)
    for address in ("odds/knack/", "odds/knack/wound/", "rules/knack/"):
        marit.goto(f"{demo.url}/{address}")
        look_over(marit)
