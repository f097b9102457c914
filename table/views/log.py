"""What anyone can put in the log, and taking things back."""

from django.http import HttpRequest, HttpResponse

from campaigns import chat, members
from campaigns import undo as undoing
from campaigns.actor import Actor
from campaigns.models import Entry
from rules.dice import RandomDice
from table.forms import ChatForm, PlainRollForm, SwitchForm
from table.reading import cleaned
from table.state import Table
from table.web import action, seated, tray


@action
def say(request: HttpRequest, actor: Actor) -> None:
    chat.chat(actor, cleaned(ChatForm, request.POST)["text"])


@seated
def dice_tray(request: HttpRequest, viewer: Actor) -> HttpResponse:
    return tray(request, viewer, "table/trays.html", "plain_roll", game=Table(viewer.campaign).game)


@action
def roll_plain(request: HttpRequest, actor: Actor) -> None:
    chat.roll_plain(actor, dice=RandomDice(), **cleaned(PlainRollForm, request.POST))


@action
def real_dice(request: HttpRequest, actor: Actor) -> None:
    members.use_real_dice(actor, cleaned(SwitchForm, request.POST)["on"])


@seated
def card_tray(request: HttpRequest, viewer: Actor, entry_id: int) -> HttpResponse:
    """Amending a card, and undoing it or its later steps."""
    card, table = Entry.objects.visible_to(viewer).get(pk=entry_id, card=None), Table(viewer.campaign)
    steps = [step for step in card.steps.filter(undone=False).order_by("pk") if viewer.sees(step.audience())]
    return tray(request, viewer, "table/trays.html", "card", table=table, card=card, steps=steps)


@action
def undo(request: HttpRequest, actor: Actor, entry_id: int) -> None:
    undoing.undo(actor, entry_id)
