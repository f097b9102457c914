"""A GM and two players who start from an empty data folder, and have no mouse."""

import json
import re
from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.steps import DESKTOP, PHONE, SMALL_PHONE, button, card, is_live, tray

# How many presses of Tab lead to an element, or back to it.
TABS_TO = """(goal) => {
  const controls = (goal.closest("dialog") || document).querySelectorAll("*");
  const PASSED = ":disabled, [type=radio]:not(:checked)";
  const isStop = (each) => each.tabIndex >= 0 && each.checkVisibility() && !each.matches(PASSED);
  const stops = [...controls].filter((each) => each === document.activeElement || isStop(each));
  return stops.indexOf(goal) - stops.indexOf(document.activeElement);
}"""


class Person:
    def __init__(self, page):
        self.page = page

    @property
    def scope(self):
        return tray(self.page) if tray(self.page).is_visible() else self.page

    def card(self, words):
        return card(self.page, words)

    def reach(self, control):
        expect(control).to_be_visible()
        for _attempt in range(8):
            if not (tabs := control.evaluate(TABS_TO)):
                break
            for _tab in range(abs(tabs)):
                self.page.keyboard.press("Tab" if tabs > 0 else "Shift+Tab")
        expect(control).to_be_focused()

    def use(self, control, key="Enter"):
        self.reach(control)
        self.page.keyboard.press(key)

    def press(self, name, within=None):
        self.use(button(within or self.scope, name))

    def open(self, name, within=None):
        self.press(name, within)
        expect(tray(self.page)).to_be_visible()

    def confirm(self, name):
        self.press(name)
        expect(tray(self.page)).to_be_hidden()

    def visit(self, name, role="link"):
        with self.page.expect_navigation():
            self.use(self.page.get_by_role(role, name=name).first)

    def unfold(self, words):
        self.use(self.scope.get_by_text(words))

    def tick(self, name):
        self.use(self.scope.get_by_role("switch", name=name).first, "Space")

    def type(self, label, text, then=None):
        self.reach(self.scope.get_by_label(label, exact=True).first)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)
        if then:
            self.page.keyboard.press(then)

    def choose(self, label, start):
        self.reach(self.scope.get_by_label(label, exact=True))
        self.page.keyboard.type(start)

    def printed(self, name):
        self.visit("More")
        self.visit(f"Print {name}")
        return " ".join(PdfReader(BytesIO(self.page.pdf())).pages[0].extract_text().split())

    def exported(self):
        self.visit("More")
        self.visit("Import and export")
        with self.page.expect_download() as download:
            self.use(self.page.get_by_role("link", name="The whole campaign"))
        return json.dumps(json.loads(download.value.path().read_text()), ensure_ascii=False)


def first_run_link(server):
    return re.search(r"http\S+first-run\S+", server.output)[0]


def sign_up(page, link, name, submit):
    page.goto(link)
    person = Person(page)
    person.type("Your name", name)
    person.type("Password", "reeds and bells")
    person.visit(submit, "button")
    return person


def gather(server, window, game, characters):
    """Leaves the GM on their screen, and each player at the guide for a new character."""
    gm = sign_up(window(DESKTOP), first_run_link(server), "Gunnel", "Create account")
    gm.type("Campaign name", "The Mill", then="Tab")
    if game == "knack":
        gm.page.keyboard.press("ArrowDown")
    gm.visit("Start campaign", "button")
    gm.open("Invite players")
    link = tray(gm.page).get_by_role("link").inner_text()
    gm.page.keyboard.press("Escape")
    players = [sign_up(window(size), link, name, "Join") for size, name in ((SMALL_PHONE, "Ada"), (PHONE, "Bo"))]
    for player, name in zip(players, characters, strict=True):
        player.type("New character’s name", name)
        player.visit("Add character", "button")
        is_live(player.page)
    expect(gm.page.locator("#connection")).to_have_text("Live · 3 at the table")
    return gm, *players


def hand_out(gm, players, title, text):
    gm.visit("Story")
    gm.visit("The journal")
    gm.type("New page’s title", title)
    gm.visit("Add page", "button")
    gm.type("Text", text, then="Tab")
    expect(gm.page.locator("#page-body")).to_contain_text(text)
    gm.press("Show", gm.page.locator("#show"))
    for player in players:
        expect(player.page.get_by_role("region", name="Handout")).to_contain_text(text)
        expect(player.page.locator(".handout [tabindex]")).to_be_focused()
        player.page.keyboard.press("Escape")
        expect(player.page.get_by_role("region", name="Handout")).to_be_hidden()
    gm.visit("GM’s screen")


def start_fight(gm, place, foe):
    gm.visit("GM’s screen")
    gm.type("Where is the fight?", place)
    gm.visit("Prepare", "button")
    gm.open("Add someone")
    gm.choose("Who", foe)
    gm.confirm("Add in the open")
    gm.visit("Start the fight", "button")


def end_fight(gm):
    gm.open("More for this fight")
    gm.confirm("End the fight")
