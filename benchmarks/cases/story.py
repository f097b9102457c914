"""What is timed of a mystery, the journal's links and the search."""

from collections.abc import Callable
from typing import Any, NamedTuple

from benchmarks.world import Case, Request, World, cases
from campaigns import edits, journal
from campaigns.models import JournalPage, PageKind
from sheets import cast, speaking
from story import clues, nights, preparing, running
from story.models import Night, Part, Run
from table.search import index


class Prepared(NamedTuple):
    mystery: int
    places: list[int]
    clues: list[int]
    step: int


def prepared(w: World) -> Prepared:
    mystery = preparing.add_mystery(w.gm, w.words(), w.words(80))
    text = f"> {w.words(40)}\n\n::: secret\n[[{w.npcs[0].name}]] {w.words(60)}\n:::"
    places = [preparing.add_page(w.gm, mystery.pk, PageKind.PLACE, w.words(), text).pk for _place in range(2)]
    found = [preparing.add_page(w.gm, places[0], PageKind.CLUE, w.words(), w.words(20)).pk for _clue in range(3)]
    preparing.add_part(w.gm, places[0], w.npcs[0])
    return Prepared(mystery.pk, places, found, preparing.add_step(w.gm, mystery.pk, "countdown", w.words()).pk)


def played(w: World) -> Prepared:
    mystery = prepared(w)
    running.start(w.gm, mystery.mystery, lambda change: None)
    return mystery


def night(w: World) -> int:
    nights.begin(w.gm, lambda change: None)
    return int(w.newest(Night).pk)


def finding(w: World) -> Any:
    night(w)
    mystery = played(w)
    journal.show(w.gm, mystery.places[0])
    return clues.give(w.gm, mystery.clues[0], w.sheet.pk)


def after(play: Callable[[World], object], request: Callable[[World], Request]) -> Callable[[World], Request]:
    def prepare(w: World) -> Request:
        play(w)
        return request(w)

    return prepare


def indexed(w: World) -> None:
    speaking.say(w.gm, f"The bell {w.words(9)}")
    journal.share(w.gm, journal.add_page(w.gm, w.words(), f"{w.words(200)} bell").pk, True)
    while not index.catch_up(w.gm.afresh()):
        pass


def tick_box(w: World) -> Request:
    page = journal.add_page(w.player, w.words(), "- [ ] Rope")
    return w.act("tick-box", page.pk, 0, query=f"seen={edits.version('Rope')}", on=True)


def note_person(w: World) -> Request:
    cast.reveal(w.gm, w.game.sheet, w.npcs[0].pk, True)
    return w.act("note-person", w.npcs[0].pk)


def lay_clue(w: World) -> Request:
    mystery = prepared(w)
    return w.act("lay-clue", mystery.clues[0], gm=True, at=f"{JournalPage._meta.label_lower}:{mystery.places[1]}")


def file_page(w: World) -> Request:
    return w.act("file-page", journal.add_page(w.gm, w.words()).pk, gm=True, kind="clue", mystery=prepared(w).mystery)


def on_a_roll(succeed: Callable[[World], int]) -> list[Case]:
    """`succeed` plays a roll that finds clues, and gives its id."""

    def give(w: World) -> Request:
        clue = played(w).clues[0]
        return w.act("give-for-roll", succeed(w), gm=True, clue=clue)

    return [
        Case("Give a clue on a roll", give),
        Case("Open Another clue", after(played, lambda w: w.ask("clues", succeed(w), gm=True))),
    ]


BOUNDED = {
    "Open the GM's screen on a scene": after(played, lambda w: w.open("screen", gm=True)),
    "Open the Story page": after(finding, lambda w: w.open("story")),
    "Open a mystery": lambda w: w.open("journal-page", prepared(w).mystery, gm=True),
    "Open a place": lambda w: w.open("journal-page", prepared(w).places[0], gm=True),
    "Open a clue that is held": lambda w: w.open("journal-page", finding(w).page_id),
    "Open a person": lambda w: w.open("person", w.npcs[0].pk, gm=True),
    "Search": after(indexed, lambda w: w.open("search")._replace(path=w.gm.url("search") + "?q=bell")),
    "Search as it is typed": after(indexed, lambda w: w.ask("search", gm=True, q="be")),
    "Open the log by night": after(indexed, lambda w: w.open("chapters")),
    "Suggest a link": lambda w: w.ask("link-choices", gm=True, q="a"),
    "Open Change the scene": after(played, lambda w: w.ask("places", gm=True)),
    "Open Who finds it": lambda w: w.ask("give-tray", prepared(w).clues[0], gm=True),
    "Prepare a mystery": lambda w: w.act("add-mystery", gm=True, name=w.words()),
    "Add a place": lambda w: w.act("add-to-mystery", prepared(w).mystery, gm=True, kind="place", name=w.words()),
    "Add a step": lambda w: w.act("add-step", prepared(w).mystery, gm=True, kind="countdown", name=w.words()),
    "Add a person": lambda w: w.act("add-part", prepared(w).mystery, gm=True, pick=f"sheets.character:{w.npcs[1].pk}"),
    "Take a person out": after(prepared, lambda w: w.act("remove-part", w.newest(Part).pk, gm=True)),
    "Lay a clue": lay_clue,
    "Make a clue central": lambda w: w.act("mark-central", prepared(w).clues[0], gm=True, on="true"),
    "Move a page into a mystery": file_page,
    "Start a mystery": lambda w: w.act("start-mystery", prepared(w).mystery, gm=True),
    "End an adventure": after(played, lambda w: w.act("end-mystery", w.newest(Run).pk, gm=True)),
    "Change the scene": lambda w: w.act("set-scene", played(w).places[1], gm=True),
    "Show a place": lambda w: w.act("show-to-all", played(w).places[0], gm=True),
    "Tick the countdown": lambda w: w.act("tick-step", played(w).step, gm=True, on=True),
    "Give a clue": lambda w: w.act("give-clue", played(w).clues[0], gm=True, pick=w.sheet.pk),
    "Tell the others": lambda w: w.act("tell-clue", finding(w).pk),
    "Take a clue back": lambda w: w.act("take-clue", finding(w).pk, gm=True),
    "Begin a note on a clue": lambda w: w.act("note-page", finding(w).page_id),
    "Begin a note on a person": note_person,
    "Start a game night": lambda w: w.act("game-night", gm=True),
    "Rewrite Previously": lambda w: w.act("rewrite", night(w), gm=True),
    "Pin a card": lambda w: w.act("pin", speaking.say(w.gm, w.words()).pk, on=True),
    "Lock a page": lambda w: w.act("lock", journal.add_page(w.player, w.words()).pk, gm=True, on=True),
    "Tick a box": tick_box,
}
UNBOUNDED = {
    "Print a mystery": lambda w: w.open("print-page", prepared(w).mystery, gm=True),
    "Print the story so far": after(finding, lambda w: w.open("print-story")),
    "Export a mystery": lambda w: w.open("export-mystery", prepared(w).mystery, gm=True),
}
CASES = [*cases(BOUNDED), *cases(UNBOUNDED, target=None)]
