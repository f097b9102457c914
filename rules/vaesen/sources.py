"""Where the terms of a pool or of damage come from. An item is the source of its own, by name and id."""

from rules.facts import AnyFact, Fact
from rules.vaesen.conditions import LABELS
from rules.vaesen.skills import RATINGS
from rules.words import _, lazy, listing, ngettext


class Rating(Fact, tag="vaesen.rating"):
    key: str

    def sentence(self) -> str:
        return str(RATINGS[self.key])


class Conditions(Fact, tag="vaesen.conditions"):
    keys: list[str]
    either: bool = False

    def sentence(self) -> str:
        return listing((LABELS[key] for key in self.keys), either=self.either)


class IgnoresConditions(Fact, tag="vaesen.ignores_conditions"):
    name: AnyFact
    wording = lazy("{name} ignores Conditions")


class Helps(Fact, tag="vaesen.helps"):
    name: AnyFact
    wording = lazy("{name} helps")


class Helpers(Fact, tag="vaesen.helpers"):
    count: int

    def sentence(self) -> str:
        return ngettext("{n} helper", "{n} helpers", self.count)


class Companions(Fact, tag="vaesen.companions"):
    count: int

    def sentence(self) -> str:
        return ngettext("{n} companion", "{n} companions", self.count)


class Advantage(Fact, tag="vaesen.advantage"):
    what: str = ""

    def sentence(self) -> str:
        return _("Advantage: {what}", what=self.what) if self.what else _("Advantage")


class SavedDie(Fact, tag="vaesen.saved_die"):
    note: AnyFact
    wording = lazy("Saved: {note}")


class Modifier(Fact, tag="vaesen.modifier"):
    wording = lazy("Modifier")


class GmModifier(Fact, tag="vaesen.gm_modifier"):
    wording = lazy("The GM’s modifier")


class Forgotten(Fact, tag="vaesen.forgotten"):
    wording = lazy("something forgotten")


class Damage(Fact, tag="vaesen.damage"):
    wording = lazy("Damage")


class Unarmed(Fact, tag="vaesen.unarmed"):
    wording = lazy("Unarmed")


class BareDice(Fact, tag="vaesen.bare_dice"):
    wording = lazy("Dice")
