import re
import tempfile
from collections.abc import Callable
from io import TextIOWrapper
from pathlib import PurePath
from typing import IO, cast

from django.http import FileResponse, HttpRequest, HttpResponse

from campaigns.actor import Actor
from campaigns.models import JournalPage, PageKind
from table.game import GAMES
from table.rendering.pages import Page
from table.state import Table
from table.views.web import member_required
from transfer import export, library_sheets, workbooks
from transfer.limits import MB

KINDS = {
    ".json": "application/json",
    ".csv": "text/csv; charset=utf-8",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(name: str, ending: str, write: Callable[[IO[bytes]], object]) -> HttpResponse:
    file = tempfile.SpooledTemporaryFile(MB)  # noqa: SIM115 - the response closes it
    write(file)
    file.seek(0)
    filename = (re.sub(r"[^\w -]+", "", " ".join(name.split())).strip() or "inkhorn") + ending
    kind = KINDS[PurePath(filename).suffix]
    return cast(HttpResponse, FileResponse(file, as_attachment=True, filename=filename, content_type=kind))


def download_text(name: str, ending: str, write: Callable[[IO[str]], object]) -> HttpResponse:
    def write_encoded(file: IO[bytes]) -> None:
        text = TextIOWrapper(file, encoding="utf-8", newline="")
        write(text)
        text.detach()

    return download(name, ending, write_encoded)


@member_required
def campaign(request: HttpRequest, viewer: Actor) -> HttpResponse:
    return download_text(viewer.campaign.name, ".inkhorn.json", lambda file: export.write(viewer, file))


@member_required
def character(request: HttpRequest, viewer: Actor, sheet_id: int) -> HttpResponse:
    sheet = Page("sheet", sheet_id).load(Table(viewer.campaign), viewer)
    return download_text(sheet.name, ".inkhorn.json", lambda file: export.write(viewer, file, sheet.pk))


@member_required
def pack(request: HttpRequest, viewer: Actor) -> HttpResponse:
    return download_text(viewer.campaign.name, ".pack.json", lambda file: export.write(viewer, file, export.PACK))


@member_required
def mystery(request: HttpRequest, viewer: Actor, page_id: int) -> HttpResponse:
    viewer.require_gm()
    page = JournalPage.objects.of(viewer).get(pk=page_id, kind=PageKind.MYSTERY)
    return download_text(page.name, ".pack.json", lambda file: export.write(viewer, file, export.OneMystery(page.pk)))


@member_required
def log_as_csv(request: HttpRequest, viewer: Actor) -> HttpResponse:
    return download_text(viewer.campaign.name, ".csv", lambda file: export.write_log(viewer, file))


@member_required
def log(request: HttpRequest, viewer: Actor) -> HttpResponse:
    return download(viewer.campaign.name, ".xlsx", lambda file: workbooks.write(file, {"log": export.log_rows(viewer)}))


@member_required
def template_as_csv(request: HttpRequest, viewer: Actor) -> HttpResponse:
    game = GAMES[viewer.campaign.game]
    return download_text("library", ".csv", lambda file: library_sheets.write_csv_template(game, file))


@member_required
def template(request: HttpRequest, viewer: Actor) -> HttpResponse:
    worksheets = library_sheets.template(GAMES[viewer.campaign.game])
    return download("library", ".xlsx", lambda file: workbooks.write(file, worksheets))


@member_required
def shelf(request: HttpRequest, viewer: Actor, key: str) -> HttpResponse:
    game = GAMES[viewer.campaign.game]
    worksheets = library_sheets.worksheets(viewer, game, game.shelf(key, viewer))
    return download(key, ".xlsx", lambda file: workbooks.write(file, worksheets))
