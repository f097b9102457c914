"""A Vaesen sheet on paper."""

from dataclasses import dataclass
from typing import Any

from campaigns.actor import Actor
from rules.vaesen.conditions import BROKEN, CONDITIONS, LABELS, Kind
from rules.vaesen.skills import ATTRIBUTES, SKILLS_OF
from rules.words import _, ngettext
from sheets.vaesen.models import ItemKind, Sheet
from sheets.vaesen.models.item import TALENTS
from table.rendering.sheets import Prose, ThingView, prose, thing_view
from table.state import Table

Rating = tuple[str, int, list[tuple[str, int, int]]]  # An attribute, and its skills with their ranks and dice.
Track = list[tuple[str, bool]]  # A row of boxes.


@dataclass(frozen=True)
class PaperView:
    ratings: list[Rating]
    tracks: list[Track]
    states: list[str]
    hint: str
    things: list[tuple[str, list[ThingView]]]
    story: list[Prose]


def printed(table: Table, sheet: Sheet, viewer: Actor) -> PaperView:
    """A player character's. An NPC is printed as its stat block."""
    lists: dict[str, list[Any]] = {
        _("Weapons and armour"): sheet.items_of(ItemKind.WEAPON, ItemKind.ARMOUR),
        _("Gear"): sheet.items_of(ItemKind.GEAR),
        _("Talents"): sheet.items_of(*TALENTS),
        _("Injuries and tags"): [*sheet.injuries, *sheet.items_of(ItemKind.TAG, ItemKind.SAVED)],
    }
    states = [
        ngettext("Terrified for {n} round", "Terrified for {n} rounds", sheet.terrified) if sheet.terrified else "",
        _("Advantage used tonight") if sheet.advantage_used else "",
        _("Grappled") if sheet.held_by_id else "",
    ]
    return PaperView(
        ratings=ratings(sheet),
        tracks=[
            [(LABELS[key], key in sheet.marks) for key in CONDITIONS[kind]] + [broken(sheet, kind)] for kind in Kind
        ],
        states=[state for state in states if state],
        hint=_("The framed number is your dice before Conditions and gear. Capital {n}.", n=sheet.capital),
        things=[(title, [thing_view(row) for row in rows]) for title, rows in lists.items()],
        story=prose(sheet, sheet.story, viewer),
    )


def ratings(sheet: Sheet) -> list[Rating]:
    found = []
    for key, attribute in ATTRIBUTES.items():
        base = getattr(sheet, key)
        ranks = {test.label: getattr(sheet, test.key) for test in SKILLS_OF[key]}
        found.append((attribute.label, base, [(name, rank, max(1, base + rank)) for name, rank in ranks.items()]))
    return found


def broken(sheet: Sheet, kind: Kind) -> tuple[str, bool]:
    return _("Broken"), BROKEN[kind] in sheet.marks
