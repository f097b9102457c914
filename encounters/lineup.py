"""Preparing an encounter, and changing who is in it."""

from collections.abc import Sequence

from django.db.models import Max

from campaigns.actor import Actor
from campaigns.audience import GM_ONLY
from campaigns.models import Entry, Foundation, Undo
from campaigns.record import Change, record
from encounters import fight as fights
from encounters.fight import Fight
from encounters.models import Combatant, Encounter
from encounters.rounds import go_on, take_the_field
from rules.dice import Dice
from rules.facts import AnyFact, Fact, Named, Sentences, listed
from rules.refusal import Refusal
from rules.words import _, lazy
from sheets import cast
from sheets.models import Character


class Prepared(Foundation, tag="prepared"):
    name: AnyFact
    wording = lazy("The GM prepared {name}")


class Entered(Foundation, tag="entered"):
    who: AnyFact
    wording = lazy("Into the fight: {who}")


class LeftFight(Fact, tag="left_fight"):
    who: Named
    wording = lazy("{who} leaves the fight")


class WentOut(Fact, tag="went_out"):
    who: Named
    wording = lazy("{who} is out of the fight")


class CameBack(Fact, tag="came_back"):
    who: Named
    wording = lazy("{who} is back in the fight")


def prepare(actor: Actor, model: type[Combatant], name: str, zones: str = "") -> Encounter:
    """Make an encounter, with the party in it from the start."""
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        fight: Fight[Combatant] = Fight(change.add(Encounter(name=name, zones=zones)), [])
        bring_party(change, fight, model)
        change.log(Prepared(fight.encounter.title), GM_ONLY, quiet=True)
    return fight.encounter


def bring_party[C: Combatant](change: Change, fight: Fight[C], model: type[C]) -> None:
    enter(change, fight, model, change.all(model.SHEET.objects.filter(npc=False).order_by("pk")))


def enter[C: Combatant](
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


def add[C: Combatant](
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
    """Add a character. More than one, or one more of an NPC who is there already, or a creature
    from the bestiary, makes numbered copies."""
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        fight = fights.load(change, model, change.load(Encounter, encounter_id))
        if fight.encounter.stage == Encounter.Stage.OVER:
            raise Refusal(_("That fight is over."))
        sheet = change.load(model.SHEET, sheet_id)
        if count > 1 and not sheet.npc:
            raise Refusal(_("Only NPCs can be copied."))
        alike = [each for each in fight.combatants if sheet.pk in (each.character_id, each.original_id)]
        copies = sheet.npc and (count > 1 or bool(alike) or sheet.in_bestiary)
        sheets = cast.add_copies(change, sheet, count, first=2 if fight.of(sheet.pk) else 1) if copies else [sheet]
        new = enter(change, fight, model, sheets, lurks=lurks and sheet.npc)
        for each in new:
            each.group = new[0].number if share else each.number
            each.is_copy = copies
            each.original = sheet if copies else None
        if fight.encounter.is_running:
            take_the_field(change, fight, new, dice)
        who = listed(each.title for each in sheets)
        change.log(Entered(who), new[0].audience(), quiet=not fight.encounter.is_running)
    return new


def remove(actor: Actor, model: type[Combatant], combatant_id: int) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        fight, combatant = fights.load_with(change, model, combatant_id)
        had_the_turn = fight.current(change.actor) == combatant
        change.log(LeftFight(combatant.title), combatant.audience(), quiet=not fight.encounter.is_running)
        combatant.removed = True
        fight.combatants.remove(combatant)
        if not fight.encounter.is_running:
            combatant.discard_copy(change)
        else:
            model.leave(change, [combatant])
            if had_the_turn and fight.ready() and (news := go_on(change, fight, fight.encounter.round)):
                change.log(Sentences([change.entry.fact, *news]))
        change.topics.add(change.campaign.topic)
    return change.entry


def set_out(actor: Actor, model: type[Combatant], combatant_id: int, out: bool) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        _fight, combatant = fights.load_with(change, model, combatant_id)
        combatant.out = out
        change.log((WentOut if out else CameBack)(combatant.title), combatant.audience())
        change.topics.add(change.campaign.topic)
    return change.entry
