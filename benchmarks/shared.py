"""What is timed in every game."""

from benchmarks.world import Case, Request, World, words
from campaigns import chat


def edit_notes(world: World) -> Request:
    sheet = world.sheet
    return world.act("edit", sheet._meta.label_lower, sheet.pk, field="notes", value=words(world.random, 150))


CASES = [
    Case("Open a sheet", lambda world: world.open("sheet", world.sheet.pk), 4),
    Case("Open the party", lambda world: world.open("party"), 4),
    Case("Open the GM's screen", lambda world: world.open("screen", gm=True), 4),
    Case("Open the sheet for editing", lambda world: world.open("edit-sheet", world.sheet.pk)),
    Case("Save notes", edit_notes),
    Case("Open History", lambda world: world.ask("history", world.sheet.pk)),
    Case("Chat", lambda world: world.act("say", text=words(world.random, 9))),
    Case("Undo", lambda world: world.act("undo", chat.chat(world.player, "Oops").pk)),
]
