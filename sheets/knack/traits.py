"""Putting ratings and equipment on a sheet."""

import re
from typing import Any

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules.knack import harm, ratings
from rules.knack.modifiers import HEALTH, Kind
from rules.refusal import Refusal
from rules.words import _, fold, listing, signed
from sheets import cast
from sheets.characters import add_thing
from sheets.knack.damage import take_wound
from sheets.knack.models import Equipment, Roll, Sheet, Trait
from sheets.knack.models.sheet import COMBAT

# Skills are free-form, so this only sets the first guess at "treats wounds".
HEALING_WORDS = re.compile(_(r"heal|medic|first.?aid|surg|physician|doctor|herbal|nurs"))


def known_names(actor: Actor) -> list[str]:
    """The campaign's spellings, as far as this person can see them."""
    traits = Trait.objects.of(actor).filter(sheet__removed=False)
    names = (traits if actor.is_gm else traits.filter(sheet__npc=False)).values_list("name", flat=True).distinct()
    return sorted({fold(name): name for name in names}.values())


def add_ratings(actor: Actor, sheet_id: int, kind: str, text: str) -> Entry:
    """A name that is on the sheet already gets the new rating."""
    pairs = ratings.parse(text)
    with record(actor, "ratings") as change:
        sheet = change.own(Sheet, sheet_id)
        spellings = {fold(name): name for name in known_names(change.actor)}
        for name, value in pairs:
            set_rating(change, sheet, spellings.get(fold(name), name[0].upper() + name[1:]), kind, value)
        gained = listing(f"{name} {signed(value)}" for name, value in pairs)
        change.say(_("{who} gained {thing}", who=sheet.short_name, thing=gained), sheet.audience(), quiet=True)
    return change.entry


def set_rating(change: Change, sheet: Sheet, name: str, kind: str, value: int) -> None:
    if fold(name) == fold(HEALTH):
        sheet.health = value
    elif known := next((trait for trait in sheet.traits if fold(trait.name) == fold(name)), None):
        change.track(known).rating = value
    else:
        trait = Trait(sheet=sheet, kind=kind, name=name, rating=value, heals=bool(HEALING_WORDS.search(fold(name))))
        sheet.traits.append(change.add(trait))


def cement(actor: Actor, roll_id: int) -> Entry:
    with record(actor, "cemented") as change:
        roll = change.own_on_card(Roll, roll_id)
        sheet = change.load(Sheet, roll.sheet_id)
        if roll.cement_at is None or fold(roll.task) in sheet.stats().ratings:
            raise Refusal(_("{name} is on this sheet already.", name=roll.task))
        set_rating(change, sheet, roll.task, Kind.SKILL, roll.cement_at)
        if not roll.veiled:
            roll.remark(_("{who} now has {skill} {n}.", who=roll.who, skill=roll.task, n=signed(roll.cement_at)))
        change.say(_("{who} cemented a skill", who=roll.who))
        roll.cement_at = None
    return change.entry


def flesh_out(actor: Actor, sheet_id: int) -> Entry:
    """A quick NPC gets a full sheet. One who is down gets the wound that their last Health test would have left."""
    with record(actor, "fleshed_out", undo=Undo.GM) as change:
        sheet = cast.load_npc(change, Sheet, sheet_id)
        if sheet.quick:
            sheet.quick = False
            set_rating(change, sheet, COMBAT, Kind.SKILL, sheet.combat)
        if sheet.down:
            blow = Roll.objects.of(actor).filter(sheet=sheet, role="health", task=HEALTH).order_by("pk").last()
            sheet.down = False
            take_wound(change, sheet, (blow and harm.wound_level(blow.resistance or 0, blow.total)) or 0)
        change.say(_("{who} has a full sheet now", who=sheet.name), sheet.audience(), quiet=True)
    return change.entry


def add_equipment(actor: Actor, sheet_id: int, name: str, **fields: Any) -> Equipment:
    return add_thing(actor, Sheet, sheet_id, Equipment(name=name, **fields))
