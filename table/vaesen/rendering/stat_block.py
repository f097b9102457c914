"""A foe's whole sheet in one view: in a fight, in the cast and on paper."""

from dataclasses import dataclass

from campaigns.actor import Actor
from campaigns.offers import LINK, MARK, PRIMARY, Button
from rules.vaesen.conditions import Kind
from rules.vaesen.skills import ATTRIBUTES, POWERS, SKILLS, Test
from rules.words import _, signed
from sheets.vaesen.models import Item, ItemKind, Sheet
from sheets.vaesen.models.item import TALENTS
from table.rendering.sheets import Prose, ThingView, prose, thing_view
from table.state import Table
from table.vaesen.rendering.sheet import SkillRow, pill, skill_row, urgent_tags
from table.vaesen.rendering.things import attack_button, tests_of


@dataclass(frozen=True)
class Track:
    label: str
    boxes: list[Button]
    note: str = ""


@dataclass(frozen=True)
class StatBlock:
    urgent: list[Button]
    pools: list[SkillRow]
    attacks: list[ThingView]  # And powers.
    things: list[ThingView]
    tracks: list[Track]
    buttons: list[Button]
    description: str
    secrets: list[Prose]


def stat_block(table: Table, sheet: Sheet, viewer: Actor) -> StatBlock:
    stats = sheet.stats()
    others = [*sheet.items_of(ItemKind.ARMOUR, ItemKind.GEAR, ItemKind.TAG), *sheet.injuries]
    texts = prose(sheet, [name for name in sheet.story if name != "description"], viewer)
    return StatBlock(
        urgent=urgent_tags(sheet, viewer),
        pools=[skill_row(sheet, stats, test, viewer) for test in pools_of(sheet)],
        attacks=[*attacks(sheet), *(power(sheet, item, viewer) for item in sheet.items_of(*TALENTS))],
        things=[thing_view(thing) for thing in others],
        tracks=[own_conditions(sheet)] if sheet.is_vaesen else [toughness(sheet, kind) for kind in Kind],
        buttons=buttons(sheet),
        description=sheet.description,
        secrets=[text for text in texts if text.text],
    )


def pools_of(sheet: Sheet) -> list[Test]:
    """A person's other skills are only their attribute, and are in a tray."""
    if sheet.is_vaesen:
        return list(POWERS.values())
    trained = [test for key, test in SKILLS.items() if getattr(sheet, key)]
    return [*ATTRIBUTES.values(), *trained, *([POWERS["magic"]] if sheet.magic else [])]


def attacks(sheet: Sheet) -> list[ThingView]:
    first = next(iter(sheet.weapons()), None)
    return [
        thing_view(weapon, [attack_button(weapon, _("Attack"), is_usual=weapon == first)] if weapon.is_at_hand else [])
        for weapon in sheet.items_of(ItemKind.WEAPON)
    ]


def power(sheet: Sheet, talent: Item, viewer: Actor) -> ThingView:
    tests = tests_of(sheet, talent)[:1] if talent.is_at_hand else []
    return thing_view(talent, [pill(sheet, sheet.stats(), test, viewer, talent) for test in tests])


def buttons(sheet: Sheet) -> list[Button]:
    args = (sheet.pk,)
    is_usual = not sheet.weapons()
    style = PRIMARY if is_usual else LINK
    found = [Button(_("Attack unarmed"), args=args, tray="vaesen:aim", style=style, key="a" if is_usual else "")]
    if not sheet.is_vaesen:
        found.append(Button(_("All skills"), args=args, tray="vaesen:skills", style=LINK))
    elif sheet.fear_first:
        found.append(Button(_("Ask for a Fear test"), args=args, tray="vaesen:fear-of", style=LINK))
    return found


def track_boxes(sheet: Sheet, field: str, labels: list[tuple[str, str]]) -> list[Button]:
    """Each label comes with its name for a screen reader. A tap marks up to that box, or clears from it."""
    marked = getattr(sheet, field)
    return [
        Button(
            label,
            "edit",
            sheet.address,
            {"value": index if index < marked else index + 1},
            style=f"{MARK} last" if index == len(labels) - 1 else MARK,
            described=described,
            query={"field": field},
            checked=index < marked,
        )
        for index, (label, described) in enumerate(labels)
    ]


def own_conditions(sheet: Sheet) -> Track:
    labels = [(f"{row.name} {signed(row.bonus)}" if row.bonus else row.name, "") for row in sheet.condition_rows]
    if not labels:
        return Track(_("Its Conditions"), [], _("It cannot be worn down until it has some. Add them under Edit."))
    latest = sheet.condition_rows[: sheet.rows_marked][-1:]
    return Track(_("Its Conditions"), track_boxes(sheet, "rows_marked", labels), latest[0].note if latest else "")


def toughness(sheet: Sheet, kind: Kind) -> Track:
    label = _("Physical damage") if kind == Kind.PHYSICAL else _("Mental damage")
    points = [(str(n), f"{label} {n}") for n in range(1, getattr(sheet, f"{kind}_toughness") + 1)]
    labels = [*points, (_("Broken"), f"{label}: {_('Broken')}")]
    return Track(label, track_boxes(sheet, f"{kind}_damage", labels))
