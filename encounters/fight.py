"""An encounter with everyone in it, loaded in a fixed number of queries."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import QuerySet

from campaigns.actor import Actor
from campaigns.queries import belonging
from campaigns.record import Change
from encounters.models import Combatant, Encounter
from orm.prepared import prepared
from rules.turns import Slot, Turn, next_turn, stamp
from sheets.models import Character, together

C = TypeVar("C", bound=Combatant)


class Place(NamedTuple):
    """One line of the turn order, as one viewer sees it."""

    combatant: Any
    initiative: int
    current: bool
    acted: bool


@prepared
def running(campaign_id: int) -> QuerySet[Encounter]:
    return Encounter.objects.filter(campaign_id=campaign_id, removed=False, stage=Encounter.Stage.RUNNING)


@dataclass
class Fight(Generic[C]):
    encounter: Encounter
    combatants: list[C]

    def of(self, sheet_id: int | None) -> C | None:
        return next((each for each in self.combatants if each.character_id == sheet_id), None)

    def ready(self) -> dict[Slot, int]:
        return {slot: place for each in self.combatants if not each.is_defeated for slot, place in each.slots.items()}

    def seen_by(self, viewer: Actor) -> list[C]:
        return [each for each in self.combatants if viewer.sees(each.sheet.audience("name"))]

    def turns_for(self, viewer: Actor) -> list[Turn]:
        """While someone hidden acts, players see things as they stood before, as if the GM were slow to step."""
        if viewer.is_gm:
            return self.encounter.turns
        seen = {each.number for each in self.seen_by(viewer)}
        ready = {slot: place for slot, place in self.ready().items() if slot[0] in seen}
        turns = [turn for turn in self.encounter.turns if turn.number in seen]
        return turns or (next_turn([], ready) if self.encounter.taken and ready else [])

    def is_done(self, viewer: Actor) -> bool:
        """Whether the player whose turn it is has said that they are."""
        return self.encounter.done == stamp(self.turns_for(viewer)) != ""

    def round_for(self, viewer: Actor) -> int:
        turns = self.turns_for(viewer)
        return turns[-1].round if turns else 1

    def order(self, viewer: Actor) -> list[Place]:
        turns = self.turns_for(viewer)
        now = turns[-1].slot if turns else None
        acted = {turn.slot for turn in turns[:-1] if turn.round == turns[-1].round}
        places = [
            Place(each, place, slot == now, slot in acted)
            for each in self.seen_by(viewer)
            for slot, place in (each.slots or {(each.number, 0): 0}).items()
        ]
        return sorted(places, key=lambda place: (place.initiative, place.combatant.number))

    def current(self, viewer: Actor) -> C | None:
        return next((place.combatant for place in self.order(viewer) if place.current), None)


def gather(encounter: Encounter, model: type[C], find_sheets: Callable[[list[int]], Sequence[Character]]) -> Fight[C]:
    combatants = belonging(model, "encounter_id", [encounter.pk])
    sheets = {sheet.pk: sheet for sheet in find_sheets([each.character_id for each in combatants]) if not sheet.removed}
    present = [each for each in combatants if each.character_id in sheets]
    for each in present:
        each.encounter, each.campaign = encounter, encounter.campaign
        each.sheet = each.character = sheets[each.character_id]
    return Fight(encounter, present)


def load(change: Change, model: type[C], encounter: Encounter) -> Fight[C]:

    change.save()
    fight = gather(change.track(encounter), model, lambda ids: together(change.track_all(model.SHEET, ids)))
    for index, loaded in enumerate(fight.combatants):
        fight.combatants[index] = kept = change.track(loaded)
        kept.sheet, kept.character, kept.encounter = loaded.sheet, loaded.sheet, fight.encounter
    return fight


def load_running(change: Change, model: type[C]) -> Fight[C] | None:
    return next((load(change, model, encounter) for encounter in running(change.campaign.pk)), None)


def load_with(change: Change, model: type[C], combatant_id: int) -> tuple[Fight[C], C]:
    """A combatant that the actor controls, and their fight. A player has no part in one that has not started."""
    combatant = change.own(model, combatant_id)
    fight = load(change, model, change.load(Encounter, combatant.encounter_id))
    if combatant not in fight.combatants or not (change.actor.is_gm or fight.encounter.is_running):
        raise model.DoesNotExist
    return fight, combatant
