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
from sheets.models import Character
from table.pages import Page
from table.state import Table
from table.web import action, go, live_page, new_key, request_key, seated, tray
from transfer import delivery, export, reading, spreadsheet
from transfer.limits import IN_BROWSER, MB
from transfer.parcel import Parcel


def download(name: str, ending: str, write: Callable[[IO[str]], object]) -> HttpResponse:
    file = tempfile.SpooledTemporaryFile(MB)  # noqa: SIM115 - the response closes it
    text = TextIOWrapper(file, encoding="utf-8", newline="")
    write(text)
    text.detach().seek(0)
    filename = (re.sub(r"[^\w -]+", "", " ".join(name.split())).strip() or "inkhorn") + ending
    kind = "application/json" if ending.endswith("json") else "text/csv; charset=utf-8"
    return cast(HttpResponse, FileResponse(file, as_attachment=True, filename=filename, content_type=kind))


@seated
def files(request: HttpRequest, viewer: Actor) -> HttpResponse:
    return live_page(request, viewer, Page("files"))


@seated
def export_campaign(request: HttpRequest, viewer: Actor) -> HttpResponse:
    return download(viewer.campaign.name, ".inkhorn.json", lambda file: export.write(viewer, file))


@seated
def export_character(request: HttpRequest, viewer: Actor, sheet_id: int) -> HttpResponse:
    sheet = Page("sheet", sheet_id).context(Table(viewer.campaign), viewer)["sheet"]
    return download(sheet.name, ".inkhorn.json", lambda file: export.write(viewer, file, sheet.pk))


@seated
def export_log(request: HttpRequest, viewer: Actor) -> HttpResponse:
    return download(viewer.campaign.name, ".csv", lambda file: export.write_log(viewer, file))


@seated
def template(request: HttpRequest, viewer: Actor) -> HttpResponse:
    return download("library", ".csv", lambda file: file.write(spreadsheet.template(viewer.campaign.game)))


def uploads(request: HttpRequest) -> list[UploadedFile]:
    found = request.FILES.getlist("files")
    if not 0 < len(found) <= delivery.MOST_FILES:
        raise Refusal(_("Choose 1 to {most} files.", most=delivery.MOST_FILES))
    return found


def read_upload(upload: UploadedFile, game: str = "vaesen") -> Parcel:
    return reading.read(upload.name or "", upload.read(), game)


@require_POST
@seated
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
    return tray(request, viewer, "transfer/preview.html", "preview", parcels=parcels, problems=problems)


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
    return go(request, actor.url("campaign" if parcels[0].what == "headquarter" else "library"))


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
