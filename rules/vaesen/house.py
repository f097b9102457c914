"""What a Vaesen table can change."""

from typing import Annotated

from rules.house import HouseRules, Rule
from rules.words import lazy

# An answer points at one of these by its place, so add new ones at the end.
XP_QUESTIONS = (
    lazy("Were you there to the end?"),
    lazy("Did you look the unnatural in the face?"),
    lazy("Did your past make things harder for you?"),
    lazy("Did you put yourself in harm’s way for someone?"),
    lazy("Do you know something now that you wish you did not?"),
)
HOME_QUESTIONS = (
    lazy("Is the matter laid to rest?"),
    lazy("Did you bring home a friend, a book or a relic?"),
    lazy("Did you defend the house, or mend it?"),
)
ABOUT_XP = lazy("One to a line. Each player is asked them when a mystery ends, and a yes is 1 XP.")
ABOUT_HOME = lazy("One to a line. A yes is one development point.")


class Rules(HouseRules, frozen=True):
    free_conditions: Annotated[bool, Rule(lazy("Conditions cost no dice"), lazy("As the revised edition allows."))] = (
        False
    )
    memento_clears: Annotated[int, Rule(lazy("Conditions that a memento clears"), least=1, most=6)] = 2
    xp_questions: Annotated[tuple[str, ...], Rule(lazy("XP questions"), ABOUT_XP, by_line=True)] = XP_QUESTIONS
    home_questions: Annotated[tuple[str, ...], Rule(lazy("Headquarters questions"), ABOUT_HOME, by_line=True)] = (
        HOME_QUESTIONS
    )
