"""A campaign's sheets, prompts and cards, each loaded at most once. Offers are computed from it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from campaigns import queries
from campaigns.actor import Actor
from campaigns.models import Campaign, Entry
from orm.prepared import prepared
from sheets.models import CardRow, Character, Helper, Prompt, together

MOST_NAMED = 300


@prepared
def player_characters(model: type[Character], campaign_id: int) -> QuerySet[Any]:
    return model.objects.filter(campaign_id=campaign_id, npc=False, removed=False).order_by("pk")


@prepared
def open_prompts(campaign_id: int) -> QuerySet[Prompt]:
    return Prompt.objects.filter(campaign_id=campaign_id, removed=False).select_related("card").order_by("pk")


class SheetState[S: Character]:
    def __init__(self, campaign: Campaign, sheet_model: type[S]) -> None:
        self.campaign = campaign
        self.sheet_model = sheet_model
        self.sheets: dict[int, S] = {}
        self.cards: dict[int, Entry] = {}
        self.rows: dict[type, dict[int, list[Any]]] = defaultdict(dict)

    def keep(self, sheets: list[S]) -> list[S]:
        found = [sheet for sheet in sheets if sheet.campaign_id == self.campaign.pk]
        for sheet in found:
            sheet.campaign = self.campaign
        return together([self.sheets.setdefault(sheet.pk, sheet) for sheet in found])

    def need_sheets(self, ids: Iterable[int | None]) -> None:
        lacking = set(filter(None, ids)) - self.sheets.keys()
        self.keep(queries.belonging(self.sheet_model, "pk", list(lacking), removed_too=True))

    def find(self, sheet_id: int | None) -> S | None:
        """Any live character. What a viewer may be shown of it is the caller's care."""
        self.need_sheets([sheet_id])
        sheet = self.sheets.get(sheet_id or 0)
        return None if sheet is None or sheet.removed else sheet

    @cached_property
    def party(self) -> list[S]:
        return self.keep(player_characters(self.sheet_model, self.campaign.pk))

    def others(self, viewer: Actor, sheet: Character | None = None) -> list[tuple[int, str]]:
        """The ids and names of everyone else that this viewer can point at: the party, then the newest NPCs."""
        everyone = Character.objects.of(viewer).filter(Character.seen_by(viewer, "name"), in_bestiary=False)
        others = everyone.exclude(pk=sheet.pk if sheet else 0).order_by("npc", "-pk")
        return list(others.values_list("pk", "name")[:MOST_NAMED])

    @cached_property
    def prompts(self) -> list[Prompt]:
        prompts = open_prompts(self.campaign.pk)
        helpers = queries.belonging(Helper, "prompt_id", [prompt.pk for prompt in prompts if prompt.seeks_help])
        self.need_sheets([*(row.character_id for row in (*prompts, *helpers)), *(each.about_id for each in prompts)])
        for helper in helpers:
            helper.sheet = self.sheets.get(helper.character_id)
        for prompt in prompts:
            prompt.sheet = self.sheets[prompt.character_id]
            prompt.helpers = [helper for helper in helpers if helper.prompt_id == prompt.pk]
        return prompts

    def prompts_on(self, card: Entry) -> list[Prompt]:
        return [prompt for prompt in self.prompts if prompt.card_id == card.pk]

    def own_prompt(self, viewer: Actor, prompt_id: int) -> Prompt:
        for prompt in self.prompts:
            if prompt.pk == prompt_id and prompt.sheet.is_played_by(viewer) and viewer.sees(prompt.card.audience()):
                return prompt
        raise Prompt.DoesNotExist

    def expect(self, cards: list[Entry]) -> None:
        """Name the cards that will be asked about, so that their rows come in one query per model."""
        self.cards |= {card.pk: card for card in cards if card.content and card.content.has_rows}

    def rows_on[R: CardRow](self, card: Entry, model: type[R]) -> list[R]:
        self.expect([card])
        if card.pk not in self.rows[model]:
            self.load_rows(model)
        return self.rows[model].get(card.pk, [])

    def load_rows(self, model: type[CardRow]) -> None:
        found = self.rows[model]
        wanted = [pk for pk in self.cards if pk not in found]
        found |= {pk: [] for pk in wanted}
        rows = [
            row
            for row in queries.belonging(model, "card_id", wanted, removed_too=True)
            if row.voided or not row.removed
        ]
        self.need_sheets(getattr(row, "sheet_id", None) for row in rows)
        for row in rows:
            row.card = self.cards[row.card_id]
            row.campaign = self.campaign
            if getattr(row, "sheet_id", None):
                row.sheet = self.sheets[row.sheet_id]
            found[row.card_id].append(row)
