"""The way in: a user's campaigns, a new one, and an invite."""

from django.conf import settings
from django.contrib.auth import login
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import first_run
from accounts.forms import NewAccountForm
from campaigns import lifecycle, members
from campaigns.actor import Actor
from campaigns.models import Handout, Invite, Member
from encounters.models import Encounter
from rules.words import _
from sheets.models import Character, Prompt
from table.forms.shared import NewCampaignForm
from table.rendering.calls import Call, calls
from table.state import Table
from table.views.errors import problem
from table.views.web import member_required, new_key, request_key

MOST_CALLING = 20  # Campaigns.


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "welcome.html", {"unowned": first_run.is_open()})
    form = NewCampaignForm(request.POST or None)
    if request.user.may_start_campaigns and form.is_valid():
        return redirect(lifecycle.start(request.user, key=request_key(request), **form.cleaned_data).url("screen"))
    seats = Member.objects.filter(user=request.user, removed=False).select_related("campaign", "user")
    # An imported campaign has the same name as the original, but only one member.
    fellows = Member.objects.filter(campaign=OuterRef("campaign"), removed=False).values("campaign")
    count = fellows.annotate(count=Count("pk")).values("count")
    context = {
        "form": form,
        "key": new_key(),
        "seats": seats.annotate(members=count).order_by("campaign__archived", "-pk"),
        "calls": calls_by_campaign(seats),
        "warning": owner_warning() if request.user.is_superuser else "",
    }
    return render(request, "table/home.html", context)


def calls_by_campaign(seats: QuerySet[Member]) -> dict[int, list[Call]]:
    """Only the campaigns in which anything at all is going on are loaded."""
    in_it = {"campaign": OuterRef("campaign"), "removed": False}
    going_on = (
        Exists(Prompt.objects.filter(**in_it))
        | Exists(Encounter.objects.filter(**in_it, stage=Encounter.Stage.RUNNING))
        | Exists(Handout.objects.filter(**in_it, user=OuterRef("user"), shown__gt=F("put_away")))
        | ~Q(unread=[])
    )
    busy = seats.filter(going_on, campaign__archived=False).order_by("-pk")[:MOST_CALLING]
    return {seat.campaign_id: calls(Table(seat.campaign), Actor.from_member(seat)) for seat in busy}


def owner_warning() -> str:
    """Why the last backup failed, if it did."""
    try:
        return settings.BACKUP_FAILURE_FILE.read_text(encoding="utf-8")
    except FileNotFoundError:
        return ""


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    gone = _("This invite link has expired or been revoked. Ask your GM for a new one.")
    invite = members.open_invites().filter(token=token).select_related("campaign").first()
    if invite is None:
        return problem(request, gone, 404)
    form = NewAccountForm(request.POST if request.method == "POST" else None)
    if form.is_bound and not request.user.is_authenticated:
        sign_up(request, form)
    if not (form.is_bound and request.user.is_authenticated):
        return render(request, "table/join.html", {"campaign": invite.campaign, "form": form})
    try:
        return redirect(members.join(request.user, token).url("campaign"))
    except Invite.DoesNotExist:
        return problem(request, gone, 404)


def sign_up(request: HttpRequest, form: NewAccountForm) -> None:
    user = form.create() if form.is_valid() else None
    if user is None and form.has_error("username", "taken"):
        user = form.existing_user(request)
    if user:
        login(request, user)


@member_required
def campaign(request: HttpRequest, actor: Actor) -> HttpResponse:
    if actor.is_gm:
        return redirect(actor.url("screen"))
    sheet = Character.objects.controlled_by(actor).order_by("pk").first()
    return redirect(actor.url("sheet", sheet.pk) if sheet else actor.url("party"))
