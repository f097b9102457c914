"""Who tends a wound, which tests fall due, and their chances as one viewer may see them."""

from fractions import Fraction
from typing import NamedTuple

from campaigns.actor import Actor
from rules.knack import forecast, odds, wounds
from rules.knack.wounds import Due, Step
from rules.terms import Term, total
from sheets.knack.models import Sheet, Wound
from sheets.state import SheetState

State = SheetState[Sheet]


class Care(NamedTuple):
    healer: Sheet | None
    modifier: int
    by_day: tuple[Fraction, ...]


def carer(patient: Sheet, healer: Sheet | None, due: Due | None = None) -> tuple[Sheet, list[Term]]:
    """The chosen healer if they are fit to treat, or else the patient's own Health."""
    terms = healer.healing_terms(due.at if due else None) if healer else None
    return (healer, terms) if healer and terms else (patient, patient.recovery_terms(due))


def tester(patient: Sheet, healer: Sheet | None, due: Due) -> tuple[Sheet, list[Term]]:
    """Who throws a Death or healing test, and with what."""
    return (patient, patient.health_terms()) if due.step == Step.DEATH_TEST else carer(patient, healer, due)


def dues(sheet: Sheet, until: int) -> list[Due]:
    """The tests that they may have to throw. One who waits for a better healer throws only against death."""
    everything = wounds.at_worst(sheet.patient(), until, sheet.rules)[1]
    return [due for due in everything if due.step == Step.DEATH_TEST or not sheet.waits]


def cares(state: State, viewer: Actor, sheet: Sheet, wound: Wound) -> list[Care]:
    """The forecast alone, and with each healer whose sheet the viewer can see."""
    people = dict.fromkeys(filter(None, [*state.party, state.find(sheet.healer_id)]))
    healers = [(each, each.healing_terms()) for each in people if viewer.sees(each.audience())]
    patient = sheet.patient()._replace(wounds=(wound.state,))

    def by_day(healer: int | None) -> tuple[Fraction, ...]:
        return forecast.forecast(patient, state.campaign.clock, sheet.health, healer, sheet.rules)

    alone = Care(None, total(sheet.recovery_terms()), by_day(None))
    return [alone, *(Care(healer, total(terms), by_day(total(terms))) for healer, terms in healers if terms)]


def due_chance(state: State, viewer: Actor, sheet: Sheet, due: Due) -> tuple[Sheet, Fraction | None]:
    """Who throws a Death or healing test, and its chance if the viewer may know it."""
    by, terms = tester(sheet, state.find(sheet.healer_id), due)
    may_know = viewer.sees_chances and viewer.sees(by.audience())
    return by, odds.chance(total(terms), due.resistance, sheet.rules) if may_know else None


def better_healers(state: State, viewer: Actor, sheet: Sheet, due: Due) -> list[tuple[Sheet, Fraction | None]]:
    """Those of the party who would do better at this healing test than whoever is to throw it."""
    by, terms = carer(sheet, state.find(sheet.healer_id), due)
    if not viewer.sees(by.audience()):
        return []  # Who does better than an NPC would give away its rating.
    fit = [(each, total(own)) for each in state.party if (own := each.healing_terms(due.at))]
    better = [(each, modifier) for each, modifier in fit if modifier > total(terms)]
    return [
        (each, odds.chance(modifier, due.resistance, sheet.rules) if viewer.sees_chances else None)
        for each, modifier in better
    ]
