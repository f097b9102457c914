"""What anyone can put in the log, and taking things back."""

from django.http import HttpRequest, HttpResponse

from campaigns import chat, members
from campaigns import undo as undoing
from campaigns.actor import Actor
from campaigns.models import Entry
from rules.dice import RandomDice
from sheets import speaking
from table.forms.parsing import cleaned
from table.forms.shared import ChatForm, PlainRollForm, SwitchForm, in_tray
from table.rendering import voices
from table.rendering.jinja import macro
from table.rendering.log import amend_tray
from table.state import Table
from table.views.web import action, member_required, tray


@action
def say(request: HttpRequest, actor: Actor) -> None:
    asked = cleaned(ChatForm, request.POST)
    speaking.say(actor, asked["text"], asked["speaker"])


@member_required
def voices_tray(request: HttpRequest, viewer: Actor) -> HttpResponse:
    view = voices.tray(Table(viewer.campaign), request.GET.get("q", "").strip(), viewer)
    return tray(request, viewer, "table/chat.html", "voices", view)


@member_required
def voice(request: HttpRequest, viewer: Actor, sheet_id: int) -> HttpResponse:
    """The chat's button, with whoever was picked. The page alone remembers it, and sends it with each message."""
    sheet = speaking.voices(viewer).get(pk=sheet_id) if sheet_id else None
    return HttpResponse(macro("table/chat.html", "voice")(viewer, voices.voice(sheet) if sheet else None))


@member_required
def dice_tray(request: HttpRequest, viewer: Actor) -> HttpResponse:
    return tray(request, viewer, "table/trays.html", "plain_roll", in_tray(PlainRollForm))


@action
def roll_plain(request: HttpRequest, actor: Actor) -> None:
    chat.roll_plain(actor, dice=RandomDice(), **cleaned(PlainRollForm, request.POST))


@action
def real_dice(request: HttpRequest, actor: Actor) -> None:
    members.use_real_dice(actor, cleaned(SwitchForm, request.POST)["on"])


@member_required
def card_tray(request: HttpRequest, viewer: Actor, entry_id: int) -> HttpResponse:
    """Open the tray of a card, or of the card that a step is on."""
    entry = Entry.objects.visible_to(viewer).get(pk=entry_id)
    card = Entry.objects.visible_to(viewer).get(pk=entry.card_id) if entry.card_id else entry
    return tray(request, viewer, "table/trays.html", "card", amend_tray(Table(viewer.campaign), card, viewer))


@action
def undo(request: HttpRequest, actor: Actor, entry_id: int) -> None:
    undoing.undo(actor, entry_id)
