"""Typed text is never lost, on a bad line or in a tab that closes without warning."""

import time

from playwright.sync_api import expect

from tests.browser.steps import DESKTOP, button, is_live, look_over

SAVES = "**/rows/**"


def notes_of(page):
    page.get_by_role("tab", name="Notes").click()
    return page.get_by_role("textbox", name="Notes", exact=True)


def is_saved(page):
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()


def kept_on_device(page):
    return page.evaluate("JSON.stringify(localStorage)")


def reopen(page):
    """As a phone closes a tab: nothing is asked, and nothing is sent."""
    address, again = page.url, page.context.new_page()
    page.close()
    again.goto(address)
    return again


def test_typing_on_after_a_lost_reply_is_saved_as_one_entry(sit):
    signe = sit("Play as Signe")
    notes = notes_of(signe)
    signe.route(SAVES, lambda route: (route.fetch(), route.abort()), times=1)
    notes.fill("The bell")
    expect(signe.get_by_text("Not saved")).to_be_visible()
    notes.press_sequentially(" rang")
    is_saved(signe)
    assert "bell" not in kept_on_device(signe)
    signe.reload()
    expect(notes).to_have_value("The bell rang")
    signe.get_by_role("tab", name="History").click()
    expect(signe.locator(".history", has_text="edited Notes")).to_have_count(1)


def test_text_in_a_tab_that_was_closed_is_saved_by_the_next_one(sit):
    signe = sit("Play as Signe")
    notes = notes_of(signe)
    signe.route(SAVES, lambda route: route.abort())
    notes.fill("Never sent")
    expect(signe.get_by_text("Not saved")).to_be_visible()
    signe = reopen(signe)
    expect(signe.get_by_role("textbox", name="Notes", exact=True)).to_have_value("Never sent")
    expect(signe.locator("#rescued form")).to_have_count(0)
    assert "Never" not in kept_on_device(signe)


def test_a_message_that_was_not_sent_is_still_in_its_box(sit):
    signe = sit("Play as Signe", DESKTOP)
    signe.get_by_label("Say something").fill("Half a thou")
    expect(reopen(signe).get_by_label("Say something")).to_have_value("Half a thou")


def test_a_real_conflict_in_a_long_text_is_in_view_and_both_keeps_each_sentence_once(sit):
    signe, gm = sit("Play as Signe"), sit("Run The Ferryman", DESKTOP)
    gm.goto(signe.url)
    hers, his = notes_of(signe), notes_of(gm)
    start = "".join(f"Line {n}.\n" for n in range(80))
    his.fill(f"{start}The end.")
    expect(hers).to_have_value(f"{start}The end.")
    signe.route(SAVES, lambda route: route.abort())
    hers.fill(f"{start}The end.\nHers.")
    his.fill(f"His.\n{start}The end.")
    is_saved(gm)
    signe.get_by_role("tab", name="Gear").click()
    signe.unroute(SAVES)
    expect(button(signe, "Keep both")).to_be_in_viewport(ratio=1)
    look_over(signe)
    button(signe, "Keep both").click()
    expect(his).to_have_value(f"His.\n{start}The end.\nHers.")


def test_text_whose_field_is_taken_away_stays_in_view_until_it_is_discarded(demo, sit):
    signe, gm = sit("Play as Signe", DESKTOP), sit("Run The Ferryman", DESKTOP)
    for page in (signe, gm):
        page.goto(f"{demo.url}/c/1/journal/1/")
        is_live(page)
    signe.get_by_text("Write", exact=True).click()
    signe.route(SAVES, lambda route: route.abort())
    signe.get_by_label("Text").fill("My theory")
    with signe.expect_navigation():
        gm.get_by_role("switch", name="Shared").click()
    signe.unroute(SAVES)
    expect(signe.get_by_label("Typed on this device")).to_have_value("My theory")
    expect(signe.locator("#rescued")).to_contain_text("no longer there")
    look_over(signe)
    button(signe, "Discard").click()
    assert "theory" not in kept_on_device(signe)


def slowly(route):
    """The server acts at once, and its reply takes a while."""
    reply = route.fetch(max_redirects=0)
    time.sleep(0.5)
    route.fulfill(response=reply)


def test_signing_out_clears_what_is_kept_on_the_device(demo, sit):
    signe = sit("Play as Signe")
    signe.route(SAVES, lambda route: route.abort())
    notes_of(signe).fill("A secret")
    signe.goto(f"{demo.url}/c/1/more/")
    assert "A secret" in kept_on_device(signe)
    is_live(signe)
    signe.route("**/sign-out/", slowly)
    with signe.expect_navigation():
        button(signe, "Sign out").click()
    assert signe.url == f"{demo.url}/"
    assert kept_on_device(signe) == "{}"


def test_after_a_reload_my_text_is_in_its_field_and_lines_rewritten_apart_are_merged(sit):
    signe, gm = sit("Play as Signe"), sit("Run The Ferryman", DESKTOP)
    gm.goto(signe.url)
    hers, his = notes_of(signe), notes_of(gm)
    his.fill("One.\nTwo.\nThree.")
    expect(hers).to_have_value("One.\nTwo.\nThree.")
    signe.route(SAVES, lambda route: route.abort())
    hers.fill("First.\nTwo.\nThree.")
    his.fill("One.\nTwo.\nThird.")
    is_saved(gm)
    signe.reload()
    signe.unroute(SAVES)
    expect(button(signe, "Keep both")).to_be_in_viewport()
    expect(hers).to_have_value("First.\nTwo.\nThree.")
    button(signe, "Keep both").click()
    expect(his).to_have_value("First.\nTwo.\nThird.")
