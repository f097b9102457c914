from playwright.sync_api import expect

from benchmarks.book import book
from tests.browser.evening import first_run_link, sign_up
from tests.browser.steps import DESKTOP, button, look_over, pause, tray

PASTE = """(box, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def test_the_library_is_filled_by_keyboard_and_by_pasting(demo, sit):
    gm = sit("Run The Ferryman", DESKTOP)
    gm.goto(f"{demo.url}/c/1/library/weapon/")
    adder = gm.get_by_placeholder("Type a name")
    adder.fill("Revolver")
    adder.press("Enter")
    expect(gm.get_by_label("Revolver: Skill")).to_be_focused()
    for text, key in (("ranged combat", "Tab"), ("2", "Tab"), ("2", "Tab"), ("0-1", "Enter")):
        gm.keyboard.type(text)
        gm.keyboard.press(key)
    expect(adder).to_be_focused()
    expect(gm.get_by_label("Revolver: Range")).to_have_value("0 to 1")
    adder.evaluate(PASTE, "Axe\tForce\t1\t3\nSling\t\t0\t1\t1 to 2")
    expect(tray(gm)).to_contain_text("Weapons: 2")
    button(tray(gm), "Import").click()
    expect(gm.get_by_label("Sling: Skill")).to_have_value("Ranged Combat")
    expect(gm.get_by_label("Revolver: Damage")).to_have_value("2")
    gm.get_by_label("Axe: Dice").evaluate(PASTE, "+4\t5\r\n+6\t7\r\n")
    expect(gm.get_by_label("Sling: Dice")).to_have_value("6")
    gm.get_by_label("Axe: Dice").fill("two")
    gm.keyboard.press("ArrowDown")
    expect(gm.get_by_label("Sling: Dice")).to_be_focused()
    expect(gm.locator("#grid")).to_contain_text("not a whole number")
    look_over(gm)


def start_campaign(page, server, name):
    page.goto(server.url)
    page.get_by_label("Campaign name").fill(name)
    with page.expect_navigation():
        button(page, "Start campaign").click()
    return page.url.removesuffix("screen/")


def test_a_book_reaches_a_second_campaign_in_three_taps_and_equips_a_character(serve, window, tmp_path):
    server = serve()
    gm = sign_up(window(), first_run_link(server), "Gunnel", "Create account").page
    gm.goto(start_campaign(gm, server, "The Mill") + "files/")
    (tmp_path / "book.xlsx").write_bytes(book())
    gm.get_by_label("Files to import").set_input_files(tmp_path / "book.xlsx")
    expect(gm.get_by_text("Bestiary: 80")).to_be_visible()
    button(gm, "Import").click()
    expect(gm.get_by_label("Lamp 1: Name")).to_be_visible()

    second = start_campaign(gm, server, "The next one")
    button(gm, "Copy from a campaign").click()
    button(tray(gm), "The Mill").click()
    expect(tray(gm)).to_contain_text("Bestiary: 80")
    pause(gm)
    button(tray(gm), "Import").click()
    expect(gm.get_by_label("Lamp 1: Name")).to_be_visible()

    gm.goto(second + "party/")
    gm.get_by_label("New character’s name").fill("Ebba")
    button(gm, "Add character").click()
    button(gm, "Calling 3").click()
    for step, thing in (("Talent", "Gift 2"), ("Gear", "Blade 2")):
        gm.get_by_role("tab", name=step).click()
        button(gm, f"Add {thing}").click()
        expect(button(gm, thing)).to_be_visible()
    look_over(gm)
