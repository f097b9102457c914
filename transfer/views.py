import re
import tempfile
from collections.abc import Callable
from io import TextIOWrapper
from typing import IO, cast

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import User
from campaigns.actor import Actor
from rules.refusal import Refusal
from rules.words import _
from sheets.importing.parcel import Parcel
from sheets.models import Character
from table.rendering.pages import Page
from table.state import Table
from table.views.web import action, go, live_page, member_required, new_key, request_key, tray
from transfer import delivery, export, files, spreadsheet
from transfer.limits import IN_BROWSER, MB


def download(name: str, ending: str, write: Callable[[IO[str]], object]) -> HttpResponse:
    file = tempfile.SpooledTemporaryFile(MB)  # noqa: SIM115 - the response closes it
    text = TextIOWrapper(file, encoding="utf-8", newline="")
    write(text)
    text.detach().seek(0)
    filename = (re.sub(r"[^\w -]+", "", " ".join(name.split())).strip() or "inkhorn") + ending
    kind = "application/json" if ending.endswith("json") else "text/csv; charset=utf-8"
    return cast(HttpResponse, FileResponse(file, as_attachment=True, filename=filename, content_type=kind))


@member_required
def files_page(request: HttpRequest, viewer: Actor) -> HttpResponse:
    return live_page(request, viewer, Page("files"))


@member_required
def export_campaign(request: HttpRequest, viewer: Actor) -> HttpResponse:
    return download(viewer.campaign.name, ".inkhorn.json", lambda file: export.write(viewer, file))


@member_required
def export_character(request: HttpRequest, viewer: Actor, sheet_id: int) -> HttpResponse:
    sheet = Page("sheet", sheet_id).load(Table(viewer.campaign), viewer)
    return download(sheet.name, ".inkhorn.json", lambda file: export.write(viewer, file, sheet.pk))


@member_required
def export_log(request: HttpRequest, viewer: Actor) -> HttpResponse:
    return download(viewer.campaign.name, ".csv", lambda file: export.write_log(viewer, file))


@member_required
def template(request: HttpRequest, viewer: Actor) -> HttpResponse:
    return download("library", ".csv", lambda file: file.write(spreadsheet.template(viewer.campaign.game)))


def uploads(request: HttpRequest) -> list[UploadedFile]:
    found = request.FILES.getlist("files")
    if not 0 < len(found) <= delivery.MOST_FILES:
        raise Refusal(_("Choose 1 to {most} files.", most=delivery.MOST_FILES))
    return found


def read_upload(upload: UploadedFile, game: str = "") -> Parcel:
    return files.read(upload.name or "", upload.read(), game)


@require_POST
@member_required
def preview(request: HttpRequest, viewer: Actor) -> HttpResponse:
    """Stores nothing. The browser keeps the files, and sends them again to import them."""
    parcels: list[Parcel] = []
    problems = []
    for upload in uploads(request):
        try:
            parcel = read_upload(upload, viewer.campaign.game)
            delivery.check_belongs(viewer, parcel)
            parcels.append(parcel)
        except Refusal as refusal:
            problems.append(str(refusal))
        delivery.check_count(parcels)
    delivery.fit(viewer, parcels)
    return tray(request, viewer, "transfer/preview.html", "preview", (parcels, problems))


@action
def import_into(request: HttpRequest, actor: Actor) -> HttpResponse:
    parcels = []
    for upload in uploads(request):
        parcels.append(read_upload(upload, actor.campaign.game))
        delivery.check_count(parcels)
    delivery.import_into(actor, parcels)
    first = next((row for parcel in parcels for row in parcel.rows), None)
    if isinstance(first, Character):
        return go(request, actor.url("sheet", first.pk))
    return go(request, actor.url(parcels[0].page))


@never_cache
@login_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    if not (isinstance(request.user, User) and request.user.may_start_campaigns):
        raise PermissionDenied
    problem = ""
    if request.method == "POST":
        try:
            parcel = read_upload(uploads(request)[0])
            return redirect(delivery.import_campaign(request.user, parcel, key=request_key(request)).url("settings"))
        except Refusal as refusal:
            problem = str(refusal)
    context = {"problem": problem, "key": new_key(), "limits": IN_BROWSER}
    return render(request, "transfer/campaign.html", context, status=422 if problem else 200)
