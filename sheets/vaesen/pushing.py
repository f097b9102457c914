"""Changing a roll before its result is used: pushing it, and amending it on the record."""

from dataclasses import replace

from msgspec import structs

from campaigns.actor import Actor, Person
from campaigns.models import Undo
from campaigns.record import Change, record
from rules.dice import Dice
from rules.facts import AnyFact, Fact
from rules.refusal import Refusal
from rules.terms import Term
from rules.vaesen import conditions, pool, sources, throws
from rules.words import _, lazy, signed
from rules.words import dice as dice_words
from sheets import prompts
from sheets.vaesen import harm
from sheets.vaesen.models import Item, Roll
from sheets.vaesen.outcomes import review
from sheets.vaesen.questions import ThrowTest
from sheets.vaesen.throwing import check_offered, load_roll, rolls_on


class Pushed(Fact, tag="vaesen.pushed"):
    who: AnyFact
    condition: sources.Conditions
    wording = lazy("{who} pushed, and is {condition}")


class AddedDice(Fact, tag="vaesen.added_dice"):
    name: Person
    reason: AnyFact
    bonus: int
    thrown: int  # Fewer than the bonus, if the pool was below the floor of one die.

    def sentence(self) -> str:
        values = {
            "name": self.name,
            "reason": self.reason,
            "dice": dice_words(self.thrown),
            "bonus": signed(self.bonus),
        }
        if self.thrown == self.bonus:
            return _("{name} added {dice} for {reason}", **values)
        if self.thrown:
            return _("{name} counted {bonus} for {reason}, which adds {dice}", **values)
        return _("{name} counted {bonus} for {reason}, which still leaves one die", **values)


class ChangedNeeded(Fact, tag="vaesen.changed_needed"):
    name: Person
    old: int
    new: int
    wording = lazy("{name} changed the successes needed from {old} to {new}")


class ChangedSecretDifficulty(Fact, tag="vaesen.changed_secret_difficulty"):
    name: Person
    wording = lazy("{name} changed the difficulty")


class Allowed(Fact, tag="vaesen.allowed"):
    name: Person
    wording = lazy("{name} allowed it although Broken")


class ToldDifficulty(Fact, tag="vaesen.told_difficulty"):
    wording = lazy("The GM told the difficulty")


def push(actor: Actor, roll_id: int, price: str, dice: Dice, *, advantage: bool = False) -> Roll:
    with record(actor, undo=Undo.GM) as change:
        roll = load_roll(change, roll_id)
        check_offered(change, roll, "vaesen:push", otherwise=roll.why_no_push())
        assert roll.sheet
        assert roll.test.kind
        marks = conditions.take(roll.sheet.marks, roll.test.kind, price)
        roll.tell(change, Pushed(roll.named, sources.Conditions([price])))
        roll.throw = throws.push(roll.throw, dice, use_advantage(roll) if advantage else 0)
        roll.real |= dice.real
        roll.despite_broken |= price in conditions.BROKEN.values()
        harm.mark(change, roll.sheet, roll.test.kind, marks)
        review(change, roll, dice)
    return roll


def use_advantage(roll: Roll) -> int:
    """Spend the Advantage on this roll, and return how many dice it adds."""
    if not (roll.sheet and roll.sheet.has_advantage):
        raise Refusal(_("{who} has no Advantage left tonight.", who=roll.named))
    more = roll.advantage_dice()
    roll.terms = [*roll.terms, Term(sources.Advantage(), pool.ADVANTAGE_DICE)]
    roll.sheet.advantage_used = True
    return more


def amendable(change: Change, roll_id: int, action: str, *args: int) -> Roll:
    roll = load_roll(change, roll_id)
    check_offered(change, roll, action, *args, otherwise=why_not_amendable(roll, action))
    return roll


def why_not_amendable(roll: Roll, action: str) -> str:
    if roll.closed:
        return _("This result has been used. The GM can undo that first.")
    if action != "vaesen:needed" or not roll.is_from_today:
        return ""
    if roll.has_difficulty:
        return _("Only the GM can change what the GM has set.")
    return _("The other side’s dice set what this roll needs.")


def add_dice(actor: Actor, roll_id: int, term: Term, dice: Dice) -> Roll:
    with record(actor, undo=Undo.GM) as change:
        roll = amendable(change, roll_id, "vaesen:add-dice")
        grow(change, roll, term, dice)
    return roll


def add_thing(actor: Actor, roll_id: int, item_id: int, dice: Dice) -> Roll:
    """Switch on a talent or an item that was forgotten."""
    with record(actor, undo=Undo.GM) as change:
        roll = amendable(change, roll_id, "vaesen:add-thing", roll_id, item_id)
        item = change.load(Item, item_id)
        roll.switches = [*roll.switches, item.switch]
        item.use_once()
        grow(change, roll, Term(item.named, item.bonus), dice)
    return roll


def grow(change: Change, roll: Roll, term: Term, dice: Dice) -> None:
    before = len(roll.faces)
    roll.terms = [*roll.terms, term]
    roll.throw = throws.grow(roll.throw, pool.size(roll.terms), dice)
    roll.real |= dice.real
    amended(change, roll, AddedDice(change.actor.named, term.source, term.value, len(roll.faces) - before), dice)


def set_needed(actor: Actor, roll_id: int, needed: int, dice: Dice) -> Roll:
    with record(actor, undo=Undo.GM) as change:
        roll = amendable(change, roll_id, "vaesen:needed")
        if needed != roll.needed:
            name = change.actor.named
            fact = ChangedSecretDifficulty(name) if roll.hidden_goal else ChangedNeeded(name, roll.needed, needed)
            roll.needed = needed
            roll.goal_by_gm |= change.actor.is_gm
            amended(change, roll, fact, dice)
    return roll


def allow_although_broken(actor: Actor, roll_id: int, dice: Dice) -> Roll:
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        roll = amendable(change, roll_id, "vaesen:allow")
        roll.barred = False
        roll.despite_broken = True
        amended(change, roll, Allowed(change.actor.named), dice)
    return roll


def tell_difficulty(actor: Actor, roll_id: int) -> Roll:
    """Show a secret difficulty to everyone on the card, since they all faced the same one."""
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        roll = load_roll(change, roll_id)
        check_offered(change, roll, "vaesen:tell")
        for each in rolls_on(change, roll.card):
            each.hidden_goal = False
        for prompt in prompts.open_on(change, roll.card):
            if isinstance(prompt.question, ThrowTest):
                prompt.question = structs.replace(prompt.question, stakes=replace(prompt.question.stakes, hidden=False))
        change.log(ToldDifficulty())
    return roll


def amended(change: Change, roll: Roll, fact: AnyFact, dice: Dice) -> None:
    roll.tell_amendment(change, fact)
    review(change, roll, dice)
