"""All that shared code knows about a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django import forms
from django.http import Http404, QueryDict

from campaigns.actor import Actor
from campaigns.models import Entry, Row
from campaigns.offers import Offer
from campaigns.record import Change
from encounters.fight import Fight, Place
from encounters.models import Combatant
from sheets.importing.cells import Spreadsheet
from sheets.importing.parcel import Parcel
from sheets.models import Belonging, Character, Prompt, Roll
from table.rendering.layout import Layout, Tab, View
from table.rendering.sections import Section


class CardPresenter(NamedTuple):
    """How a game fills in the shared frame of a card. Each function takes the table first, and then the viewer."""

    roll: Callable[[Any, Any, Actor], Section]
    aftermath: Callable[[Any, Entry, Actor], list[Section]]  # What comes under the rolls.
    help_offers: Callable[[Any, Prompt, Actor], Iterable[Offer]]
    amendments: Callable[[Any, Entry, Actor], Iterable[tuple[str, list[Offer]]]]  # Each group under its heading.


class SheetPresenter(NamedTuple):
    """The view that each of these macros of the game's is given."""

    summary: Callable[[Any], str]
    play: View
    stat_block: View  # An NPC's whole sheet.
    alerts: View
    ratings: View
    glance: View
    tools: View
    printed: View
    library: View
    uses: View  # The offers in the tray of one of its things.


class FightPresenter(NamedTuple):
    badge: Callable[[Place], str]
    details: Callable[[Fight[Any], Any, Actor], list[str]]
    tools: Callable[[Any, Fight[Any], Actor], list[Offer]]
    actions: Callable[[Any, Fight[Any], Any, Actor], list[Offer]]  # On their turn. The first row is the usual ones.
    controls: Callable[[Any, Fight[Any], Any, Actor], Any]  # For the macro of that name in fight.html.
    moves: Callable[[Any, Actor], list[Offer]] | None  # To each zone, in a game that has them.
    shares_initiative: bool


@dataclass(frozen=True)
class Game:
    """Its URLs are `table.<slug>.urls`, and its templates `templates/<slug>/`."""

    slug: str
    name: str
    pitch: str

    sheet: type[Character]
    roll: type[Roll]
    combatant: type[Combatant]
    things: Sequence[type[Belonging]]  # What its library holds.

    cards: CardPresenter
    sheets: SheetPresenter
    fights: FightPresenter
    tabs: Mapping[str, Tab]  # Under the sheet, each drawn by the macro of that name in sheet.html.
    guide: Mapping[str, Tab]  # The steps for a new character, each drawn by the macro of that name in guide.html.
    pages: Mapping[str, Layout]  # Its own live pages, each at the route of that name,
    links: Mapping[str, tuple[str, str]]  # and their labels and icons in the navigation.

    house_rules: Callable[..., forms.Form]  # Its cleaned data becomes `Campaign.options`.
    npc_form: Callable[..., forms.Form]
    create_npc: Callable[..., Character]  # Takes the actor, and that form's cleaned data.
    new_thing: Callable[[QueryDict], Belonging]  # Reads the form in its library.html.
    after_withdrawal: Callable[[Change, Prompt], None]  # Moves a card on when one of its prompts is withdrawn.
    move_clock: Callable[[Actor, int, bool], object]  # By so many minutes, perhaps throwing the players' tests.

    exported: tuple[type[Row], ...]  # Its rows in an export, each after those that it needs. The sheet is first.
    spreadsheet: Spreadsheet
    upgrade_tables: Callable[[dict[str, list[dict[str, Any]]]], None]  # Changes a version 1 export's, in place.
    read_foreign: Callable[[Any], Parcel] | None = None  # Reads the JSON of another program,
    imports: str = ""  # and a sentence that says which.

    def thing(self, label: str) -> type[Belonging]:
        """One of its library's models, by the label that addresses use."""
        for model in self.things:
            if model._meta.label_lower == label:
                return model
        raise Http404


GAMES: dict[str, Game] = {}  # By slug. Each game's game.py adds its own, as the server starts.
