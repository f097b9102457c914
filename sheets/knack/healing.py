"""Healing tests made by choice, and the choice of healer."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.offers import require
from campaigns.record import Change, record
from rules import clock
from rules.dice import Dice
from rules.facts import AnyFact, Fact, Named
from rules.knack.house import Rules
from rules.knack.modifiers import Setup
from rules.refusal import Refusal
from rules.words import _, lazy, ngettext
from sheets import cast
from sheets.contents import SeveralRolls
from sheets.knack.care import carer
from sheets.knack.damage import Declared, check_alive
from sheets.knack.models import Purpose, Roll, Sheet, Wound
from sheets.knack.roll_offers import may_treat, wound_offers
from sheets.knack.stakes import Stakes
from sheets.knack.throwing import check_able, throw, throw_test
from sheets.models import Helper
from sheets.state import SheetState


class TriedToRecover(Fact, tag="knack.tried_to_recover"):
    who: Named
    wording = lazy("{who} tries to recover")


class Treated(Fact, tag="knack.treated"):
    who: Named
    whom: Named
    wording = lazy("{who} treats {whom}")


class NoBetter(Fact, tag="knack.no_better"):
    days: int = 1

    def sentence(self) -> str:
        return ngettext("No better. The next try is in a day", "No better. The next try is in {n} days", self.days)


class OneWoundHealed(Fact, tag="knack.one_wound_healed"):
    who: Named
    wording = lazy("That wound is healed, but {who} has another")


class Nobody(Fact, tag="knack.nobody"):
    wording = lazy("nobody")


class TendedBy(Fact, tag="knack.tended_by"):
    who: Named
    healer: AnyFact
    wording = lazy("{who} is tended by {healer}")


class BeganWaiting(Fact, tag="knack.began_waiting"):
    who: Named
    wording = lazy("{who} waits for a better healer")


class StoppedWaiting(Fact, tag="knack.stopped_waiting"):
    who: Named
    wording = lazy("{who} has stopped waiting")


class HealedOutright(Fact, tag="knack.healed_outright"):
    wound: AnyFact
    wording = lazy("{wound} is healed")


def load_healer(change: Change, patient: Sheet) -> Sheet | None:
    return change.track_all(Sheet, [patient.healer_id])[0] if patient.healer_id else None


def load_wound(change: Change, wound_id: int) -> tuple[Wound, Sheet]:
    """Load a wound that can be tested now, and its patient."""
    wound = change.load(Wound, wound_id)
    patient = check_alive(cast.load_seen(change, Sheet, wound.sheet_id))
    if wound.healed_at is not None:
        raise Refusal(_("That wound has healed."))
    if (wait := wound.try_at - change.campaign.clock) > 0:
        raise Refusal(_("The next healing test is in {span}.", span=clock.span(wait)))
    return wound, patient


def open_card(change: Change, healer: Sheet, patient: Sheet, secret: bool = False) -> None:
    fact = TriedToRecover(patient.named) if healer == patient else Treated(healer.named, patient.named)
    change.open_card(SeveralRolls(), fact, cast.audience_of(healer, patient, secret=secret))


def try_healing(actor: Actor, wound_id: int, dice: Dice) -> Roll:
    """One tap for the patient: their chosen healer's usual test, or their own Health."""
    with record(actor, undo=Undo.GM) as change:
        wound, patient = load_wound(change, wound_id)
        if not patient.is_played_by(change.actor):
            raise Wound.DoesNotExist
        require(wound_offers(SheetState(change.campaign, Sheet), patient, wound, change.actor), "knack:heal")
        healer, terms = carer(patient, load_healer(change, patient))
        open_card(change, healer, patient)
        roll = throw(
            change, healer, terms, dice, purpose=Purpose.HEALING, resistance=wound.level, hidden_goal=patient.npc
        )
        return conclude(change, roll, wound, patient)


def treat(change: Change, healer: Sheet, setup: Setup, stakes: Stakes, dice: Dice, helpers: Sequence[Helper]) -> Roll:
    """A healer's own test, with whatever skill, equipment and assistants they bring."""
    assert stakes.wound
    wound, patient = load_wound(change, stakes.wound)
    check_able(healer)
    if not may_treat(healer, patient, change.actor):
        raise Refusal(
            _("{who} is waiting for another healer, and a failure would cost that try.", who=patient.short_name)
        )
    stakes = replace(stakes, resistance=wound.level, hidden=patient.npc)
    return conclude(change, throw_test(change, healer, setup, stakes, dice, helpers, Purpose.HEALING), wound, patient)


def conclude(change: Change, roll: Roll, wound: Wound, patient: Sheet) -> Roll:
    wound.state = wound.state.tested(roll.passed, change.campaign.clock, patient.rules)
    patient.waits = False
    if not roll.passed:
        roll.remark(NoBetter(patient.rules.retry_days))
    elif any(other != wound for other in patient.open_wounds):
        roll.remark(OneWoundHealed(patient.named))
    else:
        roll.remark(Declared(patient.named, "down", False))
    return roll


def choose_healer(actor: Actor, sheet_id: int, healer_id: int | None) -> Entry:
    with record(actor) as change:
        sheet = change.own(Sheet, sheet_id)
        sheet.healer = cast.load_seen(change, Sheet, healer_id) if healer_id and healer_id != sheet_id else None
        if sheet.healer and not sheet.healer.healing_setup():
            raise Refusal(_("{who} has no skill that treats wounds.", who=sheet.healer.name))
        change.log(TendedBy(sheet.named, sheet.healer.named if sheet.healer else Nobody()), sheet.audience())
    return change.entry


def set_waiting(actor: Actor, sheet_id: int, on: bool) -> Entry:
    with record(actor) as change:
        sheet = change.own(Sheet, sheet_id)
        sheet.waits = on
        change.log((BeganWaiting if on else StoppedWaiting)(sheet.named), sheet.audience())
    return change.entry


def heal_outright(actor: Actor, wound_id: int) -> Entry:
    """Heal a wound on the GM's word, with no test."""
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        wound = change.load(Wound, wound_id)
        if wound.healed_at is None:
            wound.state = wound.state.tested(True, change.campaign.clock, Rules.of(change.campaign.options))
        change.log(HealedOutright(wound.title), wound.audience())
    return change.entry
