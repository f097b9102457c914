"""Tests and wounds before the dice, as one viewer may see them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple, cast

from campaigns.actor import Actor
from rules.knack import forecast, modifiers, odds, wounds
from rules.knack.modifiers import Setup
from rules.knack.wounds import Due, Step
from rules.terms import Term, total
from sheets.knack import healing
from sheets.knack.models import Sheet, Wound
from sheets.knack.rolls import rating_in
from sheets.knack.stakes import Stakes, all_terms, unpacked
from sheets.models import Helper, Prompt

if TYPE_CHECKING:
    from table.state import Table


class Preview(NamedTuple):
    terms: list[Term]
    resistance: int | None = None
    chance: Fraction | None = None
    outcomes: odds.Outcomes | None = None

    @property
    def modifier(self) -> int:
        return total(self.terms)


def find(table: "Table", sheet_id: int | None) -> Sheet | None:
    return cast(Sheet | None, table.find(sheet_id))


def of_test(
    v: Actor,
    table: "Table",
    sheet: Sheet,
    setup: Setup,
    stakes: Stakes,
    prompt: Prompt | None = None,
    extra: Sequence[Helper] = (),
) -> Preview:
    terms = all_terms(sheet, setup, stakes, [*(prompt.helping if prompt else []), *extra])
    resistance = resistance_of(v, stakes)
    if not v.sees_chances:
        return Preview(terms, resistance)
    if (theirs := opposing_modifier(v, table, setup, stakes, prompt)) is not None:
        return Preview(terms, outcomes=odds.active(total(terms) - theirs))
    return Preview(terms, resistance, None if resistance is None else odds.chance(total(terms), resistance))


def waiting(v: Actor, table: "Table", prompt: Prompt, joiner: Sheet | None = None) -> Preview:
    """A prompt's test as it stands, or as it would with one more assistant."""
    setup, stakes = unpacked(prompt)
    extra = [Helper(name=joiner.short_name, rating=rating_in(joiner, setup))] if joiner else []
    return of_test(v, table, prompt.sheet, setup, stakes, prompt, extra)


def resistance_of(v: Actor, stakes: Stakes) -> int | None:
    if stakes.wound:
        wound = Wound.objects.of(v).filter(pk=stakes.wound).first()
        return wound.level if wound and v.sees(wound.audience()) else None
    return None if stakes.opponent or (stakes.hidden and not v.is_gm) else stakes.resistance


def opposing_modifier(v: Actor, table: "Table", setup: Setup, stakes: Stakes, prompt: Prompt | None) -> int | None:
    """None also where the chances would give away an NPC's sheet."""
    if prompt and prompt.kind == "defence":
        attack = table.rolls_on(prompt.card)[0]
        return attack.modifier if attack.shows_dice_to(v) else None
    opponent = find(table, stakes.opponent)
    if not (opponent and v.sees(opponent.audience())):
        return None
    return total(modifiers.terms(opponent.stats(), opponent.answer_to(setup.title, stakes.combat)))


class Care(NamedTuple):
    healer: Sheet | None
    modifier: int
    by_day: tuple[Fraction, ...]


def cares(v: Actor, table: "Table", sheet: Sheet, wound: Wound) -> list[Care]:
    """The forecast alone, and with each healer whose sheet the viewer can see."""
    chosen = find(table, sheet.healer_id)
    people = dict.fromkeys([*cast(list[Sheet], table.party), *([chosen] if chosen else [])])
    options = [
        (None, sheet.health_terms()),
        *((each, each.healing_terms()) for each in people if v.sees(each.audience())),
    ]
    return [
        Care(healer, total(terms), forecast.forecast(wound.state, v.campaign.clock, sheet.health, total(terms)))
        for healer, terms in options
        if terms
    ]


def due_chance(v: Actor, table: "Table", sheet: Sheet, due: Due) -> tuple[Sheet, Fraction | None]:
    """Who throws a Death or healing test, and its chance if the viewer may know it."""
    healer = None if due.step == Step.DEATH_TEST else find(table, sheet.healer_id)
    by, terms = healing.carer(sheet, healer, due.at)
    return by, odds.chance(total(terms), due.resistance) if v.sees_chances and v.sees(by.audience()) else None


def better_healers(v: Actor, table: "Table", sheet: Sheet, due: Due) -> list[tuple[Sheet, Fraction | None]]:
    """Those of the party who would do better at this healing test than whoever is to throw it."""
    by, terms = healing.carer(sheet, find(table, sheet.healer_id), due.at)
    if not v.sees(by.audience()):
        return []  # Who does better than an NPC would give away its rating.
    now = total(terms)
    fit = [(each, total(own)) for each in cast(list[Sheet], table.party) if (own := each.healing_terms(due.at))]
    return [(each, odds.chance(n, due.resistance) if v.sees_chances else None) for each, n in fit if n > now]


def healing_now(v: Actor, wound: Wound) -> Due:
    return Due(v.campaign.clock, Step.HEALING_TEST, wound.state)


def dues(prompt: Prompt) -> list[Due]:
    return wounds.at_worst(prompt.sheet.patient(), prompt.data["until"])[1]


def field_for(due: Due) -> str:
    """The name of the box in which this test's real dice are typed."""
    return "death" if due.step == Step.DEATH_TEST else f"healing-{due.wound.key}"


def fresh_forecast(level: int, health: int, healing: int) -> tuple[Fraction, ...]:
    return forecast.forecast(wounds.Wound.fresh(level, 0), 0, health, healing)


def needs_training(prompt: Prompt) -> bool:
    return modifiers.needs_training(prompt.sheet.stats(), unpacked(prompt)[0])
