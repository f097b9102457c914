"""A roll before it is made, as one viewer may see it."""

from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple, cast

from campaigns.actor import Actor
from encounters.fight import Fight
from encounters.vaesen.models import Combatant
from rules.outcomes import Outcomes
from rules.terms import Term
from rules.vaesen import odds, pool
from rules.vaesen.conditions import next_marks
from rules.vaesen.pool import Setup, Stats
from rules.vaesen.skills import Test
from sheets.models import Helper, Prompt
from sheets.vaesen.models import Sheet
from sheets.vaesen.opposed import counter_test
from sheets.vaesen.stakes import Stakes, all_terms, unpacked

if TYPE_CHECKING:
    from table.state import Table


class Preview(NamedTuple):
    terms: list[Term]
    dice: int
    chance: Fraction | None = None
    pushed: Fraction | None = None
    outcomes: Outcomes | None = None


def pill(stats: Stats, test: Test, *switches: int) -> Preview:
    setup = Setup(test, frozenset(map(str, switches)))
    terms = pool.terms(stats, setup)
    dice = pool.size(terms)
    return Preview(terms, dice, Fraction(0) if pool.is_barred(stats, setup) else odds.chance(dice))


def of_test(
    v: Actor, table: "Table", sheet: Sheet, setup: Setup, stakes: Stakes, prompt: Prompt | None = None, joiner: str = ""
) -> Preview:
    stats, setup = sheet.stats(), replace(setup, test=sheet.test_for(setup.test))
    helpers = [*(prompt.helping if prompt else []), *([Helper(name=joiner)] if joiner else [])]
    terms = all_terms(stats, setup, stakes, helpers)
    seen = Preview(terms, pool.size(terms))
    if not v.sees_chances or (stakes.hidden and not v.is_gm):
        return seen
    if pool.is_barred(stats, setup):
        return seen._replace(chance=Fraction(0))
    if stakes.opposed or (prompt and prompt.kind == "resist"):
        theirs = opposing_dice(v, table, setup, stakes, prompt)
        return seen if theirs is None else seen._replace(outcomes=odds.opposed(seen.dice, theirs))
    can_push = setup.test.kind and not sheet.npc and next_marks(stats.marks, setup.test.kind)
    pushed = odds.chance(seen.dice, stakes.needed, pushed=True) if can_push else None
    return seen._replace(chance=odds.chance(seen.dice, stakes.needed), pushed=pushed)


def waiting(v: Actor, table: "Table", prompt: Prompt, joiner: str = "", test: Test | None = None) -> Preview:
    """A prompt's test as it stands, or with one more helper, or with the other attribute against Fear."""
    setup, stakes = unpacked(prompt)
    return of_test(v, table, prompt.sheet, replace(setup, test=test or setup.test), stakes, prompt, joiner)


def opposing_dice(v: Actor, table: "Table", setup: Setup, stakes: Stakes, prompt: Prompt | None) -> int | None:
    """None where the chances would give away an NPC's sheet."""
    if prompt and prompt.kind == "resist":
        first = table.rolls_on(prompt.card)[0]
        return (0 if first.barred else len(first.faces)) if first.shows_dice_to(v) else None
    if not stakes.opponent:
        return stakes.stranger_dice
    opponent = cast(Sheet | None, table.find(stakes.opponent))
    if not (opponent and v.sees(opponent.audience())):
        return None
    theirs = pill(opponent.stats(), opponent.test_for(counter_test(setup, stakes)))
    return theirs.dice if theirs.chance else 0


def targets(v: Actor, fight: Fight[Combatant], attacker: Combatant) -> list[Combatant]:
    """The other side first, and the nearest of those."""
    others = [each for each in fight.seen_by(v) if each != attacker and not each.out]
    return sorted(
        others, key=lambda each: (each.sheet.is_down, each.sheet.npc == attacker.sheet.npc, attacker.distance_to(each))
    )
