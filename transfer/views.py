import re
from collections.abc import Callable
from io import StringIO
from typing import IO

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from accounts.models import User
from campaigns.actor import Actor
from rules.refusal import Refusal
from rules.words import _
from sheets.models import Character
from table.pages import Page
from table.state import Table
from table.web import action, go, live_page, seated, tray
from transfer import delivery, export, reading, spreadsheet
from transfer.parcel import Parcel


def download(name: str, ending: str, write: Callable[[IO[str]], object]) -> HttpResponse:
    write(file := StringIO())
    filename = (re.sub(r"[^\w -]+", "", " ".join(name.split())).strip() or "inkhorn") + ending
    kind = "application/json" if ending.endswith("json") else "text/csv; charset=utf-8"
    return HttpResponse(
        file.getvalue(), kind, headers={"Content-Disposition": content_disposition_header(True, filename)}
    )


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


def uploads(request: HttpRequest) -> list[tuple[str, bytes]]:
    found = request.FILES.getlist("files")
    if not 0 < len(found) <= delivery.MOST_FILES:
        raise Refusal(_("Choose 1 to {most} files.", most=delivery.MOST_FILES))
    return [(upload.name or "", upload.read()) for upload in found]


@require_POST
@seated
def preview(request: HttpRequest, viewer: Actor) -> HttpResponse:
    """Stores nothing. The browser keeps the files, and sends them again to import them."""
    parcels: list[Parcel] = []
    problems = []
    for name, content in uploads(request):
        try:
            parcels.append(delivery.fit(viewer, reading.read(name, content, viewer.campaign.game)))
        except Refusal as refusal:
            problems.append(str(refusal))
    return tray(request, viewer, "transfer/preview.html", "preview", parcels=parcels, problems=problems)


@action
def deliver(request: HttpRequest, actor: Actor) -> HttpResponse:
    parcels = [reading.read(name, content, actor.campaign.game) for name, content in uploads(request)]
    delivery.deliver(actor, parcels)
    first = next((row for parcel in parcels for row in parcel.rows), None)
    if isinstance(first, Character):
        return go(request, actor.url("sheet", first.pk))
    return go(request, actor.url("campaign" if parcels[0].what == "headquarter" else "library"))


@login_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    if not (isinstance(request.user, User) and request.user.may_start_campaigns):
        raise PermissionDenied
    problem = ""
    if request.method == "POST":
        try:
            return redirect(delivery.found(request.user, reading.read(*uploads(request)[0])).url("settings"))
        except Refusal as refusal:
            problem = str(refusal)
    return render(request, "transfer/campaign.html", {"problem": problem}, status=422 if problem else 200)
