"""The demo's mystery, handed to another GM as a pack, and played from the invitation to the XP."""

from playwright.sync_api import expect

from tests.browser.evening import first_run_link, sign_up
from tests.browser.steps import DESKTOP, PHONE, button, card, confirm, look_over, pause, switch, tray
from tests.browser.test_library import start_campaign


def link(page, name):
    return page.get_by_role("link", name=name).first


def throw(page, skill, sixes):
    """With real dice, so that the result is known."""
    pause(page)
    button(page, f"Roll {skill}").click()
    pause(page)
    tray(page).get_by_role("button", name=f"{sixes} six").first.click()
    expect(tray(page)).to_be_hidden()


def go_to(gm, place):
    pause(gm)
    button(gm, "Scene:").click()
    pause(gm)
    confirm(gm, place)
    expect(button(gm, f"Scene: {place}")).to_be_visible()


def seat_player(window, gm, campaign):
    button(gm, "Invite players").click()
    invite = tray(gm).locator(".address a").get_attribute("href")
    button(tray(gm), "Close").click()
    page = sign_up(window(PHONE), invite, "Petra", "Join").page
    page.get_by_label("New character’s name").fill("Ebba")
    with page.expect_navigation():
        button(page, "Add character").click()
    page.goto(campaign + "more/")
    switch(page, "I throw real dice").click()
    expect(switch(page, "I throw real dice")).to_be_checked()
    page.goto(campaign)
    return page


def test_the_ferrymans_debt_from_the_invitation_to_the_xp(serve, sit, window, tmp_path):
    author = sit("Run The Ferryman", DESKTOP)
    link(author, "Story").click()
    link(author.locator("main"), "The Ferryman's Debt").click()
    with author.expect_download() as download:
        link(author, "As a pack").click()
    download.value.save_as(tmp_path / "debt.json")
    author.close()

    server = serve()
    gm = sign_up(window(DESKTOP), first_run_link(server), "Gunnel", "Create account").page
    campaign = start_campaign(gm, server, "Reedby")
    ebba = seat_player(window, gm, campaign)
    button(gm, "Start a game night").click()
    expect(card(gm, "Night 1")).to_be_visible()
    gm.goto(campaign + "files/")
    gm.get_by_label("Files to import").set_input_files(tmp_path / "debt.json")
    button(gm, "Import").click()
    look_over_when(gm, "Clues found: 0 of 7")
    link(gm, "The pastor’s letter").click()
    button(gm, "Show").click()
    expect(ebba.locator(".handout")).to_contain_text("Come to Reedby")
    button(ebba, "Keep among my clues").click()
    link(gm.locator("main"), "The Ferryman's Debt").click()
    pause(gm)
    button(gm, "Start the mystery").click()
    card(ebba, "Advantage").get_by_role("textbox").fill("The old maps")
    button(ebba, "Take it").click()

    look_over_when(gm, "Half the village")
    button(gm, "Reveal Widow").click()
    button(gm, "Give His last words").click()
    pause(gm)
    confirm(gm, "Ebba")
    button(card(ebba, "One of them has not paid"), "Tell the others").click()

    go_to(gm, "The toll house")
    pause(gm)
    button(gm.locator(".scene"), "Show").click()
    expect(ebba.locator(".handout")).to_contain_text("The door has swollen")
    expect(ebba.locator("body")).not_to_contain_text("Bell-ringer")
    button(ebba, "Keep among my clues").click()
    throw(ebba, "Investigation", 2)
    for clue in ("The ferryman’s ledger", "Wet coins"):
        pause(gm)
        button(card(gm, "Ebba · Investigation"), clue).click()
        expect(card(ebba, f"found a clue: {clue}")).to_be_visible()
    switch(gm, "The bell rings by itself").click()

    go_to(gm, "The far shore")
    for step in ("Row the ferry across at night", "Call Jon Öhlén by name", "Lay two öre on the stone"):
        pause(gm)
        switch(gm, step).click()
        expect(switch(gm, step)).to_be_checked()
    button(gm, "End the mystery").click()
    pause(gm)
    confirm(gm, "Ask the XP questions")
    button(ebba, "Answer the questions").click()
    pause(ebba)
    for question in ("Were you there to the end?", "Did you look the unnatural in the face?"):
        switch(ebba, question).check()
    confirm(ebba, "Send to the GM")
    expect(card(gm, "yes to 2 questions")).to_be_visible()
    button(gm, "Confirm, and end").click()
    pause(gm)
    confirm(gm, "End the mystery")
    expect(card(ebba, "Ebba gains 2 XP")).to_be_visible()

    link(ebba, "Story").click()
    look_over_when(ebba, "You met Widow Öhlén")
    ebba.get_by_role("searchbox").fill("unpaid ore")
    expect(ebba.locator("#results")).to_contain_text("The ferryman’s ledger")


def look_over_when(page, words):
    expect(page.locator("main")).to_contain_text(words)
    look_over(page)


def test_the_toolbar_and_suggestions_write_a_page_that_links_and_ticks(demo, sit):
    gm = sit("Run The Ferryman", PHONE)
    gm.goto(f"{demo.url}/c/1/journal/")
    gm.get_by_label("New page’s title").fill("Plan")
    button(gm, "Add page").click()
    box = gm.get_by_label("Text")
    button(gm, "Checklist").click()
    gm.keyboard.type("Ask [[ohl")
    button(gm, "Widow Öhlén").click()
    button(gm, "Secret").click()
    gm.keyboard.type("She knows.")
    expect(box).to_have_value("- [ ] Ask [[Widow Öhlén]]\n::: secret\nShe knows.\n:::\n")
    expect(gm.locator("#page-body .gm-only")).to_contain_text("She knows.")
    switch(gm, "Ask Widow Öhlén").click()
    expect(box).to_have_value("- [x] Ask [[Widow Öhlén]]\n::: secret\nShe knows.\n:::")
    look_over(gm)
    link(gm.locator("#page-body"), "Widow Öhlén").click()
    expect(link(gm, "Plan")).to_be_visible()


def test_the_log_marks_where_this_device_stopped_reading(demo, sit):
    signe, gm = sit("Play as Signe", DESKTOP), sit("Run The Ferryman", DESKTOP)
    newest = signe.get_by_role("log").locator("article").first.get_attribute("id")
    pause(signe)
    signe.goto("about:blank")
    gm.get_by_label("Say something").fill("Two weeks pass.")
    button(gm, "Send").click()
    expect(card(gm, "Two weeks pass.")).to_be_visible()
    signe.clock.set_fixed_time("2040-01-01")
    signe.goto(f"{demo.url}/c/1/log/")
    expect(signe.locator("article[data-stopped]")).to_have_id(newest)
