"""Making a character, and spending experience."""

from campaigns.actor import Actor
from campaigns.models import Entry
from campaigns.record import Change, record
from rules.facts import Fact, Named
from rules.refusal import Refusal
from rules.vaesen import creation
from rules.vaesen.skills import SKILLS, Test
from rules.words import _, fold, lazy
from sheets import library
from sheets.shelves import seen_rows
from sheets.vaesen.items import new_item
from sheets.vaesen.models import Archetype, Item, ItemKind, Sheet, StartingThing
from sheets.vaesen.models.group import MOST_STARTING


class ChoseArchetype(Fact, tag="vaesen.chose_archetype"):
    who: Named
    wording = lazy("{who} chose an archetype")


class RaisedSkill(Fact, tag="vaesen.raised_skill"):
    who: Named
    skill: Test
    rank: int
    wording = lazy("{who} raised {skill} to {rank}")


class Learned(Fact, tag="vaesen.learned"):
    who: Named
    talent: Named
    wording = lazy("{who} learned {talent}")


def archetypes(viewer: Actor) -> dict[str, creation.Archetype]:
    """The usual archetypes and the group's own, by key."""
    own = [archetype.as_rule() for archetype in seen_rows(viewer, Archetype).order_by("pk")]
    return {archetype.key: archetype for archetype in (*creation.ARCHETYPES, *own)}


def archetypes_on_offer(viewer: Actor) -> list[creation.Archetype]:
    """One of the group's own takes the place of a usual one of that name."""
    return list({fold(str(archetype.name)): archetype for archetype in archetypes(viewer).values()}.values())


def starting_things(viewer: Actor, sheet: Sheet) -> list[Item]:
    """What the guide offers: the archetype's things, and where it lists no talents the library's."""
    shelf = library.known(viewer, Item).filter(sheet=None)
    links = StartingThing.objects.of(viewer).filter(archetype__token=sheet.archetype_key, archetype__removed=False)
    own = list(shelf.filter(pk__in=links.values("item_id")).order_by("name"))
    if any(item.kind == ItemKind.TALENT for item in own):
        return own
    return [*shelf.filter(kind=ItemKind.TALENT).order_by("name")[:MOST_STARTING], *own]


def choose_archetype(actor: Actor, sheet_id: int, key: str) -> Entry:
    """The archetype's name goes on the sheet as the player's own text, which they may change."""
    with record(actor) as change:
        sheet = change.own(Sheet, sheet_id)
        archetype = archetypes(change.actor).get(key)
        if archetype is None:
            raise Archetype.DoesNotExist
        if sheet.archetype_key != key:
            sheet.archetype_key = key
            sheet.archetype = str(archetype.name)
            sheet.resources = archetype.least
        change.log(ChoseArchetype(sheet.named), sheet.audience(), quiet=True)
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
    with record(actor) as change:
        sheet = pay(change, sheet_id)
        rank = getattr(sheet, skill) + 1
        if rank > creation.BEST_SKILL:
            raise Refusal(_("XP raises a skill to {n} at most.", n=creation.BEST_SKILL))
        setattr(sheet, skill, rank)
        change.log(RaisedSkill(sheet.named, SKILLS[skill], rank), sheet.audience())
    return change.entry


def learn_talent(actor: Actor, sheet_id: int, name: str) -> Entry:
    with record(actor) as change:
        talent = new_item(change.actor, ItemKind.TALENT, name)
        sheet = pay(change, sheet_id)
        talent.sheet = sheet
        change.add(talent)
        change.log(Learned(sheet.named, talent.named), sheet.audience())
    return change.entry
