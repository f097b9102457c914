"""What is timed in every game."""

from io import BytesIO, StringIO

from django.core.files.base import ContentFile
from PIL import Image

from accounts import reset
from accounts.models import User
from benchmarks.cases import library, story
from benchmarks.world import Case, Request, World, cases
from campaigns import edits, journal, lifecycle, members, pictures, television, webhooks
from campaigns.actor import url
from campaigns.models import Entry, Handout, Invite, Member
from encounters import rounds
from encounters.models import Encounter
from sheets import characters, speaking
from tests.stand_in import WEBHOOK
from transfer import export

PASSWORD = "reeds and bells"


def sheet(w: World) -> tuple[str, int]:
    return w.sheet._meta.label_lower, w.sheet.pk


def thing(w: World) -> tuple[str, int]:
    return w.game.things[0]._meta.label_lower, w.newest(w.game.things[0], sheet=w.sheet).pk


def roll_plain(w: World) -> Request:
    return w.act("roll-plain", count=3, sides=6)


def with_discord(w: World) -> World:
    webhooks.connect(w.gm, WEBHOOK)
    return w


def journal_page(w: World) -> int:
    return journal.add_page(w.gm, w.words(3), w.words(300)).pk


def seats(w: World) -> list[int]:
    return list(Member.objects.of(w.gm).order_by("pk").values_list("pk", flat=True))


def handout(w: World) -> int:
    journal.show(w.gm, journal_page(w), seats(w))
    return w.newest(Handout, user=w.player.user).pk


def photo(w: World) -> ContentFile[bytes]:
    Image.effect_noise((120, 90), 60).convert("RGB").resize((4000, 3000)).save(file := BytesIO(), "JPEG")
    return ContentFile(file.getvalue(), "photo.jpg")


def portrait(w: World) -> str:
    Image.effect_noise((64, 80), 60).convert("RGB").resize((640, 800)).save(file := BytesIO(), "WEBP", method=0)
    redrawn = dict.fromkeys(pictures.PORTRAIT, file.getvalue())
    characters.set_portrait(w.player, w.game.sheet, w.sheet.pk, redrawn)
    return w.player.own(w.game.sheet, w.sheet.pk).portrait_id


def by_link(w: World, route: str, *args: object) -> Request:
    return Request(None, url(f"tv:{route}", w.gm.campaign.pk, television.make_link(w.gm).token, *args))


def trinket(w: World) -> tuple[str, int]:
    added = characters.add_thing(w.player, w.game.sheet, w.sheet.pk, w.game.shelves[0].build({"name": "Salt"}))
    return added._meta.label_lower, added.pk


def exported(w: World) -> ContentFile[bytes]:
    export.write(w.player, file := StringIO(), w.sheet.pk)
    return ContentFile(file.getvalue().encode(), "character.json")


def restore(w: World) -> Request:
    edits.remove(w.gm, w.game.sheet, w.npcs[1].pk)
    return w.act("restore", w.npcs[1].pk, gm=True)


def settle_turn(w: World, route: str) -> Request:
    lurker = w.foes[0]
    w.set(lurker.sheet, hidden=True)
    for _round in range(len(w.foes) + len(w.sheets)):
        rounds.step(w.gm, w.game.combatant)
        if w.newest(Encounter).waiting_turns:
            break
    return w.act(route, lurker.pk, 0, gm=True)


def step_back(w: World, route: str) -> Request:
    rounds.step(w.gm, w.game.combatant, new_round=True)
    return w.act(route, gm=True)


def latest_card(w: World) -> int:
    return (
        Entry.objects.filter(campaign=w.gm.campaign, user=w.player.user, card=None, quiet=False).latest("revision").pk
    )


def stranger(w: World, password: str | None = None) -> User:
    return User.objects.create_user(f"stranger {User.objects.count()}", password)


def invite(w: World) -> str:
    return url("join", w.newest(Invite).token)


def delete(w: World) -> Request:
    return Request(w.gm.user, lifecycle.start(w.gm.user, "Doomed", w.game.slug).url("delete"), {"name": "Doomed"})


PAGES = {
    "Open the sheet for editing": lambda w: w.open("edit-sheet", w.sheet.pk),
    "Open guided creation": lambda w: w.open("guide", w.sheet.pk),
    "Open the cast": lambda w: w.open("cast", gm=True),
    "Search the cast": lambda w: Request(w.gm.user, f"{w.gm.url('cast')}?q={w.npcs[0].name.split()[0]}"),
    "Open the journal": lambda w: w.open("journal"),
    "Open a journal page": lambda w: w.open("journal-page", journal_page(w), gm=True),
    "Open the log": lambda w: w.open("log"),
    "Page back in the log": lambda w: w.ask("log", before=w.revision),
    "Open the settings": lambda w: w.open("settings", gm=True),
    "Open the house rules": lambda w: w.open("own-rules"),
    "Open More": lambda w: w.open("more"),
    "Open import and export": lambda w: w.open("files"),
    "Open a prepared fight": lambda w: w.open("encounter", w.prepare_fight(6), gm=True),
    "Enter a campaign": lambda w: w.open("campaign"),
    "Print a sheet": lambda w: w.open("print", w.sheet.pk),
    "Fetch a portrait": lambda w: w.open("picture", portrait(w)),
    "Fetch a thumbnail": lambda w: w.open("thumbnail", portrait(w), "card"),
    "Fetch a face": lambda w: w.open("face", portrait(w), 50, 20, 150),
    "Fetch a portrait by the television's link": lambda w: by_link(w, "picture", portrait(w)),
    "Fetch a thumbnail by the television's link": lambda w: by_link(w, "thumbnail", portrait(w), "card"),
    "Fetch a face by the television's link": lambda w: by_link(w, "face", portrait(w), 50, 20, 150),
    "Poll by the television's link": lambda w: by_link(w, "live")._replace(page="television:0", behind=5),
    "Open an NPC's sheet": lambda w: w.open("sheet", w.npcs[0].pk, gm=True),
    "Catch up on five rolls": lambda w: w.ask("live")._replace(behind=5),
    "Export a character": lambda w: w.open("export-character", w.sheet.pk),
    "Open one's campaigns": lambda w: Request(w.player.user, url("home")),
    "Open an invite": lambda w: Request(None, invite(w)),
    "Open the rules": lambda w: Request(None, url("rules", w.game.slug)),
    "Open the odds": lambda w: Request(None, url(f"odds-{w.game.slug}")),
    "Open signing in": lambda w: Request(None, url("sign-in")),
    "Open sound and notifications": lambda w: Request(w.player.user, url("notifications")),
    "Open the password form": lambda w: Request(w.player.user, url("password")),
    "Open a reset link": lambda w: Request(None, reset.path(w.player.user)),
    "Open campaign import": lambda w: Request(w.gm.user, url("import-campaign")),
    "Check health": lambda w: Request(None, url("healthz")),
}
TRAYS = {
    "Open a sheet's History": lambda w: w.ask("history", w.sheet.pk),
    "Open a page's History": lambda w: w.ask("page-history", journal_page(w), gm=True),
    "Search for a thing": lambda w: w.ask("suggest", w.sheet.pk, name="a"),
    "Open a thing's editor": lambda w: w.ask("editor", *thing(w)),
    "Read a thing": lambda w: w.ask("thing", *thing(w)),
    "Open Hand it to": lambda w: w.ask("hand-tray", *thing(w)),
    "Open the emblems": lambda w: w.ask("emblems", w.sheet.pk),
    "Open Reposition": lambda w: w.ask("framing", w.sheet.pk),
    "Open a stat block": lambda w: w.ask("foe", w.npcs[0].pk, gm=True),
    "Open the television's link": lambda w: w.ask("television-link", gm=True),
    "Open Amend": lambda w: w.ask("card", latest_card(w)),
    "Open Speak as": lambda w: w.ask("voices", gm=True),
    "Pick who to speak as": lambda w: w.ask("voice", w.sheet.pk),
    "Open plain dice": lambda w: w.ask("dice"),
    "Open the invite link": lambda w: w.ask("invites", gm=True),
}
ACTIONS = {
    "Save notes": lambda w: w.act("edit", *sheet(w), field="notes", value=w.words(150)),
    "Rename a character": lambda w: w.act("edit", *sheet(w), field="name", value=w.words()),
    "Chat": lambda w: w.act("say", text=w.words(9)),
    "Whisper as a character": lambda w: w.act("say", text=f"/w GM {w.words(9)}", speaker=w.sheet.pk),
    "Roll in the chat": lambda w: w.act("say", text="/r 2d6+3"),
    "Undo": lambda w: w.act("undo", speaking.say(w.player, "Oops").pk),
    "Void a roll": lambda w: w.act("undo", latest_card(w), gm=True),
    "Roll plain dice": roll_plain,
    "Report the calls that were seen": lambda w: w.act("calls-seen", calls=w.words()),
    "Switch to real dice": lambda w: w.act("real-dice", on=True),
    "Add a character": lambda w: w.act("create-character", name=w.words()),
    "Hand a character over": lambda w: w.act("hand-over", w.sheet.pk, gm=True, member=seats(w)[2]),
    "Restore a character": restore,
    "Remove a thing": lambda w: w.act("remove", *thing(w)),
    "Take a known thing": lambda w: w.act("take", w.sheet.pk, w.game.things[0]._meta.label_lower, pick=thing(w)[1]),
    "Hand a thing over": lambda w: w.act("hand", *thing(w), pick=w.sheets[1].pk),
    "Use a thing": lambda w: w.act("use", *trinket(w)),
    "Reposition a portrait": lambda w: w.act("frame", w.sheet.pk, token=portrait(w), x=40, y=20, zoom=150),
    "Make the television's link": lambda w: w.act("make-television-link", gm=True),
    "Revoke the television's link": lambda w: w.act("revoke-television-link", television.make_link(w.gm).pk, gm=True),
    "Clear the television": lambda w: w.act("clear-television", gm=True),
    "Shelve a thing": lambda w: w.act("shelve", *thing(w)),
    "Add an NPC": lambda w: w.act("create-npc", gm=True, name=w.words(), combat=3, health=1),
    "Hide an NPC": lambda w: w.act("reveal", w.npcs[0].pk, gm=True, on=False),
    "Duplicate an NPC": lambda w: w.act("duplicate", w.npcs[0].pk, gm=True),
    "Add a journal page": lambda w: w.act("add-page", name=w.words()),
    "Share a page": lambda w: w.act("share", journal_page(w), gm=True, on=True),
    "Show a handout": lambda w: w.act("show", journal_page(w), gm=True, members=seats(w)),
    "Put a handout away": lambda w: w.act("put-away", handout(w)),
    "Take a handout back": lambda w: w.act("take-back", handout(w), gm=True),
    "Prepare a fight": lambda w: w.act("prepare", gm=True, name=w.words()),
    "Start a fight": lambda w: w.act("start-fight", w.prepare_fight(6), gm=True),
    "Preview an import": lambda w: w.act("import-preview", files=exported(w)),
    "Import a character": lambda w: w.act("import", files=exported(w)),
    "Save the settings": lambda w: w.act("configure", gm=True, name=w.words(), assistant_table="4, 3"),
    "Archive": lambda w: w.act("archive", gm=True, on=True),
    "Make an invite": lambda w: w.act("invite", gm=True),
    "Revoke an invite": lambda w: w.act("revoke", members.invite(w.gm).pk, gm=True),
    "Change a role": lambda w: w.act("role", seats(w)[2], gm=True, role="gm"),
    "Remove a member": lambda w: w.act("remove-member", seats(w)[2], gm=True),
    "Join": lambda w: Request(stranger(w), invite(w), {}),
    "Sign out": lambda w: Request(stranger(w), url("sign-out"), {}),
}
IN_A_FIGHT = {
    "Open a sheet, 12 combatants": lambda w: w.open("sheet", w.sheet.pk),
    "Open the GM's screen, 12 combatants": lambda w: w.open("screen", gm=True),
    "Open the fight": lambda w: w.open("fight"),
    "Open the table view": lambda w: w.open("television"),
    "Open the table view by its link": lambda w: by_link(w, "television"),
    "Open Move": lambda w: w.ask("board", w.combatant()),
    "Open the fight's menu": lambda w: w.ask("fight-tray", gm=True),
    "Open the fight's History": lambda w: w.ask("fight-history", gm=True),
    "Open a combatant": lambda w: w.ask("combatant", w.combatant(), gm=True),
    "Open Add someone": lambda w: w.ask("add-tray", w.foes[0].encounter_id, gm=True),
    "Add a combatant": lambda w: w.act("add-combatant", w.foes[0].encounter_id, gm=True, pick=w.npcs[1].pk, count=1),
    "Remove a combatant": lambda w: w.act("remove-combatant", w.foes[0].pk, gm=True),
    "Put a combatant out": lambda w: w.act("out", w.foes[0].pk, gm=True, on=True),
    "Next turn": lambda w: w.act("next-turn", gm=True),
    "Next round": lambda w: w.act("next-round", gm=True),
    "Back a turn": lambda w: step_back(w, "last-turn"),
    "Back a round": lambda w: step_back(w, "last-round"),
    "Take a hidden turn": lambda w: settle_turn(w, "take-turn"),
    "Drop a hidden turn": lambda w: settle_turn(w, "drop-turn"),
    "End a turn": lambda w: w.act("finish-turn", gm=True),
    "End the fight": lambda w: w.act("end-fight", gm=True),
}
# Hashing a password is slow on purpose. The rest take as long as their picture, file or log is large.
UNBOUNDED = {
    "Sign in": lambda w: Request(None, url("sign-in"), {"username": stranger(w, PASSWORD), "password": PASSWORD}),
    "Upload a 12-megapixel portrait": lambda w: w.act("portrait", w.sheet.pk, picture=photo(w)),
    "Upload a 12-megapixel picture": lambda w: w.act("illustrate", journal_page(w), gm=True, picture=photo(w)),
    "Export the campaign": lambda w: w.open("export-campaign", gm=True),
    "Export the log": lambda w: w.open("xlsx-log", gm=True),
    "Export the log as CSV": lambda w: w.open("export-log", gm=True),
    "Delete an empty campaign": delete,
}
CASES = [
    Case("Open a sheet", lambda w: w.open("sheet", w.sheet.pk), 4),
    Case("Open the party", lambda w: w.open("party"), 4),
    Case("Open the GM's screen", lambda w: w.open("screen", gm=True), 4),
    *cases(PAGES | TRAYS | ACTIONS),
    *cases(IN_A_FIGHT, foes=6),
    *library.CASES,
    *story.CASES,
    Case("Open the GM's screen, 30 combatants", lambda w: w.open("screen", gm=True), foes=24),
    Case("Next turn, 30 combatants", lambda w: w.act("next-turn", gm=True), foes=24),
    *cases(UNBOUNDED, target=None),
    Case("Roll to six viewers, with no webhook", roll_plain, viewers=True),
    Case("Roll to six viewers, while Discord hangs", lambda w: roll_plain(with_discord(w)), viewers=True),
    Case("Connect Discord", lambda w: w.act("connect-discord", gm=True, address=f"{WEBHOOK}{w.revision}")),
    Case("Disconnect Discord", lambda w: with_discord(w).act("disconnect-discord", gm=True)),
]
