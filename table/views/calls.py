"""Being called to the table: a person's own settings, what their page has shown, and the GM's Discord channel."""

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from campaigns import unread, webhooks
from campaigns.actor import Actor
from campaigns.form_fields import IdField
from rules.refusal import Refusal
from table.forms.parsing import cleaned
from table.outbox import subscriptions
from table.rendering.pages import calls_on, render_region
from table.state import Table
from table.views.web import action, member_required, open_page


class CallsSeenForm(forms.Form):
    calls = forms.CharField(max_length=5000, required=False)  # Their keys, with spaces between.
    read_to = IdField(required=False)


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=2000, required=False)
    p256dh = forms.CharField(max_length=100, required=False)
    auth = forms.CharField(max_length=30, required=False)


@require_POST
@member_required
def seen(request: HttpRequest, viewer: Actor) -> HttpResponse:
    asked = cleaned(CallsSeenForm, request.POST)
    unread.note_seen(viewer, asked["calls"].split(), asked["read_to"] or 0)
    viewer = viewer.afresh()
    return HttpResponse(render_region(calls_on(open_page(request).name), Table(viewer.campaign), None, viewer))


@never_cache
@login_required
@sensitive_post_parameters()
def notifications(request: HttpRequest) -> HttpResponse:
    session_key = request.session.session_key or ""
    refusal = ""
    if request.method == "POST":
        try:
            set_push(request, session_key)
            return redirect("notifications")
        except Refusal as error:
            refusal = str(error)
    context = {
        "is_on": subscriptions.is_subscribed(session_key),
        "key": "" if settings.DEMO else subscriptions.public_key(),
        "worker": f"{settings.STATIC_URL}js/push-worker.js",  # A browser checks this same address for a new version.
        "refusal": refusal,
    }
    return render(request, "table/notifications.html", context, status=422 if refusal else 200)


def set_push(request: HttpRequest, session_key: str) -> None:
    assert request.user.is_authenticated
    if "off" in request.POST:
        subscriptions.unsubscribe(session_key)
    else:
        subscriptions.subscribe(request.user, session_key, **cleaned(SubscriptionForm, request.POST))


@sensitive_post_parameters()
@action
def connect_discord(request: HttpRequest, actor: Actor) -> None:
    webhooks.connect(actor, request.POST.get("address", ""))


@action
def disconnect_discord(request: HttpRequest, actor: Actor) -> None:
    webhooks.disconnect(actor)
