"""What follows from a roll. `review` runs whenever one is thrown or changes, and picks the card's next prompt."""

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules.dice import Dice, own_dice
from rules.facts import AnyFact, Fact
from rules.vaesen.conditions import Kind
from rules.words import lazy, ngettext
from sheets import prompts
from sheets.answers import check_answer
from sheets.models import Prompt
from sheets.questions import Question, Reason
from sheets.vaesen import harm
from sheets.vaesen.models import Purpose, Roll, Sheet
from sheets.vaesen.models.roll import OPPOSED
from sheets.vaesen.questions import DealDamage, Defend, PushOrAccept, ThrowTest
from sheets.vaesen.throwing import check_offered, load_roll, rolls_on

HARDSHIPS = (Purpose.FEAR, Purpose.ENDURE)


class Accepted(Fact, tag="vaesen.accepted"):
    who: AnyFact
    wording = lazy("{who} accepted the result")


class Rebuffed(Fact, tag="vaesen.rebuffed"):
    who: AnyFact
    wording = lazy("{who} took a Condition for the failure")


class BrokeFree(Fact, tag="vaesen.broke_free"):
    who: AnyFact
    wording = lazy("{who} breaks free")


class Terrified(Fact, tag="vaesen.terrified"):
    rounds: int

    def sentence(self) -> str:
        return ngettext(
            "Terrified for {n} round: flee, freeze, faint or attack",
            "Terrified for {n} rounds: flee, freeze, faint or attack",
            self.rounds,
        )


def review(change: Change, roll: Roll, dice: Dice) -> None:
    settle_lapsed(change, roll)
    if roll.purpose in HARDSHIPS:
        review_hardship(change, roll, dice)
    elif roll.purpose in OPPOSED:
        review_opposed(change, rolls_on(change, roll.card))
    elif roll.purpose == Purpose.ATTACK:
        review_attack(change, rolls_on(change, roll.card))


def settle_lapsed(change: Change, roll: Roll) -> None:
    """Whoever rolls again can no longer push, so an opposed test stops waiting for them."""
    if roll.sheet is None:
        return
    for prompt in change.belonging(Prompt, "character_id", roll.sheet.pk):
        if isinstance(prompt.question, PushOrAccept) and prompt.card_id != roll.sheet.latest_card_id:
            awaited = roll_awaited(change, prompt)
            if awaited.purpose in OPPOSED:
                prompt.close(change)
                awaited.closed = True
                break_free(change, rolls_on(change, prompt.card))


def review_attack(change: Change, rolls: list[Roll]) -> None:
    """Each success of a dodge or parry cancels one of the attack's."""
    attack = rolls[0]
    if len(rolls) > 1:
        defence = rolls[1]
        attack.needed = 1 + defence.successes
        defence.needed = max(1, attack.successes)
    await_damage(change, attack)


def await_damage(change: Change, attack: Roll) -> None:
    has_hit = attack.passed and not (attack.covered or attack.used)
    target = change.track_all(Sheet, [attack.target_id or 0])[0]
    keep_waiting(change, attack, DealDamage(), has_hit and not target.removed)


def review_hardship(change: Change, roll: Roll, dice: Dice) -> None:
    """A failure waits while something can still be done: a push, or for Force a friend's gift."""
    failing = not (roll.passed or roll.closed)
    hope = not roll.why_no_push() or (roll.purpose == Purpose.ENDURE and not roll.veiled)
    keep_waiting(change, roll, PushOrAccept(), failing and hope)
    if failing and not hope:
        suffer(change, roll, dice)


def review_opposed(change: Change, rolls: list[Roll]) -> None:
    """Whoever is behind may push, and the test is settled once they cannot or will not."""
    if len(rolls) < 2:
        return
    for roll, other in (rolls, rolls[::-1]):
        needed = other.successes + 1
        # What they accepted was the score as it stood then.
        if needed > roll.needed and not roll.used:
            roll.closed = False
        roll.covered = False
        roll.needed = needed
        keep_waiting(change, roll, PushOrAccept(), not roll.passed and not roll.why_no_push())
    break_free(change, rolls)


def break_free(change: Change, rolls: list[Roll]) -> None:
    first = rolls[0]
    if not (first.purpose == Purpose.ESCAPE and first.passed and first.sheet and first.sheet.held_by_id):
        return
    if not any(isinstance(prompt.question, PushOrAccept) for prompt in prompts.open_on(change, first.card)):
        first.sheet.held_by = None
        first.remark(BrokeFree(first.named))


def keep_waiting(change: Change, roll: Roll, question: Question, wanted: bool) -> None:
    """Have this question open for the roller, or not."""
    on_card = prompts.open_on(change, roll.card)
    waiting = [each for each in on_card if each.question == question and each.character_id == roll.sheet_id]
    if not wanted:
        for prompt in waiting:
            prompt.close(change)
    elif roll.sheet and not (waiting or roll.sheet.removed):
        change.add(Prompt(card=roll.card, character_id=roll.sheet.pk, about_id=roll.target_id, question=question))


def suffer(change: Change, roll: Roll, dice: Dice) -> None:
    assert roll.sheet
    roll.closed = True
    if roll.purpose == Purpose.ENDURE:
        harm.inflict(change, roll.sheet, Kind.PHYSICAL, 1)
        return
    harm.inflict(change, roll.sheet, Kind.MENTAL, roll.short_by)
    rounds = own_dice(dice).throw(1, 6)[0]
    roll.sheet.terrified = max(roll.sheet.terrified, rounds)
    roll.remark(Terrified(rounds))


def roll_awaited(change: Change, prompt: Prompt) -> Roll:
    return next(roll for roll in rolls_on(change, prompt.card) if roll.sheet_id == prompt.character_id)


def stand(actor: Actor, prompt_id: int, dice: Dice) -> Entry:
    """Accept a result, instead of pushing."""
    with record(actor, undo=Undo.GM) as change:
        prompt, _question = prompts.answer(change, Sheet, prompt_id, PushOrAccept)
        check_answer(change, prompt, "vaesen:stand")
        roll = roll_awaited(change, prompt)
        change.log(Accepted(roll.named))
        roll.closed = True
        if roll.purpose in HARDSHIPS:
            suffer(change, roll, dice)
        else:
            break_free(change, rolls_on(change, roll.card))
    return change.entry


def take_rebuff(actor: Actor, roll_id: int) -> Entry:
    """Take the mental Condition that a failed Manipulation may cost."""
    with record(actor) as change:
        roll = load_roll(change, roll_id)
        check_offered(change, roll, "vaesen:rebuff")
        assert roll.sheet
        roll.closed = True
        roll.used = True
        change.log(Rebuffed(roll.named))
        harm.inflict(change, roll.sheet, Kind.MENTAL, 1)
    return change.entry


def after_withdrawal(change: Change, prompt: Prompt) -> None:
    """An unopposed roll becomes a plain one, and a failure or a hit that the GM waves away costs nothing."""
    match prompt.question:
        case PushOrAccept():
            roll_awaited(change, prompt).closed = True
            break_free(change, rolls_on(change, prompt.card))
        case ThrowTest(reason=Reason.REPLY):
            first = rolls_on(change, prompt.card)[0]
            break_free(change, [first])
            first.covered = False
            first.purpose = Purpose.PLAIN
        case Defend():
            attack = rolls_on(change, prompt.card)[0]
            attack.covered = False
            await_damage(change, attack)
        case DealDamage():
            for roll in rolls_on(change, prompt.card):
                roll.closed = True
                roll.used = True
