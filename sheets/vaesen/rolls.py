"""Rolling a test, pushing it and amending it."""

from campaigns.actor import Actor
from campaigns.models import Undo
from campaigns.record import Change, record
from rules.dice import Dice
from rules.refusal import Refusal
from rules.terms import Term
from rules.vaesen import conditions, pool, throws
from rules.vaesen.pool import Setup
from rules.words import _
from rules.words import dice as dice_words
from sheets.vaesen.models import Roll, Sheet


def roll_test(actor: Actor, sheet_id: int, setup: Setup, dice: Dice, *, note: str = "", secret: bool = False) -> Roll:
    with record(actor, "roll", undo=Undo.GM) as change:
        sheet = change.own(Sheet, sheet_id)
        change.say(_("{who} rolled {test}", who=sheet.short_name, test=setup.test.label), sheet.roll_audience(secret))
        return throw_test(change, sheet, setup, dice, note)


def throw_test(change: Change, sheet: Sheet, setup: Setup, dice: Dice, note: str = "") -> Roll:
    stats = sheet.stats()
    terms = pool.terms(stats, setup)
    roll = Roll(sheet=sheet, who=sheet.short_name, test_key=setup.test.key, terms=terms, needed=setup.needed, note=note)
    roll.throw, roll.real, roll.barred = throws.throw(pool.size(terms), dice), dice.real, pool.is_barred(stats, setup)
    if pool.too_broken(stats.marks, setup.test) and not roll.barred:
        roll.remark(_("Allowed although Broken."))
    roll.card = change.save_entry()
    change.add(roll).become_latest(change)
    return roll


def load_roll(change: Change, roll_id: int) -> Roll:
    """Fetch a roll that the actor controls, and make the action a step on its card."""
    roll = change.own(Roll, roll_id)
    if not change.actor.sees(roll.card.audience()):
        raise Roll.DoesNotExist
    roll.sheet = change.load(Sheet, roll.sheet_id)
    change.step_on(roll.card)
    return roll


def push(actor: Actor, roll_id: int, price: str, dice: Dice) -> Roll:
    with record(actor, "pushed", undo=Undo.GM) as change:
        roll = load_roll(change, roll_id)
        if reason := roll.why_no_push():
            raise Refusal(reason)
        assert roll.test.kind
        roll.sheet.marks = conditions.take(roll.sheet.marks, roll.test.kind, price)
        roll.throw, roll.real = throws.push(roll.throw, dice), roll.real or dice.real
        change.say(_("{who} pushed, and is {condition}", who=roll.who, condition=conditions.LABELS[price]))
        roll.remark(f"{change.entry.text}.")
    return roll


def add_dice(actor: Actor, roll_id: int, term: Term, dice: Dice) -> Roll:
    with record(actor, "amended", undo=Undo.GM) as change:
        roll = load_roll(change, roll_id)
        roll.terms = [*roll.terms, term]
        roll.throw, roll.real = throws.grow(roll.throw, pool.size(roll.terms), dice), roll.real or dice.real
        amended(change, roll, _("added {dice} for {reason}", dice=dice_words(term.value), reason=term.label))
    return roll


def set_needed(actor: Actor, roll_id: int, needed: int) -> Roll:
    with record(actor, "amended", undo=Undo.GM) as change:
        roll = load_roll(change, roll_id)
        if needed != roll.needed:
            amended(change, roll, _("changed the successes needed from {old} to {new}", old=roll.needed, new=needed))
            roll.needed = needed
    return roll


def allow_although_broken(actor: Actor, roll_id: int) -> Roll:
    with record(actor, "amended", undo=Undo.GM) as change:
        change.actor.require_gm()
        roll = load_roll(change, roll_id)
        if roll.barred:
            roll.barred = False
            amended(change, roll, _("allowed it although Broken"))
    return roll


def amended(change: Change, roll: Roll, how: str) -> None:
    change.say(f"{change.actor.name} {how}")
    roll.remark(f"{change.entry.text}.")
