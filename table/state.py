"""A campaign's current state, loaded as it is asked for and at most once, however many viewers it is drawn for."""

from functools import cached_property
from typing import Any

from django.db.models import F, QuerySet
from django.http import Http404

from campaigns import queries
from campaigns.actor import Actor
from campaigns.models import Campaign, Entry, Handout, Member
from encounters.state import FightState
from orm.prepared import prepared
from rules.searching import matcher
from sheets import shelves
from sheets.models import Character
from sheets.shelves import Shelf
from story.links import Linker
from story.outline import Playing
from table.game import GAMES

CAST_PAGE = 20


@prepared
def characters_of(campaign_id: int, player_id: int) -> QuerySet[Character]:
    characters = Character.objects.filter(campaign_id=campaign_id, npc=False, player_id=player_id, removed=False)
    return characters.order_by("pk")


@prepared
def handouts_in_front(campaign_id: int) -> QuerySet[Handout]:
    handouts = Handout.objects.filter(campaign_id=campaign_id, removed=False, page__removed=False)
    return handouts.filter(shown__gt=F("put_away")).select_related("copy").order_by("shown", "pk")


class Table(FightState[Any, Any]):
    def __init__(self, campaign: Campaign) -> None:
        self.game = GAMES[campaign.game]
        super().__init__(campaign, self.game.combatant)
        self.changes: dict[int, list[Entry]] = {}
        self.characters: dict[int, list[Character]] = {}
        self.libraries: dict[bool, dict[Shelf, list[tuple[int, str]]]] = {}  # The GM's, and the players'.
        self.overtaken: dict[int, bool] = {}
        self.playing = Playing(campaign)
        self.linkers: dict[tuple[int, bool], Linker] = {}

    def sheet(self, viewer: Actor, sheet_id: int) -> Any:
        sheet = self.find(sheet_id)
        if sheet is None or not viewer.sees(sheet.audience("name")):
            raise Http404
        return sheet

    def played_by(self, viewer: Actor) -> list[Character]:
        if viewer.user.pk not in self.characters:
            self.characters[viewer.user.pk] = characters_of(self.campaign.pk, viewer.user.pk)
        return self.characters[viewer.user.pk]

    @cached_property
    def members(self) -> list[Member]:
        return queries.seats(self.campaign.pk)

    @cached_property
    def handouts(self) -> list[Handout]:
        """Those in front of someone, the latest shown last."""
        return handouts_in_front(self.campaign.pk)

    def cast(self, viewer: Actor, search: str = "", wanted_part: slice = slice(CAST_PAGE)) -> list[Any]:
        """The NPCs that match, newest first."""
        npcs = Character.objects.of(viewer).filter(Character.seen_by(viewer, "name"), npc=True, in_bestiary=False)
        named = npcs.order_by("-pk").values_list("pk", "name")
        is_wanted = matcher(search)
        found = [row for row in named if is_wanted(row[1])] if search else named
        return self.keep(queries.belonging(self.game.sheet, "pk", [pk for pk, _name in found[wanted_part]]))[::-1]

    def library(self, viewer: Actor) -> dict[Shelf, list[tuple[int, str]]]:
        if viewer.is_gm not in self.libraries:
            self.libraries[viewer.is_gm] = shelves.index(viewer, self.game.shelves)
        return self.libraries[viewer.is_gm]

    def linker(self, viewer: Actor) -> Linker:
        return self.linkers.setdefault((viewer.user.pk, viewer.is_gm), Linker(viewer))

    def changed_since(self, revision: int) -> list[Entry]:
        if revision not in self.changes:
            self.changes[revision] = queries.entries_touched(self.campaign.pk, revision)
        return self.changes[revision]

    def check_overtaken(self, entries: list[Entry]) -> None:
        """Find out which of these a later change keeps from being undone. Nothing is later than the newest."""
        ids = [each.pk for each in entries if each.pk not in self.overtaken and each.revision < self.campaign.revision]
        found = {entry.pk for entry in queries.overtaken(ids)}
        self.overtaken |= {pk: pk in found for pk in ids}
