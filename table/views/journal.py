from django.http import HttpRequest, HttpResponse

from campaigns import journal, pictures
from campaigns.actor import Actor
from campaigns.models import JournalPage
from rules.refusal import Refusal
from rules.words import _
from table.forms.parsing import cleaned
from table.forms.shared import ShowForm, SwitchForm, TitleForm
from table.views.web import action, go


@action
def add_page(request: HttpRequest, actor: Actor) -> HttpResponse:
    return go(request, actor.url("journal-page", journal.add_page(actor, cleaned(TitleForm, request.POST)["name"]).pk))


@action
def share(request: HttpRequest, actor: Actor, page_id: int) -> None:
    journal.share(actor, page_id, cleaned(SwitchForm, request.POST)["on"])


@action
def illustrate(request: HttpRequest, actor: Actor, page_id: int) -> None:
    actor.own(JournalPage, page_id)  # Before the work of decoding.
    if not (upload := request.FILES.get("picture")):
        raise Refusal(_("Choose a picture first."))
    journal.illustrate(actor, page_id, *pictures.redraw_pages(upload))


@action
def show(request: HttpRequest, actor: Actor, page_id: int) -> None:
    journal.show(actor, page_id, cleaned(ShowForm, request.POST)["members"])


@action
def put_away(request: HttpRequest, actor: Actor, handout_id: int) -> None:
    journal.put_away(actor, handout_id)


@action
def take_back(request: HttpRequest, actor: Actor, handout_id: int) -> None:
    journal.take_back(actor, handout_id)


@action
def lock(request: HttpRequest, actor: Actor, page_id: int) -> None:
    journal.lock(actor, page_id, cleaned(SwitchForm, request.POST)["on"])


@action
def tick_box(request: HttpRequest, actor: Actor, page_id: int, nth: int) -> None:
    journal.tick(actor, page_id, nth, request.GET.get("seen", ""), cleaned(SwitchForm, request.POST)["on"])
