"""Admin actions that call the game's own. The preview is the real action, rolled back."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import Max, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from accounts.models import User
from campaigns.actor import Actor
from campaigns.history import field_changes
from campaigns.models import Campaign, Entry
from rules.refusal import Refusal
from rules.words import _
from table.views.web import new_key, request_key

MOST_AT_ONCE = 20  # One page of a list. They all change in one transaction, while every table waits.
Outcome = tuple[str, list[str]]


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=200, help_text="Goes in the log.")
    key = forms.CharField(max_length=32, widget=forms.HiddenInput, initial=new_key, required=False)

    def __init__(self, *args: Any, rows: Iterable[Any], **options: Any) -> None:
        super().__init__(*args, **options)
        self.rows = rows
        self.order_fields([name for name in self.fields if name != "reason"])


def within_limit(chosen: QuerySet[Any], most: int = MOST_AT_ONCE) -> list[Any]:
    rows = list(chosen[: most + 1])
    if len(rows) > most:
        raise Refusal(_("This takes up to {most} rows at a time. Nothing has changed.", most=most))
    return rows


def correction(
    title: str, act: Callable[..., object], form_class: type[ReasonForm] = ReasonForm, most: int = MOST_AT_ONCE
) -> Any:
    """An admin action. `act` takes the actor, a row and the form's values."""

    @admin.action(description=title)
    def action(model_admin: admin.ModelAdmin, request: HttpRequest, chosen: QuerySet[Any]) -> HttpResponse | None:
        try:
            return preview_or_apply(model_admin, request, within_limit(chosen, most))
        except Refusal as refusal:
            model_admin.message_user(request, str(refusal), messages.WARNING)
            return None

    def preview_or_apply(model_admin: admin.ModelAdmin, request: HttpRequest, rows: list[Any]) -> HttpResponse | None:
        is_sent = "reason" in request.POST
        form = form_class(request.POST if is_sent else None, rows=rows)
        form.fields["reason"].required = "apply" in request.POST
        needs_no_values = not is_sent and form.fields.keys() == ReasonForm.base_fields.keys()
        if not (form.is_valid() or needs_no_values):
            return report(model_admin, request, title, [], form=form, rows=rows, ready=False)
        with transaction.atomic():
            outcomes, refused = carry_out(request, rows, act, form.cleaned_data if is_sent else {})
            applied = "apply" in request.POST and not refused
            transaction.set_rollback(not applied)
        if not applied:
            return report(model_admin, request, title, outcomes, form=form, rows=rows, ready=not refused)
        for _row, lines in outcomes:
            model_admin.message_user(request, lines[0])
        return None

    action.allowed_permissions = ["correct"]  # type: ignore[attr-defined]
    return action


def carry_out(
    request: HttpRequest, rows: list[Any], act: Callable[..., object], values: dict[str, Any]
) -> tuple[list[Outcome], bool]:
    """What came of each row, and whether any was refused."""
    user = User.objects.select_for_update().get(
        pk=cast(User, request.user).pk
    )  # A second tap waits here for the first.
    reason = values.pop("reason", "")
    values.pop("key", None)
    key = request_key(request) if "apply" in request.POST else ""
    campaigns = [getattr(row, "campaign", row) for row in rows]
    if key and Entry.objects.filter(campaign__in=[*campaigns, *campaigns_among(values)], key=key).exists():
        raise Refusal(_("That has been applied already."))
    outcomes = []
    refused = False
    for row, campaign in zip(rows, campaigns, strict=True):
        made = Entry.objects.filter(pk__gt=Entry.objects.aggregate(last=Max("pk"))["last"] or 0, user=user)
        try:
            act(Actor.admin(user, campaign, reason), row, **values)
            lines = [line for entry in made for line in describe(entry)]
            made.update(key=key)
        except (Refusal, ObjectDoesNotExist) as error:
            lines = [str(error) if isinstance(error, Refusal) else _("It has been removed, or is in another campaign.")]
            refused = True
        outcomes.append((str(row), lines or [_("{row} needs no change.", row=row)]))
    return outcomes, refused


def campaigns_among(values: dict[str, Any]) -> list[Campaign]:
    return [value for value in values.values() if isinstance(value, Campaign)]


def describe(entry: Entry) -> list[str]:
    changes = field_changes(entry.diffs.exclude(model="campaigns.entry"))
    return [str(entry), *(f"{label}: {before} → {after}" for label, before, after in changes)]


def report(
    model_admin: admin.ModelAdmin, request: HttpRequest, title: str, outcomes: list[Outcome], **more: Any
) -> HttpResponse:
    context = model_admin.admin_site.each_context(request) | {
        "title": title,
        "opts": model_admin.opts,
        "outcomes": outcomes,
    }
    media = model_admin.media + (more["form"].media if more else forms.Media())
    return TemplateResponse(request, "admin/correction.html", context | more | {"media": media}, using="django")
