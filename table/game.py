from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.lines import Line
from campaigns.models import Entry, Row
from campaigns.record import Change
from encounters.models import Combatant
from sheets.models import Belonging, Character, Prompt
from table.layout import Layout, Tab


@dataclass(frozen=True)
class Game:
    """All that shared code knows about a game. Its URLs are `table.<slug>.urls`, its templates `templates/<slug>/`."""

    slug: str
    name: str
    pitch: str
    sheet: type[Character]
    roll: Any
    combatant: type[Combatant]
    thing: type[Belonging]  # What its library holds.
    new_thing: Callable[[QueryDict], Belonging]  # Reads the form in its library.html.
    pages: Mapping[str, Layout]  # Its own live pages, each at the route of that name,
    links: Mapping[str, str]  # and their labels in the navigation.
    cards: frozenset[str]  # The events that draw a card, each by the macro of that name in cards.html.
    tabs: Mapping[str, Tab]  # Under the sheet, each drawn by the macro of that name in sheet.html.
    house_rules: Callable[..., forms.Form]  # Its cleaned data becomes `Campaign.options`.
    npc_form: Callable[..., forms.Form]  # Its cleaned data are the fields of a new NPC.
    after_withdrawal: Callable[[Change, Prompt], None]  # Moves a card on when the GM withdraws one of its prompts.
    exported: tuple[type[Row], ...]  # Its rows in an export, each after those that it needs. The sheet is first.
    tell: Callable[[Entry, Callable[[type[Row]], list[Any]]], Iterable[Line]]  # A card as plain lines.
    rules: Mapping[str, Any]  # What its templates may call, as `<slug>.<name>`.
