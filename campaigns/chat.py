"""What goes in the log without a character's rules: a message, and a plain roll."""

from campaigns.actor import Actor, Person
from campaigns.audience import TABLE, Audience, secret_with
from campaigns.contents import Message, PlainDice, TypedDice
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules import notation
from rules.dice import Dice, check_count
from rules.facts import AnyFact, Fact
from rules.words import lazy


class Said(Fact, tag="said"):
    name: AnyFact
    wording = lazy("{name} said something")


class Whispered(Fact, tag="whispered"):
    name: AnyFact
    whom: AnyFact
    wording = lazy("{name} whispered to {whom}")


class ThrewDice(Fact, tag="threw_dice"):
    name: Person
    count: int
    sides: int
    wording = lazy("{name} rolled {count}d{sides}")


class ThrewTyped(Fact, tag="threw_typed"):
    name: AnyFact
    dice: str
    wording = lazy("{name} rolled {dice}")


def chat(actor: Actor, text: str, *, secret: bool = False) -> Entry:
    with record(actor) as change:
        return post(change, Message(text), secret_with(actor.user.pk) if secret else TABLE)


def post(change: Change, message: Message, audience: Audience) -> Entry:
    name = message.speaker or change.actor.named
    return change.open_card(message, Whispered(name, message.hearer) if message.hearer else Said(name), audience)


def roll_typed(change: Change, text: str, speaker: AnyFact | None, dice: Dice) -> Entry:
    formula, note = notation.split_off(text)
    thrown, total = notation.parse(formula).throw(dice)
    fact = ThrewTyped(speaker or change.actor.named, "".join(formula.lower().split()))
    return change.open_card(TypedDice(thrown, total, note), fact, TABLE)


def roll_plain(actor: Actor, count: int, sides: int, dice: Dice, *, secret: bool = False) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        content = PlainDice(dice.throw(check_count(count), sides), sides)
        audience = secret_with(actor.user.pk) if secret else TABLE
        return change.open_card(content, ThrewDice(change.actor.named, count, sides), audience)
