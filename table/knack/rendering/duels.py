"""What the GM is told of a duel while pairing two combatants."""

from typing import NamedTuple

from campaigns.actor import url
from rules.knack import duel, modifiers
from rules.knack.ratings import MOST_RATING
from rules.terms import total
from rules.words import _, average, percent
from sheets.knack.models import Sheet
from sheets.knack.stakes import Stakes, with_stakes
from table.knack.forms import duel_fields
from table.rendering.house_rules import address


class DuelView(NamedTuple):
    text: str
    address: str


def fighter(sheet: Sheet) -> duel.Fighter | None:
    """As they last fought. Numbers past what the public page takes get no forecast, as its work grows with them."""
    stats = sheet.stats()
    setup = with_stakes(sheet.fighting_setup(), Stakes(combat=True))
    weapon = modifiers.weapon(stats, setup)
    modifier = total(modifiers.terms(stats, setup))
    found = duel.Fighter(modifier, weapon.value if weapon else 0, sheet.health, stats.serious_wounds)
    return found if max(map(abs, found)) <= MOST_RATING else None


def choice_label(sheet: Sheet, opponent: Sheet) -> str:
    a = fighter(sheet)
    b = fighter(opponent)
    if not (a and b):
        return opponent.name
    return _("{name} ({chance} to win)", name=opponent.name, chance=percent(duel.winning_chance(a, b, sheet.rules)))


def duel_view(sheet: Sheet, opponent: Sheet) -> DuelView | None:
    a = fighter(sheet)
    b = fighter(opponent)
    if not (a and b):
        return None
    found = duel.forecast(a, b, None, sheet.rules)
    outcome = _(
        "Face to face, {who} puts {whom} down first {chance} of the time, in {n} exchanges on average.",
        who=sheet.short_name,
        whom=opponent.short_name,
        chance=percent(found.b.chance),
        n=average(found.exchanges),
    )
    wounds = [wound_text(each, fall) for each, fall in ((sheet, found.a), (opponent, found.b)) if not each.quick]
    numbers = {**numbers_of(a, "a"), **numbers_of(b, "b")}
    return DuelView(" ".join([outcome, *wounds]), address(url("odds-knack-duel"), sheet.rules, numbers))


def wound_text(sheet: Sheet, fall: duel.Fall) -> str:
    message = _("If {who} falls: {serious} Serious, and {kills} fatal if untended.")
    return message.format(who=sheet.short_name, serious=percent(fall.serious), kills=percent(fall.kills_untended))


def numbers_of(side: duel.Fighter, letter: str) -> dict[str, int]:
    return dict(zip(duel_fields(letter), side, strict=True))
