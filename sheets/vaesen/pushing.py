"""Changing a roll before its result is used: pushing it, and amending it on the record."""

from campaigns.actor import Actor
from campaigns.models import Undo
from campaigns.record import Change, record
from rules.dice import Dice
from rules.refusal import Refusal
from rules.terms import Term
from rules.vaesen import conditions, pool, throws
from rules.words import _
from rules.words import dice as dice_words
from sheets import prompts
from sheets.vaesen import harm
from sheets.vaesen.models import Roll
from sheets.vaesen.outcomes import review
from sheets.vaesen.throwing import load_roll


def push(actor: Actor, roll_id: int, price: str, dice: Dice, *, advantage: bool = False) -> Roll:
    with record(actor, "pushed", undo=Undo.GM) as change:
        roll = load_roll(change, roll_id)
        if reason := roll.why_no_push():
            raise Refusal(reason)
        sheet, kind = roll.sheet, roll.test.kind
        assert sheet
        assert kind
        change.say(_("{who} pushed, and is {condition}", who=roll.who, condition=conditions.LABELS[price]))
        roll.throw = throws.push(roll.throw, dice, use_advantage(roll) if advantage else 0)
        roll.real |= dice.real
        roll.remark(f"{change.entry.text}.")
        harm.mark(change, sheet, kind, conditions.take(sheet.marks, kind, price))
        review(change, roll, dice)
    return roll


def use_advantage(roll: Roll) -> int:
    if not (roll.sheet and roll.sheet.has_advantage):
        raise Refusal(_("{who} has no Advantage left tonight.", who=roll.who))
    more = roll.advantage_dice()
    roll.terms, roll.sheet.advantage_used = [*roll.terms, Term(_("Advantage"), pool.ADVANTAGE_DICE)], True
    return more


def amendable(change: Change, roll_id: int) -> Roll:
    roll = load_roll(change, roll_id)
    if roll.closed:
        raise Refusal(_("This result has been used. The GM can undo that first."))
    return roll


def add_dice(actor: Actor, roll_id: int, term: Term, dice: Dice) -> Roll:
    with record(actor, "amended", undo=Undo.GM) as change:
        roll = amendable(change, roll_id)
        roll.terms = [*roll.terms, term]
        roll.throw, roll.real = throws.grow(roll.throw, pool.size(roll.terms), dice), roll.real or dice.real
        amended(change, roll, _("added {dice} for {reason}", dice=dice_words(term.value), reason=term.label), dice)
    return roll


def set_needed(actor: Actor, roll_id: int, needed: int, dice: Dice) -> Roll:
    with record(actor, "amended", undo=Undo.GM) as change:
        roll = amendable(change, roll_id)
        if not roll.has_difficulty:
            raise Refusal(_("The other side’s dice set what this roll needs."))
        if roll.hidden_goal:
            change.actor.require_gm()
        if needed != roll.needed:
            how = _("changed the successes needed from {old} to {new}", old=roll.needed, new=needed)
            roll.needed = needed
            amended(change, roll, _("changed the difficulty") if roll.hidden_goal else how, dice)
    return roll


def allow_although_broken(actor: Actor, roll_id: int, dice: Dice) -> Roll:
    with record(actor, "amended", undo=Undo.GM) as change:
        change.actor.require_gm()
        roll = amendable(change, roll_id)
        if roll.barred:
            roll.barred = False
            amended(change, roll, _("allowed it although Broken"), dice)
    return roll


def tell_difficulty(actor: Actor, roll_id: int) -> Roll:
    """For everyone on the card, since they all faced the same one."""
    with record(actor, "amended", undo=Undo.GM) as change:
        change.actor.require_gm()
        roll = load_roll(change, roll_id)
        for each in change.all(Roll.objects.filter(card=roll.card)):
            each.hidden_goal = False
        for prompt in prompts.open_on(change, roll.card):
            if "stakes" in prompt.data:
                prompt.data = prompt.data | {"stakes": prompt.data["stakes"] | {"hidden": False}}
        change.say(_("The GM told the difficulty"))
    return roll


def amended(change: Change, roll: Roll, how: str, dice: Dice) -> None:
    change.say(_("{name} amended a roll", name=change.actor.name) if roll.veiled else f"{change.actor.name} {how}")
    roll.remark(f"{change.entry.text}.")
    review(change, roll, dice)
