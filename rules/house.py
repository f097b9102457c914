"""House rules: the numbers and rulings that a table can change, as one frozen value for each game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Self, get_type_hints

import msgspec

from rules.facts import AnyFact, Fact
from rules.words import Label, _, signed

Stored = bool | int | str | list[int | str]


@dataclass(frozen=True, eq=False)
class Rule:
    """How a house rule is named and limited. It annotates the rule's field."""

    label: Label
    about: str = ""
    least: int = 0
    most: int = 0
    choices: Mapping[str, Label] = field(default_factory=dict)
    by_line: bool = False  # A list of sentences, and not of names.

    def written(self, value: Stored) -> str:
        match value:
            case bool():
                return _("yes") if value else _("no")
            case int():
                return signed(value) if self.least < 0 else str(value)
            case str():
                return str(self.choices[value])
            case _:
                return (" " if self.by_line else ", ").join(map(str, value)) or _("none")


class HouseRules(msgspec.Struct, frozen=True, cache_hash=True):
    """Each field of a subclass has a default, and is annotated with its `Rule`. No two games share a name."""

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        """The rules as a campaign stores them. What it leaves out is as usual."""
        return msgspec.convert({name: value for name, value in options.items() if value is not None}, cls)

    @classmethod
    @cache
    def described(cls) -> dict[str, Rule]:
        hints = get_type_hints(cls, include_extras=True)
        return {name: hints[name].__metadata__[0] for name in cls.__struct_fields__}

    def stored(self) -> dict[str, Stored]:
        """Every rule, as JSON holds it."""
        return {name: as_json(getattr(self, name)) for name in self.__struct_fields__}

    def changes_from(self, other: Self) -> dict[str, Stored]:
        theirs = other.stored()
        return {name: value for name, value in self.stored().items() if value != theirs[name]}

    def unusual(self) -> dict[str, Stored]:
        return self.changes_from(type(self)())

    def clashes(self) -> dict[str, str]:
        """Why values that are each allowed do not go together, by the name of the rule at fault."""
        return {}


def as_json(value: Any) -> Any:
    if isinstance(value, tuple):
        return [as_json(each) for each in value]
    return str(value) if isinstance(value, str) else value


class RuleIs(Fact, tag="rule_is"):
    name: str
    value: Stored
    before: Stored

    def sentence(self) -> str:
        games = HouseRules.__subclasses__()
        rule = next(game.described()[self.name] for game in games if self.name in game.described())
        if rule.by_line:
            return _("{rule}: {value}", rule=rule.label, value=rule.written(self.value))
        message = _("{rule}: {value}, instead of {before}")
        return message.format(rule=rule.label, value=rule.written(self.value), before=rule.written(self.before))


def differences(rules: HouseRules, before: HouseRules) -> list[AnyFact]:
    earlier = before.stored()
    return [RuleIs(name, value, earlier[name]) for name, value in rules.changes_from(before).items()]
