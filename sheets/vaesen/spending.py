"""Spending extra successes outside a fight."""

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules.dice import Dice
from rules.facts import AnyFact, Fact, Someone
from rules.refusal import Refusal
from rules.vaesen.conditions import Kind
from rules.words import _, lazy
from sheets import cast
from sheets.state import SheetState
from sheets.vaesen import harm, roll_offers
from sheets.vaesen.models import Item, ItemKind, Roll, Sheet
from sheets.vaesen.models.roll import Excelled
from sheets.vaesen.outcomes import review
from sheets.vaesen.throwing import check_offered, load_roll, rolls_on, with_sheet


class SavedADie(Fact, tag="vaesen.saved_a_die"):
    who: AnyFact
    wording = lazy("{who} saved +1 die for later")


class Shook(Fact, tag="vaesen.shook"):
    who: AnyFact
    wording = lazy("{who} gave a mental Condition")


class GaveSuccess(Fact, tag="vaesen.gave_success"):
    who: AnyFact
    whom: AnyFact
    wording = lazy("{who} gave {whom} a success")


class GotSuccess(Fact, tag="vaesen.got_success"):
    who: AnyFact
    wording = lazy("+1 success from {who}")


def load_spendable(change: Change, roll_id: int, action: str) -> Roll:
    """Fetch a roll on which this is offered, and fix its result. In an opposed test that fixes the other side's too."""
    roll = load_roll(change, roll_id)
    check_offered(change, roll, action, otherwise=why_not_spendable(change, roll))
    for each in [roll] if roll.has_difficulty else rolls_on(change, roll.card):
        each.closed = True
    return roll


def why_not_spendable(change: Change, roll: Roll) -> str:
    if not roll.extras:
        return _("There is no extra success left to spend.")
    if roll_offers.is_unsettled(SheetState(change.campaign, Sheet), roll):
        return _("The other side may still push.")
    return _("This roll’s extra successes cannot buy that.") if roll.is_current else ""


def excel(actor: Actor, roll_id: int) -> Entry:
    with record(actor) as change:
        roll = load_spendable(change, roll_id, "vaesen:excel")
        roll.spent += 1
        roll.tell(change, Excelled(roll.named))
    return change.entry


def save_die(actor: Actor, roll_id: int) -> Item:
    with record(actor) as change:
        roll = load_spendable(change, roll_id, "vaesen:save")
        roll.spent += 1
        roll.tell(change, SavedADie(roll.named))
        # The sheet is open to the party, so nothing of a secret roll goes on it.
        name = (roll.note or str(roll.test)) if roll.card.public else _("Something noticed")
        return change.add(Item(sheet=roll.sheet, kind=ItemKind.SAVED, name=name[:80]))


def shake(actor: Actor, roll_id: int, target_id: int | None) -> Entry:
    """Give a mental Condition to the opponent, who is on the card or is picked now."""
    with record(actor, undo=Undo.GM) as change:
        roll = load_spendable(change, roll_id, "vaesen:shake")
        roll.spent += 1
        target = cast.load_seen(change, Sheet, target_id) if target_id else None
        if not roll.has_difficulty:
            target = next(other for other in rolls_on(change, roll.card) if other != roll).sheet
        roll.tell(change, Shook(roll.named))
        if target:
            harm.inflict(change, target, Kind.MENTAL, 1)
    return change.entry


def give(actor: Actor, roll_id: int, to_roll_id: int, dice: Dice) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        roll = load_spendable(change, roll_id, "vaesen:give")
        friends = {
            each.pk: each
            for each in roll_offers.could_use_a_success(SheetState(change.campaign, Sheet), roll, change.actor)
        }
        if to_roll_id not in friends:
            raise Refusal(_("That roll can no longer be helped."))
        friend = with_sheet(change, change.track(friends[to_roll_id]))
        roll.gifts -= 1
        friend.gifts += 1
        roll.tell(change, GaveSuccess(roll.named, friend.named if friend.card.public else Someone()))
        friend.remark(GotSuccess(roll.named if roll.card.public else Someone()))
        review(change, friend, dice)
    return change.entry
