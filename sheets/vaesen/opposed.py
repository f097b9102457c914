"""Opposed tests, mutual Manipulation among them."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.actor import Actor
from campaigns.models import Entry
from campaigns.record import Change, record
from rules.dice import Dice, own_dice
from rules.refusal import Refusal
from rules.terms import Term
from rules.vaesen import skills, throws
from rules.vaesen.pool import Setup
from rules.words import _
from sheets import cast, prompts
from sheets.models import Helper
from sheets.vaesen.models import Role, Roll, Sheet
from sheets.vaesen.outcomes import await_choice, review
from sheets.vaesen.stakes import Stakes, packed, unpacked
from sheets.vaesen.throwing import load_roll, throw_test


def counter_test(setup: Setup, stakes: Stakes) -> skills.Test:
    if stakes.role == Role.MUTUAL:
        return skills.SKILLS["manipulation"]
    return skills.ACTIONS.get(stakes.counter) or skills.counter(setup.test)


def load_opponent(change: Change, sheet: Sheet, stakes: Stakes) -> Sheet | None:
    if stakes.opponent == sheet.pk:
        raise Refusal(_("Pick someone else to go against."))
    if not stakes.opponent:
        return None
    if stakes.opponent == sheet.held_by_id:  # Who may be unseen.
        return change.load(Sheet, stakes.opponent)
    return cast.load_seen(change, Sheet, stakes.opponent)


def open_card(change: Change, sheet: Sheet, stakes: Stakes) -> None:
    opponent = load_opponent(change, sheet, stakes)
    whom = opponent.known_as if opponent else stakes.stranger or _("Someone")
    change.entry.data = {"title": _("{who} against {whom}", who=sheet.known_as, whom=whom)}
    audience = (
        cast.audience_of(sheet, opponent, secret=stakes.secret) if opponent else sheet.roll_audience(stakes.secret)
    )
    change.say(change.entry.data["title"], audience)


def start(change: Change, sheet: Sheet, setup: Setup, stakes: Stakes, dice: Dice, helpers: Sequence[Helper]) -> Roll:
    opponent, mutual = load_opponent(change, sheet, stakes), stakes.role == Role.MUTUAL
    roll = throw_test(change, sheet, setup, Stakes(stakes.role or Role.STARTS, note=stakes.note), dice, helpers)
    roll.covered = True
    reply = Setup(counter_test(setup, stakes))
    theirs = Stakes(Role.MUTUAL if mutual else Role.RESISTS, note=stakes.their_goal)
    if opponent is None:
        improvise(change, reply, theirs, stakes, own_dice(dice))
    elif opponent.npc and not prompts.throws_real_dice(opponent):
        throw_test(change, opponent, reply, theirs, own_dice(dice))
    else:
        reply = Setup(opponent.test_for(reply.test))
        prompts.ask(change, opponent, "resist", reply.test.label, **packed(reply, theirs))
    review(change, roll, dice)
    return roll


def improvise(change: Change, reply: Setup, theirs: Stakes, stakes: Stakes, dice: Dice) -> None:
    roll = Roll(card=change.save_entry(), who=stakes.stranger or _("Someone"), test_key=reply.test.key)
    roll.role, roll.note, roll.terms = theirs.role, theirs.note, [Term(_("Dice"), stakes.stranger_dice)]
    roll.throw = throws.throw(stakes.stranger_dice, dice)
    change.add(roll)


def propose(change: Change, sheet: Sheet, setup: Setup, stakes: Stakes) -> None:
    """No dice until each side has approved the other's goal."""
    opponent = load_opponent(change, sheet, stakes)
    assert opponent
    prompts.ask(change, opponent, "goal", _("Approve a goal"), proposer=sheet.pk, **packed(setup, stakes))


def state_goal(actor: Actor, prompt_id: int, goal: str) -> Entry:
    with record(actor, "goal") as change:
        prompt = prompts.answer(change, prompt_id, "goal")
        setup, stakes = unpacked(prompt)
        change.say(_("{who} approved the goal", who=prompt.character.known_as))
        proposer = change.load(Sheet, prompt.data["proposer"])
        prompts.ask(
            change, proposer, "approve", _("Approve a goal and roll"), **packed(setup, replace(stakes, their_goal=goal))
        )
    return change.entry


def refuse_goal(actor: Actor, prompt_id: int) -> Entry:
    with record(actor, "goal") as change:
        prompt = prompts.answer(change, prompt_id, "goal", "approve")
        change.say(_("{who} refused the goal", who=prompt.character.known_as))
    return change.entry


def stipulate(actor: Actor, roll_id: int, text: str) -> Entry:
    """A line of text, which marks no box."""
    with record(actor, "stipulated") as change:
        roll = load_roll(change, roll_id)
        if not may_stipulate(roll):
            raise Refusal(_("Only the loser of a mutual Manipulation sets a stipulation."))
        roll.stipulation, roll.closed = text, True
        change.say(_("{who} goes along, if: {text}", who=roll.who, text=text))
        await_choice(change, roll, False)
    return change.entry


def may_stipulate(roll: Roll) -> bool:
    return roll.role == Role.MUTUAL and roll.short_by > 1 and not (roll.covered or roll.stipulation)
