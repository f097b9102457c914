"""Using a roll to heal: first aid, a day of care, and recovery after a mystery."""

from collections.abc import Collection, Mapping

from msgspec import structs

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules.facts import AnyFact, Fact, Named
from rules.refusal import Refusal
from rules.vaesen import care, foes
from rules.vaesen.conditions import BROKEN, Kind, Marks, marked
from rules.words import _, lazy
from sheets import cast
from sheets.models import Prompt
from sheets.vaesen.conditions import Cleared, any_of
from sheets.vaesen.models import Roll, Sheet
from sheets.vaesen.questions import ThrowInjury
from sheets.vaesen.throwing import check_offered, load_roll


class GaveFirstAid(Fact, tag="vaesen.gave_first_aid"):
    who: AnyFact
    whom: Named
    wording = lazy("{who} gave {whom} first aid")


class TendedInVain(Fact, tag="vaesen.tended_in_vain"):
    who: AnyFact
    whom: Named
    wording = lazy("{who} tended {whom}, to no effect")


class StaysDown(Fact, tag="vaesen.stays_down"):
    who: Named
    wording = lazy("{who} stays down")


class Mends(Fact, tag="vaesen.mends"):
    who: Named
    wording = lazy("{who} is on the mend")


class Treated(Fact, tag="vaesen.treated"):
    injury: Named
    wording = lazy("{injury} is treated")


class SharedCare(Fact, tag="vaesen.shared_care"):
    who: AnyFact
    wording = lazy("{who} shared out a day of care")


class Recovered(Fact, tag="vaesen.recovered"):
    who: AnyFact
    wording = lazy("{who} recovered")


class InjuryGone(Fact, tag="vaesen.injury_gone"):
    injury: Named
    wording = lazy("{injury} is gone")


class InjuryStays(Fact, tag="vaesen.injury_stays"):
    injury: Named
    wording = lazy("{injury} stays")


def load_healing(change: Change, roll_id: int, action: str) -> Roll:
    roll = load_roll(change, roll_id)
    check_offered(change, roll, action, otherwise=_("This roll cannot heal that way now, or has been used."))
    roll.closed = True
    return roll


def load_patient(change: Change, roll: Roll, sheet_id: int) -> Sheet:
    patient = cast.load_seen(change, Sheet, sheet_id)
    if not roll.can_tend(patient):
        raise Refusal(_("The Broken cannot heal themselves."))
    return patient


def heal(roll: Roll, patient: Sheet, marks: Marks) -> None:
    if cleared := patient.marks - marks:
        roll.remark(Cleared(patient.named, any_of(cleared)))
    patient.marks = marks


def needs_first_aid(roll: Roll, patient: Sheet, waiting: Collection[Prompt]) -> bool:
    """Whether this roll could do anything for a player character."""
    kind = care.HEALS[roll.test_key]
    has_conditions = roll.extras > 0 and bool(marked(patient.marks, kind))
    is_injured = bool(patient.untreated(kind) or unthrown_injuries(patient, kind, waiting))
    return roll.can_tend(patient) and (BROKEN[kind] in patient.marks or has_conditions or is_injured)


def unthrown_injuries(patient: Sheet, kind: Kind, waiting: Collection[Prompt]) -> list[Prompt]:
    return [each for each in waiting if each.character_id == patient.pk and each.question == ThrowInjury(kind)]


def first_aid(actor: Actor, roll_id: int, patient_id: int, picked: Collection[str]) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        roll = load_healing(change, roll_id, "vaesen:first-aid")
        patient = load_patient(change, roll, patient_id)
        if patient.npc:
            revive(change, roll, patient)
        else:
            treat(change, roll, patient, set(picked))
        roll.used = True
    return change.entry


def treat(change: Change, roll: Roll, patient: Sheet, picked: set[str]) -> None:
    kind = care.HEALS[roll.test_key]
    marks = care.first_aid(patient.marks, kind, picked, roll.extras)
    injuries = patient.untreated(kind)
    unthrown = unthrown_injuries(patient, kind, change.belonging(Prompt, "character_id", patient.pk))
    if marks == patient.marks and not (injuries or unthrown):
        raise Refusal(_("That would heal nothing. Pick a Condition, or someone who needs it."))
    roll.tell(change, GaveFirstAid(roll.named, patient.named))
    heal(roll, patient, marks)
    for injury in injuries:
        change.track(injury).treated = True
        roll.remark(Treated(injury.named))
    for prompt in unthrown:
        prompt.question = structs.replace(prompt.question, treated=True)


def revive(change: Change, roll: Roll, patient: Sheet) -> None:
    """Give an NPC first aid. A refusal would give its sheet away, so the card says if nothing came of it."""
    kind = care.HEALS[roll.test_key]
    damage = getattr(patient, f"{kind}_damage")
    left = foes.after_first_aid(damage, getattr(patient, f"{kind}_toughness"), roll.extras)
    setattr(patient, f"{kind}_damage", left)
    roll.tell(change, (GaveFirstAid if left < damage else TendedInVain)(roll.named, patient.named))
    if patient.is_down:
        roll.remark(StaysDown(patient.named))


def share_care(actor: Actor, roll_id: int, picked: Mapping[int, Collection[str]]) -> Entry:
    """Each pick is one of a player character's Conditions, or a point of an NPC's damage."""
    with record(actor, undo=Undo.GM) as change:
        roll = load_healing(change, roll_id, "vaesen:care")
        kind = care.HEALS[roll.test_key]
        count = sum(len(set(keys)) for keys in picked.values())
        if not count:
            raise Refusal(_("Pick at least one."))
        care.check_allowance(count, roll.care_left)
        for patient_id, keys in picked.items():
            patient = load_patient(change, roll, patient_id)
            if patient.npc:
                roll.spent += nurse(roll, patient, kind, len(set(keys)))
            else:
                heal(roll, patient, care.clear(patient.marks, kind, keys))
                roll.spent += len(set(keys))
        change.log(SharedCare(roll.named))
    return change.entry


def nurse(roll: Roll, patient: Sheet, kind: Kind, most: int) -> int:
    """Heal an NPC's damage, and return how many points that took."""
    damage = getattr(patient, f"{kind}_damage")
    healed = min(damage, most)
    setattr(patient, f"{kind}_damage", damage - healed)
    roll.remark(Mends(patient.named) if healed else TendedInVain(roll.named, patient.named))
    return healed


def recover(actor: Actor, roll_id: int, picked: Collection[int]) -> Entry:
    """Each success removes a defect or keeps an insight. Other defects stay, and other insights fade."""
    with record(actor) as change:
        roll = load_healing(change, roll_id, "vaesen:recover")
        care.check_allowance(len(set(picked)), roll.successes)
        for injury in map(change.track, roll.lingering()):
            is_picked = injury.pk in picked
            injury.kept = is_picked and injury.is_insight
            injury.removed = is_picked != injury.is_insight
            roll.remark(InjuryGone(injury.named) if injury.removed else InjuryStays(injury.named))
        change.log(Recovered(roll.named))
    return change.entry
