"""Vaesen seen from outside play: cards as plain lines, and what is odd about a sheet."""

from collections.abc import Callable, Iterator
from typing import Any

from campaigns.lines import Line
from campaigns.models import Entry, Row
from rules.vaesen import creation
from rules.vaesen.conditions import BROKEN, CONDITIONS, LABELS
from rules.vaesen.skills import ATTRIBUTES, RATINGS, SKILLS
from rules.words import _, ngettext
from sheets.vaesen.models import Harm, ItemKind, Roll, Sheet


def tell(card: Entry, rows: Callable[[type[Row]], list[Any]]) -> Iterator[Line]:
    if card.data.get("line"):
        yield Line(card.data["line"])
    for roll in rows(Roll):
        if not roll.covered:
            yield from tell_roll(roll)
    yield from (Line(harm.text) for harm in rows(Harm))


def tell_roll(roll: Roll) -> Iterator[Line]:
    who = roll.who if roll.veiled else str(roll)
    result = ngettext("{who}: {n} success", "{who}: {n} successes", roll.successes, who=who)
    goal = _("{n} needed", n=roll.needed) if roll.needed > 1 and roll.has_difficulty else ""
    for line in roll.told(result, tuple(roll.faces), 6, goal):
        yield line._replace(gm_only=True) if roll.veiled and roll.test_key == "armour" else line
    if roll.stipulation:
        yield Line(_("{who} goes along, if: {text}", who=roll.who, text=roll.stipulation))


def oddities(sheet: Sheet) -> Iterator[str]:
    usual = {} if sheet.npc else dict.fromkeys(ATTRIBUTES, (2, 5)) | dict.fromkeys(SKILLS, (0, creation.BEST_SKILL))
    for key, (least, most) in usual.items():
        if not least <= getattr(sheet, key) <= most:
            yield _(
                "{rating} is {n}, outside {least} to {most}.",
                rating=RATINGS[key],
                n=getattr(sheet, key),
                least=least,
                most=most,
            )
    for kind, broken in BROKEN.items():
        if not sheet.npc and broken in sheet.marks and not sheet.marks.issuperset(CONDITIONS[kind]):
            yield _("{broken} with fewer than three Conditions of that kind.", broken=LABELS[broken])
    if sheet.is_vaesen and not sheet.items_of(ItemKind.ROW):
        yield _("It has no Conditions, so harm is counted but never weakens it.")
    for item in sheet.items_of(ItemKind.GEAR, ItemKind.TALENT, ItemKind.INJURY):
        if item.bonus and not item.skills:
            yield _("{thing} gives dice, but on no skill.", thing=item.name)
