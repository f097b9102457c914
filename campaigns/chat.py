"""What goes in the log without a character's rules: a message, and a plain roll."""

from campaigns.actor import Actor
from campaigns.audience import TABLE, Audience, secret_with
from campaigns.contents import Message, TypedDice
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules import notation
from rules.dice import Dice
from rules.facts import AnyFact, Fact
from rules.words import lazy


class Said(Fact, tag="said"):
    name: AnyFact
    wording = lazy("{name} said something")


class Whispered(Fact, tag="whispered"):
    name: AnyFact
    whom: AnyFact
    wording = lazy("{name} whispered to {whom}")


class ThrewTyped(Fact, tag="threw_typed"):
    name: AnyFact
    dice: str
    wording = lazy("{name} rolled {dice}")


def post(change: Change, message: Message, audience: Audience) -> Entry:
    name = message.speaker or change.actor.named
    return change.open_card(message, Whispered(name, message.hearer) if message.hearer else Said(name), audience)


def roll_typed(change: Change, text: str, speaker: AnyFact | None, dice: Dice, audience: Audience = TABLE) -> Entry:
    formula, note = notation.split_off(text)
    thrown, total = notation.parse(formula).throw(dice)
    fact = ThrewTyped(speaker or change.actor.named, "".join(formula.lower().split()))
    return change.open_card(TypedDice(thrown, total, note), fact, audience)


def roll_plain(actor: Actor, count: int, sides: int, dice: Dice, *, secret: bool = False) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        return roll_typed(change, f"{count}d{sides}", None, dice, secret_with(actor.user.pk) if secret else TABLE)
