"""Using a roll to heal: first aid, a day of care, and recovery after a mystery."""

from collections.abc import Collection, Mapping

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules.refusal import Refusal
from rules.vaesen import care, foes
from rules.vaesen.conditions import LABELS, Kind, Marks
from rules.vaesen.skills import RECOVERY
from rules.words import _, listing
from sheets import cast
from sheets.models import Prompt
from sheets.vaesen.models import Item, ItemKind, Role, Roll, Sheet
from sheets.vaesen.throwing import load_roll


def load_healing(change: Change, roll_id: int, role: Role) -> tuple[Roll, Kind]:
    roll = load_roll(change, roll_id)
    if roll.role != role or not roll.heals:
        raise Refusal(_("This roll cannot heal that way, or has been used."))
    return roll, roll.heals


def load_patient(change: Change, sheet_id: int) -> Sheet:
    patient = change.load(Sheet, sheet_id)
    if patient.npc:
        raise Sheet.DoesNotExist
    return patient


def heal(roll: Roll, patient: Sheet, marks: Marks) -> None:
    if cleared := listing((label for key, label in LABELS.items() if key in patient.marks - marks), either=True):
        roll.remark(_("{who} is no longer {condition}", who=patient.short_name, condition=cleared) + ".")
    patient.marks, roll.closed = marks, True


def untreated(patient: Sheet, kind: Kind) -> list[Item]:
    return [injury for injury in patient.items_of(ItemKind.INJURY) if injury.harm == kind and not injury.treated]


def first_aid(actor: Actor, roll_id: int, patient_id: int, picked: Collection[str]) -> Entry:
    with record(actor, "healed", undo=Undo.GM) as change:
        roll, kind = load_healing(change, roll_id, Role.PLAIN)
        patient = cast.load_seen(change, Sheet, patient_id)
        change.say(_("{who} gave {whom} first aid", who=roll.who, whom=patient.known_as))
        roll.remark(f"{change.entry.text}.")
        if patient.npc:
            revive(roll, patient, kind)
        else:
            heal(roll, patient, care.first_aid(patient.marks, kind, set(picked), roll.extras))
            treat_injuries(change, roll, patient, kind)
        roll.role, roll.closed = Role.FIRST_AID, True
    return change.entry


def revive(roll: Roll, patient: Sheet, kind: Kind) -> None:
    """A vaesen has no damage to heal, and a refusal would give away what it is."""
    damage, toughness = (getattr(patient, f"{kind}_{name}") for name in ("damage", "toughness"))
    setattr(patient, f"{kind}_damage", foes.after_first_aid(damage, toughness, roll.extras))
    if patient.is_down:
        roll.remark(_("{who} stays down.", who=patient.known_as))


def treat_injuries(change: Change, roll: Roll, patient: Sheet, kind: Kind) -> None:
    for injury in untreated(patient, kind):
        change.track(injury).treated = True
        roll.remark(_("{injury} is treated.", injury=injury.name))
    for prompt in change.belonging(Prompt, "character_id", patient.pk):
        if prompt.kind == "injury" and prompt.data["harm"] == kind:  # Its d66 is yet to be thrown.
            prompt.data = prompt.data | {"treated": True}


def share_care(actor: Actor, roll_id: int, picked: Mapping[int, Collection[str]]) -> Entry:
    with record(actor, "healed", undo=Undo.GM) as change:
        roll, kind = load_healing(change, roll_id, Role.CARE)
        count = sum(len(set(keys)) for keys in picked.values())
        if not count:
            raise Refusal(_("Pick at least one."))
        care.check_allowance(count, roll.care_left)
        roll.spent += count
        for patient_id, keys in picked.items():
            patient = load_patient(change, patient_id)
            heal(roll, patient, care.clear(patient.marks, kind, keys))
        change.say(_("{who} shared out a day of care", who=roll.who))
    return change.entry


def lingering(sheet: Sheet, kind: Kind) -> list[Item]:
    """The injuries that a recovery roll settles."""
    return [injury for injury in sheet.items_of(ItemKind.INJURY) if injury.harm == kind and not injury.kept]


def lingering_for(roll: Roll) -> list[Item]:
    kind = next(kind for kind, test in RECOVERY.items() if test == roll.test)
    return lingering(roll.sheet, kind) if roll.sheet else []


def recover(actor: Actor, roll_id: int, picked: Collection[int]) -> Entry:
    """Each success removes a defect or keeps an insight. Other defects stay, and other insights fade."""
    with record(actor, "recovered") as change:
        roll = load_roll(change, roll_id)
        if roll.role != Role.RECOVERY or roll.closed:
            raise Refusal(_("This roll cannot heal that way, or has been used."))
        care.check_allowance(len(set(picked)), roll.successes)
        roll.closed = True
        for injury in map(change.track, lingering_for(roll)):
            chosen = injury.pk in picked
            injury.kept, injury.removed = chosen and injury.is_insight, chosen != injury.is_insight
            fate = _("{injury} is gone.", injury=injury) if injury.removed else _("{injury} stays.", injury=injury)
            roll.remark(fate)
        change.say(_("{who} recovered", who=roll.who))
    return change.entry
