"""A test before the dice, as one viewer may see it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaigns.actor import Actor
from campaigns.audience import unless_hidden
from rules.knack import modifiers, odds
from rules.knack.house import Side
from rules.knack.modifiers import Setup
from rules.terms import total
from rules.words import signed
from sheets import preview
from sheets.knack.care import State
from sheets.knack.models import Roll, Sheet, Wound
from sheets.knack.questions import ThrowTest
from sheets.knack.stakes import Stakes, all_terms, with_stakes
from sheets.models import Helper, Prompt


def formula(modifier: int) -> str:
    return f"2d10{signed(modifier)}" if modifier else "2d10"


@dataclass(frozen=True)
class Preview(preview.Preview):
    resistance: int | None = None

    @property
    def modifier(self) -> int:
        return total(self.terms)

    @property
    def formula(self) -> str:
        return formula(self.modifier)


def of_test(
    state: State,
    viewer: Actor,
    sheet: Sheet,
    setup: Setup,
    stakes: Stakes,
    prompt: Prompt | None = None,
    joining: Sequence[Helper] = (),
) -> Preview:
    terms = all_terms(sheet, setup, stakes, [*(prompt.helping if prompt else []), *joining])
    seen = Preview(terms, resistance=resistance_of(viewer, stakes))
    if not viewer.sees_chances:
        return seen
    if (theirs := opposing_modifier(state, viewer, setup, stakes, prompt)) is not None:
        side = Side.DEFENDER if stakes.is_reply else Side.ATTACKER
        return replace(seen, outcomes=odds.active(seen.modifier - theirs, side, sheet.rules))
    if seen.resistance is None:
        return seen
    return replace(seen, chance=odds.chance(seen.modifier, seen.resistance, sheet.rules))


def of_waiting(state: State, viewer: Actor, prompt: Prompt, waiting: ThrowTest, *joining: Helper) -> Preview:
    return of_test(state, viewer, prompt.sheet, prompt.sheet.by_name(waiting.setup), waiting.stakes, prompt, joining)


def resistance_of(viewer: Actor, stakes: Stakes) -> int | None:
    if stakes.wound:
        wound = Wound.objects.of(viewer).filter(pk=stakes.wound).first()
        return wound.level if wound and viewer.sees(wound.audience()) else None
    return None if stakes.opponent or not viewer.sees(unless_hidden(stakes.hidden)) else stakes.resistance


def opposing_modifier(state: State, viewer: Actor, setup: Setup, stakes: Stakes, prompt: Prompt | None) -> int | None:
    """The other side's modifier, or None where there is none or the chances would give away an NPC's sheet."""
    if prompt and stakes.is_reply:
        attack = state.rows_on(prompt.card, Roll)[0]
        return attack.modifier if attack.shows_dice_to(viewer) else None
    opponent = state.find(stakes.opponent)
    if not (opponent and viewer.sees(opponent.audience())):
        return None
    reply = with_stakes(opponent.answer_to(setup.title, stakes.combat), Stakes(combat=stakes.combat))
    return total(modifiers.terms(opponent.stats(), reply))
