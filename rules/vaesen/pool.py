"""Which dice a character throws. The sheet, the tray and the roll all take their terms from `terms`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rules.facts import AnyFact
from rules.terms import Term, total
from rules.vaesen import sources
from rules.vaesen.conditions import BROKEN, Kind, Marks, marked
from rules.vaesen.skills import FEAR, Test

MOST_HELP = 3
MOST_NEEDED = 10
ADVANTAGE = "advantage"
ADVANTAGE_DICE = 2
# What fleeing, dodging and parrying are rolled with.
DEFENCES = {"agility", "close_combat", "force"}


@dataclass(frozen=True)
class Boost:
    """What a talent or an item does to a roll. One that is not always on is offered as a switch."""

    key: str
    source: AnyFact
    dice: int = 0
    tests: frozenset[str] = frozenset()
    always: bool = False
    ignores: str = ""  # "listed" ignores Conditions on its tests; a Kind ignores them on all tests of that kind.
    fear: int = 0
    damage: int = 0  # Added to attacks made with its tests.

    def ignores_conditions(self, test: Test) -> bool:
        return self.ignores == test.kind or (self.ignores == "listed" and test.key in self.tests)

    def dice_on(self, test: Test) -> int:
        return self.dice if test.key in self.tests else self.fear if test.key in FEAR else 0

    def damage_on(self, test: Test) -> int:
        return self.damage if test.key in self.tests else 0

    def bears_on(self, test: Test) -> bool:
        return bool(self.dice_on(test) or self.damage_on(test)) or self.ignores_conditions(test)


@dataclass(frozen=True)
class Stats:
    ratings: Mapping[str, int]
    marks: Marks = frozenset()
    boosts: tuple[Boost, ...] = ()
    conditions_cost_dice: bool = True
    burdens: Mapping[Kind, Term] = field(default_factory=dict)  # What an NPC or a vaesen has in place of Conditions.


@dataclass(frozen=True)
class Setup:
    """What the player chose in the tray."""

    test: Test
    switches: frozenset[str] = frozenset()
    modifier: int = 0
    helpers: int = 0  # Against Fear, steady companions.

    despite_broken: bool = False
    attacks: bool = False


def switched_on(stats: Stats, setup: Setup) -> list[Boost]:
    return [boost for boost in offered(stats, setup.test) if boost.key in setup.switches]


def terms(stats: Stats, setup: Setup, friends: Sequence[AnyFact] = ()) -> list[Term]:
    chosen = switched_on(stats, setup)
    return [
        *standing_terms(stats, setup.test, chosen),
        *(Term(boost.source, boost.dice_on(setup.test)) for boost in chosen if boost.dice_on(setup.test)),
        *(companion_terms(setup.helpers) if setup.test.key in FEAR else help_terms(setup.helpers, friends)),
        *([Term(sources.Modifier(), setup.modifier)] if setup.modifier else []),
    ]


def standing_terms(stats: Stats, test: Test, chosen: Iterable[Boost] = ()) -> list[Term]:
    """The terms that have no switch of their own."""
    always = [boost for boost in stats.boosts if boost.always]
    penalties = condition_terms(stats, test.kind)
    shield = next((boost for boost in (*always, *chosen) if boost.ignores_conditions(test)), None)
    if total(penalties) < 0 and shield:
        penalties.append(Term(sources.IgnoresConditions(shield.source), -total(penalties)))
    return [
        *(Term(sources.Rating(rating), stats.ratings[rating]) for rating in test.ratings),
        *penalties,
        *(Term(boost.source, boost.dice_on(test)) for boost in always if boost.dice_on(test)),
    ]


def condition_terms(stats: Stats, kind: Kind | None) -> list[Term]:
    if kind and kind in stats.burdens:
        return [stats.burdens[kind]]
    if kind is None or not stats.conditions_cost_dice:
        return []
    return [Term(sources.Conditions([condition]), -1) for condition in marked(stats.marks, kind)]


def help_terms(helpers: int, friends: Sequence[AnyFact]) -> list[Term]:
    """Friends who joined by name, and then a number of others, give three dice between them at most."""
    named = [Term(sources.Helps(name), int(place < MOST_HELP)) for place, name in enumerate(friends)]
    others = Term(sources.Helpers(helpers), min(helpers, MOST_HELP - total(named)))
    return [*named, others] if helpers else named


def companion_terms(companions: int) -> list[Term]:
    return [Term(sources.Companions(companions), min(companions, MOST_HELP))] if companions else []


def offered(stats: Stats, test: Test) -> list[Boost]:
    return [boost for boost in stats.boosts if not boost.always and boost.bears_on(test)]


def size(pool: Iterable[Term]) -> int:
    """The floor of one die applies once, after everything is summed."""
    return max(1, total(pool))


def too_broken(marks: Marks, test: Test, attacks: bool = False) -> bool:
    """The physically Broken fail every test; the mentally Broken can only flee, dodge or parry."""
    if test.kind is None:
        return False
    return BROKEN[Kind.PHYSICAL] in marks or (BROKEN[Kind.MENTAL] in marks and (attacks or test.key not in DEFENCES))


def is_barred(stats: Stats, setup: Setup) -> bool:
    return too_broken(stats.marks, setup.test, setup.attacks) and not setup.despite_broken
