"""An encounter with everyone in it, loaded in a fixed number of queries."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.actor import Actor
from campaigns.queries import belonging
from campaigns.record import Change
from encounters.models import Combatant, Encounter
from orm.prepared import prepared
from rules.turns import Slot, recent, stamp, step_on
from sheets.models import Character, together


class Place(NamedTuple):
    """One line of the turn order, as one viewer sees it."""

    combatant: Any
    nth: int  # Which of their turns in a round it is.
    initiative: int
    current: bool
    acted: bool
    waits: bool  # The order passed it while they were hidden, and the GM has yet to take or drop it.


@prepared
def running(campaign_id: int) -> QuerySet[Encounter]:
    return Encounter.objects.filter(campaign_id=campaign_id, removed=False, stage=Encounter.Stage.RUNNING)


@dataclass
class Fight[C: Combatant]:
    encounter: Encounter
    combatants: list[C]

    def of(self, sheet_id: int | None) -> C | None:
        return next((each for each in self.combatants if each.character_id == sheet_id), None)

    def ready(self) -> dict[Slot, int]:
        return {slot: place for each in self.combatants if not each.is_defeated for slot, place in each.slots.items()}

    def seen_by(self, viewer: Actor) -> list[C]:
        return [each for each in self.combatants if viewer.sees(each.sheet.audience("name"))]

    @property
    def stamp(self) -> str:
        return stamp(self.encounter.turns)

    @property
    def hidden_numbers(self) -> set[int]:
        return {each.number for each in self.combatants if each.sheet.hidden}

    def stops(self) -> set[Slot]:
        """The turns that the order stops on."""
        ready = set(self.ready())
        return {slot for slot in ready if slot[0] not in self.hidden_numbers} or ready

    @property
    def can_step_back(self) -> bool:
        return not self.stops().isdisjoint(turn.slot for turn in self.encounter.turns[:-1])

    def step(self, round: int) -> None:
        """Go on to the next turn that players can see. Those of hidden combatants on the way wait for the GM."""
        encounter = self.encounter
        added = step_on(encounter.turns, self.ready(), self.hidden_numbers, round)
        still_waiting = [turn for turn in encounter.waiting_turns if turn.round == added[-1].round]
        encounter.waiting_turns = [*still_waiting, *added[:-1]]
        encounter.turns = recent([*encounter.turns, *added])

    def order(self, viewer: Actor) -> list[Place]:
        turns = self.encounter.turns
        now = turns[-1].slot if turns else None
        waiting = {turn.slot for turn in self.encounter.waiting_turns}
        acted = {turn.slot for turn in turns[:-1] if turn.round == self.encounter.round}
        places = [
            Place(each, slot[1], place, slot == now, slot in acted - waiting, slot in waiting and not each.is_defeated)
            for each in self.seen_by(viewer)
            for slot, place in (each.slots or {(each.number, 0): 0}).items()
        ]
        return sorted(places, key=lambda place: (place.initiative, place.combatant.number))

    def current(self, viewer: Actor) -> C | None:
        """Whose turn it is. It is nobody's if they have been removed since, or hidden from this viewer."""
        turns = self.encounter.turns
        return next((each for each in self.seen_by(viewer) if turns and each.number == turns[-1].number), None)


def attach(combatant: Combatant, encounter: Encounter, sheet: Character) -> None:
    combatant.encounter = encounter
    combatant.character = sheet
    combatant.sheet = sheet


def gather[C: Combatant](
    encounter: Encounter, model: type[C], find_sheets: Callable[[list[int]], Sequence[Character]]
) -> Fight[C]:
    combatants = belonging(model, "encounter_id", [encounter.pk])
    sheets = {sheet.pk: sheet for sheet in find_sheets([each.character_id for each in combatants]) if not sheet.removed}
    present = [each for each in combatants if each.character_id in sheets]
    for each in present:
        each.campaign = encounter.campaign
        attach(each, encounter, sheets[each.character_id])
    return Fight(encounter, present)


def load[C: Combatant](change: Change, model: type[C], encounter: Encounter) -> Fight[C]:

    change.save()
    fight = gather(change.track(encounter), model, lambda ids: together(change.track_all(model.SHEET, ids)))
    for index, loaded in enumerate(fight.combatants):
        fight.combatants[index] = change.track(loaded)
        attach(fight.combatants[index], fight.encounter, loaded.sheet)
    return fight


def load_running[C: Combatant](change: Change, model: type[C]) -> Fight[C] | None:
    return next((load(change, model, encounter) for encounter in running(change.campaign.pk)), None)


def load_with[C: Combatant](change: Change, model: type[C], combatant_id: int) -> tuple[Fight[C], C]:
    """Load a combatant that the actor controls, and their fight. A player has no part in one that has not started."""
    combatant = change.own(model, combatant_id)
    fight = load(change, model, change.load(Encounter, combatant.encounter_id))
    if combatant not in fight.combatants or not (change.actor.is_gm or fight.encounter.is_running):
        raise model.DoesNotExist
    return fight, combatant
