from collections.abc import Callable, Iterator
from functools import partial
from io import StringIO
from typing import Any, NamedTuple

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import User
from campaigns import lifecycle
from campaigns.actor import Actor
from campaigns.form_fields import IdField
from campaigns.models import RollTable
from campaigns.offers import Button
from rules.refusal import Refusal
from rules.words import _, lazy
from sheets.importing.parcel import Parcel
from sheets.models import Character
from sheets.shelves import RESULTS, shelf_of
from table.forms.parsing import cleaned
from table.game import GAMES
from table.rendering.pages import Page
from table.views.web import action, came_from, go, live_page, member_required, new_key, request_key, tray
from transfer import consistency, csv_text, delivery, export, files, plan, spreadsheet
from transfer.limits import IN_BROWSER, MOST_FILES
from transfer.plan import Plan

TEMPLATE = "transfer/preview.html"


class SourceForm(forms.Form):
    """What is imported, where that is not files: pasted rows, or another campaign's library."""

    text = forms.CharField(label=lazy("Rows"), required=False, strip=False, widget=forms.HiddenInput)
    shelf = forms.CharField(required=False, widget=forms.HiddenInput)
    table = IdField(required=False, widget=forms.HiddenInput)
    campaign = IdField(required=False, widget=forms.HiddenInput)
    bestiary = forms.BooleanField(required=False, widget=forms.HiddenInput)


class Preview(NamedTuple):
    problems: list[str]
    made: dict[str, list[str]]
    plan: Plan
    again: SourceForm  # What Import sends.


@member_required
def files_page(request: HttpRequest, viewer: Actor) -> HttpResponse:
    return live_page(request, viewer, Page("files"))


def uploads(request: HttpRequest) -> list[UploadedFile]:
    found = request.FILES.getlist("files")
    if not 0 < len(found) <= MOST_FILES:
        raise Refusal(_("Choose 1 to {most} files. More can go in a zip.", most=MOST_FILES))
    return found


def readings(request: HttpRequest, viewer: Actor, asked: dict[str, Any]) -> Iterator[Callable[[], list[Parcel]]]:
    """A way to read each source, so that the preview can name the fault in every one."""
    if asked["campaign"]:
        yield lambda: [library_of(viewer, asked["campaign"])]
    elif asked["shelf"]:
        yield lambda: [pasted(viewer, asked)]
    else:
        for upload in uploads(request):
            yield partial(files.read_all, upload.name or "", upload.read(), viewer.campaign.game)


def library_of(viewer: Actor, campaign_id: int) -> Parcel:
    """A copy is a pack that is written and read at once."""
    source = next((each for each in lifecycle.others_run_by(viewer) if each.campaign.pk == campaign_id), None)
    if source is None:
        raise Http404
    export.write(source, file := StringIO(), export.PACK)
    return files.read(source.campaign.name, file.getvalue().encode())


def pasted(viewer: Actor, asked: dict[str, Any]) -> Parcel:
    viewer.require_gm()
    game = GAMES[viewer.campaign.game]
    table = viewer.own(RollTable, asked["table"]) if asked["table"] else None
    shelf = RESULTS if table else game.shelf(asked["shelf"], viewer)
    worksheet = spreadsheet.Worksheet(_("Pasted rows"), csv_text.rows_of(asked["text"], "\t,;"))
    return spreadsheet.read_pasted(game, shelf, worksheet, table)


def preview_of(request: HttpRequest, viewer: Actor, asked: dict[str, Any]) -> Preview:
    game = GAMES[viewer.campaign.game]
    parcels: list[Parcel] = []
    problems = []
    for read in readings(request, viewer, asked):
        try:
            parcels += belonging_here(viewer, read())
        except Refusal as refusal:
            problems.append(str(refusal))
        plan.check_count(parcels)
    try:
        planned = plan.make(game, parcels, viewer, asked["bestiary"])
    except Refusal as refusal:
        planned = Plan(game, [])
        problems.append(str(refusal))
    return Preview(problems, plan.made(game, planned.rows), planned, SourceForm(initial=asked, auto_id=False))


def belonging_here(viewer: Actor, parcels: list[Parcel]) -> list[Parcel]:
    for parcel in parcels:
        plan.check_belongs(viewer, parcel)
    return parcels


@require_POST
@member_required
def preview(request: HttpRequest, viewer: Actor) -> HttpResponse:
    """Stores nothing. The browser keeps the files, and sends them again to import them."""
    asked = cleaned(SourceForm, request.POST)
    return tray(
        request, viewer, TEMPLATE, "in_tray" if asked["shelf"] else "of_files", preview_of(request, viewer, asked)
    )


@member_required
def copy_tray(request: HttpRequest, viewer: Actor) -> HttpResponse:
    """It lists the GM's other campaigns, and then previews the one that is picked."""
    if not viewer.is_gm:
        raise Http404
    asked = cleaned(SourceForm, request.GET)
    if asked["campaign"]:
        return tray(request, viewer, TEMPLATE, "in_tray", preview_of(request, viewer, asked))
    others = (each.campaign for each in lifecycle.others_run_by(viewer))
    buttons = [Button(other.name, tray="copy-library", sends={"campaign": other.pk}) for other in others]
    return tray(request, viewer, TEMPLATE, "campaigns", buttons)


@action
def import_into(request: HttpRequest, actor: Actor) -> HttpResponse:
    delivery.check_not_resent(actor)
    asked = cleaned(SourceForm, request.POST)
    found = preview_of(request, actor, asked)
    if found.problems:
        raise Refusal(found.problems[0])
    delivery.carry_out(actor, found.plan)
    return go(request, came_from(request, actor.url("library")) if asked["shelf"] else landing(actor, found.plan))


def landing(actor: Actor, done: Plan) -> str:
    """The page on which the first of what came in is seen."""
    for parcel in (parcel for parcel in done.parcels if parcel.rows):
        first = parcel.rows[0]
        if mystery := next(filter(consistency.is_mystery, parcel.rows), None):
            return actor.url("journal-page", mystery.pk)
        if parcel.what != "pack" and (shelf := shelf_of(done.game.shelves, first)):
            return actor.url("shelf", shelf.key)
        is_one_of_the_cast = isinstance(first, Character) and not first.in_bestiary
        return actor.url("sheet", first.pk) if is_one_of_the_cast else actor.url(parcel.page)
    return actor.url("library")


@never_cache
@login_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    if not (isinstance(request.user, User) and request.user.may_start_campaigns):
        raise PermissionDenied
    problem = ""
    if request.method == "POST":
        try:
            upload = uploads(request)[0]
            parcel = files.read(upload.name or "", upload.read())
            return redirect(delivery.import_campaign(request.user, parcel, key=request_key(request)).url("settings"))
        except Refusal as refusal:
            problem = str(refusal)
    context = {"problem": problem, "key": new_key(), "limits": IN_BROWSER}
    return render(request, "transfer/campaign.html", context, status=422 if problem else 200)
