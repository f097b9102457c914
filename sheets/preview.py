from dataclasses import dataclass
from fractions import Fraction

from rules.outcomes import Outcomes
from rules.terms import Term
from rules.words import _, percent


@dataclass(frozen=True)
class Preview:
    """A test before the dice, as one viewer may see it. Each game adds its own numbers."""

    terms: list[Term]
    chance: Fraction | None = None
    outcomes: Outcomes | None = None  # When the other side throws too.

    @property
    def odds(self) -> str:
        """The chance in a few words, or nothing where the viewer may not know it."""
        if self.outcomes:
            win, tie, lose = map(percent, self.outcomes)
            return _("win {win}, tie {tie}, lose {lose}", win=win, tie=tie, lose=lose)
        return "" if self.chance is None else percent(self.chance)
