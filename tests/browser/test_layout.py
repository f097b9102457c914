"""What is promised of a phone and of a television."""

import re
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import DESKTOP, button, card, confirm, is_live, look_over, pause, switch, tray

SHORT_PHONE = {"width": 390, "height": 720}
TELEVISIONS = [{"width": width, "height": width * 9 // 16} for width in (1920, 1280, 960)]
# The names of those that are off the screen, cut off, or under something else.
COVERED = """(all) => all.filter((each) => {
  const { left, right, top, bottom } = each.getBoundingClientRect();
  return [top + 3, bottom - 3].some((y) => !each.contains(document.elementFromPoint((left + right) / 2, y)));
}).map((each) => each.ariaLabel || each.textContent || each.alt)"""


def covered(locator):
    assert locator.count()
    return locator.evaluate_all(COVERED)


def play(client, address, **data):
    reply = client.post(f"/c/1/{address}/", data=data, headers={"HX-Request": "true"})
    assert reply.status_code == 200, reply.text
    return reply


def letter(width=600, height=2400):
    Image.new("RGB", (width, height), "tan").save(file := BytesIO(), "PNG")
    return file.getvalue()


def test_all_twelve_skills_fit_above_a_docked_card_and_its_push(demo, sit):
    gm = demo.visit("Run The Ferryman")
    signe, nils = sit("Play as Signe", SHORT_PHONE), sit("Play as Nils", SHORT_PHONE)
    assert covered(nils.locator(".skills .pill, .your-turn button")) == []
    expect(nils.get_by_role("img", name="Next: Smuggler 1")).to_be_visible()
    for test, sixes in (("Medicine", 0), ("Agility", 1), ("Medicine", 3), ("Close Combat", 1)):
        button(signe, f"Set up {test}").click()
        tray(signe).get_by_text("I rolled real dice").click()
        confirm(signe, f"{sixes} six")
        play(gm, "say", text="Something newer")
        expect(signe.locator("article").first).to_contain_text("Something newer")
        expect(signe.locator(".docked")).to_contain_text(test)
        assert signe.locator(".docked").get_by_role("button", name="Push").count() == 3
        assert covered(signe.locator(".skills .pill, .docked .button")) == [], test
    button(nils, "Set up Force").click()
    tray(nils).get_by_text("I rolled real dice").click()
    confirm(nils, "0 six")
    expect(nils.locator(".docked")).to_contain_text("Force")
    assert covered(nils.locator(".skills .pill, .docked .push .button, .your-turn .button")) == []


def test_the_dock_shows_my_part_of_a_fear_test_and_a_failed_dodge_among_waiting_attacks(demo, sit):
    gm, tuva = demo.visit("Run The Ferryman"), sit("Play as Tuva", SHORT_PHONE)
    ebba = play(gm, "characters", name="Ebba").headers["HX-Redirect"].split("/")[-3]
    play(gm, "vaesen/request/send", sheets=[1, 2, ebba, 3], test="fear_logic", needed=2)
    for prompt in sorted(set(re.findall(r"prompts/(\d+)/answer", gm.get("/c/1/screen/").text)), key=int)[:3]:
        play(gm, f"vaesen/prompts/{prompt}/answer", sixes=1)
    expect(card(tuva, "Fear 2")).to_contain_text("Ebba · ")
    expect(tuva.locator(".docked .side:visible")).to_have_count(1)
    assert covered(tuva.locator(".docked .asks .button")) == []
    button(tuva, "Change").click()
    tray(tuva).get_by_text("I rolled real dice").click()
    confirm(tuva, "2 sixes")

    tuva.reload()
    for _attack in range(5):
        play(gm, "vaesen/4/attack", target=3)
    expect(tuva.get_by_role("link", name="Waiting for you: 2 more")).to_be_visible()
    button(tuva.locator(".asks:visible").last, "Change").click()
    tray(tuva).get_by_text("I rolled real dice").click()
    confirm(tuva, "0 sixes")
    expect(tuva.locator(".docked .side.own", has_text="Tuva · Agility")).to_be_in_viewport(ratio=1)
    assert covered(tuva.locator(".docked .button:visible")) == []
    look_over(tuva)


def test_a_condition_shows_at_once_and_goes_back_if_it_is_refused(sit):
    signe, held = sit("Play as Signe"), []
    is_live(signe)
    signe.route("**/conditions/**", lambda route: held.append(route))
    switch(signe, "Angry").click()
    expect(switch(signe, "Angry")).to_be_checked()
    switch(sit("Run The Ferryman", DESKTOP).get_by_role("region", name="Signe Dahl"), "Wounded").click()
    expect(switch(signe, "Wounded")).to_be_checked()
    expect(switch(signe, "Angry")).to_be_checked()
    held[0].fulfill(status=422, content_type="text/plain", body="Not now.")
    expect(signe.get_by_role("alert")).to_have_text("Not now.")
    expect(switch(signe, "Angry")).not_to_be_checked()
    expect(switch(signe, "Angry")).to_have_attribute("value", "true")


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag_by_finger(page, start, end):
    devtools = page.context.new_cdp_session(page)
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.wait_for_timeout(150)  # A finger that lifts at speed flings, and the next tap only stops that.


def test_faces_move_between_zones_by_drag_and_by_tap(demo, sit):
    gm, signe = sit("Run The Ferryman", DESKTOP), sit("Play as Signe")
    signe.get_by_role("link", name="Round 1").click()

    def zone(page, name):
        return page.locator("#board .zone", has_text=name)

    signe.wait_for_load_state("networkidle")
    drag_by_finger(signe, middle(signe.locator(".token", has_text="Signe")), middle(zone(signe, "Shallows")))
    expect(zone(gm, "Shallows")).to_contain_text("Signe")
    gm.locator(".token", has_text="Tuva").drag_to(zone(gm, "Shallows"), target_position={"x": 100, "y": 10})
    expect(zone(signe, "Shallows")).to_contain_text("Tuva")
    for name in ("Smuggler 1", "Smuggler 2"):
        gm.get_by_role("checkbox", name=name).check()
    button(gm, "Move to Boathouse").click()
    expect(zone(signe, "Boathouse").locator(".token")).to_have_count(2)
    expect(gm.locator("#board :checked")).to_have_count(0)
    assert "Bell" not in signe.content()


def test_a_portrait_is_repositioned_by_dragging_and_opens_whole(sit):
    signe = sit("Play as Signe")
    signe.get_by_role("link", name="Edit").click()
    signe.get_by_label("Choose a portrait").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": letter()}
    )
    button(signe, "Reposition").click()
    signe.wait_for_function("document.querySelector('.frame img')?.naturalWidth")
    start = middle(signe.locator(".frame"))
    drag_by_finger(signe, start, start | {"y": start["y"] - 66})
    expect(signe.get_by_label("Top to bottom")).to_have_value("10")
    confirm(signe, "Save")
    signe.get_by_role("link", name="Done").click()
    expect(signe.locator(".band .face")).to_have_attribute("src", re.compile("/50/10/100.webp"))
    signe.get_by_role("link", name="Portrait of Signe Dahl").click()
    picture = signe.get_by_role("dialog", name="Picture").get_by_role("img")
    expect(picture).to_be_in_viewport(ratio=1)
    button(signe, "Zoom in").click()
    assert picture.bounding_box()["width"] == 2 * signe.viewport_size["width"]
    pause(signe)
    button(signe.get_by_role("dialog"), "Close").click()
    expect(picture).to_be_hidden()


def test_a_first_attack_in_knack_takes_three_taps(sit):
    edda = sit("Play as Edda")
    button(edda, "Fight").click()
    tray(edda).get_by_role("radio", name="Toll bandit").click()
    expect(tray(edda).get_by_role("radio", name="Staff").first).to_be_checked()
    confirm(edda, "Roll 2d10+1")
    expect(card(edda, "Edda fights Toll bandit")).to_be_visible()


def test_a_television_never_needs_scrolling(demo, window):
    gm = demo.visit("Run The Ferryman")
    play(gm, "television/link/new")
    screen = window(TELEVISIONS[0])
    screen.goto(re.search(r'href="(\S+/tv/\S+/)"', gm.get("/c/1/television/link/").text)[1])

    def all_in_view(selector):
        for size in TELEVISIONS:
            screen.set_viewport_size(size)
            screen.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
            assert covered(screen.locator(selector)) == [], size
            assert screen.evaluate("document.documentElement.scrollHeight") <= size["height"]

    play(gm, "encounters/1/add", pick=4, count=7, share="on")
    play(gm, "vaesen/1/roll", test="medicine", modifier=30)
    expect(screen.locator(".order li")).to_have_count(12)
    expect(card(screen, "Signe · Medicine")).to_be_visible()
    all_in_view(".order li, .zone, .token, #log > :first-child")
    look_over(screen)

    play(gm, "encounters/1/add", pick=4, count=18, share="on")
    for _turn in range(20):
        play(gm, "fight/next")
    expect(screen.get_by_text("And 18 more.")).to_be_visible()
    all_in_view(".order [aria-current], .zone")

    play(gm, "rows/campaigns.journalpage/2", field="text", value="A line of a long letter, in a small hand.\n\n" * 80)
    gm.post("/c/1/journal/2/picture/", files={"picture": ("letter.png", letter())})
    play(gm, "journal/2/show", members=[2, 3, 4])
    expect(screen.get_by_role("region", name="Handout")).to_be_visible()
    all_in_view(".shown :is(h2, img), .shown p:is(:first-child, :last-child), .order [aria-current]")
    play(gm, "television/link/1/revoke")
    expect(screen.get_by_role("alert")).to_contain_text("revoked")


def test_a_tray_follows_a_change_that_shows_nowhere_on_its_page(sit):
    gm = sit("Run The Ferryman", DESKTOP)
    button(gm, "Its link").click()
    button(tray(gm), "Make a link").click()
    expect(button(tray(gm), "Revoke")).to_be_visible()
