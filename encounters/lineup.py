"""Preparing an encounter, and changing who is in it."""

from collections.abc import Sequence

from django.db.models import Max

from campaigns.actor import Actor
from campaigns.audience import GM_ONLY, TABLE
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from encounters import fight as fights
from encounters.fight import C, Fight
from encounters.models import Combatant, Encounter
from rules.dice import Dice
from rules.refusal import Refusal
from rules.words import _, listing
from sheets import cast
from sheets.models import Character


def prepare(actor: Actor, model: type[Combatant], name: str, zones: str = "") -> Encounter:
    """The party is in it from the start."""
    with record(actor, "prepared", undo=Undo.GM) as change:
        change.actor.require_gm()
        fight: Fight[Combatant] = Fight(change.add(Encounter(name=name, zones=zones)), [])
        enter(change, fight, model, change.all(model.SHEET.objects.filter(npc=False).order_by("pk")))
        change.say(_("The GM prepared {name}", name=name), GM_ONLY, quiet=True)
    return fight.encounter


def enter(
    change: Change, fight: Fight[C], model: type[C], sheets: Sequence[Character], *, lurks: bool = False
) -> list[C]:
    last = model.objects.filter(encounter=fight.encounter).aggregate(last=Max("number"))["last"] or 0
    new = []
    for number, sheet in enumerate(sheets, last + 1):
        if fight.of(sheet.pk):
            raise Refusal(_("{name} is in this fight already.", name=sheet.name))
        new.append(model(encounter=fight.encounter, character=sheet, number=number, lurks=lurks))
        new[-1].sheet = sheet
    change.add_all(new)
    fight.combatants += new
    return new


def add(
    actor: Actor,
    model: type[C],
    encounter_id: int,
    sheet_id: int,
    dice: Dice,
    *,
    count: int = 1,
    lurks: bool = False,
    share: bool = True,
) -> list[C]:
    """More than one makes numbered copies, each with its own harm, and leaves the original out of it."""
    with record(actor, "entered", undo=Undo.GM) as change:
        change.actor.require_gm()
        fight, sheet = (
            fights.load(change, model, change.load(Encounter, encounter_id)),
            change.load(model.SHEET, sheet_id),
        )
        if count > 1 and not sheet.npc:
            raise Refusal(_("Only NPCs can be copied."))
        sheets = cast.add_copies(change, sheet, count, first=1) if count > 1 else [sheet]
        new = enter(change, fight, model, sheets, lurks=lurks and sheet.npc)
        for each in new:
            each.group, each.is_copy = new[0].number if share else each.number, count > 1
        if fight.encounter.is_running:
            take_the_field(change, fight, new, dice)
        seen = fight.encounter.is_running and not new[0].sheet.hidden
        change.say(
            _("Into the fight: {who}", who=listing(sheets)),
            TABLE if seen else GM_ONLY,
            quiet=not fight.encounter.is_running,
        )
    return new


def take_the_field(change: Change, fight: Fight[C], new: Sequence[C], dice: Dice) -> None:
    for each in new:
        each.take_place(fight.combatants, dice)
        each.sheet.hidden = each.lurks
    change.topics.add(change.campaign.topic)  # What cards offer depends on who is in the fight.


def remove(actor: Actor, model: type[Combatant], combatant_id: int) -> Entry:
    with record(actor, "left", undo=Undo.GM) as change:
        change.actor.require_gm()
        fight, combatant = fights.load_with(change, model, combatant_id)
        combatant.removed = True
        if fight.encounter.is_running:
            model.leave(change, [combatant])

        change.say(
            _("{who} leaves the fight", who=combatant), combatant.audience(), quiet=not fight.encounter.is_running
        )
        change.topics.add(change.campaign.topic)
    return change.entry


def set_out(actor: Actor, model: type[Combatant], combatant_id: int, out: bool) -> Entry:
    with record(actor, "out", undo=Undo.GM) as change:
        change.actor.require_gm()
        _fight, combatant = fights.load_with(change, model, combatant_id)
        combatant.out = out
        text = _("{who} is out of the fight", who=combatant) if out else _("{who} is back in the fight", who=combatant)
        change.say(text, combatant.audience())
    return change.entry
