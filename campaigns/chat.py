"""What goes in the log without a character: a line of chat, and a plain roll."""

from campaigns.actor import Actor, Person
from campaigns.audience import TABLE, secret_with
from campaigns.contents import Message, PlainDice
from campaigns.models import Entry, Undo
from campaigns.record import record
from rules.dice import Dice, check_count
from rules.facts import Fact
from rules.words import lazy


class Said(Fact, tag="said"):
    name: Person
    wording = lazy("{name} said something")


class ThrewDice(Fact, tag="threw_dice"):
    name: Person
    count: int
    sides: int
    wording = lazy("{name} rolled {count}d{sides}")


def chat(actor: Actor, text: str, *, secret: bool = False) -> Entry:
    with record(actor) as change:
        audience = secret_with(actor.user.pk) if secret else TABLE
        return change.open_card(Message(text), Said(change.actor.named), audience)


def roll_plain(actor: Actor, count: int, sides: int, dice: Dice, *, secret: bool = False) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        content = PlainDice(dice.throw(check_count(count), sides), sides)
        audience = secret_with(actor.user.pk) if secret else TABLE
        return change.open_card(content, ThrewDice(change.actor.named, count, sides), audience)
