"""What the GM is told of a duel while pairing two combatants."""

from collections.abc import Iterable
from dataclasses import replace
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


class Healer(NamedTuple):
    modifier: int
    name: str


class DuelView(NamedTuple):
    text: str
    address: str


def fighter(sheet: Sheet) -> duel.Fighter | None:
    """As they last fought. Numbers past what the public page takes get no forecast, as its work grows with them."""
    stats = sheet.stats()
    setup = with_stakes(sheet.fighting_setup(), Stakes(combat=True))
    weapon = modifiers.weapon(stats, setup)
    modifier = total(modifiers.terms(replace(stats, serious_wounds=0), setup))
    found = duel.Fighter(modifier, weapon.value if weapon else 0, sheet.health, stats.serious_wounds)
    fits = max(map(abs, found)) <= MOST_RATING and found.serious_wounds <= duel.MOST_SERIOUS_WOUNDS
    return found if fits else None


def choice_label(sheet: Sheet, opponent: Sheet) -> str:
    a = fighter(sheet)
    b = fighter(opponent)
    if not (a and b):
        return opponent.name
    chance = percent(duel.winning_chance(a, b, sheet.rules))
    return _("{name}: {who} wins {chance} of duels", name=opponent.name, who=sheet.short_name, chance=chance)


def best_healer(party: Iterable[Sheet]) -> Healer | None:
    fit = [Healer(min(total(terms), MOST_RATING), each.short_name) for each in party if (terms := each.healing_terms())]
    return max((healer for healer in fit if healer.modifier >= -MOST_RATING), default=None)


def duel_view(sheet: Sheet, opponent: Sheet, party: Iterable[Sheet]) -> DuelView | None:
    a = fighter(sheet)
    b = fighter(opponent)
    if not (a and b):
        return None
    healer = best_healer(each for each in party if each not in (sheet, opponent))
    healing = healer.modifier if healer else None
    found = duel.forecast(a, b, healing, sheet.rules)
    outcome = _(
        "Face to face, {who} puts {whom} down first {chance} of the time, in {n} exchanges on average.",
        who=sheet.short_name,
        whom=opponent.short_name,
        chance=percent(found.b.chance),
        n=average(found.exchanges),
    )
    wounds = [
        wound_text(each, fall, healer) for each, fall in ((sheet, found.a), (opponent, found.b)) if not each.quick
    ]
    numbers = {**numbers_of(a, "a"), **numbers_of(b, "b"), "healer": healing}
    return DuelView(" ".join([outcome, *wounds]), address(url("odds-knack-duel"), sheet.rules, numbers))


def wound_text(sheet: Sheet, fall: duel.Fall, healer: Healer | None) -> str:
    message = _("If {who} falls: {serious} Serious, and {kills} fatal if untended.")
    text = message.format(who=sheet.short_name, serious=percent(fall.serious), kills=percent(fall.kills_untended))
    if healer is None or fall.kills_tended is None:
        return text
    return f"{text} {_('With {who}’s care: {kills}.', who=healer.name, kills=percent(fall.kills_tended))}"


def numbers_of(side: duel.Fighter, letter: str) -> dict[str, int]:
    return dict(zip(duel_fields(letter), side, strict=True))
