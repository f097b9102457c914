"""What goes in the log without a character: a line of chat, and a plain roll."""

from campaigns.actor import Actor
from campaigns.audience import Audience
from campaigns.models import Entry, Undo
from campaigns.record import record
from rules.dice import Dice, check_count
from rules.words import _


def chat(actor: Actor, text: str, *, secret: bool = False) -> Entry:
    with record(actor, "chat") as change:
        change.entry.data = {"message": text}
        change.say(_("{name} said something", name=change.actor.name), Audience(not secret, actor.user.pk))
        change.save_entry()
    return change.entry


def roll_plain(actor: Actor, count: int, sides: int, dice: Dice, *, secret: bool = False) -> Entry:
    with record(actor, "plain_roll", undo=Undo.GM) as change:
        change.entry.data = {"faces": dice.throw(check_count(count), sides), "sides": sides}
        text = _("{name} rolled {count}d{sides}", name=change.actor.name, count=count, sides=sides)
        change.say(text, Audience(not secret, actor.user.pk))
        change.save_entry()
    return change.entry
