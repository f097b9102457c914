"""Finding things again: the one search, and the log night by night."""

from django.http import HttpRequest, HttpResponse

from campaigns.actor import Actor
from table.forms.parsing import cleaned
from table.forms.story import ChapterForm
from table.rendering.jinja import macro
from table.rendering.pages import Page
from table.search import chapters
from table.search.results import Search
from table.state import Table
from table.views.pages import asked_listing
from table.views.web import is_htmx, live_page, member_required

TEMPLATE = "table/search.html"
MOST_CHOICES = 6


@member_required
def search(request: HttpRequest, viewer: Actor) -> HttpResponse:
    found = Search(Table(viewer.campaign), viewer, asked_listing(request).search).results()
    if is_htmx(request):
        return HttpResponse(macro(TEMPLATE, "results")(viewer, found))
    return live_page(request, viewer, Page("search"), found=found)


@member_required
def read_back(request: HttpRequest, viewer: Actor) -> HttpResponse:
    asked = cleaned(ChapterForm, request.GET)
    found = chapters.chapters(Table(viewer.campaign), asked, asked_listing(request).search, viewer)
    if is_htmx(request):
        return HttpResponse(macro(TEMPLATE, "chapters")(viewer, found, request.get_full_path()))
    return live_page(request, viewer, Page("chapters"), found=found)


@member_required
def link_choices(request: HttpRequest, viewer: Actor) -> HttpResponse:
    targets = Table(viewer.campaign).linker(viewer).suggestions(asked_listing(request).search, MOST_CHOICES)
    return HttpResponse(macro("table/journal_regions.html", "link_choices")(viewer, [each.name for each in targets]))
