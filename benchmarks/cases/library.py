"""What is timed in the library."""

from benchmarks.world import Request, World, cases
from campaigns import edits, lifecycle, tables
from sheets import library


def gear(w: World) -> str:
    return w.game.shelves[0].key


def table(w: World) -> int:
    made = w.shelve("table", dice="d6")
    for _result in range(6):
        tables.add_result(w.gm, made.pk, w.words(12))
    return int(made.pk)


def update_copies(w: World) -> Request:
    entry = w.shelve()
    library.take(w.player, w.game.sheet, w.sheet.pk, type(entry), entry.pk)
    edits.edit(w.gm, type(entry), entry.pk, "note", w.words(9))
    return w.act("update-copies", *entry.address, gm=True)


def copy_tray(w: World) -> Request:
    lifecycle.start(w.gm.user, w.words(), w.game.slug)
    return w.ask("copy-library", gm=True)


BOUNDED = {
    "Open the library": lambda w: w.open("library"),
    "Open the library as its GM": lambda w: w.open("shelf", gear(w), gm=True),
    "Open the library's History": lambda w: w.ask("library-history", gm=True),
    "Open a rollable table": lambda w: w.open("rollable", table(w), gm=True),
    "Open Copy from a campaign": copy_tray,
    "Add to the library": lambda w: w.act("add-entry", gear(w), gm=True, name=w.words(4)),
    "Save a cell": lambda w: w.act("set-cell", gear(w), w.shelve().pk, gm=True, field="note", value=w.words(9)),
    "Update a thing's copies": update_copies,
    "Add a result to a table": lambda w: w.act("add-result", table(w), gm=True, name=w.words(9)),
    "Roll on a table": lambda w: w.act("roll-table", table(w)),
    "Copy an NPC to the bestiary": lambda w: w.act("copy-across", w.npcs[0].pk, gm=True),
    "Download the library template as CSV": lambda w: w.open("csv-template", gm=True),
}
UNBOUNDED = {
    "Download the library template": lambda w: w.open("xlsx-template", gm=True),
    "Export gear as a spreadsheet": lambda w: w.open("export-shelf", gear(w), gm=True),
    "Export a pack": lambda w: w.open("export-pack", gm=True),
}
CASES = [*cases(BOUNDED), *cases(UNBOUNDED, target=None)]
