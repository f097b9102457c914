"""What is added to the dice. Ratings are free-form, so a setup names them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from rules.facts import AnyFact, Named, Plain
from rules.knack import sources
from rules.knack.house import USUAL, Rules
from rules.refusal import Refusal
from rules.terms import Term
from rules.words import _, fold

HEALTH = "Health"  # A name, like those that players type, so it is not translated.


class Kind(StrEnum):
    ABILITY = "ability"
    SKILL = "skill"
    KNACK = "knack"


class Rating(NamedTuple):
    name: str
    kind: Kind
    value: int
    id: int | None = None

    def as_term(self) -> Term:
        return Term(Named(self.id, self.name), self.value)


class Gear(NamedTuple):
    name: str
    bonus: int
    damage: int
    id: int | None = None


@dataclass(frozen=True)
class Stats:
    ratings: Mapping[str, Rating]  # By folded name.
    gear: Sequence[Gear] = ()
    serious_wounds: int = 0
    rules: Rules = USUAL

    def find(self, name: str, *kinds: Kind) -> Rating | None:
        rating = self.ratings.get(fold(name))
        return rating if rating and rating.kind in kinds else None

    def of(self, *kinds: Kind) -> list[Rating]:
        return [rating for kind in kinds for rating in self.ratings.values() if rating.kind == kind]


@dataclass(frozen=True)
class Setup:
    """What the player chose. With no skill the test is untrained; with a `task` too, the skill stands in for it."""

    skill: str = ""
    ability: str = ""
    second: str = ""  # A knack, or a second skill in its place.
    negatives: Sequence[str] = field(default_factory=list)
    gear: Sequence[str] = field(default_factory=list)
    task: str = ""
    penalty: int = 0
    circumstances: Sequence[Term] = field(default_factory=list)
    is_action: bool = False  # Fighting and treating are, whatever is picked.

    @property
    def title(self) -> str:
        """The name of what is tested. It is empty for an untrained try at nothing in particular."""
        return self.task or self.skill or self.ability

    @property
    def subject(self) -> AnyFact:
        return Plain(self.title) if self.title else sources.Untrained()

    @property
    def is_health(self) -> bool:
        """Whether this is a Health test, and not an action for which Health is the chosen ability."""
        return fold(self.ability) == fold(HEALTH) and not (self.skill or self.task or self.second or self.is_action)

    @property
    def stands_in(self) -> bool:
        return bool(self.skill and self.task) and fold(self.skill) != fold(self.task)


def terms(stats: Stats, setup: Setup) -> list[Term]:
    ability = stats.find(setup.ability, Kind.ABILITY)
    if setup.is_health:
        return [*as_terms([ability]), *setup.circumstances]
    skill = stats.find(setup.skill, Kind.SKILL)
    second = stats.find(setup.second, Kind.KNACK, Kind.SKILL)
    chosen = {fold(name) for name in setup.negatives}
    negatives = [each for each in negative_abilities(stats) if each != ability and fold(each.name) in chosen]
    return [
        *as_terms([ability]),
        *skill_terms(skill, setup, stats.rules),
        *as_terms([second if second != skill else None, *negatives]),
        *(Term(Named(gear.id, gear.name), gear.bonus) for gear in in_use(stats, setup) if gear.bonus),
        *setup.circumstances,
        *wound_terms(stats.serious_wounds, stats.rules),
    ]


def as_terms(ratings: Iterable[Rating | None]) -> list[Term]:
    return [rating.as_term() for rating in ratings if rating]


def skill_terms(skill: Rating | None, setup: Setup, rules: Rules) -> list[Term]:
    if skill is None:
        return [Term(sources.Untrained(), rules.untrained)]
    stand_in = [Term(sources.StandingIn(), setup.penalty)] if setup.stands_in else []
    return [skill.as_term(), *stand_in]


def wound_terms(serious_wounds: int, rules: Rules) -> list[Term]:
    penalty = rules.serious_penalty * serious_wounds
    return [Term(sources.SeriousWounds(serious_wounds), penalty)] if penalty else []


def negative_abilities(stats: Stats) -> list[Rating]:
    return [rating for rating in stats.of(Kind.ABILITY) if rating.value < 0]


def in_use(stats: Stats, setup: Setup) -> list[Gear]:
    """Two of one name count once."""
    return list({gear.name: gear for gear in stats.gear if gear.name in setup.gear}.values())


def weapon(stats: Stats, setup: Setup) -> Term | None:
    """One weapon strikes: the deadliest in use."""
    weapons = [Term(Named(gear.id, gear.name), gear.damage) for gear in in_use(stats, setup) if gear.damage]
    return max(weapons, key=lambda each: each.value, default=None)


def needs_training(stats: Stats, setup: Setup) -> bool:
    return not stats.find(setup.skill, Kind.SKILL) and fold(setup.title) in map(fold, stats.rules.trained_only)


def check_trained(stats: Stats, setup: Setup) -> None:
    if needs_training(stats, setup):
        raise Refusal(_("{task} cannot be tried without the skill.", task=setup.title))


def cementable(stats: Stats, setup: Setup) -> int | None:
    """The rating at which a stand-in could go on the sheet for good."""
    skill = stats.find(setup.skill, Kind.SKILL)
    if skill is None or not setup.stands_in or fold(setup.task) in stats.ratings:
        return None
    return skill.value + setup.penalty


def assistant_rating(stats: Stats, setup: Setup, stand_in: str = "") -> int:
    """The best that an assistant brings: the task itself, the roller's skill at its penalty, or their own stand-in."""
    penalties = [
        (setup.task, 0),
        (setup.skill, setup.penalty if setup.stands_in else 0),
        (stand_in, stats.rules.stand_in),
    ]
    ratings = [skill.value + penalty for name, penalty in penalties if (skill := stats.find(name, Kind.SKILL))]
    return max(ratings, default=0)


def assistance(assistants: Iterable[Term], rules: Rules) -> list[Term]:
    """Each is a name and a rating. The most skilled takes the first place, and none gives more than their rating."""
    ranked = sorted(assistants, key=lambda assistant: -assistant.value)
    places = [*rules.assistant_table, *[0] * len(ranked)]
    return [
        Term(sources.Assists(name), max(0, min(rating, most)))
        for (name, rating), most in zip(ranked, places, strict=False)
    ]
