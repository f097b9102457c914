"""A Vaesen sheet on paper."""

from dataclasses import dataclass
from typing import Any

from campaigns.actor import Actor
from campaigns.fields import label
from rules.vaesen.conditions import BROKEN, CONDITIONS, LABELS, Kind
from rules.vaesen.skills import ATTRIBUTES, POWERS, SKILLS_OF
from rules.words import _, dotted, ngettext
from sheets.vaesen.models import ItemKind, Sheet
from table.rendering.sheets import Prose, ThingView, prose, thing_view
from table.state import Table

Rating = tuple[str, int, list[tuple[str, int, int]]]  # An attribute, and its skills with their ranks and dice.
Track = tuple[str, list[tuple[str, bool]]]  # A label, and its row of boxes.


@dataclass(frozen=True)
class PaperView:
    ratings: list[Rating]
    tracks: list[Track]
    rows: list[tuple[str, bool, str]]  # A vaesen's Conditions.
    states: list[str]
    hint: str
    things: list[tuple[str, list[ThingView]]]
    story: list[Prose]


def printed(table: Table, sheet: Sheet, viewer: Actor) -> PaperView:
    lists: dict[str, list[Any]] = {
        _("Weapons and armour"): sheet.items_of(ItemKind.WEAPON, ItemKind.ARMOUR),
        _("Gear"): sheet.items_of(ItemKind.GEAR),
        _("Talents"): sheet.items_of(ItemKind.TALENT),
        _("Injuries and tags"): [*sheet.injuries, *sheet.items_of(ItemKind.TAG, ItemKind.SAVED)],
    }
    states = [
        ngettext("Terrified for {n} round", "Terrified for {n} rounds", sheet.terrified) if sheet.terrified else "",
        _("Advantage used tonight") if sheet.advantage_used else "",
        _("Grappled") if sheet.held_by_id else "",
    ]
    capital = "" if sheet.npc else f" {_('Capital {n}', n=sheet.capital)}."
    return PaperView(
        ratings=ratings(sheet),
        tracks=[] if sheet.is_vaesen else [track(sheet, kind) for kind in Kind],
        rows=[(row.name, n < sheet.rows_marked, dotted(row.effects())) for n, row in enumerate(sheet.condition_rows)],
        states=[state for state in states if state],
        hint="" if sheet.is_vaesen else _("The framed number is your dice before Conditions and gear.") + capital,
        things=[(title, [thing_view(row, False) for row in rows]) for title, rows in lists.items()],
        story=prose(sheet, sheet.story, viewer),
    )


def ratings(sheet: Sheet) -> list[Rating]:
    if sheet.is_vaesen:
        return [(test.label, getattr(sheet, test.ratings[0]), []) for test in POWERS.values()]
    found = []
    for key, attribute in ATTRIBUTES.items():
        base = getattr(sheet, key)
        ranks = {test.label: getattr(sheet, test.key) for test in SKILLS_OF[key]}
        found.append((attribute.label, base, [(name, rank, max(1, base + rank)) for name, rank in ranks.items()]))
    return found


def track(sheet: Sheet, kind: Kind) -> Track:
    broken = (_("Broken"), BROKEN[kind] in sheet.marks)
    if not sheet.npc:
        return "", [*((LABELS[key], key in sheet.marks) for key in CONDITIONS[kind]), broken]
    damage = getattr(sheet, f"{kind}_damage")
    boxes = [("", point < damage) for point in range(getattr(sheet, f"{kind}_toughness"))]
    return label(Sheet._meta.get_field(f"{kind}_toughness")), [*boxes, broken]
