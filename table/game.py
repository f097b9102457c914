"""All that shared code knows about a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django import forms
from django.http import Http404

from campaigns.actor import Actor
from campaigns.models import Entry, Row
from campaigns.offers import Button, Offer
from campaigns.record import Change
from encounters.fight import Fight, Place
from encounters.models import Combatant
from rules.facts import AnyFact
from rules.house import HouseRules
from sheets.importing.parcel import Parcel, Update
from sheets.models import Character, Prompt, Roll, Stock
from sheets.shelves import Shelf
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
    uses: View  # The offers in the tray of one of its things.


class FightPresenter(NamedTuple):
    badge: Callable[[Place], str]
    details: Callable[[Fight[Any], Any, Actor], list[str]]
    tools: Callable[[Any, Fight[Any], Actor], list[Offer]]
    actions: Callable[[Any, Fight[Any], Any, Actor], list[Offer]]  # On their turn. The first row is the usual ones.
    controls: Callable[[Any, Fight[Any], Any, Actor], Any]  # For the macro of that name in fight.html.
    moves: Callable[[Any, Actor], list[Offer]] | None  # To each zone, in a game that has them.
    shares_initiative: bool


class StoryRules(NamedTuple):
    """What a game calls a mystery, and what it adds to one."""

    one: str
    many: str
    new: str
    start: str
    end: Callable[[int], Button]  # Takes the id of the `Run`.
    clue_skills: Mapping[str, str] = {}  # With none, a clue's skill is typed.
    has_ritual: bool = False
    prepare_party: Callable[[Change], None] = lambda change: None  # As a mystery starts.
    refresh: Callable[[Change], AnyFact | None] = lambda change: None  # As a game night starts.


def model_labelled[R: Row](models: Iterable[type[R]], label: str) -> type[R]:
    """One of these, by the label that addresses use."""
    for model in models:
        if model._meta.label_lower == label:
            return model
    raise Http404


@dataclass(frozen=True)
class Game:
    """Its URLs are `table.<slug>.urls`, and its templates `templates/<slug>/`."""

    slug: str
    name: str
    pitch: str

    sheet: type[Character]
    roll: type[Roll]
    combatant: type[Combatant]
    things: Sequence[type[Stock]]  # What a sheet can take from the library.
    shelves: Sequence[Shelf]

    cards: CardPresenter
    sheets: SheetPresenter
    fights: FightPresenter
    story: StoryRules
    tabs: Mapping[str, Tab]  # Under the sheet, each drawn by the macro of that name in sheet.html.
    guide: Mapping[str, Tab]  # The steps for a new character, each drawn by the macro of that name in guide.html.
    pages: Mapping[str, Layout]  # Its own live pages, each at the route of that name,
    links: Mapping[str, tuple[str, str]]  # and their labels and icons in the navigation.

    rules: type[HouseRules]
    npc_form: Callable[..., forms.Form]
    create_npc: Callable[..., Character]  # Takes the actor, and that form's cleaned data.
    after_withdrawal: Callable[[Change, Prompt], None]  # Moves a card on when one of its prompts is withdrawn.
    move_clock: Callable[[Actor, int, bool], object]  # By so many minutes, perhaps throwing the players' tests.

    exported: tuple[type[Row], ...]  # Its rows in an export, each after those that it needs. The sheet is first.
    upgrade_tables: Callable[[dict[str, list[dict[str, Any]]]], None]  # Changes a version 1 export's, in place.
    usual_shelf: Shelf | None = None  # For a spreadsheet's rows that name no kind.
    link_imports: Callable[[Sequence[Parcel], Actor | None], list[Update]] = lambda parcels, viewer: []
    read_foreign: Callable[[Any], Parcel] | None = None  # Reads the JSON of another program,
    imports: str = ""  # and a sentence that says which.

    def thing(self, label: str) -> type[Stock]:
        return model_labelled(self.things, label)

    def shelf(self, key: str, viewer: Actor) -> Shelf:
        for shelf in self.shelves:
            if shelf.key == key and shelf.icon and shelf.is_open_to(viewer):
                return shelf
        raise Http404


GAMES: dict[str, Game] = {}  # By slug. Each game's game.py adds its own, as the server starts.
