"""From a lost exchange to a wound."""

from rules.clock import DAY
from rules.knack import sources
from rules.terms import Term

SERIOUS_OVER = 10
DEADLY_OVER = 20
DEATH_RESISTANCE = 20
SERIOUS_LEVELS = 5
SERIOUS_LASTS = 14 * DAY


def passes(total: int, resistance: int) -> bool:
    return total > resistance


def damage_terms(margin: int, weapon: Term | None) -> list[Term]:
    return [Term(sources.Margin(), margin), *([weapon] if weapon else [])]


def wound_level(damage: int, health_total: int, serious_wounds: int = 0) -> int | None:
    """None when the damage is shrugged off. A tie fails, at level 0."""
    return None if passes(health_total, damage) else damage - health_total + SERIOUS_LEVELS * serious_wounds
