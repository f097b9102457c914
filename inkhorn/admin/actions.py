"""Admin actions that call the game's own. The preview is the real action, rolled back."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from django import forms
from django.contrib import admin
from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import Max, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from accounts.models import User
from campaigns.actor import Actor
from campaigns.history import Line
from campaigns.models import Entry
from rules.refusal import Refusal
from rules.words import _

MOST_AT_ONCE = 200
Outcome = tuple[str, list[str]]


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=200, help_text="Goes in the log.")

    def __init__(self, *args: Any, rows: Iterable[Any], **options: Any) -> None:
        super().__init__(*args, **options)
        self.rows = rows
        self.order_fields([name for name in self.fields if name != "reason"])


def correction(title: str, act: Callable[..., object], form_class: type[ReasonForm] = ReasonForm) -> Any:
    """`act` takes the actor, a row and the form's values."""

    @admin.action(description=title)
    def action(model_admin: admin.ModelAdmin, request: HttpRequest, chosen: QuerySet[Any]) -> HttpResponse | None:
        rows, sent = list(chosen[:MOST_AT_ONCE]), "reason" in request.POST
        form = form_class(request.POST if sent else None, rows=rows)
        if "apply" not in request.POST:
            form.fields["reason"].required = False
        outcomes: list[Outcome] = []
        refused = False
        if form.is_valid() or (not sent and len(form.fields) == 1):
            with transaction.atomic():
                outcomes, refused = carry_out(request, rows, act, form.cleaned_data if sent else {})
                applied = "apply" in request.POST and not refused
                transaction.set_rollback(not applied)
            if applied:
                for _row, lines in outcomes:
                    model_admin.message_user(request, lines[0])
                return None
        return report(model_admin, request, title, outcomes, form=form, rows=rows, ready=bool(outcomes) and not refused)

    action.allowed_permissions = ["correct"]  # type: ignore[attr-defined]
    return action


def carry_out(
    request: HttpRequest, rows: list[Any], act: Callable[..., object], values: dict[str, Any]
) -> tuple[list[Outcome], bool]:
    reason, outcomes, refused = values.pop("reason", ""), [], False
    for row in rows:
        before = Entry.objects.aggregate(last=Max("pk"))["last"] or 0
        try:
            act(Actor.admin(cast(User, request.user), getattr(row, "campaign", row), reason), row, **values)
            lines = [
                line
                for entry in Entry.objects.filter(pk__gt=before, user=cast(User, request.user))
                for line in describe(entry)
            ]
        except (Refusal, ObjectDoesNotExist) as error:
            lines, refused = (
                [str(error) if isinstance(error, Refusal) else _("It has been removed, or is in another campaign.")],
                True,
            )
        outcomes.append((str(row), lines or [_("{row} needs no change.", row=row)]))
    return outcomes, refused


def describe(entry: Entry) -> list[str]:
    moves = {
        (diff.model, diff.row, diff.field): [diff.before, diff.after]
        for diff in entry.diffs.exclude(model="campaigns.entry")
    }
    return [entry.text, *(f"{label}: {before} → {after}" for label, before, after in Line(entry, moves).changes())]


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
