"""From a lost exchange to a wound."""

from rules.knack import sources
from rules.knack.house import Rules, Side
from rules.terms import Term


def passes(total: int, resistance: int, ties_pass: bool) -> bool:
    return total >= resistance if ties_pass else total > resistance


def winner(attack: int, defence: int, rules: Rules) -> Side:
    if attack == defence:
        return rules.tie_winner
    return Side.ATTACKER if attack > defence else Side.DEFENDER


def damage_terms(margin: int, weapon: Term | None) -> list[Term]:
    return [Term(sources.Margin(), margin), *([weapon] if weapon else [])]


def wound_level(damage: int, health_total: int, serious_wounds: int, rules: Rules) -> int | None:
    """None when the damage is shrugged off."""
    if passes(health_total, damage, rules.ties_pass):
        return None
    return damage - health_total + rules.serious_levels * serious_wounds
