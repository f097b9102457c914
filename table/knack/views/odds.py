"""Knack's public odds: of a test, a wound and a duel."""

from fractions import Fraction
from typing import Any, NamedTuple

from rules.knack import duel, odds
from rules.knack.forecast import fresh_forecast
from rules.knack.house import Rules, Side
from rules.outcomes import Outcomes
from table.knack.forms import DuelForm, OddsForm, WoundOddsForm, duel_fields
from table.knack.rendering.charts import level_bands, side_by_side
from table.views.public import Odds

OF_A_WOUND = (
    *("ties_pass", "serious_over", "deadly_over", "daily_rise", "death_resistance"),
    *("serious_penalty", "hinders_recovery", "first_try", "retry_days"),
)


class TestOdds(NamedTuple):
    chance: Fraction
    nearby: dict[int, Fraction]  # By resistance.
    active: Outcomes


def test_odds(rules: Rules, modifier: int, resistance: int) -> TestOdds:
    nearby = {each: odds.chance(modifier, each, rules) for each in range(resistance - 10, resistance + 16, 2)}
    return TestOdds(nearby[resistance], nearby, odds.active(modifier, Side.ATTACKER, rules))


def wound_odds(rules: Rules, level: int, health: int, healing: int | None) -> tuple[Fraction, ...]:
    return fresh_forecast(level, health, healing, rules)


def duel_odds(rules: Rules, healer: int | None, **numbers: int) -> duel.Duel:
    a, b = (duel.Fighter(*(numbers[name] for name in duel_fields(letter))) for letter in "ab")
    return duel.forecast(a, b, healer, rules)


def duel_charts(found: list[duel.Duel]) -> dict[str, object]:
    return {"a": level_bands([each.a.levels for each in found]), "b": level_bands([each.b.levels for each in found])}


def duel_json(found: duel.Duel) -> dict[str, Any]:
    return {"chance": found.b.chance, "exchanges": found.exchanges, "a": fall_json(found.a), "b": fall_json(found.b)}


def fall_json(fall: duel.Fall) -> dict[str, Any]:
    return {
        "down_first": fall.chance,
        "levels": {level: chance for level, chance in fall.levels.items() if chance >= duel.NEGLIGIBLE},
        "serious": fall.serious,
        "kills_untended": fall.kills_untended,
        "kills_tended": fall.kills_tended,
    }


TEST = Odds(
    "knack/odds.html",
    OddsForm,
    test_odds,
    lambda found: {"chance": float(found.chance)},
    Rules,
    varied=("ties_pass", "tie_winner"),
    chart=lambda found: side_by_side(each.nearby for each in found),
)
WOUND = Odds(
    "knack/wound_odds.html", WoundOddsForm, wound_odds, lambda days: {"chance": float(days[-1])}, Rules, OF_A_WOUND
)
DUEL = Odds(
    "knack/duel.html", DuelForm, duel_odds, duel_json, Rules, (*OF_A_WOUND, "tie_winner", "serious_levels"), duel_charts
)
