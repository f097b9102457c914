"""What a test is for, and how a test that is not yet thrown is kept in a prompt."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from rules.knack import modifiers
from rules.knack.modifiers import Setup
from rules.terms import Term
from sheets.knack.models import Sheet
from sheets.models import Helper, Prompt

TEST_PROMPTS = ("own", "request", "defence")


@dataclass(frozen=True)
class Stakes:
    resistance: int | None = None
    hidden: bool = False  # The resistance is the GM's secret.
    imposed: Sequence[Term] = field(default_factory=list)  # The GM's circumstances, which the player cannot drop.
    note: str = ""
    secret: bool = False
    opponent: int | None = None
    combat: bool = False
    one_sided: bool = False
    wound: int | None = None


def packed(setup: Setup, stakes: Stakes) -> dict[str, Any]:
    return {"setup": asdict(setup), "stakes": asdict(stakes)}


def unpacked(prompt: Prompt) -> tuple[Setup, Stakes]:
    return Setup(**prompt.data["setup"]), Stakes(**prompt.data["stakes"])


def all_terms(sheet: Sheet, setup: Setup, stakes: Stakes, helpers: Sequence[Helper] = ()) -> list[Term]:
    """The preview and the roll both take their terms from here."""
    table = sheet.campaign.options.get("assistant_table", modifiers.ASSISTANT_TABLE)
    return [
        *modifiers.terms(sheet.stats(), setup),
        *(Term(*term) for term in stakes.imposed),
        *modifiers.assistance((Term(helper.name, helper.rating) for helper in helpers), table),
    ]
