"""A roll before it is made, as one viewer may see it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from campaigns.actor import Actor
from campaigns.audience import unless_hidden
from rules.vaesen import odds, pool
from rules.vaesen.conditions import next_marks
from rules.vaesen.pool import Setup, Stats
from rules.vaesen.skills import Test
from sheets import preview
from sheets.models import Helper, Prompt
from sheets.state import SheetState
from sheets.vaesen.models import Purpose, Roll, Sheet
from sheets.vaesen.stakes import Stakes, all_terms, counter_test

State = SheetState[Sheet]


@dataclass(frozen=True)
class Preview(preview.Preview):
    pushed: Fraction | None = None

    @property
    def dice(self) -> int:
        return pool.size(self.terms)


def of_skill(stats: Stats, test: Test, *switches: str) -> Preview:
    """A test as one tap on the sheet would throw it."""
    setup = Setup(test, frozenset(switches))
    terms = pool.terms(stats, setup)
    return Preview(terms, Fraction(0) if pool.is_barred(stats, setup) else odds.chance(pool.size(terms)))


def of_test(
    state: State,
    viewer: Actor,
    sheet: Sheet,
    setup: Setup,
    stakes: Stakes,
    prompt: Prompt | None = None,
    joining: Sequence[Helper] = (),
) -> Preview:
    stats = sheet.stats()
    setup = replace(setup, test=sheet.test_for(setup.test))
    seen = Preview(all_terms(stats, setup, stakes, [*(prompt.helping if prompt else []), *joining]))
    if not viewer.sees_chances or not viewer.sees(unless_hidden(stakes.hidden)):
        return seen
    if pool.is_barred(stats, setup):
        return replace(seen, chance=Fraction(0))
    if stakes.opposed or (stakes.is_reply and stakes.purpose != Purpose.ATTACK):
        theirs = opposing_dice(state, viewer, setup, stakes, prompt)
        return seen if theirs is None else replace(seen, outcomes=odds.opposed(seen.dice, theirs))
    can_push = setup.test.kind and not sheet.npc and next_marks(stats.marks, setup.test.kind)
    pushed = odds.chance(seen.dice, stakes.needed, pushed=True) if can_push else None
    return replace(seen, chance=odds.chance(seen.dice, stakes.needed), pushed=pushed)


def opposing_dice(state: State, viewer: Actor, setup: Setup, stakes: Stakes, prompt: Prompt | None) -> int | None:
    """The other side's pool, or None where the chances would give away an NPC's sheet."""
    if prompt and stakes.is_reply:
        first = state.rows_on(prompt.card, Roll)[0]
        return (0 if first.barred else len(first.faces)) if first.shows_dice_to(viewer) else None
    if not stakes.opponent:
        return stakes.stranger_dice
    opponent = state.find(stakes.opponent)
    if not (opponent and viewer.sees(opponent.audience())):
        return None
    theirs = of_skill(opponent.stats(), opponent.test_for(counter_test(setup, stakes)))
    return theirs.dice if theirs.chance else 0
