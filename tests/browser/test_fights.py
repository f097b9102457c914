"""Three rounds in each game, with every byte that a player receives inspected for the hidden foe."""

import re

from playwright.sync_api import expect

from tests.browser.steps import DESKTOP, PHONE, button, card, confirm, look_over, pause, switch, tray


def eavesdropping(demo, window, name, address=None, size=PHONE):
    page, heard = window(size), []

    def keep(route):
        response = route.fetch(max_redirects=0)
        heard.append(response.body().decode(errors="replace") + str(response.headers))
        route.fulfill(response=response)

    page.goto(demo.url)
    button(page, name).click()
    page.wait_for_url("**/c/**")
    page.route("**/c/**", keep)
    page.on("websocket", lambda socket: socket.on("framereceived", heard.append))
    page.goto(f"{demo.url}{address}" if address else page.url)
    return page, heard


def turn_of(gm, name):
    row = gm.locator(".order [aria-current]")
    expect(row.locator("b").first).to_have_text(name)
    return gm.locator(".acting").first


def test_three_rounds_of_vaesen(demo, window, sit):
    gm = sit("Run The Ferryman", DESKTOP)
    nils, heard = eavesdropping(demo, window, "Play as Nils")
    screen, shown = eavesdropping(demo, window, "Run The Ferryman", "/c/1/television/", DESKTOP)
    look_over(gm), look_over(nils), look_over(screen)

    for round in (1, 2, 3):
        expect(screen.get_by_text(f"Round {round}")).to_be_visible()
        expect(nils).to_have_title(re.compile(r"\(\d\) Your turn · Nils Öberg · Inkhorn"))
        button(nils, "Attack with Rifle").click()
        tray(nils).get_by_label("Other modifier").fill("50")  # Enough never to miss.
        expect(tray(nils)).to_contain_text(">99%")
        confirm(nils, "Smuggler 1")
        if round == 1:
            button(nils, "Disarm").click()
            expect(card(gm, "Nils attacks")).to_contain_text("drops what they held")
        button(nils, "Deal 2 damage").click()
        expect(card(screen, "Nils attacks")).to_contain_text("is hurt" if round == 1 else "is down")
        button(nils, "End my turn").click()

        if round == 1:
            expect(button(turn_of(gm, "Smuggler 1"), "Pick up Boat hook")).to_be_visible()
            gm.keyboard.press("n")
        turn_of(gm, "Smuggler 2")
        gm.keyboard.press("a")
        confirm(gm, "Nils Öberg")
        button(nils, "Dodge").click()
        expect(card(gm, "Smuggler 2 attacks")).to_contain_text("Nils · Agility")
        for stale in gm.locator(".waiting").get_by_role("button", name="Withdraw").all():
            stale.click()  # A hit would only wear Nils down.
        expect(gm.locator(".waiting")).to_be_hidden()
        gm.keyboard.press("n")

        turn_of(gm, "Signe Dahl")
        unseen = gm.locator(".acting", has_text="Its turn waits")
        button(unseen, "Attack with Wet rope").click()
        confirm(gm, "Smuggler 2")
        expect(gm.locator("article", has_text="The Bell-ringer attacks Smuggler 2")).to_have_count(round)
        for stale in gm.locator(".waiting").get_by_role("button", name="Withdraw").all():
            stale.click()
        button(unseen, "Turn taken").click()
        expect(unseen).to_be_hidden()
        for name in ("Tuva Rask", "Nils Öberg"):
            pause(gm)
            button(gm, "Next turn").click()
            turn_of(gm, name)

    everything = "".join(heard + shown)
    assert "Smuggler 2 attacks Nils" in everything
    assert [word for word in ("Bell", "Wet rope", "Might", "Someone attacks", "Toughness") if word in everything] == []

    button(gm, "Reveal The Bell-ringer").click()
    expect(screen.locator(".order")).to_contain_text("The Bell-ringer")
    button(gm, "More for this fight").click()
    confirm(gm, "End the fight")
    expect(card(nils, "ends after 4 rounds")).to_contain_text("Down: Smuggler 1.")


def test_three_rounds_of_knack(demo, window, sit):
    gm = sit("Run The Salt Road", DESKTOP)
    marit, heard = eavesdropping(demo, window, "Play as Marit")
    gm.get_by_role("link", name="Cast").click()
    gm.get_by_label("New NPC’s name").fill("Marsh witch")
    gm.get_by_label("Health", exact=True).fill("99")
    button(gm, "Add a quick NPC").click()
    expect(gm.get_by_role("region", name="Marsh witch")).to_be_visible()
    gm.get_by_role("link", name="GM’s screen").click()
    gm.get_by_role("link", name="Ambush on the causeway").click()
    button(gm, "Add someone").click()
    tray(gm).get_by_label("Who").select_option(label="Marsh witch")
    confirm(gm, "Add hidden")
    look_over(gm)
    button(gm, "Start the fight").click()
    turn_of(gm, "Marit Voss")
    button(gm, "Marsh witch").click()
    bandit = tray(gm).get_by_role("option", name="Toll bandit 3: Marsh witch wins")
    tray(gm).get_by_label("Paired with").select_option(bandit.get_attribute("value"))
    button(tray(gm), "Pair").click()
    expect(tray(gm).get_by_role("link", name="The whole forecast")).to_be_visible()
    confirm(gm, "Close")

    button(marit, "Take on Toll bandit 1").click()
    for round in (1, 2, 3):
        expect(marit.get_by_role("link", name=f"Round {round}")).to_be_visible()
        button(marit.locator(".your-turn"), "Change").click()
        switch(marit, "From afar: I risk nothing").check()
        confirm(marit, "Roll 2d10")
        expect(gm.get_by_role("log").get_by_text("Marit fights Toll bandit 1", exact=True)).to_have_count(round)
        button(marit, "End my turn").click()
        turn_of(gm, "Joren Pike")
        if round == 1:
            button(gm, "Resolve 1 NPC exchange").click()
            expect(card(gm, "Marsh witch")).to_contain_text("only the GM")
        # Whether or not the bandit fell, he is on his feet for the next round.
        button(gm.locator(".order"), "Toll bandit 1").click()
        button(tray(gm), "Damage and death").click()
        switch(gm, "Down").click() if switch(gm, "Down").is_checked() else button(tray(gm), "Close").click()
        expect(tray(gm)).to_be_hidden()
        button(gm, "More for this fight").click()
        confirm(gm, "Next round")

    everything = "".join(heard)
    assert "Marit fights Toll bandit 1" in everything
    assert [
        word for word in ("Marsh witch", "Someone fights", "Combat&nbsp;", "Combat\xa0") if word in everything
    ] == []
