"""What keeps a page honest while others act, the network fails or fingers slip."""

from playwright.sync_api import expect

from tests.browser.steps import DESKTOP, button, card, confirm, is_live, pause, switch, tray


def signe_on(gm):
    return gm.get_by_role("region", name="Signe Dahl")


def test_an_open_tray_keeps_its_choices_and_follows_the_sheet(sit):
    signe, gm = sit("Play as Signe"), sit("Run The Ferryman", DESKTOP)
    button(signe, "Set up Investigation").click()
    switch(signe, "Oil lamp").check()
    tray(signe).get_by_label("What are you trying?").fill("The toll box")
    expect(button(signe, "Roll 8 dice")).to_be_visible()
    switch(signe_on(gm), "Angry").click()
    expect(tray(signe).get_by_label("What are you trying?")).to_have_value("The toll box")
    confirm(signe, "Roll 7 dice")
    expect(card(gm, "Signe · Investigation")).to_contain_text("Oil lamp +1")


def test_unsent_text_and_an_open_fold_survive_an_update(sit):
    signe, gm = sit("Play as Signe", DESKTOP), sit("Run The Ferryman", DESKTOP)
    signe.get_by_label("New gear").fill("Half a na")
    signe.get_by_label("Say something").focus()
    gm.get_by_text("Choose for Signe").click()
    switch(signe_on(gm), "Angry").click()
    expect(switch(signe, "Angry")).to_be_checked()
    expect(signe.get_by_label("New gear")).to_have_value("Half a na")
    expect(button(gm, "Push: Hopeless")).to_be_visible()


def test_two_writers_of_one_text_lose_nothing(sit):
    signe, gm = sit("Play as Signe", DESKTOP), sit("Run The Ferryman", DESKTOP)
    gm.goto(signe.url)
    for page in (signe, gm):
        page.get_by_role("tab", name="Notes").click()
    hers, his = (page.get_by_role("textbox", name="Notes") for page in (signe, gm))
    hers.focus()
    his.fill("First.")
    expect(hers).to_have_value("First.")
    signe.context.set_offline(True)
    hers.fill("Hers.")
    his.fill("His.")
    expect(gm.get_by_text("Saved", exact=True)).to_be_visible()
    signe.context.set_offline(False)
    button(signe, "Keep both").click()
    expect(his).to_have_value("His.\n\nHers.")


def test_polling_takes_over_when_sockets_are_blocked(sit):
    signe, gm = sit("Play as Signe"), sit("Run The Ferryman", DESKTOP)
    signe.route_web_socket("**/live/**", lambda socket: socket.close())
    signe.reload()
    expect(signe.locator("#connection")).to_contain_text("short delay")
    switch(signe_on(gm), "Angry").click()
    expect(switch(signe, "Angry")).to_be_checked()


def test_a_late_reply_does_not_overwrite_a_newer_update(sit):
    signe, gm = sit("Play as Signe"), sit("Run The Ferryman", DESKTOP)
    is_live(signe)
    held = []
    signe.route("**/conditions/**", lambda route: held.append((route, route.fetch())))
    switch(signe, "Angry").click()
    expect(switch(signe, "Angry")).to_be_checked()
    switch(signe_on(gm), "Angry").and_(gm.locator("[aria-checked=true]")).click()
    expect(switch(signe, "Angry")).not_to_be_checked()
    with signe.expect_request_finished():
        held[0][0].fulfill(response=held[0][1])
    button(signe, "Roll Force").click()
    expect(card(signe, "Signe · Force")).to_be_visible()
    expect(switch(signe, "Angry")).not_to_be_checked()


def test_a_double_tap_and_a_lost_reply_each_roll_once(sit):
    signe = sit("Play as Signe", DESKTOP)
    button(signe, "Roll Force").dblclick()
    expect(card(signe, "Signe · Force")).to_be_visible()
    signe.route("**/roll/", lambda route: (route.fetch(), route.abort()), times=1)
    button(signe, "Roll Stealth").click()
    expect(signe.get_by_role("alert")).to_contain_text("No connection")
    pause(signe)
    with signe.expect_response("**/roll/"):
        button(signe, "Roll Stealth").click()
    signe.reload()
    for skill in ("Force", "Stealth"):
        expect(signe.locator("article", has_text=f"Signe · {skill}")).to_have_count(1)


def test_quick_taps_on_a_slow_line_all_count(sit):
    signe, held = sit("Play as Signe", DESKTOP), []
    signe.route("**/conditions/angry/", lambda route: held.append(route))
    for name in ("Angry", "Frightened", "Wounded"):
        switch(signe, name).click()
    for skill in ("Force", "Stealth", "Force"):
        button(signe, f"Roll {skill}").click()
    held[0].continue_()
    expect(signe.locator("article", has_text="Signe · Force")).to_contain_text(["Wounded −1"] * 2)
    expect(switch(signe, "Frightened")).to_be_checked()


def test_a_note_that_a_proxy_turned_away_is_saved_when_the_server_is_back(sit):
    signe = sit("Play as Signe", DESKTOP)
    signe.get_by_role("tab", name="Notes").click()
    signe.route("**/rows/**", lambda route: route.fulfill(status=502, body="Bad gateway"), times=1)
    signe.get_by_role("textbox", name="Notes").fill("The bell")
    expect(signe.get_by_text("Not saved")).to_be_visible()
    signe.evaluate("dispatchEvent(new Event('online'))")
    expect(signe.get_by_text("Saved", exact=True)).to_be_visible()


def test_coming_back_to_a_page_catches_up(sit):
    signe, gm = sit("Play as Signe"), sit("Run The Ferryman", DESKTOP)
    signe.get_by_role("link", name="Party").click()
    switch(signe_on(gm), "Angry").click()
    signe.go_back()
    expect(switch(signe, "Angry")).to_be_checked()


def test_real_dice_ask_only_for_the_sixes(sit):
    signe = sit("Play as Signe")
    signe.get_by_role("link", name="More").click()
    switch(signe, "I throw real dice").click()
    expect(switch(signe, "I throw real dice")).to_be_checked()
    signe.get_by_role("link", name="Sheet").click()
    button(signe, "Roll Medicine").click()
    confirm(signe, "0 sixes")
    button(signe, "Push: Wounded").click()
    confirm(signe, "2 sixes")
    expect(card(signe, "Signe · Medicine")).to_contain_text("2 successes")
    expect(card(signe, "Signe · Medicine")).to_contain_text("real dice")


def test_refusals_appear_beside_their_controls(sit, tmp_path):
    signe = sit("Play as Signe")
    button(signe, "Set up Agility").click()
    tray(signe).get_by_label("Other modifier").fill("10000")
    button(signe, "Roll 3 dice").click()
    expect(tray(signe).get_by_role("alert")).to_contain_text("Other modifier")
    expect(tray(signe).get_by_label("Other modifier")).to_have_value("10000")
    confirm(signe, "Close")
    signe.get_by_role("link", name="Edit").click()
    signe.get_by_label("Agility").fill("99")
    expect(signe.get_by_text("Not saved")).to_contain_text("20")
    (tmp_path / "huge.jpg").write_bytes(bytes(50 * 2**20))
    signe.get_by_label("Choose a portrait").set_input_files(tmp_path / "huge.jpg")
    expect(signe.get_by_role("alert")).to_contain_text("20 MB")


def test_an_item_is_named_and_then_given_dice_and_history_takes_it_back(sit):
    signe = sit("Play as Signe", DESKTOP)
    signe.get_by_label("New gear").fill("Rope")
    signe.keyboard.press("Enter")
    button(signe, "Rope").click()
    button(tray(signe), "Edit").click()
    tray(signe).get_by_label("Dice", exact=True).fill("2")
    tray(signe).get_by_label("Agility").check()
    switch(signe, "Always on").check()
    confirm(signe, "Done")
    expect(button(signe, "Roll Agility, 5 dice")).to_be_visible()
    signe.get_by_role("tab", name="History").click()
    button(signe, "Undo: Signe’s player changed Always on").click()
    expect(button(signe, "Roll Agility, 3 dice")).to_be_visible()


def test_the_main_actions_work_without_javascript(sit):
    signe = sit("Play as Signe", DESKTOP, java_script_enabled=False)
    switch(signe, "Exhausted").click()
    button(signe, "Set up Medicine").click()
    signe.get_by_label("Other modifier").fill("20")
    button(signe, "Roll 6 dice").click()
    button(signe, "Push: Wounded").click()
    expect(card(signe, "Signe · Medicine").locator(".d6")).to_have_count(26)
    expect(switch(signe, "Wounded")).to_be_checked()


def test_all_twelve_skills_fit_above_the_docked_card(sit):
    signe = sit("Play as Signe")
    button(signe, "Roll Medicine").click()
    expect(card(signe, "Signe · Medicine")).to_be_visible()
    last = button(signe, "Roll Observation").bounding_box()
    assert last["y"] + last["height"] <= signe.locator("#dock").bounding_box()["y"]


def test_typing_goes_on_through_an_update_and_a_restart(demo, sit):
    signe, gm = sit("Play as Signe"), sit("Run The Ferryman", DESKTOP)
    signe.get_by_role("tab", name="Notes").click()
    notes = signe.get_by_role("textbox", name="Notes")
    notes.press_sequentially("The rang")
    for _ in "rang":
        notes.press("ArrowLeft")
    scrolled = signe.evaluate("scrollY")
    switch(signe_on(gm), "Angry").click()
    expect(switch(signe, "Angry")).to_be_checked()
    assert signe.evaluate("scrollY") == scrolled
    signe.keyboard.type("bell ")
    expect(notes).to_have_value("The bell rang")
    expect(signe.get_by_text("Saved", exact=True)).to_be_visible()

    # The server goes away. What was typed meanwhile is kept, and saved when it returns.
    demo.stop()
    expect(signe.locator("#connection")).to_contain_text("Offline")
    notes.fill("The bell rang twice")
    expect(signe.get_by_text("Not saved")).to_be_visible()
    demo.start()
    switch(signe_on(gm), "Hopeless").click()
    expect(switch(signe, "Hopeless")).to_be_checked()
    expect(gm.locator("article", has_text="Signe is Hopeless")).to_have_count(1)
    expect(signe.get_by_text("Saved", exact=True)).to_be_visible()
    signe.reload()
    expect(notes).to_have_value("The bell rang twice")


def test_an_open_page_follows_a_new_role_and_archiving(demo, sit):
    signe, gm = sit("Play as Signe", DESKTOP), sit("Run The Ferryman", DESKTOP)
    gm.goto(f"{demo.url}/c/1/settings/")
    gm.on("dialog", lambda dialog: dialog.accept())
    button(gm, "Make co-GM: Signe").click()
    expect(signe.get_by_role("link", name="GM’s screen")).to_be_visible()
    button(gm, "Archive campaign").click()
    expect(signe.get_by_text("This campaign is archived")).to_be_visible()
