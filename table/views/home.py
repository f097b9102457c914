"""The way in: a user's campaigns, a new one, and an invite."""

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import first_run
from accounts.forms import NewAccountForm
from accounts.models import User
from campaigns import lifecycle, members
from campaigns.actor import Actor
from campaigns.models import Member
from rules.words import _
from sheets.models import Character
from table.forms import NewCampaignForm
from table.views.errors import problem
from table.web import seated


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "welcome.html", {"unowned": first_run.is_open()})
    form = NewCampaignForm(request.POST or None)
    if request.user.may_start_campaigns and form.is_valid():
        return redirect(lifecycle.start(request.user, **form.cleaned_data).url("screen"))
    seats = Member.objects.filter(user=request.user, removed=False).select_related("campaign")
    return render(request, "table/home.html", {"form": form, "seats": seats.order_by("campaign__archived", "-pk")})


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    invite = members.open_invites().filter(token=token).select_related("campaign").first()
    if invite is None:
        return problem(request, _("This invite link has expired or been revoked. Ask your GM for a new one."), 404)
    form = NewAccountForm(request.POST if request.method == "POST" else None)
    if not request.user.is_authenticated and form.is_valid():
        login(request, User.objects.create_user(*form.credentials()))
    if request.user.is_authenticated and request.method == "POST":
        return redirect(members.join(request.user, token).url("campaign"))
    return render(request, "table/join.html", {"campaign": invite.campaign, "form": form})


@seated
def campaign(request: HttpRequest, actor: Actor) -> HttpResponse:
    if actor.is_gm:
        return redirect(actor.url("screen"))
    sheet = Character.objects.controlled_by(actor).order_by("pk").first()
    return redirect(actor.url("sheet", sheet.pk) if sheet else actor.url("party"))
