"""Putting ratings and equipment on a sheet."""

import re
from typing import Any

from django.utils.text import capfirst

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.offers import require
from campaigns.record import Change, record
from rules.facts import AnyFact, Fact, Named, listed
from rules.knack import ratings
from rules.knack.modifiers import HEALTH, Kind
from rules.refusal import Refusal
from rules.words import _, fold, lazy, signed
from sheets import cast, library
from sheets.characters import Gained, add_thing, enlist
from sheets.knack import roll_offers
from sheets.knack.damage import take_wound
from sheets.knack.models import Equipment, Purpose, Roll, Sheet, Trait
from sheets.knack.models.belongings import KINDS
from sheets.knack.models.sheet import COMBAT
from sheets.models import Character
from sheets.state import SheetState

# Skills are free-form, so this only sets the first guess at "treats wounds".
HEALING_WORDS = lazy(r"heal|medic|first.?aid|surg|physician|doctor|herbal|nurs")


class Rated(Fact, tag="knack.rated"):
    name: Named
    value: int

    def sentence(self) -> str:
        return f"{self.name} {signed(self.value)}"


class Cemented(Fact, tag="knack.cemented"):
    who: AnyFact
    wording = lazy("{who} cemented a skill")


class NowHas(Fact, tag="knack.now_has"):
    who: AnyFact
    skill: AnyFact
    wording = lazy("{who} now has {skill}")


class FleshedOut(Fact, tag="knack.fleshed_out"):
    who: Named
    wording = lazy("{who} has a full sheet now")


def known_names(actor: Actor) -> list[str]:
    """The campaign's spellings, as far as this person can see them."""
    traits = Trait.objects.of(actor).filter(Character.seen_by(actor, prefix="sheet__"), sheet__removed=False)
    return sorted({fold(name): name for name in traits.values_list("name", flat=True).distinct()}.values())


def add_ratings(actor: Actor, sheet_id: int, kind: str, text: str) -> Entry:
    """Add what was typed. A name that is on the sheet already gets the new rating."""
    pairs = ratings.parse(text)
    with record(actor) as change:
        sheet = change.own(Sheet, sheet_id)
        spellings = {fold(name): name for name in known_names(change.actor)}
        gained = [
            set_rating(change, sheet, spellings.get(fold(name), name[0].upper() + name[1:]), kind, value)
            for name, value in pairs
        ]
        change.log(Gained(sheet.named, listed(gained)), sheet.audience(), quiet=True)
    return change.entry


def set_rating(change: Change, sheet: Sheet, name: str, kind: str, value: int) -> Rated:
    if fold(name) == fold(HEALTH):
        check_kind(name, Kind.ABILITY, kind)
        sheet.health = value
        return Rated(Named(None, HEALTH), value)
    trait = next((trait for trait in sheet.traits if fold(trait.name) == fold(name)), None)
    if trait:
        check_kind(trait.name, trait.kind, kind)
        change.track(trait).rating = value
    else:
        heals = bool(re.search(str(HEALING_WORDS), fold(name)))
        trait = change.add(Trait(sheet=sheet, kind=kind, name=name, rating=value, heals=heals))
        sheet.traits.append(trait)
    return Rated(trait.named, value)


def check_kind(name: str, known: str, typed: str) -> None:
    if known != typed:
        message = _("{name} is on this sheet already, under “{kind}”. Change it there, or pick another name.")
        raise Refusal(message.format(name=name, kind=KINDS[known]))


def cement(actor: Actor, roll_id: int) -> Entry:
    with record(actor) as change:
        roll = change.own_on_card(Roll, roll_id)
        sheet = change.load(Sheet, roll.sheet_id)
        roll.sheet = sheet
        is_known = fold(roll.task) in sheet.stats().ratings
        refusal = _("{name} is on this sheet already.", name=roll.task) if is_known else ""
        require(
            roll_offers.offers(SheetState(change.campaign, Sheet), roll, change.actor),
            "knack:cement",
            otherwise=refusal,
        )
        assert roll.cement_at is not None
        skill = set_rating(change, sheet, roll.task, Kind.SKILL, roll.cement_at)
        if not roll.veiled:
            roll.remark(NowHas(roll.named, skill))
        change.log(Cemented(roll.named))
        roll.cement_at = None
    return change.entry


def create_npc(actor: Actor, name: str, quick: bool, combat: int, health: int, numbers: str = "") -> Sheet:
    """Make a hidden NPC. A line that names skills gives a full sheet, and so its combat modifier is a skill."""
    typed = {fold(label): (label, value) for label, value in ratings.parse(numbers)} if numbers else {}
    health = typed.pop(fold(HEALTH), ("", health))[1]
    combat = typed.pop(fold(COMBAT), ("", combat))[1]
    quick = quick and not typed
    with record(actor, undo=Undo.GM) as change:
        sheet = enlist(change, Sheet(name=name, npc=True, hidden=True, quick=quick, combat=combat, health=health))
        if not quick and (combat or not typed):
            set_rating(change, sheet, COMBAT, Kind.SKILL, combat)
        for label, value in typed.values():
            set_rating(change, sheet, capfirst(label), Kind.SKILL, value)
    return sheet


def flesh_out(actor: Actor, sheet_id: int) -> Entry:
    """Give a quick NPC a full sheet. One who is down gets the wound that their last Health test would have left."""
    with record(actor, undo=Undo.GM) as change:
        sheet = cast.load_npc(change, Sheet, sheet_id)
        if sheet.quick:
            sheet.quick = False
            set_rating(change, sheet, COMBAT, Kind.SKILL, sheet.combat)
        if sheet.down:
            blow = Roll.objects.of(actor).filter(sheet=sheet, purpose=Purpose.HEALTH).order_by("pk").last()
            sheet.down = False
            shortfall = (blow.resistance or 0) - blow.total if blow else 0
            take_wound(change, sheet, max(0, shortfall))
        change.log(FleshedOut(sheet.title), sheet.audience(), quiet=True)
    return change.entry


def add_equipment(actor: Actor, sheet_id: int, name: str, **fields: Any) -> Equipment:
    """With no numbers given, a name that the campaign knows brings its own."""
    known = None if any(fields.values()) else library.copy_named(library.known(actor, Equipment), name)
    return add_thing(actor, Sheet, sheet_id, known or Equipment(name=name, **fields))
