"""A campaign's house rules: on its rules page, and in the addresses of the odds pages."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode

from campaigns.actor import Actor
from rules.house import HouseRules
from table.state import Table


class Changed(NamedTuple):
    label: str
    value: str
    usual: str


class RulesView(NamedTuple):
    rules: HouseRules
    changed: list[Changed]
    may_change: bool


def summary(table: Table, subject: object, viewer: Actor) -> RulesView:
    rules = table.game.rules.of(table.campaign.options)
    usual = table.game.rules().stored()
    described = rules.described()
    changed = [
        Changed(described[name].label, described[name].written(value), described[name].written(usual[name]))
        for name, value in rules.unusual().items()
    ]
    return RulesView(rules, changed, viewer.is_gm)


def address(path: str, rules: HouseRules, numbers: Mapping[str, Any] | None = None) -> str:
    """Of an odds page, with these numbers and whichever rules are not as usual. No list bears on the odds."""
    values = {**(numbers or {}), **rules.unusual()}
    query = {name: written(value) for name, value in values.items() if not isinstance(value, list)}
    return f"{path}?{urlencode(query)}" if query else path


def written(value: object) -> str:
    if value is None:
        return ""
    return "on" if value is True else str(value)
