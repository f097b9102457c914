"""Whose turn it is. The order is worked out afresh at each step from who has yet to act, so adding, removing or
swapping someone in mid-round can neither skip nor double anyone."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from rules.refusal import Refusal
from rules.words import _

ROUNDS_KEPT = 5

Slot = tuple[int, int]  # A combatant's number, and which of their turns it is.


class Turn(NamedTuple):
    round: int
    number: int
    nth: int

    @property
    def slot(self) -> Slot:
        return self.number, self.nth


def next_turn(taken: Sequence[Turn], ready: Mapping[Slot, int], round: int) -> Turn:
    """The first who has yet to act in this round, or else the first of the next. `ready` has each one's initiative."""
    if not ready:
        raise Refusal(_("Nobody is left standing. Add someone, or end the fight."))
    waiting = ready.keys() - {turn.slot for turn in taken if turn.round == round}
    first = min(waiting or ready, key=lambda slot: (ready[slot], slot))
    return Turn(round if waiting else round + 1, *first)


def step_on(taken: Sequence[Turn], ready: Mapping[Slot, int], hidden: Collection[int], round: int) -> list[Turn]:
    """The turns to add: the next one that players can see, after any hidden combatants' that the order passes."""
    added = [next_turn(taken, ready, round)]
    anyone_is_seen = any(number not in hidden for number, _nth in ready)
    while anyone_is_seen and added[-1].number in hidden:
        added.append(next_turn([*taken, *added], ready, added[-1].round))
    return added


def recent(taken: Sequence[Turn]) -> list[Turn]:
    return [turn for turn in taken if turn.round > taken[-1].round - ROUNDS_KEPT]


def step_back(taken: Sequence[Turn], present: Collection[Slot], *, whole_round: bool = False) -> list[Turn]:
    """To the turn before; or to the start of this round, and from there to the start of the last."""
    earlier = [index for index, turn in enumerate(taken[:-1]) if turn.slot in present]
    if not earlier:
        raise Refusal(_("There is no earlier turn to go back to."))
    same_round = [index for index in earlier if taken[index].round == taken[earlier[-1]].round]
    return list(taken[: (same_round[0] if whole_round else earlier[-1]) + 1])


def stamp(taken: Sequence[Turn]) -> str:
    """A name for the turn under way."""
    return "-".join(map(str, taken[-1])) if taken else ""
