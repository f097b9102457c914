"""A campaign's current state, loaded as it is asked for and at most once, however many viewers it is drawn for."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import Http404

from campaigns import queries
from campaigns.actor import Actor
from campaigns.members import open_invites
from campaigns.models import Campaign, Entry, Handout, Invite, Member, Row
from encounters.fight import Fight, gather, running
from encounters.models import Encounter
from orm.prepared import prepared
from rules.words import fold
from sheets.models import Character, Helper, Prompt, together
from sheets.prompts import open_prompts
from table.games import GAMES

CAST_PAGE = 12
MOST_NAMED = 300


@prepared
def player_characters(model: type[Character], campaign_id: int) -> QuerySet[Character]:
    return model.objects.filter(campaign_id=campaign_id, npc=False, removed=False).order_by("pk")


@prepared
def characters_of(campaign_id: int, player_id: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign_id=campaign_id, npc=False, player_id=player_id, removed=False).order_by(
        "pk"
    )


@prepared
def handouts_in_front(campaign_id: int) -> QuerySet[Handout]:
    handouts = Handout.objects.filter(campaign_id=campaign_id, removed=False, in_front=True, page__removed=False)
    return handouts.select_related("copy").order_by("pk")


@prepared
def in_preparation(campaign_id: int) -> QuerySet[Encounter]:
    return Encounter.objects.filter(campaign_id=campaign_id, removed=False, stage=Encounter.Stage.PREPARED).order_by(
        "pk"
    )


class Table:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.game = GAMES[campaign.game]
        self.sheets: dict[int, Character] = {}

        self.cards: dict[int, Entry] = {}
        self.attached: dict[type[Row], dict[int, list[Any]]] = defaultdict(dict)
        self.changes: dict[int, list[Entry]] = {}

    def keep(self, sheets: list[Character]) -> list[Character]:
        found = [sheet for sheet in sheets if sheet.campaign_id == self.campaign.pk]
        for sheet in found:
            sheet.campaign = self.campaign
        return together([self.sheets.setdefault(sheet.pk, sheet) for sheet in found])

    def need_sheets(self, ids: Iterable[int]) -> None:
        self.keep(queries.belonging(self.game.sheet, "pk", list(set(ids) - self.sheets.keys()), removed_too=True))

    def sheet(self, viewer: Actor, sheet_id: int) -> Character:
        self.need_sheets([sheet_id])
        sheet = self.sheets.get(sheet_id)
        if sheet is None or sheet.removed or not viewer.sees(sheet.audience("name")):
            raise Http404
        return sheet

    @cached_property
    def party(self) -> list[Character]:
        return self.keep(player_characters(self.game.sheet, self.campaign.pk))

    def played_by(self, viewer: Actor) -> list[Character]:
        return characters_of(self.campaign.pk, viewer.user.pk)

    @cached_property
    def members(self) -> list[Member]:
        return queries.seats(self.campaign.pk)

    @cached_property
    def invites(self) -> list[Invite]:
        return list(open_invites().filter(campaign=self.campaign).order_by("-pk"))

    @cached_property
    def prompts(self) -> list[Prompt]:
        prompts = open_prompts(self.campaign.pk)
        helpers = queries.belonging(Helper, "prompt_id", [prompt.pk for prompt in prompts if prompt.seeks_help])
        self.need_sheets(prompt.character_id for prompt in prompts)
        for prompt in prompts:
            prompt.sheet = self.sheets[prompt.character_id]
            prompt.helpers = [helper for helper in helpers if helper.prompt_id == prompt.pk]
        return prompts

    def prompts_on(self, card: Entry) -> list[Prompt]:
        return [prompt for prompt in self.prompts if prompt.card_id == card.pk]

    def prompt(self, viewer: Actor, prompt_id: int) -> Prompt:
        for prompt in self.prompts:
            if prompt.pk == prompt_id and prompt.sheet.is_played_by(viewer) and viewer.sees(prompt.card.audience()):
                return prompt
        raise Http404

    def rolls_on(self, card: Entry) -> list[Any]:
        return self.rows_on(card, self.game.roll)

    def rows_on(self, card: Entry, model: type[Row]) -> list[Any]:
        """A card's rows of one kind. The first call fetches those of every card that is expected."""
        self.expect([card])
        found = self.attached[model]
        if card.pk not in found:
            wanted = [pk for pk in self.cards if pk not in found]
            found |= {pk: [] for pk in wanted}
            rows = queries.belonging(model, "card_id", wanted, removed_too=True)
            self.need_sheets(row.sheet_id for row in rows if getattr(row, "sheet_id", None))
            for row in rows:
                row.card, row.campaign = self.cards[row.card_id], self.campaign
                if getattr(row, "sheet_id", None):
                    row.sheet = self.sheets[row.sheet_id]
                if row.card.undone or not row.removed:
                    found[row.card_id].append(row)
        return found[card.pk]

    def expect(self, cards: list[Entry]) -> None:
        self.cards |= {card.pk: card for card in cards if card.event in self.game.cards}

    @cached_property
    def fight(self) -> Fight[Any] | None:
        return next(map(self.gather, running(self.campaign.pk)), None)

    def gather(self, encounter: Encounter) -> Fight[Any]:
        def find_sheets(ids: list[int]) -> list[Character]:
            self.need_sheets(ids)
            return together([self.sheets[pk] for pk in ids])

        encounter.campaign = self.campaign
        return gather(encounter, self.game.combatant, find_sheets)

    def combatant(self, sheet_id: int | None) -> Any:
        return self.fight and self.fight.of(sheet_id)

    def prepared_encounters(self, viewer: Actor) -> list[Encounter]:
        return in_preparation(self.campaign.pk) if viewer.is_gm else []

    @cached_property
    def handouts(self) -> list[Handout]:
        return handouts_in_front(self.campaign.pk)

    def find(self, sheet_id: int | None) -> Character | None:
        """Any live character, for rules that look at one; what a viewer may be shown of it is the caller's care."""
        self.need_sheets([sheet_id] if sheet_id else [])
        sheet = self.sheets.get(sheet_id or 0)
        return None if sheet is None or sheet.removed else sheet

    def cast(self, viewer: Actor, search: str = "") -> list[Character]:
        """The newest NPCs that match, and one more than a page if there are more."""
        npcs = Character.objects.of(viewer).filter(npc=True).order_by("-pk")
        named = (npcs if viewer.is_gm else npcs.filter(hidden=False)).values_list("pk", "name")
        # Matched here, because SQLite folds the case of ASCII only.
        ids = (
            [pk for pk, name in named if fold(search) in fold(name)]
            if search
            else [pk for pk, _name in named[: CAST_PAGE + 1]]
        )
        return self.keep(queries.belonging(self.game.sheet, "pk", ids[: CAST_PAGE + 1]))[::-1]

    def others(self, viewer: Actor, sheet: Character | None = None) -> list[tuple[int, str]]:
        """Everyone else that this viewer can point at: the party, then the newest NPCs."""
        everyone = Character.objects.of(viewer).exclude(pk=sheet.pk if sheet else 0)
        named = (everyone if viewer.is_gm else everyone.filter(hidden=False)).order_by("npc", "-pk")
        return list(named.values_list("pk", "name")[:MOST_NAMED])

    def removed_characters(self) -> list[Character]:
        return list(Character.objects.filter(campaign=self.campaign, removed=True).order_by("npc", "-pk")[:MOST_NAMED])

    def changed_since(self, revision: int) -> list[Entry]:
        if revision not in self.changes:
            self.changes[revision] = queries.entries_touched(self.campaign.pk, revision)
        return self.changes[revision]
