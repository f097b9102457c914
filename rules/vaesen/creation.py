"""Budgets for a new character, and what experience buys. Other ways of making one exist, so these only warn."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rules.vaesen.skills import ATTRIBUTES, RATINGS, SKILLS
from rules.words import _, lazy

XP_COST = 5
BEST_SKILL = 5


class Archetype(NamedTuple):
    key: str
    name: str
    attribute: str
    skill: str
    least: int  # Resources.
    most: int


ARCHETYPES = [
    Archetype("academic", lazy("Academic"), "logic", "learning", 4, 6),
    Archetype("doctor", lazy("Doctor"), "logic", "medicine", 4, 6),
    Archetype("hunter", lazy("Hunter"), "precision", "ranged_combat", 2, 4),
    Archetype("occultist", lazy("Occultist"), "precision", "stealth", 1, 4),
    Archetype("officer", lazy("Officer"), "precision", "ranged_combat", 3, 7),
    Archetype("priest", lazy("Priest"), "empathy", "observation", 4, 6),
    Archetype("private_detective", lazy("Private Detective"), "logic", "investigation", 2, 5),
    Archetype("servant", lazy("Servant"), "physique", "force", 2, 4),
    Archetype("vagabond", lazy("Vagabond"), "physique", "manipulation", 1, 3),
    Archetype("writer", lazy("Writer"), "empathy", "inspiration", 2, 5),
]


class AgeGroup(NamedTuple):
    name: str
    first: int
    typical: int
    attribute_points: int
    skill_points: int


AGE_GROUPS = [
    AgeGroup(lazy("Young"), 17, 21, 15, 10),
    AgeGroup(lazy("Middle-aged"), 26, 38, 14, 12),
    AgeGroup(lazy("Old"), 51, 60, 13, 14),
]


def age_group(age: str) -> AgeGroup | None:
    years = re.search(r"\d+", age)
    return years and next((group for group in reversed(AGE_GROUPS) if int(years[0]) >= group.first), AGE_GROUPS[0])


def points_left(ratings: Mapping[str, int], group: AgeGroup, archetype: Archetype | None) -> tuple[int, int]:
    """For attributes, and for skills. Each step of Resources over the archetype's lowest costs a skill point."""
    richer = max(0, ratings["resources"] - archetype.least) if archetype else 0
    return (
        group.attribute_points - sum(ratings[key] for key in ATTRIBUTES),
        group.skill_points - sum(ratings[key] for key in SKILLS) - richer,
    )


def warnings(ratings: Mapping[str, int], archetype: Archetype | None) -> dict[str, str]:
    """By rating."""
    ranges = dict.fromkeys(ATTRIBUTES, (2, 4)) | dict.fromkeys(SKILLS, (0, 2))
    if archetype:
        ranges |= {archetype.attribute: (2, 5), archetype.skill: (0, 3), "resources": (archetype.least, archetype.most)}
    return {
        key: _("{rating} usually starts at {least} to {most}.", rating=RATINGS[key], least=least, most=most)
        for key, (least, most) in ranges.items()
        if not least <= ratings[key] <= most
    }
