"""A campaign's current state, loaded as it is asked for and at most once, however many viewers it is drawn for."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.http import Http404

from campaigns.actor import Actor
from campaigns.members import open_invites
from campaigns.models import Campaign, Entry, Invite, Member
from sheets.models import Character
from table.games import GAMES

MOST_MISSED = 40


class Table:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.game = GAMES[campaign.game]
        self.sheets: dict[int, Character] = {}
        self.rolls: dict[int, list[Any]] = {}
        self.changes: dict[int, list[Entry]] = {}

    def load_sheets(self, **filters: Any) -> list[Character]:
        found = self.game.sheet.objects.filter(campaign_id=self.campaign.pk, **filters).order_by("pk")
        for sheet in found:
            sheet.campaign = self.campaign
        return [self.sheets.setdefault(sheet.pk, sheet) for sheet in found]

    def need_sheets(self, ids: Iterable[int]) -> None:
        if missing := set(ids) - self.sheets.keys():
            self.load_sheets(pk__in=missing)

    def sheet(self, viewer: Actor, sheet_id: int) -> Character:
        self.need_sheets([sheet_id])
        sheet = self.sheets.get(sheet_id)
        if sheet is None or sheet.removed or not viewer.sees(sheet.audience("name")):
            raise Http404
        return sheet

    @cached_property
    def roster(self) -> list[Character]:
        """The player characters, without what they carry."""
        return self.load_sheets(npc=False, removed=False)

    @cached_property
    def party(self) -> list[Character]:
        self.game.sheet.unpack(self.roster)
        return self.roster

    @cached_property
    def members(self) -> list[Member]:
        return list(Member.objects.filter(campaign=self.campaign, removed=False).select_related("user").order_by("pk"))

    @cached_property
    def names(self) -> dict[int, str]:
        return {member.user_id: member.user.username for member in self.members}

    @cached_property
    def invites(self) -> list[Invite]:
        return list(open_invites().filter(campaign=self.campaign).order_by("-pk"))

    def changed_since(self, revision: int) -> list[Entry]:
        """New entries and cards that moved, secret ones included; cut off just past MOST_MISSED."""
        if revision not in self.changes:
            entries = Entry.objects.filter(campaign_id=self.campaign.pk, touched__gt=revision)
            self.changes[revision] = list(entries.order_by("touched")[: MOST_MISSED + 1])
        return self.changes[revision]

    def load_cards(self, cards: list[Entry]) -> None:
        wanted = {card.pk: card for card in cards if card.event in self.game.cards and card.pk not in self.rolls}
        if not wanted:
            return
        rolls = list(self.game.roll.objects.filter(card_id__in=wanted).order_by("pk"))
        self.need_sheets(roll.sheet_id for roll in rolls if roll.sheet_id)
        found = defaultdict(list)
        for roll in rolls:
            roll.card, roll.sheet, roll.campaign = wanted[roll.card_id], self.sheets.get(roll.sheet_id), self.campaign
            if roll.card.undone or not roll.removed:
                found[roll.card_id].append(roll)
        self.rolls |= {pk: found[pk] for pk in wanted}
