"""The GM's characters."""

import re
from typing import Any

from campaigns.actor import Actor
from campaigns.audience import GM_ONLY, TABLE, Audience, secret_with
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules.facts import Fact, Named
from rules.refusal import Refusal
from rules.words import _, fold, lazy
from sheets import characters
from sheets.models import Character

MOST_COPIED = 450  # Things, on all the copies that one action makes.


class Appeared(Fact, tag="appeared"):
    name: Named
    wording = lazy("{name} appears")
    in_recap = True

    def recap(self) -> str:
        return _("You met {name}", name=self.name)


class HiddenAgain(Fact, tag="hidden_again"):
    name: Named
    wording = lazy("{name} is hidden again")


def create_npc[C: Character](actor: Actor, model: type[C], name: str, **fields: Any) -> C:
    """Make an NPC, who is hidden until the GM says otherwise."""
    return characters.create(actor, model, name, **{"npc": True, "hidden": True} | fields)


def reveal(actor: Actor, model: type[Character], sheet_id: int, shown: bool) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        sheet = load_npc(change, model, sheet_id)
        sheet.hidden = not shown
        if shown:
            change.log(Appeared(sheet.title), quiet=sheet.in_bestiary)
        else:
            change.log(HiddenAgain(sheet.title), GM_ONLY, quiet=sheet.in_bestiary)
    return change.entry


def load_npc[C: Character](change: Change, model: type[C], sheet_id: int) -> C:
    change.actor.require_gm()
    sheet = change.load(model, sheet_id)
    if not sheet.npc:
        raise model.DoesNotExist
    return sheet


def duplicate[C: Character](actor: Actor, model: type[C], sheet_id: int) -> C:
    with record(actor) as change:
        return add_copies(change, load_npc(change, model, sheet_id), 1)[0]


def copy_across[C: Character](actor: Actor, model: type[C], sheet_id: int) -> C:
    """Copy a creature from the bestiary into the cast, or one of the cast into the bestiary."""
    with record(actor) as change:
        sheet = load_npc(change, model, sheet_id)
        if not sheet.in_bestiary:
            (creature,) = add_twins(change, sheet, [sheet.name], in_bestiary=True)
            creature.check_name_is_free()
            return creature
        cast = Character.objects.of(change.actor).filter(npc=True, in_bestiary=False)
        is_there = fold(sheet.name) in map(fold, cast.values_list("name", flat=True))
        return add_twins(change, sheet, next_names(change, sheet.name, 1, 2) if is_there else [sheet.name])[0]


def add_copies[C: Character](change: Change, sheet: C, count: int, first: int = 2) -> list[C]:
    """Make numbered twins in the cast."""
    return add_twins(change, sheet, next_names(change, sheet.name, count, first))


def add_twins[C: Character](change: Change, sheet: C, names: list[str], in_bestiary: bool = False) -> list[C]:
    """They start unharmed and hidden."""
    things = sheet.belongings()
    if len(names) * len(things) > MOST_COPIED:
        fit = max(1, MOST_COPIED // len(things))
        raise Refusal(_("{name} carries so much that {n} copies can be made at a time.", name=sheet.name, n=fit))
    fields = {name: getattr(sheet, name) for name in sheet.copied_fields()}
    fields |= {"npc": True, "hidden": True, "in_bestiary": in_bestiary}
    twins = [characters.enlist(change, type(sheet)(**fields | {"name": name})) for name in names]
    change.add_all([thing.unused_copy(sheet=twin) for thing in things for twin in twins])
    return twins


def next_names(change: Change, name: str, count: int, first: int) -> list[str]:
    stem = re.sub(r" \d+$", "", name)[:55]
    names = Character.objects.of(change.actor).filter(name__startswith=stem).values_list("name", flat=True)
    numbers = [int(found[1]) for name in names if (found := re.fullmatch(re.escape(stem) + r" (\d{1,4})", name))]
    start = max(numbers, default=first - 1) + 1
    return [f"{stem} {number}" for number in range(start, start + count)]


def audience_of(*sheets: Character, secret: bool = False) -> Audience:
    """A card between characters is the table's, unless it concerns no player and names someone hidden."""
    players = {sheet.player_id for sheet in sheets if sheet.player_id}
    if secret and len(players) > 1:
        raise Refusal(_("Another player takes part in this roll, so it cannot be secret. Ask the GM to roll for them."))
    if secret:
        return secret_with(*players)
    return GM_ONLY if all(sheet.npc for sheet in sheets) and any(sheet.hidden for sheet in sheets) else TABLE


def load_seen[C: Character](change: Change, model: type[C], sheet_id: int) -> C:
    """Load anyone that the actor can point at."""
    sheet = change.load(model, sheet_id)
    if sheet.in_bestiary or not change.actor.sees(sheet.audience("name")):
        raise model.DoesNotExist
    return sheet
