"""Spending extra successes outside a fight."""

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules.dice import Dice
from rules.refusal import Refusal
from rules.vaesen import extras
from rules.vaesen.conditions import Kind
from rules.words import _
from sheets import cast, prompts
from sheets.vaesen import harm
from sheets.vaesen.models import Item, ItemKind, Role, Roll, Sheet
from sheets.vaesen.outcomes import review
from sheets.vaesen.throwing import load_roll, rolls_on, with_sheet


def spend(change: Change, roll: Roll) -> None:
    """Use one extra success. That fixes the result, and in an opposed test the other side's too."""
    if not roll.extras:
        raise Refusal(_("There is no extra success left to spend."))
    check_settled(change, roll)
    roll.spent, roll.closed = roll.spent + 1, True


def check_settled(change: Change, roll: Roll) -> None:
    if not roll.has_difficulty:
        if any(prompt.kind == "stand" for prompt in prompts.open_on(change, roll.card)):
            raise Refusal(_("The other side may still push."))
        for each in rolls_on(change, roll.card):
            each.closed = True


def spend_on(change: Change, roll_id: int, option: str) -> Roll:
    roll = load_roll(change, roll_id)
    if roll.option != option:
        raise Refusal(_("This roll’s extra successes cannot buy that."))
    spend(change, roll)
    return roll


def tell(change: Change, roll: Roll, text: str) -> None:
    change.say(text)
    roll.remark(f"{text}.")


def excel(actor: Actor, roll_id: int) -> Entry:
    with record(actor, "spent") as change:
        roll = spend_on(change, roll_id, extras.EXCEL)
        tell(change, roll, _("{who} does better: the GM tells how", who=roll.who))
    return change.entry


def save_die(actor: Actor, roll_id: int) -> Item:
    with record(actor, "spent") as change:
        roll = spend_on(change, roll_id, extras.SAVE)
        assert roll.sheet
        tell(change, roll, _("{who} saved +1 die for later", who=roll.who))
        # The sheet is open to the party, so a secret roll's note stays off it.
        note = roll.note if roll.card.public and roll.note else roll.test.label
        return change.add(Item(sheet=roll.sheet, kind=ItemKind.SAVED, name=note[:80]))


def shake(actor: Actor, roll_id: int, target_id: int | None) -> Entry:
    """A mental Condition for the opponent, who is on the card or is picked now."""
    with record(actor, "spent", undo=Undo.GM) as change:
        roll = spend_on(change, roll_id, extras.SHAKE)
        target = cast.load_seen(change, Sheet, target_id) if target_id else None
        if not roll.has_difficulty:
            target = next(other for other in rolls_on(change, roll.card) if other != roll).sheet
        tell(change, roll, _("{who} gave a mental Condition", who=roll.who))
        if target:
            harm.inflict(change, target, Kind.MENTAL, 1)
    return change.entry


def could_use_a_success(actor: Actor, giver: Roll) -> list[Roll]:
    """Friends in the same action: their latest roll is of the same skill, and its result is not yet used."""
    latest = Sheet.objects.of(actor).filter(npc=False).exclude(pk=giver.sheet_id or 0).values("latest_roll")
    rolls = Roll.objects.of(actor).filter(pk__in=latest, test_key=giver.test_key, closed=False, barred=False)
    rolls = rolls.filter(role__in=[Role.PLAIN, Role.ENDURE, Role.FLEES]).select_related("card").order_by("pk")
    return [roll for roll in rolls if actor.sees(roll.card.audience())]


def give(actor: Actor, roll_id: int, to_roll_id: int, dice: Dice) -> Entry:
    with record(actor, "spent", undo=Undo.GM) as change:
        roll = load_roll(change, roll_id)
        if roll.option != extras.GIVE or not (roll.extras or roll.can_give_all):
            raise Refusal(_("This roll has no success left to give."))
        check_settled(change, roll)
        roll.gifts, roll.closed = roll.gifts - 1, True
        friends = {each.pk: each for each in could_use_a_success(change.actor, roll)}
        if to_roll_id not in friends:
            raise Refusal(_("That roll can no longer be helped."))
        friend = with_sheet(change, change.track(friends[to_roll_id]))
        friend.gifts += 1
        tell(
            change,
            roll,
            _("{who} gave {whom} a success", who=roll.who, whom=friend.who if friend.card.public else _("someone")),
        )
        friend.remark(_("+1 success from {who}.", who=roll.who))
        review(change, friend, dice)
    return change.entry
