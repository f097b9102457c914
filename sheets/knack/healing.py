"""Healing tests made by choice, and the choice of healer."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules import clock
from rules.dice import Dice
from rules.knack.modifiers import Setup
from rules.refusal import Refusal
from rules.terms import Term
from rules.words import _
from sheets import cast
from sheets.knack.damage import check_alive
from sheets.knack.models import Roll, Sheet, Wound
from sheets.knack.stakes import Stakes
from sheets.knack.throwing import throw, throw_test
from sheets.models import Helper


def carer(patient: Sheet, healer: Sheet | None, now: int | None = None) -> tuple[Sheet, list[Term]]:
    """The chosen healer if they are fit to treat, or else the patient's own Health."""
    terms = healer.healing_terms(now) if healer else None
    return (healer, terms) if healer and terms else (patient, patient.health_terms())


def load_healer(change: Change, patient: Sheet) -> Sheet | None:
    return change.track_all(Sheet, [patient.healer_id])[0] if patient.healer_id else None


def load_wound(change: Change, wound_id: int) -> tuple[Wound, Sheet]:
    """A wound that can be tested now."""
    wound = change.load(Wound, wound_id)
    patient = check_alive(cast.load_seen(change, Sheet, wound.sheet_id))
    if wound.healed_at is not None:
        raise Refusal(_("That wound has healed."))
    if (wait := wound.try_at - change.campaign.clock) > 0:
        raise Refusal(_("The next healing test is in {span}.", span=clock.span(wait)))
    return wound, patient


def open_card(change: Change, healer: Sheet, patient: Sheet, secret: bool = False) -> None:
    names = {"who": healer.known_as, "whom": patient.known_as}
    title = _("{who} tries to recover", **names) if healer == patient else _("{who} treats {whom}", **names)
    change.entry.data = {"title": title}
    change.say(title, cast.audience_of(healer, patient, secret=secret))


def try_healing(actor: Actor, wound_id: int, dice: Dice) -> Roll:
    """One tap for the patient: their chosen healer's usual test, or their own Health."""
    with record(actor, "test", undo=Undo.GM) as change:
        wound, patient = load_wound(change, wound_id)
        if not patient.is_played_by(change.actor):
            raise Wound.DoesNotExist
        healer, terms = carer(patient, load_healer(change, patient))
        open_card(change, healer, patient)
        fields = {"role": "healing", "resistance": wound.level, "hidden_goal": patient.npc}
        return conclude(change, throw(change, healer, _("Healing"), terms, dice, **fields), wound, patient)


def treat(change: Change, healer: Sheet, setup: Setup, stakes: Stakes, dice: Dice, helpers: Sequence[Helper]) -> Roll:
    """A healer's own test, with whatever skill, equipment and assistants they bring."""
    assert stakes.wound
    wound, patient = load_wound(change, stakes.wound)
    if patient.waits and patient.healer_id != healer.pk and not patient.is_played_by(change.actor):
        raise Refusal(
            _("{who} is waiting for another healer, and a failure would cost that try.", who=patient.short_name)
        )
    stakes = replace(stakes, resistance=wound.level, hidden=patient.npc)
    return conclude(change, throw_test(change, healer, setup, stakes, dice, helpers, "healing"), wound, patient)


def conclude(change: Change, roll: Roll, wound: Wound, patient: Sheet) -> Roll:
    wound.state, patient.waits = wound.state.tested(roll.passed, change.campaign.clock), False
    if not roll.passed:
        roll.remark(_("No better. The next try is in a day."))
    elif any(other != wound for other in patient.open_wounds):
        roll.remark(_("That wound is healed, but {who} has another.", who=patient.known_as))
    else:
        roll.remark(_("{who} is up again.", who=patient.known_as))
    return roll


def choose_healer(actor: Actor, sheet_id: int, healer_id: int | None) -> Entry:
    with record(actor, "healer") as change:
        sheet = change.own(Sheet, sheet_id)
        sheet.healer = cast.load_seen(change, Sheet, healer_id) if healer_id and healer_id != sheet_id else None
        healer = sheet.healer.known_as if sheet.healer else _("nobody")
        change.say(_("{who} is tended by {healer}", who=sheet.short_name, healer=healer), sheet.audience())
    return change.entry


def set_waiting(actor: Actor, sheet_id: int, on: bool) -> Entry:
    with record(actor, "waits") as change:
        sheet = change.own(Sheet, sheet_id)
        sheet.waits = on
        text = _("{who} waits for a better healer", who=sheet.short_name)
        change.say(text if on else _("{who} has stopped waiting", who=sheet.short_name), sheet.audience())
    return change.entry


def heal_outright(actor: Actor, wound_id: int) -> Entry:
    """The GM's word, with no test."""
    with record(actor, "healed", undo=Undo.GM) as change:
        change.actor.require_gm()
        wound = change.load(Wound, wound_id)
        if wound.healed_at is None:
            wound.healed_at = change.campaign.clock
        change.say(_("{wound} is healed", wound=wound.title), wound.audience())
    return change.entry
