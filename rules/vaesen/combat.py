"""Initiative cards, actions, range and damage."""

from collections.abc import Collection, Sequence
from enum import StrEnum

from rules.dice import Dice
from rules.terms import Term
from rules.vaesen import pool, sources
from rules.vaesen.pool import Setup, Stats
from rules.words import lazy

DECK = 10
UNARMED = Term(sources.Unarmed(), 1)


class Draws(StrEnum):
    ONE = "one"
    BEST = "best"  # Draws two and keeps the lower.
    BOTH = "both"  # Keeps both, and acts twice.


def draw_cards(held: Collection[int], how: str, dice: Dice) -> list[int]:
    """From the cards that nobody holds. Past ten, the deck grows."""
    count = 1 if how == Draws.ONE else 2
    free = [card for card in range(1, max(DECK, len(set(held)) + count) + 1) if card not in held]
    cards = sorted(free.pop(dice.throw(1, len(free))[0] - 1) for _card in range(count))
    return cards if how == Draws.BOTH else cards[:1]


def swapped(cards: Sequence[int], one: int, other: int) -> list[int]:
    """Applied to every hand, so that those who share a card keep sharing."""
    return [{one: other, other: one}.get(card, card) for card in cards]


def fast_left(slow: int, fast: int, turns: int = 1) -> int:
    """A round has one slow and one fast action, or two fast."""
    return max(0, 2 * turns - slow - fast)


def slow_left(slow: int, fast: int, turns: int = 1) -> int:
    return max(0, min(turns - slow, fast_left(slow, fast, turns)))


def in_range(distance: int, nearest: int, farthest: int) -> bool:
    return min(nearest, farthest) <= distance <= max(nearest, farthest)


def damage_terms(stats: Stats, setup: Setup, weapon: Term) -> list[Term]:
    boosts = [*(boost for boost in stats.boosts if boost.always), *pool.switched_on(stats, setup)]
    return [weapon, *(Term(boost.source, boost.damage) for boost in boosts if boost.damage_on(setup.test))]


def is_shot(skill: str, nearest: int, distance: int) -> bool:
    """Whether an attack comes from afar, so that it cannot be parried. A vaesen shoots with any of its powers."""
    return skill == "ranged_combat" or nearest > 0 or (distance > 0 and skill not in HAND_TO_HAND)


def after_armour(damage: int, sixes: int) -> int:
    return max(0, damage - sixes)


DAMAGE = "damage"
SWAP = "swap"
FRIGHTEN = "frighten"
DRIVE = "drive"
DISARM = "disarm"
GRAPPLE = "grapple"
STRESS = "stress"
WITHDRAW = "withdraw"
PLACE = "place"
ACT = "act"
EFFECTS = {
    DAMAGE: lazy("+1 damage"),
    SWAP: lazy("Swap initiative"),
    FRIGHTEN: lazy("Frighten instead"),
    DRIVE: lazy("Drive back"),
    DISARM: lazy("Disarm"),
    GRAPPLE: lazy("Grapple"),
}
FOOTWORK = {
    SWAP: lazy("Swap initiative"),
    STRESS: lazy("Give a mental Condition"),
    WITHDRAW: lazy("Move one zone away"),
    PLACE: lazy("Put them where I want"),
    ACT: lazy("Do something while evading"),
}
ATTACKING = {"close_combat", "ranged_combat", "force"}
HAND_TO_HAND = {"close_combat", "force", "might"}
WRESTLING = {"force", "might"}
EVADING = {"agility", "body_control"}


def effects(test: str, bought: Collection[str]) -> list[str]:
    """What an attack's next extra success can buy. Only damage can be bought again."""
    return [key for key in EFFECTS if (key == DAMAGE or key not in bought) and (key != GRAPPLE or test in WRESTLING)]


def likely_skill(nearest: int, farthest: int) -> str:
    """For a weapon that names none. No blade reaches past the next zone, or fails in its own."""
    return "ranged_combat" if nearest or farthest > 1 else "close_combat"
