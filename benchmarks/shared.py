"""What is timed in every game."""

from benchmarks.world import Case, Request, World, words
from campaigns import chat, journal
from campaigns.models import Member


def edit_notes(world: World) -> Request:
    sheet = world.sheet
    return world.act("edit", sheet._meta.label_lower, sheet.pk, field="notes", value=words(world.random, 150))


def show(world: World) -> Request:
    page = journal.add_page(world.gm, words(world.random, 3), words(world.random, 300))
    return world.act("show", page.pk, gm=True, members=list(Member.objects.of(world.gm).values_list("pk", flat=True)))


CASES = [
    Case("GM's screen, 12 combatants", lambda world: world.open("screen", gm=True), fight=6),
    Case("GM's screen, 30 combatants", lambda world: world.open("screen", gm=True), fight=24),
    Case("Sheet, 12 combatants", lambda world: world.open("sheet", world.sheet.pk), fight=6),
    Case("Next turn, 30 combatants", lambda world: world.act("next-turn", gm=True), fight=24),
    Case("Open the cast", lambda world: world.open("cast", gm=True)),
    Case("Open the journal", lambda world: world.open("journal")),
    Case("Show a handout", show),
    Case("Search for a thing", lambda world: world.ask("suggest", world.sheet.pk, query="name=a")),
    Case("Open a sheet", lambda world: world.open("sheet", world.sheet.pk), 4),
    Case("Open the party", lambda world: world.open("party"), 4),
    Case("Open the GM's screen", lambda world: world.open("screen", gm=True), 4),
    Case("Open the sheet for editing", lambda world: world.open("edit-sheet", world.sheet.pk)),
    Case("Save notes", edit_notes),
    Case("Open the log", lambda world: world.open("log")),
    Case("Open the library", lambda world: world.open("library")),
    Case("Open the settings", lambda world: world.open("settings", gm=True)),
    Case("Print a sheet", lambda world: world.open("print", world.sheet.pk)),
    Case("Export a character", lambda world: world.open("export-character", world.sheet.pk)),
    Case("Admin: list sheets", lambda world: Request(world.gm, f"/admin/{world.gm.campaign.game}/sheet/")),
    Case("Admin: list the log", lambda world: Request(world.gm, "/admin/campaigns/entry/")),
    Case("Open History", lambda world: world.ask("history", world.sheet.pk)),
    Case("Chat", lambda world: world.act("say", text=words(world.random, 9))),
    Case("Undo", lambda world: world.act("undo", chat.chat(world.player, "Oops").pk)),
]
