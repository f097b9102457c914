"""Every number and ruling of Knack that a table can change."""

from enum import StrEnum
from typing import Annotated

from rules.clock import DAY
from rules.house import HouseRules, Rule
from rules.knack.ratings import MOST_RATING
from rules.words import _, lazy

HIGHEST_THRESHOLD = 999  # No ordinary wound reaches it, so it turns a rule off.
LONGEST_WAIT = 7  # In days, as is the next.
LONGEST_PENALTY = 99


class Side(StrEnum):
    NOBODY = "nobody"
    DEFENDER = "defender"
    ATTACKER = "attacker"


SIDES = {Side.NOBODY: lazy("Nobody"), Side.DEFENDER: lazy("The defender"), Side.ATTACKER: lazy("The attacker")}


class Rules(HouseRules, frozen=True):
    untrained: Annotated[int, Rule(lazy("Untrained rating"), least=-MOST_RATING, most=MOST_RATING)] = -5
    # These are names, like those that players type, so they are not translated.
    trained_only: Annotated[
        tuple[str, ...], Rule(lazy("Cannot be tried untrained"), lazy("Skills, with commas between."))
    ] = ("Surgery", "Alchemy")
    stand_in: Annotated[int, Rule(lazy("Usual stand-in penalty"), least=-MOST_RATING)] = -2
    assistant_table: Annotated[
        tuple[int, ...],
        Rule(lazy("What assistants give"), lazy("The most that the first, second and later assistants add.")),
    ] = (4, 3, 2, 1)
    ties_pass: Annotated[bool, Rule(lazy("Equalling a resistance passes"))] = False
    tie_winner: Annotated[Side, Rule(lazy("Who wins a tie"), choices={**SIDES})] = Side.NOBODY

    serious_over: Annotated[int, Rule(lazy("Serious over level"), most=HIGHEST_THRESHOLD)] = 10
    deadly_over: Annotated[int, Rule(lazy("Deadly over level"), most=HIGHEST_THRESHOLD)] = 20
    daily_rise: Annotated[int, Rule(lazy("Daily rise of a wound"), most=MOST_RATING)] = 2
    death_resistance: Annotated[int, Rule(lazy("Death test resistance"), most=HIGHEST_THRESHOLD)] = 20
    serious_penalty: Annotated[int, Rule(lazy("Serious penalty"), least=-MOST_RATING)] = -5
    serious_levels: Annotated[int, Rule(lazy("Levels added to later wounds"), most=MOST_RATING)] = 5
    serious_days: Annotated[int, Rule(lazy("Days that the penalty lasts"), most=LONGEST_PENALTY)] = 14
    hinders_recovery: Annotated[bool, Rule(lazy("The Serious penalty counts when healing oneself"))] = False
    first_try: Annotated[int, Rule(lazy("Minutes before the first healing test"), most=LONGEST_WAIT * DAY)] = 10
    retry_days: Annotated[int, Rule(lazy("Days between healing tests"), least=1, most=LONGEST_WAIT)] = 1

    @property
    def serious_lasts(self) -> int:
        return self.serious_days * DAY

    def clashes(self) -> dict[str, str]:
        if self.deadly_over < self.serious_over:
            return {"deadly_over": _("A deadly wound is Serious too, so give {n} or more.", n=self.serious_over)}
        return {}


USUAL = Rules()
