"""Knack seen from outside play: cards as plain lines, and what is odd about a sheet."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from campaigns.lines import Line
from campaigns.models import Entry, Row
from rules.knack.harm import DEADLY_OVER
from rules.knack.modifiers import UNTRAINED
from rules.words import _, signed
from sheets.knack.models import Advance, Roll, Sheet


def tell(card: Entry, rows: Callable[[type[Row]], list[Any]]) -> Iterator[Line]:
    rolls = rows(Roll)
    if [roll.role for roll in rolls] != ["attack"]:  # Still covered.
        for roll in rolls:
            goal = "" if roll.resistance is None else _("against {n}", n=roll.resistance)
            yield from roll.told(result(roll), tuple(chain(*roll.faces)), 10, goal)
    for part in chain.from_iterable(advance.report for advance in rows(Advance)):
        tests = [
            f"{line}, {_('passed') if passed else _('failed')} {working}".strip()
            for line, passed, working in part["tests"]
        ]
        for text in (f"{part['who']}: {part['now']}".rstrip(": "), *(text for _at, text in part["turns"]), *tests):
            yield Line(text, gm_only=not part["public"])


def result(roll: Roll) -> str:
    total = _("Total {total}", total=roll.total) if roll.passed is None or not roll.veiled else ""
    outcome = "" if roll.passed is None else _("passed") if roll.passed else _("failed")
    return f"{roll.who if roll.veiled else roll}: {', '.join(filter(None, (total, outcome)))}"


def oddities(sheet: Sheet) -> Iterator[str]:
    if not (sheet.quick or sheet.traits):
        yield _("There are no skills, so every test is at {n}.", n=signed(UNTRAINED))
    if sheet.open_wounds and sheet.healer and not sheet.healer.healing_terms():
        yield _("{who} is the chosen healer, but cannot treat.", who=sheet.healer.name)
    for wound in sheet.wounds:
        if wound.taken_at > sheet.campaign.clock:
            yield _("{wound} was taken later than the clock shows.", wound=wound.title)
        if wound.healed_at is None and wound.level > DEADLY_OVER and sheet.waits and not sheet.dead:
            yield _("{wound} can kill, and no healing is being tried.", wound=wound.title)
