"""What a test is for."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.terms import Term
from rules.vaesen import pool, skills
from rules.vaesen.pool import Setup, Stats
from sheets.models import Helper
from sheets.vaesen.models import Purpose


@dataclass(frozen=True)
class Stakes:
    purpose: str = Purpose.PLAIN
    needed: int = 1
    hidden: bool = False  # The difficulty is the GM's secret.
    imposed: Sequence[Term] = field(default_factory=list)  # The GM's terms, which the player cannot drop.
    note: str = ""  # In a mutual Manipulation, the goal.
    set_by_gm: bool = False
    secret: bool = False
    is_reply: bool = False
    opponent: int | None = None
    stranger: str = ""  # An improvised opponent's name,
    stranger_dice: int = 0  # and pool.
    counter: str = ""
    their_goal: str = ""
    target: int | None = None  # Of an attack,
    weapon: int | None = None  # and what it is made with.

    @property
    def opposed(self) -> bool:
        return bool(self.opponent or self.stranger_dice)


def all_terms(stats: Stats, setup: Setup, stakes: Stakes, helpers: Sequence[Helper] = ()) -> list[Term]:
    """The preview and the roll both take their terms from here."""
    return [*pool.terms(stats, setup, [helper.named for helper in helpers]), *stakes.imposed]


def counter_test(setup: Setup, stakes: Stakes) -> skills.Test:
    if stakes.purpose == Purpose.MUTUAL:
        return skills.SKILLS["manipulation"]
    return skills.ACTIONS.get(stakes.counter) or skills.counter(setup.test)
