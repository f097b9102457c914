"""Where the terms of a test or of damage come from. A rating or an item is the source of its own, by name and id."""

from rules.facts import AnyFact, Fact
from rules.words import lazy, ngettext


class Health(Fact, tag="knack.health"):
    wording = lazy("Health")


class Untrained(Fact, tag="knack.untrained"):
    wording = lazy("Untrained")


class StandingIn(Fact, tag="knack.standing_in"):
    wording = lazy("Standing in")


class SeriousWounds(Fact, tag="knack.serious_wounds"):
    count: int

    def sentence(self) -> str:
        return ngettext("Serious Wound", "{n} Serious Wounds", self.count)


class Assists(Fact, tag="knack.assists"):
    name: AnyFact
    wording = lazy("{name} assists")


class Circumstance(Fact, tag="knack.circumstance"):
    wording = lazy("Circumstance")


class Margin(Fact, tag="knack.margin"):
    wording = lazy("Margin")


class Weapon(Fact, tag="knack.weapon"):
    wording = lazy("Weapon")


class GmCall(Fact, tag="knack.gm_call"):
    wording = lazy("The GM’s call")
