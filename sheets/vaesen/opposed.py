"""Opposed tests, mutual Manipulation among them."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules.dice import Dice, own_dice
from rules.facts import AnyFact, Fact, Named, Someone
from rules.refusal import Refusal
from rules.terms import Term
from rules.vaesen import sources, throws
from rules.vaesen.pool import Setup
from rules.words import _, lazy
from sheets import cast, prompts
from sheets.answers import check_answer
from sheets.contents import SeveralRolls
from sheets.lifecycle import Against
from sheets.models import Helper
from sheets.questions import Question, Reason
from sheets.vaesen.models import Purpose, Roll, Sheet
from sheets.vaesen.outcomes import keep_waiting, review
from sheets.vaesen.questions import ApproveGoal, PushOrAccept, ThrowTest
from sheets.vaesen.stakes import Stakes, counter_test
from sheets.vaesen.throwing import check_offered, load_roll, new_roll, throw_test


class ApprovedGoal(Fact, tag="vaesen.approved_goal"):
    who: Named
    wording = lazy("{who} approved the goal")


class RefusedGoal(Fact, tag="vaesen.refused_goal"):
    who: Named
    wording = lazy("{who} refused the goal")


class Stipulated(Fact, tag="vaesen.stipulated"):
    who: AnyFact
    text: str
    wording = lazy("{who} goes along, if: {text}")


def load_opponent(change: Change, sheet: Sheet, stakes: Stakes) -> Sheet | None:
    if stakes.opponent == sheet.pk:
        raise Refusal(_("Pick someone else to go against."))
    if not stakes.opponent:
        return None
    # One who holds them, or is on the card already, may be unseen.
    if stakes.opponent == sheet.held_by_id or change.entry.card:
        return change.load(Sheet, stakes.opponent)
    return cast.load_seen(change, Sheet, stakes.opponent)


def open_card(change: Change, sheet: Sheet, stakes: Stakes) -> None:
    if opponent := load_opponent(change, sheet, stakes):
        audience = cast.audience_of(sheet, opponent, secret=stakes.secret)
        change.open_card(SeveralRolls(), Against(sheet.named, opponent.named), audience)
    else:
        stranger = Named(None, stakes.stranger) if stakes.stranger else Someone()
        change.open_card(SeveralRolls(), Against(sheet.named, stranger), sheet.roll_audience(stakes.secret))


def start(change: Change, sheet: Sheet, setup: Setup, stakes: Stakes, dice: Dice, helpers: Sequence[Helper]) -> Roll:
    opponent = load_opponent(change, sheet, stakes)
    purpose = stakes.purpose or Purpose.OPPOSED
    roll = throw_test(change, sheet, setup, Stakes(purpose, note=stakes.note), dice, helpers)
    roll.covered = True
    reply = Setup(counter_test(setup, stakes))
    theirs = Stakes(
        Purpose.MUTUAL if purpose == Purpose.MUTUAL else Purpose.OPPOSED, note=stakes.their_goal, is_reply=True
    )
    if opponent is None:
        improvise(change, reply, theirs, stakes, own_dice(dice))
    elif opponent.npc and not prompts.throws_real_dice(opponent):
        throw_test(change, opponent, reply, theirs, own_dice(dice))
    else:
        prompts.ask(
            change, opponent, ThrowTest(Reason.REPLY, Setup(opponent.test_for(reply.test)), theirs), about=sheet.pk
        )
    review(change, roll, dice)
    return roll


def improvise(change: Change, reply: Setup, theirs: Stakes, stakes: Stakes, dice: Dice) -> None:
    """Throw for an opponent who has no sheet."""
    roll = new_roll(change, theirs)
    roll.who = stakes.stranger
    roll.test_key = reply.test.key
    roll.terms = [Term(sources.BareDice(), stakes.stranger_dice)]
    roll.throw = throws.throw(stakes.stranger_dice, dice)
    change.add(roll)


def propose(actor: Actor, sheet_id: int, setup: Setup, stakes: Stakes) -> Entry:
    """Start a mutual Manipulation. No dice are thrown until each side has approved the other's goal."""
    with record(actor, undo=Undo.GM) as change:
        sheet = change.own(Sheet, sheet_id)
        open_card(change, sheet, stakes)
        opponent = load_opponent(change, sheet, stakes)
        assert opponent
        prompts.ask(change, opponent, ApproveGoal(setup, stakes), about=sheet.pk)
    return change.entry


def state_goal(actor: Actor, prompt_id: int, goal: str) -> Entry:
    with record(actor) as change:
        prompt, proposal = prompts.answer(change, Sheet, prompt_id, ApproveGoal)
        check_answer(change, prompt, "vaesen:goal")
        change.log(ApprovedGoal(prompt.sheet.named))
        question = ThrowTest(Reason.APPROVAL, proposal.setup, replace(proposal.stakes, their_goal=goal))
        prompts.ask(change, change.load(Sheet, prompt.about_id or 0), question, about=prompt.character_id)
    return change.entry


def refuse_goal(actor: Actor, prompt_id: int) -> Entry:
    with record(actor) as change:
        prompt, _question = prompts.answer(change, Sheet, prompt_id, Question)
        check_answer(change, prompt, "vaesen:refuse-goal")
        change.log(RefusedGoal(prompt.sheet.named))
    return change.entry


def stipulate(actor: Actor, roll_id: int, text: str) -> Entry:
    """Name a price for going along. It is a line of text, which marks no box."""
    with record(actor) as change:
        roll = load_roll(change, roll_id)
        check_offered(
            change, roll, "vaesen:stipulate", otherwise=_("Only the loser of a mutual Manipulation sets a stipulation.")
        )
        roll.stipulation = text
        roll.closed = True
        roll.used = True
        change.log(Stipulated(roll.named, text))
        keep_waiting(change, roll, PushOrAccept(), False)
    return change.entry
