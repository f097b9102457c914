"""Characters of any game, and editing any row in place."""

from collections.abc import Callable, Sequence
from functools import partial

from django.apps import apps
from django.http import Http404, HttpRequest, HttpResponse

from campaigns import edits, pictures
from campaigns.actor import Actor
from campaigns.framing import Framing
from campaigns.models import Illustration, JournalPage, Row
from campaigns.record import Resent
from encounters.models import Encounter
from rules.refusal import Refusal
from rules.words import _
from sheets import characters
from sheets.models import Character
from story.models import Night
from table.forms.parsing import cleaned
from table.forms.shared import FramingForm, HandOverForm, NameForm, SaveForm
from table.game import GAMES
from table.rendering import fields, things
from table.rendering.jinja import macro
from table.state import Table
from table.views.web import action, done, go, is_htmx, member_required, open_page, tray


def sheet_model(actor: Actor) -> type[Character]:
    return GAMES[actor.campaign.game].sheet


def editable(label: str) -> type[Row]:
    try:
        model = apps.get_model(label)
    except (LookupError, ValueError) as error:
        raise Http404 from error
    # A character is always edited as its game's sheet, so that undo finds all of its history in one place.
    if not (issubclass(model, Row) and model.EDITABLE) or model is Character:
        raise Http404
    return model


def removable(actor: Actor, label: str) -> type[Row]:
    """The library's entries are edited by their cells, and pictures not at all."""
    others = [Illustration, *(shelf.model for shelf in GAMES[actor.campaign.game].shelves)]
    return next((model for model in others if model._meta.label_lower == label), None) or editable(label)


@action
def create(request: HttpRequest, actor: Actor) -> HttpResponse:
    sheet = characters.create(actor, sheet_model(actor), cleaned(NameForm, request.POST)["name"])
    return go(request, actor.url("guide", sheet.pk))


@action
def edit(request: HttpRequest, actor: Actor, label: str, pk: int) -> HttpResponse:
    model = editable(label)
    name = request.POST.get("field") or request.GET.get("field", "")
    if name not in model.EDITABLE:
        raise Http404
    value = fields.read(model, name, request.POST)
    asked = cleaned(SaveForm, request.POST)
    save = edits.Save(asked["seen"], asked["draft"], asked["number"] or 0)
    return saved(request, actor, partial(edits.edit, actor, model, pk, name, value, save), edits.version(value))


def saved(request: HttpRequest, actor: Actor, save: Callable[[], object], version: str) -> HttpResponse:
    """The reply to a field that saves itself: its new version, or the other side of a conflict."""
    try:
        save()
    except Resent:
        pass
    except edits.Conflict as conflict:
        if not is_htmx(request):
            raise
        return HttpResponse(macro("fields.html", "conflict")(str(conflict), conflict.theirs), status=409)
    response = done(request, actor)
    response["Inkhorn-Version"] = version
    return response


@member_required
def editor(request: HttpRequest, viewer: Actor, label: str, pk: int) -> HttpResponse:
    row = viewer.own(editable(label), pk)
    if not hasattr(row, "fields"):
        raise Http404
    return tray(request, viewer, "table/thing_trays.html", "editor", things.editor(Table(viewer.campaign), row, viewer))


@action
def remove(request: HttpRequest, actor: Actor, label: str, pk: int) -> HttpResponse | None:
    model = removable(actor, label)
    if model is Night:
        raise Http404  # Undoing its start takes it away.
    edits.remove(actor, model, pk)
    if model is Encounter:
        return go(request, actor.url("screen"))
    if model is JournalPage:
        return go(request, actor.url("journal"))
    was_on_its_sheet = issubclass(model, Character) and not open_page(request).name.startswith("shelf-")
    return go(request, actor.url("campaign")) if was_on_its_sheet else None


@action
def portrait(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    actor.own(Character, sheet_id)  # Before the work of decoding.
    characters.set_portrait(actor, sheet_model(actor), sheet_id, picture_or_none(request, pictures.PORTRAIT))


def picture_or_none(request: HttpRequest, sizes: Sequence[str]) -> pictures.Redrawn | None:
    """None if the picture is to be cleared."""
    upload = request.FILES.get("picture")
    if not (upload or "clear" in request.POST):
        raise Refusal(_("Choose a picture first."))
    return pictures.redraw(upload, sizes) if upload else None


@action
def hand_over(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    characters.hand_over(actor, sheet_model(actor), sheet_id, cleaned(HandOverForm, request.POST)["member"])


@action
def frame_portrait(request: HttpRequest, actor: Actor, sheet_id: int) -> None:
    asked = cleaned(FramingForm, request.POST)
    characters.frame_portrait(actor, sheet_model(actor), sheet_id, asked.pop("token"), Framing(**asked))
