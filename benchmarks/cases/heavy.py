"""The heaviest requests that the limits allow, and crafted ones that are past them."""

import base64
import json
from collections.abc import Callable
from io import BytesIO, StringIO
from typing import Any, NamedTuple

from django.core.files.base import ContentFile
from django.urls import reverse
from PIL import Image

from benchmarks.book import book
from benchmarks.cases import vaesen
from benchmarks.world import Request, World, age
from campaigns import journal, lifecycle
from campaigns.actor import url
from campaigns.models import Entry
from encounters import lineup, rounds
from inkhorn.admin.actions import MOST_AT_ONCE
from inkhorn.admin.characters import MOST_THINGS_MOVED
from rules.clock import DAY
from sheets import cast, characters
from sheets.knack import advance
from sheets.knack.models import Wound
from sheets.knack.models.wound import MOST_OPEN_WOUNDS
from sheets.models.belonging import MOST_BELONGINGS
from sheets.models.character import MOST_IN_PARTY
from sheets.vaesen.models import Item
from sheets.vaesen.rolls import MOST_BLIND
from transfer import delivery, export, files, plan


class Heavy(NamedTuple):
    name: str
    prepare: Callable[[World], Request]
    refused: bool = False
    game: str = "vaesen"


def spreadsheet(w: World) -> ContentFile[bytes]:
    rows = (
        f"{w.words()} {n},gear,1,Agility,{w.words(30)}" for n in range(plan.MOST_ROWS - 100)
    )  # The library has some already.
    return ContentFile("\n".join(["name,kind,dice,skills,note", *rows]).encode(), "library.csv")


def undo_last(w: World) -> Request:
    return w.act("undo", Entry.objects.filter(campaign=w.gm.campaign).latest("pk").pk, gm=True)


def undo_spreadsheet(w: World) -> Request:
    delivery.import_into(w.gm, [files.read("library.csv", spreadsheet(w).read())])
    return undo_last(w)


def actor_file(name: str, note: str = "", things: int = 0) -> ContentFile[bytes]:
    items = [{"name": f"Thing {n}", "type": "gear", "system": {"bonus": 1}} for n in range(things)]
    actor = {"name": name, "type": "npc", "system": {"note": note}, "items": items}
    return ContentFile(json.dumps(actor).encode(), "actor.json")


def load_up(w: World, sheet: Any, count: int) -> Any:
    kinds = ["injury"] + ["gear"] * (count - len(sheet.belongings()) - 1)
    Item.objects.bulk_create(Item(campaign=w.gm.campaign, sheet=sheet, kind=kind, name=w.words()) for kind in kinds)
    return sheet


def full_party(w: World) -> list[int]:
    more = range(MOST_IN_PARTY - len(w.sheets))
    w.sheets += [characters.create(w.gm, w.game.sheet, w.words(), **vaesen.ratings(w)) for _sheet in more]
    return [load_up(w, sheet, MOST_BELONGINGS).pk for sheet in w.sheets]


def with_full_party(route: str, **data: object) -> Callable[[World], Request]:
    return lambda w: w.act(route, gm=True, sheets=full_party(w), **data)


def roll_blind(w: World) -> Request:
    return w.act("vaesen:request", gm=True, sheets=full_party(w)[:MOST_BLIND], test="vigilance", blind=True)


def copies(w: World, count: int) -> Request:
    foe = load_up(w, w.npcs[0], cast.MOST_COPIED // count)
    fight = lineup.prepare(w.gm, w.game.combatant, "A horde")
    return w.act("add-combatant", fight.pk, gm=True, pick=foe.pk, count=count)


def full_fight(w: World) -> int:
    full_party(w)
    return w.prepare_fight(20)


def next_round(w: World) -> Request:
    rounds.start(w.gm, w.game.combatant, full_fight(w), w.dice)
    return w.act("next-round", gm=True)


def wounds(w: World, patients: int, each: int, days: int) -> Request:
    """They neither heal nor kill."""
    sheets = [cast.create_npc(w.gm, w.game.sheet, w.words(), health=99) for _patient in range(patients)]
    now = w.gm.campaign.clock
    times = {"taken_at": now, "rises_at": now + DAY, "try_at": now + 10, "asks_at": now + 10}
    for sheet in sheets:
        w.set(sheet, healer_id=w.sheet.pk)
        Wound.objects.bulk_create(Wound(campaign=w.gm.campaign, sheet=sheet, level=900, **times) for _ in range(each))
    return w.act("knack:advance", gm=True, days=days, throw_all=True)


def page_of(text: str) -> Callable[[World], Request]:
    return lambda w: w.open("journal-page", journal.add_page(w.gm, "A page", text).pk, gm=True)


def upload(image: Callable[[], Image.Image], kind: str, **options: Any) -> Callable[[World], Request]:
    def prepare(w: World) -> Request:
        image().save(file := BytesIO(), kind, **options)
        page = journal.add_page(w.gm, "A map")
        return w.act("illustrate", page.pk, gm=True, picture=ContentFile(file.getvalue(), "map"))

    return prepare


def noise(width: int, height: int, grain: int = 12) -> Image.Image:
    return Image.effect_noise((width // grain, height // grain), 60).convert("RGB").resize((width, height))


def campaign_file(w: World, **parts: Any) -> Request:
    export.write(w.gm.afresh(), file := StringIO())
    content = json.dumps(json.loads(file.getvalue()) | parts).encode()
    return Request(w.gm.user, url("import-campaign"), {"files": ContentFile(content, "campaign.json")})


def large_campaign(w: World) -> Request:
    noise(2400, 1800, 2).save(file := BytesIO(), "WEBP", quality=90)
    count = 130 * 2**20 // file.tell()
    line = {"text": "Physique +3 · Agility +2", "faces": [1, 2, 3, 4, 6], "sides": 6}
    return campaign_file(
        w,
        pictures=[base64.b64encode(file.getvalue()).decode()] * count,
        journalpage=[{"key": n, "name": "A map", "text": w.words(900)} for n in range(1, count + 1)],
        illustration=[{"key": n, "page": n, "picture": n} for n in range(1, count + 1)],
        log=[{"at": "2026-01-01T20:00:00Z", "author": "Ada", "text": "A roll", "lines": [line] * 2}] * 50_000,
    )


def delete_large(w: World) -> Request:
    full_party(w)
    age(w, 20_000)
    return w.act("delete", gm=True, name=w.gm.campaign.name)


def correct(action: str, count: int, **values: object) -> Callable[[World], Request]:
    def prepare(w: World) -> Request:
        data = {"action": action, "_selected_action": full_party(w)[:count], "reason": "A test", "apply": "Apply"}
        return Request(w.gm.user, reverse("admin:vaesen_sheet_changelist"), data | values)

    return prepare


def move(w: World) -> Request:
    elsewhere = lifecycle.start(w.gm.user, "Elsewhere", "vaesen").campaign.pk
    return correct("move", MOST_THINGS_MOVED // MOST_BELONGINGS, to=elsewhere)(w)


def importing(files: Callable[[World], object]) -> Callable[[World], Request]:
    return lambda w: w.act("import", gm=True, files=files(w))


CASES = [
    Heavy("Import a book as a workbook", importing(lambda w: ContentFile(book(), "book.xlsx"))),
    Heavy("Import 4,900 things", importing(spreadsheet)),
    Heavy("Undo that import", undo_spreadsheet),
    Heavy("Import 125 actors", importing(lambda w: [actor_file(w.words(), things=39) for _file in range(125)])),
    Heavy("Import ten full spreadsheets", importing(lambda w: [spreadsheet(w) for _file in range(10)]), refused=True),
    Heavy("Import a note of broken tags", importing(lambda w: actor_file("A", "<a " * 50_000))),
    Heavy("Import 20 MB of brackets", importing(lambda w: ContentFile(b"[" + b"[]," * 6_900_000, "a")), refused=True),
    Heavy(
        "Import 20 MB of commas", importing(lambda w: ContentFile(b"name" + b",\n" * 10**7 + b"a", "a")), refused=True
    ),
    Heavy("Import a 190 MB campaign", large_campaign),
    Heavy("Import a million empty sheets", lambda w: campaign_file(w, sheet=[{}] * 990_000), refused=True),
    Heavy("Delete a large campaign", delete_large),
    Heavy("Make 30 copies of an NPC", lambda w: copies(w, 30)),
    Heavy("Start a fight of 60", lambda w: w.act("start-fight", full_fight(w), gm=True)),
    Heavy("Next round, with 60", next_round),
    Heavy("Ask a full party for Fear", with_full_party("vaesen:request", test="fear_logic")),
    Heavy("Roll blind for 20 full sheets", roll_blind),
    Heavy("Next day, for a full party", with_full_party("vaesen:next-day")),
    Heavy("End a full party's mystery", with_full_party("vaesen:end-mystery")),
    Heavy(
        "The longest advance, 100 patients",
        lambda w: wounds(w, MOST_OPEN_WOUNDS, 1, advance.MOST_WOUND_DAYS // MOST_OPEN_WOUNDS),
        game="knack",
    ),
    Heavy("The longest advance, one wound", lambda w: wounds(w, 1, 1, advance.MOST_WOUND_DAYS), game="knack"),
    Heavy("Ten years with 60 wounds", lambda w: wounds(w, 1, 60, 3660), refused=True, game="knack"),
    Heavy("Show a page of links", page_of("[a]: /" + "x" * 50_000 + "\n\n" + "[a] " * 12_400)),
    Heavy("Show a ragged table", page_of("|a" * 5000 + "\n" + "|-" * 5000 + "\n" + "a\n" * 39_000)),
    Heavy("Upload a 64-megapixel photo", upload(lambda: noise(9248, 6936), "JPEG")),
    Heavy("Upload a tiny, vast WebP", upload(lambda: Image.new("RGBA", (8000, 8000)), "WEBP", lossless=True)),
    Heavy("Upload a picture past the limit", upload(lambda: Image.new("1", (12_000, 12_000)), "PNG"), refused=True),
    Heavy("Correct a page of sheets", correct("award_xp", MOST_AT_ONCE, xp=1)),
    Heavy("Move full sheets", move),
]
