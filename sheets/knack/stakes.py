"""What a test is for, and the terms that it is thrown with."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rules.knack import modifiers
from rules.knack.modifiers import Setup
from rules.terms import Term
from sheets.knack.models import Sheet
from sheets.models import Helper


@dataclass(frozen=True)
class Stakes:
    resistance: int | None = None
    hidden: bool = False  # The resistance is the GM's secret.
    imposed: Sequence[Term] = field(default_factory=list)  # The GM's circumstances, which the player cannot drop.
    note: str = ""
    set_by_gm: bool = False
    penalty: int | None = None  # What the GM has ruled that a stand-in costs.
    secret: bool = False
    is_reply: bool = False
    opponent: int | None = None
    combat: bool = False
    one_sided: bool = False
    wound: int | None = None


def with_stakes(setup: Setup, stakes: Stakes) -> Setup:
    """The setup, with what the stakes decide about it."""
    penalty = setup.penalty if stakes.penalty is None else stakes.penalty
    return replace(setup, penalty=penalty, is_action=stakes.combat or bool(stakes.wound))


def all_terms(sheet: Sheet, setup: Setup, stakes: Stakes, helpers: Sequence[Helper] = ()) -> list[Term]:
    """The preview and the roll both take their terms from here."""
    setup = with_stakes(setup, stakes)
    stats = sheet.stats()
    assistants = [Term(helper.named, rating_of(helper, setup)) for helper in helpers]
    return [*modifiers.terms(stats, setup), *stakes.imposed, *modifiers.assistance(assistants, stats.rules)]


def rating_of(helper: Helper, setup: Setup) -> int:
    if helper.sheet is None:
        return helper.rating
    stand_in = next((trait.name for trait in helper.sheet.traits if trait.pk == helper.stand_in), "")
    return modifiers.assistant_rating(helper.sheet.stats(), setup, stand_in)
