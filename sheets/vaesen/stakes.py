"""What a test is for, and how a test that is not yet thrown is kept in a prompt."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from rules.terms import Term
from rules.vaesen import pool
from rules.vaesen.pool import Setup, Stats
from rules.vaesen.skills import TESTS
from sheets.models import Helper, Prompt
from sheets.vaesen.models import Role

TEST_PROMPTS = ("own", "request", "resist", "approve")


@dataclass(frozen=True)
class Stakes:
    role: str = Role.PLAIN
    needed: int = 1
    hidden: bool = False  # The difficulty is the GM's secret.
    imposed: Sequence[Term] = field(default_factory=list)  # The GM's terms, which the player cannot drop.
    note: str = ""  # In a mutual Manipulation, the goal.
    secret: bool = False
    opponent: int | None = None
    stranger: str = ""  # An improvised opponent's name,
    stranger_dice: int = 0  # and pool.
    counter: str = ""
    their_goal: str = ""

    @property
    def opposed(self) -> bool:
        return bool(self.opponent or self.stranger_dice)


def packed(setup: Setup, stakes: Stakes) -> dict[str, Any]:
    return {
        "setup": vars(setup) | {"test": setup.test.key, "switches": sorted(setup.switches)},
        "stakes": asdict(stakes),
    }


def unpacked(prompt: Prompt) -> tuple[Setup, Stakes]:
    setup = prompt.data["setup"]
    setup = setup | {"test": TESTS[setup["test"]], "switches": frozenset(setup["switches"])}
    return Setup(**setup), Stakes(**prompt.data["stakes"])


def all_terms(stats: Stats, setup: Setup, stakes: Stakes, helpers: Sequence[Helper] = ()) -> list[Term]:
    """The preview and the roll both take their terms from here."""
    return [*pool.terms(stats, setup, [helper.name for helper in helpers]), *(Term(*term) for term in stakes.imposed)]
