"""The demo's front page, which lets anyone in. These routes are not loaded outside the demo."""

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.actor import url
from campaigns.models import Campaign, Member, Role
from sheets.models import Character

playable = Character.objects.filter(removed=False, player__isnull=False).order_by("pk")


@never_cache
def front(request: HttpRequest) -> HttpResponse:
    tables = [(campaign, playable.filter(campaign=campaign)) for campaign in Campaign.objects.order_by("pk")]
    return render(request, "demo.html", {"tables": tables})


@require_POST
def play(request: HttpRequest, sheet_id: int) -> HttpResponse:
    sheet = get_object_or_404(playable, pk=sheet_id)
    login(request, sheet.player)
    return redirect(url("sheet", sheet.campaign_id, sheet.pk))


@require_POST
def run(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = get_object_or_404(Campaign, pk=campaign_id)
    login(request, Member.objects.filter(campaign=campaign, role=Role.GM, removed=False).earliest("pk").user)
    return redirect(url("screen", campaign_id))


urlpatterns = [
    path("", front),
    path("demo/play/<int:sheet_id>/", play, name="demo-play"),
    path("demo/run/<int:campaign_id>/", run, name="demo-run"),
]
