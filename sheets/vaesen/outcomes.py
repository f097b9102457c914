"""What follows from a roll. `review` runs whenever one is thrown or changes, and picks the card's next prompt."""

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules.dice import Dice, own_dice
from rules.vaesen.conditions import Kind
from rules.words import _, ngettext
from sheets import prompts
from sheets.models import Prompt
from sheets.vaesen import harm
from sheets.vaesen.models import Role, Roll
from sheets.vaesen.models.roll import OPPOSED
from sheets.vaesen.throwing import rolls_on

HARDSHIPS = (Role.FEAR, Role.ENDURE)


def review(change: Change, roll: Roll, dice: Dice) -> None:
    settle_lapsed(change, roll)
    if roll.role in HARDSHIPS:
        review_hardship(change, roll, dice)
    elif roll.role in OPPOSED:
        review_opposed(change, rolls_on(change, roll.card))
    elif roll.role in (Role.ATTACK, Role.DEFENCE):
        review_attack(change, rolls_on(change, roll.card))


def settle_lapsed(change: Change, roll: Roll) -> None:
    """Whoever rolls again can no longer push, so an opposed test stops waiting for them."""
    for prompt in change.belonging(Prompt, "character_id", roll.sheet_id) if roll.sheet_id else []:
        if prompt.kind == "stand" and roll.sheet and prompt.card_id != roll.sheet.latest_card_id:
            awaited = roll_awaited(change, prompt)
            if awaited.role in OPPOSED:
                prompt.removed = awaited.closed = True
                break_free(change, rolls_on(change, prompt.card))


def review_attack(change: Change, rolls: list[Roll]) -> None:
    """Each success of a dodge or parry cancels one of the attack's."""
    if len(rolls) > 1:
        attack, defence = rolls[:2]
        attack.needed, defence.needed = 1 + defence.successes, max(1, attack.successes)
    await_choice(change, rolls[0], rolls[0].passed and not rolls[0].covered, "deal")


def review_hardship(change: Change, roll: Roll, dice: Dice) -> None:
    """A failure waits while something can still be done: a push, or for Force a friend's gift."""
    failing = not (roll.passed or roll.closed)
    hope = not roll.why_no_push() or (roll.role == Role.ENDURE and not roll.veiled)
    await_choice(change, roll, failing and hope)
    if failing and not hope:
        suffer(change, roll, dice)


def review_opposed(change: Change, rolls: list[Roll]) -> None:
    """Whoever is behind may push, and the test is settled once they cannot or will not."""
    if len(rolls) < 2:
        return
    for roll, other in (rolls, rolls[::-1]):
        roll.covered, roll.needed = False, other.successes + 1
        await_choice(change, roll, not roll.passed and not roll.why_no_push())
    break_free(change, rolls)


def break_free(change: Change, rolls: list[Roll]) -> None:
    first = rolls[0]
    settled = not any(prompt.kind == "stand" for prompt in prompts.open_on(change, first.card))
    if first.role == Role.ESCAPES and first.passed and settled and first.sheet and first.sheet.held_by_id:
        first.sheet.held_by = None
        first.remark(_("{who} breaks free.", who=first.who))


def await_choice(change: Change, roll: Roll, wanted: bool, kind: str = "stand") -> None:
    waiting = [
        each for each in prompts.open_on(change, roll.card) if (each.kind, each.character_id) == (kind, roll.sheet_id)
    ]
    if wanted and not waiting and roll.sheet:
        prompts.ask(change, roll.sheet, kind, _("Push or accept") if kind == "stand" else _("Deal the damage"))
    for prompt in [] if wanted else waiting:
        prompt.removed = True


def suffer(change: Change, roll: Roll, dice: Dice) -> None:
    assert roll.sheet
    roll.closed = True
    if roll.role == Role.ENDURE:
        harm.inflict(change, roll.sheet, Kind.PHYSICAL, 1)
        return
    harm.inflict(change, roll.sheet, Kind.MENTAL, roll.short_by)
    rounds = own_dice(dice).throw(1, 6)[0]
    roll.sheet.terrified = max(roll.sheet.terrified, rounds)
    roll.remark(
        ngettext(
            "Terrified for {n} round: flee, freeze, faint or attack.",
            "Terrified for {n} rounds: flee, freeze, faint or attack.",
            rounds,
        )
    )


def roll_awaited(change: Change, prompt: Prompt) -> Roll:
    return next(roll for roll in rolls_on(change, prompt.card) if roll.sheet_id == prompt.character_id)


def stand(actor: Actor, prompt_id: int, dice: Dice) -> Entry:
    with record(actor, "stood", undo=Undo.GM) as change:
        roll = roll_awaited(change, prompts.answer(change, prompt_id, "stand"))
        change.say(_("{who} accepted the result", who=roll.who))
        roll.closed = True
        if roll.role in HARDSHIPS:
            suffer(change, roll, dice)
        else:
            break_free(change, rolls_on(change, roll.card))
    return change.entry


def after_withdrawal(change: Change, prompt: Prompt) -> None:
    """An unopposed roll becomes a plain one, and a failure that the GM waves away costs nothing."""
    if prompt.kind == "stand":
        roll_awaited(change, prompt).closed = True
        break_free(change, rolls_on(change, prompt.card))
    elif prompt.kind in ("resist", "defend"):
        first = rolls_on(change, prompt.card)[0]
        break_free(change, [first])
        first.covered, first.role = False, Role.PLAIN if prompt.kind == "resist" else first.role
        await_choice(change, first, first.role == Role.ATTACK and first.passed, "deal")
