"""What is odd about a sheet, for the admin."""

from collections.abc import Iterator

from rules.facts import unmasked
from rules.words import _, signed
from sheets.knack.models import Sheet


def oddities(sheet: Sheet) -> Iterator[str]:
    if not (sheet.quick or sheet.traits):
        yield _("There are no skills, so every test is at {n}.", n=signed(sheet.rules.untrained))
    if sheet.open_wounds and sheet.healer and not sheet.healer.healing_terms():
        yield _("{who} is the chosen healer, but cannot treat.", who=sheet.healer.name)
    for wound in sheet.wounds:
        if wound.taken_at > sheet.campaign.clock:
            yield _("{wound} was taken later than the clock shows.", wound=unmasked(wound.title))
        if wound.healed_at is None and wound.level > sheet.rules.deadly_over and sheet.waits and not sheet.dead:
            yield _("{wound} can kill, and no healing is being tried.", wound=unmasked(wound.title))
