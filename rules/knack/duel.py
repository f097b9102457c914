"""Two fighters trade exchanges, each attacking in turn, until one is down.

Nothing is sampled. The sums run in floating point, and stop where the rest is under 1e-15 of the whole.
"""

from functools import cache, lru_cache
from math import nextafter, sumprod
from typing import NamedTuple

from rules.clock import DAY
from rules.knack import harm, odds
from rules.knack.house import Rules, Side

REACH = 180  # Two dice pass this less than once in 1e15 throws.
NEGLIGIBLE = 1e-15
MOST_SERIOUS_WOUNDS = 5  # Each can widen the lead, and so the sums.
ALMOST_CERTAIN = nextafter(1, 0)  # Exploding dice leave a chance, even one too small for a float.

Spread = dict[int, float]  # The chance of each Wound Level.


class Fighter(NamedTuple):
    modifier: int
    weapon: int
    health: int
    serious_wounds: int = 0

    def hindered(self, rules: Rules) -> int:
        return self.modifier + rules.serious_penalty * self.serious_wounds


class Fall(NamedTuple):
    """One fighter going down. What follows `chance` is for the case that they do."""

    chance: float
    levels: Spread
    serious: float
    kills_untended: float
    kills_tended: float | None

    @property
    def usual_level(self) -> float:
        return sumprod(self.levels.keys(), self.levels.values())


class Duel(NamedTuple):
    a: Fall
    b: Fall
    exchanges: float


@cache
def dice(total: int) -> float:
    """The chance that two dice show this total."""
    return sum(ways * explosions((total - last) / 10) for last, ways in odds.LAST_FACES.items()) / 9**2


def explosions(number: float) -> float:
    """The chance that two dice explode just this often between them."""
    return (number + 1) * 0.9**2 * 0.1**number if number >= 0 and number.is_integer() else 0.0


THROWS = [dice(total) for total in range(REACH)]


@cache
def dice_lead(lead: int) -> float:
    """The chance that my dice show this much more than yours."""
    return sumprod(THROWS, map(dice, range(abs(lead), abs(lead) + REACH)))


@lru_cache(maxsize=8)
def wounds_dealt(striker: Fighter, struck: Fighter, wins_ties: bool, rules: Rules) -> Spread:
    """The chance of each wound in one exchange."""
    lead = striker.hindered(rules) - struck.hindered(rules)
    edge = striker.weapon - struck.health
    least_margin = 0 if wins_ties else 1
    shortfalls = max(0, lead + edge, edge) + REACH
    # A margin's place in this list is the shortfall that it causes, plus the dice of the Health test.
    margins = range(-edge, shortfalls + REACH - edge)
    chances = [dice_lead(margin - lead) if margin >= least_margin else 0.0 for margin in margins]
    spread = {}
    for shortfall in range(shortfalls):
        level = harm.wound_level(shortfall, 0, struck.serious_wounds, rules)
        if level is not None:
            spread[level] = sumprod(THROWS, chances[shortfall : shortfall + REACH])
    return spread


def exchange(attacker: Fighter, defender: Fighter, rules: Rules) -> tuple[Spread, Spread]:
    """The wounds that the attacker takes, and those that the defender does."""
    return (
        wounds_dealt(defender, attacker, rules.tie_winner == Side.DEFENDER, rules),
        wounds_dealt(attacker, defender, rules.tie_winner == Side.ATTACKER, rules),
    )


def either(first: Spread, second: Spread, reaches_second: float) -> Spread:
    return {level: chance + reaches_second * second[level] for level, chance in first.items()}


def two_exchanges(a: Fighter, b: Fighter, rules: Rules) -> tuple[Spread, Spread, float]:
    """The wounds of A and of B, and the chance that both stand after the first exchange, in which A attacks.

    Every later pair of exchanges is like this one, so it decides everything.
    """
    a_first, b_first = exchange(a, b, rules)
    b_second, a_second = exchange(b, a, rules)
    both_stand = max(0.0, 1 - sum(a_first.values()) - sum(b_first.values()))
    return either(a_first, a_second, both_stand), either(b_first, b_second, both_stand), both_stand


def falls_first(own: Spread, other: Spread) -> float:
    return min(sum(own.values()) / (sum(own.values()) + sum(other.values())), ALMOST_CERTAIN)


@lru_cache(maxsize=512)
def winning_chance(a: Fighter, b: Fighter, rules: Rules) -> float:
    of_a, of_b, _both_stand = two_exchanges(a, b, rules)
    return falls_first(of_b, of_a)


@lru_cache(maxsize=64)
def forecast(a: Fighter, b: Fighter, healer: int | None, rules: Rules) -> Duel:
    of_a, of_b, both_stand = two_exchanges(a, b, rules)
    exchanges = (1 + both_stand) / (sum(of_a.values()) + sum(of_b.values()))
    return Duel(fall(a, of_a, of_b, healer, rules), fall(b, of_b, of_a, healer, rules), exchanges)


def fall(fighter: Fighter, wounds: Spread, others: Spread, healer: int | None, rules: Rules) -> Fall:
    whole = sum(wounds.values())
    levels = {level: chance / whole for level, chance in wounds.items()}
    serious = sum(chance for level, chance in levels.items() if level > rules.serious_over)
    return Fall(
        chance=falls_first(wounds, others),
        levels=levels,
        serious=1.0 if min(levels) > rules.serious_over else min(serious, ALMOST_CERTAIN),
        kills_untended=Sickbed(fighter, None, rules).kills(levels),
        kills_tended=None if healer is None else Sickbed(fighter, healer, rules).kills(levels),
    )


class Sickbed:
    """The chance to die of a fresh wound, for hundreds of levels at once.

    Walking the schedule for each would take seconds. But after a failed test, what is left depends on the level alone.
    """

    def __init__(self, patient: Fighter, healer: int | None, rules: Rules) -> None:
        self.patient = patient
        self.healer = healer
        self.rules = rules
        self.holds_on = float(odds.chance(patient.health, rules.death_resistance, rules))
        self.dies_from_test = cache(self.work_out_from_test)

    def kills(self, levels: Spread) -> float:
        if self.holds_on == 1:
            return 0.0
        days = self.rules.first_try // DAY
        likely = {level: chance for level, chance in levels.items() if chance * len(levels) > NEGLIGIBLE}
        return min(sum(chance * self.dies_after(days, level) for level, chance in likely.items()), ALMOST_CERTAIN)

    def survives(self, days: int, level: int) -> float:
        rules = self.rules
        return self.holds_on ** sum(level + day * rules.daily_rise > rules.deadly_over for day in range(1, days + 1))

    def dies_after(self, days: int, level: int) -> float:
        """With this many days to wait for the next healing test."""
        survives = self.survives(days, level)
        return 1 - survives + survives * self.dies_from_test(level + days * self.rules.daily_rise)

    def work_out_from_test(self, level: int) -> float:
        rules = self.rules
        heals = float(odds.chance(self.healing_modifier(level), level, rules))
        if not rules.daily_rise:
            dies = (1 - heals) * (1 - self.survives(rules.retry_days, level))
            return dies / (dies + heals) if dies else 0.0
        if heals < NEGLIGIBLE:
            return 1.0
        return (1 - heals) * self.dies_after(rules.retry_days, level)

    def healing_modifier(self, level: int) -> int:
        if self.healer is not None:
            return self.healer
        serious_wounds = self.patient.serious_wounds + (level > self.rules.serious_over)
        return self.patient.health + (self.rules.serious_penalty * serious_wounds if self.rules.hinders_recovery else 0)
