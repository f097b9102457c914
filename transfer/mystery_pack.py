"""One mystery with all that it uses, as it was before anyone played it."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q

from campaigns.actor import Actor
from campaigns.models import Illustration, JournalPage, RollTable, Row, TableResult
from encounters.models import Combatant, Encounter
from sheets.models import Belonging, Character
from story.models import Part, Step
from story.outline import Outline
from table.game import GAMES
from transfer.story_rows import StoryRows

MODELS = (Character, Belonging, RollTable, TableResult, JournalPage, Illustration, Encounter, Combatant, Part, Step)
PLAYED = {"shared", "locked", "done", "stage", "taken", "passed", "rounds", "initiative", "out"}


class MysteryPack:
    def __init__(self, viewer: Actor, mystery_id: int) -> None:
        self.viewer = viewer
        self.outline = Outline(mystery_id)
        self.pages = [mystery_id, *self.outline.pages]
        self.fights = [part.fight_id for part in self.outline.parts if part.fight_id]
        combatants = GAMES[viewer.campaign.game].combatant.objects.of(viewer)
        foes = combatants.filter(encounter__in=self.fights, character__npc=True).values_list("character_id", flat=True)
        self.people = [*(part.person_id for part in self.outline.parts if part.person_id), *foes]

    def of(self, model: type[Row]) -> list[Any]:
        """A row whose owner is not in the pack is left out afterwards, as in any export."""
        if not issubclass(model, MODELS):
            return []
        chosen = model.objects.of(self.viewer).filter(self.chooses(model)).order_by("pk")
        rows = StoryRows(self.viewer).whole_pages(chosen) if model is JournalPage else list(chosen)
        for row in rows:
            reset(row, {*PLAYED, *getattr(row, "HARM", ()), *getattr(row, "WEAR", ())} - {"token"})
        return rows

    def chooses(self, model: type[Row]) -> Q:
        tables = [part.table_id for part in self.outline.parts if part.table_id]
        filters = {
            Character: Q(pk__in=self.people),
            Belonging: Q(sheet_id__in=self.people),
            RollTable: Q(pk__in=tables),
            TableResult: Q(table_id__in=tables),
            JournalPage: Q(pk__in=self.pages),
            Illustration: Q(page_id__in=self.pages),
            Encounter: Q(pk__in=self.fights),
            Combatant: Q(encounter_id__in=self.fights),
            Part: Q(pk__in=[part.pk for part in self.outline.parts]),
            Step: Q(mystery_id=self.outline.mystery_id),
        }
        return next(chosen for base, chosen in filters.items() if issubclass(model, base))


def reset(row: Row, names: Collection[str]) -> None:
    for field in row._meta.concrete_fields:
        if field.name in names:
            setattr(row, field.attname, field.get_default())
