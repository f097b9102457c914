"""Making a character, and spending experience."""

from campaigns.actor import Actor
from campaigns.models import Entry
from campaigns.record import Change, record
from rules.refusal import Refusal
from rules.vaesen import creation
from rules.vaesen.skills import SKILLS
from rules.words import _, fold
from sheets.vaesen.items import new_item
from sheets.vaesen.models import Archetype, ItemKind, Sheet


def archetypes(viewer: Actor) -> dict[str, creation.Archetype]:
    """By folded name. The group's own replace any of the same name."""
    own = [archetype.as_rule() for archetype in Archetype.objects.of(viewer).order_by("pk")]
    return {fold(archetype.name): archetype for archetype in (*creation.ARCHETYPES, *own)}


def add_archetype(actor: Actor, name: str) -> Archetype:
    with record(actor, "shelved") as change:
        change.actor.require_gm()
        change.say(_("{name} put {thing} in the library", name=change.actor.name, thing=name), quiet=True)
        return change.add(Archetype(name=name))


def choose_archetype(actor: Actor, sheet_id: int, name: str) -> Entry:
    with record(actor, "archetype") as change:
        sheet, archetype = change.own(Sheet, sheet_id), archetypes(change.actor).get(fold(name))
        if archetype is None:
            raise Archetype.DoesNotExist
        sheet.archetype, sheet.resources = archetype.name, archetype.least
        change.say(_("{who} chose an archetype", who=sheet.short_name), sheet.audience(), quiet=True)
    return change.entry


def pay(change: Change, sheet_id: int) -> Sheet:
    sheet = change.own(Sheet, sheet_id)
    if sheet.xp < creation.XP_COST:
        raise Refusal(
            _("That costs {cost} XP, and {who} has {n}.", cost=creation.XP_COST, who=sheet.short_name, n=sheet.xp)
        )
    sheet.xp -= creation.XP_COST
    return sheet


def raise_skill(actor: Actor, sheet_id: int, skill: str) -> Entry:
    with record(actor, "grew") as change:
        sheet = pay(change, sheet_id)
        rank, label = getattr(sheet, skill) + 1, SKILLS[skill].label
        if rank > creation.BEST_SKILL:
            raise Refusal(_("XP raises a skill to {n} at most.", n=creation.BEST_SKILL))
        setattr(sheet, skill, rank)
        change.say(_("{who} raised {skill} to {n}", who=sheet.short_name, skill=label, n=rank), sheet.audience())
    return change.entry


def learn_talent(actor: Actor, sheet_id: int, name: str) -> Entry:
    with record(actor, "grew") as change:
        talent = new_item(change.actor, ItemKind.TALENT, name)
        talent.sheet = sheet = pay(change, sheet_id)
        change.add(talent)
        change.say(_("{who} learned {talent}", who=sheet.short_name, talent=talent.name), sheet.audience())
    return change.entry
