"""One intent is one action, however clumsy the finger or the key."""

from playwright.sync_api import expect

from tests.browser.steps import DESKTOP, button, card, confirm, is_live, pause, switch, tray

AS_ON_IOS = "Object.defineProperty(PointerEvent.prototype, 'detail', {get: () => 1})"


def middle(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(page, control):
    """Slowly enough that the first tap has been answered."""
    place = middle(control)
    page.touchscreen.tap(*place)
    page.wait_for_timeout(120)
    page.touchscreen.tap(*place)
    pause(page)


def cards(page, words):
    page.reload()
    return page.locator("article", has_text=words)


def test_a_double_tap_on_ios_acts_once(sit):
    signe = sit("Play as Signe")
    signe.evaluate(AS_ON_IOS)
    double_tap(signe, switch(signe, "Angry"))
    double_tap(signe, button(signe, "Roll Force"))
    double_tap(signe, button(signe, "Set up Agility"))
    expect(tray(signe)).to_be_visible()
    expect(cards(signe, "Signe · Force")).to_have_count(1)
    expect(switch(signe, "Angry")).to_be_checked()


def test_the_second_tap_does_not_land_on_the_new_cards_push(sit):
    signe = sit("Play as Signe")
    button(signe, "Set up Medicine").click()
    double_tap(signe, button(tray(signe), "Roll 7 dice"))
    expect(cards(signe, "Signe · Medicine")).to_have_count(1)
    expect(card(signe, "Signe · Medicine")).not_to_contain_text("pushed")


def test_the_tap_that_dismisses_a_tray_presses_nothing_under_it(sit):
    signe = sit("Play as Signe")
    angry = middle(switch(signe, "Angry"))
    button(signe, "Oil lamp").scroll_into_view_if_needed()
    signe.evaluate("scrollTo(0, 0)")
    button(signe, "Set up Empathy").click()
    assert tray(signe).bounding_box()["y"] > angry[1]
    pause(signe)
    signe.touchscreen.tap(*angry)
    expect(tray(signe)).to_be_hidden()
    expect(cards(signe, "Signe is Angry")).to_have_count(0)


def test_knacks_fight_button_and_its_key_each_play_one_exchange(sit):
    gm, marit = sit("Run The Salt Road", DESKTOP), sit("Play as Marit")
    button(gm, "Start Ambush").click()
    button(marit, "Take on Toll bandit 1").click()
    pause(marit)
    double_tap(marit, button(marit, "Fight Toll bandit 1"))
    expect(cards(gm, "Marit fights Toll bandit 1")).to_have_count(1)
    button(card(gm, "Marit fights Toll bandit 1"), "Amend").click()
    confirm(gm, "Void this card")
    expect(button(gm, "Fight Toll bandit 1")).to_be_visible()
    gm.keyboard.press("a")
    gm.keyboard.press("a")
    pause(gm)
    expect(cards(gm, "Marit fights Toll bandit 1").and_(gm.locator(".card:not(.undone)"))).to_have_count(1)


def test_an_arrow_key_in_a_list_commits_nothing(demo, sit):
    gm = sit("Run The Ferryman", DESKTOP)
    gm.goto(f"{demo.url}/c/1/settings/")
    gm.get_by_label("Signe Dahl").press("ArrowDown")
    pause(gm)
    expect(cards(gm, "is now played by")).to_have_count(0)
    gm.get_by_label("Signe Dahl").select_option(label="Nils’s player")
    button(gm, "Hand over").click()
    expect(card(gm, "Signe Dahl is now played by Nils’s player")).to_be_visible()

    gm.goto(f"{demo.url}/c/1/characters/1/")
    button(gm, "Oil lamp").click()
    button(tray(gm), "Hand it to").click()
    tray(gm).get_by_label("Someone in the cast").press("ArrowDown")
    pause(gm)
    confirm(gm, "Hand over")
    expect(cards(gm, "handed Oil lamp")).to_have_count(1)


def test_enter_in_a_trays_box_throws_nothing_but_typed_dice(demo, sit):
    signe, marit = sit("Play as Signe", DESKTOP), sit("Play as Marit", DESKTOP)
    sheet = signe.url
    signe.goto(f"{demo.url}/c/1/more/")
    switch(signe, "I throw real dice").click()
    expect(switch(signe, "I throw real dice")).to_be_checked()
    signe.goto(sheet)
    button(signe, "Set up Force").click()
    tray(signe).get_by_label("What are you trying?").press("Enter")
    button(marit, "Set up Climb").click()
    tray(marit).get_by_label("Resistance").fill("-3")
    tray(marit).get_by_label("Resistance").press("Enter")
    pause(signe)
    expect(cards(signe, "Signe · Force")).to_have_count(0)
    expect(marit.locator("article", has_text="Marit · Climb")).to_have_count(0)
    tray(marit).get_by_text("I rolled real dice").click()
    tray(marit).get_by_label("The faces you threw").fill("3 4")
    marit.keyboard.press("Enter")
    expect(card(marit, "Marit · Climb")).to_contain_text("9 passes")


def test_a_refusal_that_quotes_markup_stays_text(demo, sit):
    gm, name = sit("Run The Ferryman", DESKTOP), '<hx-partial hx-target="main">x</hx-partial>'
    gm.goto(f"{demo.url}/c/1/library/")
    is_live(gm)
    for _attempt in range(2):
        gm.get_by_label("Type a name").fill(name)
        gm.keyboard.press("Enter")
        expect(gm.locator("#grid .of-name [name=value]").last).to_have_value(name)
    expect(gm.get_by_role("alert")).to_contain_text(name)
    expect(gm.get_by_role("heading", name="The library")).to_be_visible()


def test_typing_on_after_enter_starts_a_new_thing(sit):
    signe, held = sit("Play as Signe", DESKTOP), []
    signe.route("**/items/", lambda route: route.continue_() if held else held.append(route))
    signe.get_by_label("New gear").click()
    signe.keyboard.type("Knife\nMatches\n")
    pause(signe)
    held[0].continue_()
    expect(signe.locator("#region-gear .item", has_text="Matches")).to_have_count(1)
    expect(signe.locator("#region-gear")).not_to_contain_text("KnifeMatches")


def test_a_double_click_on_next_turn_steps_once(sit):
    gm = sit("Run The Ferryman", DESKTOP)
    button(gm, "Next turn").dblclick(delay=60)
    pause(gm)
    expect(gm.locator(".order [aria-current] b").first).to_have_text("Smuggler 1")
