"""Saves and deletes as logged corrections, and pages that only read."""

import re
from functools import cached_property, reduce
from operator import or_
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.models import User
from campaigns import edits
from campaigns.actor import Actor
from campaigns.fields import GameTimeField
from campaigns.models import Campaign, Diff, Logged, Row, Undo
from campaigns.record import record
from inkhorn.admin.actions import correction, within_limit
from rules import searching
from rules.clock import DAY, HOUR, day_of
from rules.facts import listed
from rules.refusal import Refusal
from rules.words import _

MOST_INLINE = 25


def admin_for(request: HttpRequest, row: Any) -> Actor:
    return Actor.admin(cast(User, request.user), getattr(row, "campaign", row), request.POST.get("reason", "")[:200])


class CampaignFilter(admin.SimpleListFilter):
    """The newest few. A campaign's own page links here for any other."""

    title = parameter_name = "campaign"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        listed = [*Campaign.objects.filter(pk__in=filter(None, [self.chosen()])), *Campaign.objects.order_by("-pk")[:8]]
        return [(str(campaign.pk), campaign.name) for campaign in dict.fromkeys(listed)]

    def chosen(self) -> int:
        return int(value[:18]) if (value := self.value() or "").isdecimal() else 0

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(campaign_id=self.chosen()) if self.value() else queryset


class Listing(admin.ModelAdmin):
    show_full_result_count = False
    list_per_page = 20

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        """Like every other search box, it takes all the words, whatever their case, accents and order."""
        for word in searching.searchable(search_term.replace("\0", "")).split()[: searching.MOST_WORDS]:
            places = (Q((f"{name}__iregex", searching.pattern(word))) for name in self.get_search_fields(request))
            queryset = queryset.filter(reduce(or_, places, Q()))
        return queryset, False

    def action_checkbox(self, obj: Any) -> SafeString:
        """Django renders a template for each, which took a quarter of a list's time."""
        box = '<input type="checkbox" name="{}" value="{}" class="action-select" aria-label="Select {}">'
        return format_html(box, ACTION_CHECKBOX_NAME, obj.pk, obj)


class InCampaign(Listing):
    list_display = ["__str__", "campaign", "removed"]
    list_select_related = ["campaign"]
    list_filter = [CampaignFilter, "removed"]
    search_fields = ["campaign__name"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_correct_permission(self, request: HttpRequest) -> bool:
        """For actions, which also act on rows whose forms are read-only."""
        return request.user.has_perm(f"{self.opts.app_label}.change_{self.opts.model_name}")


class ReadOnly:
    """Dice, the log, and what cards are waiting for."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class GameTimeInput(forms.Field):
    """A time on the clock, shown and typed as the table knows it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(help_text="Such as: Day 3, 14:30", **options)

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, int):
            return value
        return f"Day {day_of(value)}, {value % DAY // HOUR:02}:{value % HOUR:02}"

    def to_python(self, value: Any) -> int | None:
        if not value:
            return None
        found = re.fullmatch(r"\s*(?:day)?\s*(-?\d{1,5})[,\s]+([01]?\d|2[0-3]):([0-5]\d)\s*", value, re.IGNORECASE)
        if not found:
            raise forms.ValidationError("Give a day and a time, such as: Day 3, 14:30")
        day, hour, minute = map(int, found.groups())
        return (day - 1) * DAY + hour * HOUR + minute


class RowForm(forms.ModelForm):
    """What play would refuse appears beside the field."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for field in self.instance._meta.fields:
            if isinstance(field, GameTimeField) and field.name in self.fields:
                self.fields[field.name] = GameTimeInput(label=self.fields[field.name].label, required=not field.blank)

    def full_clean(self) -> None:
        super().full_clean()
        if self.is_bound:
            self.check_edits()

    def check_edits(self) -> None:
        for name in [name for name in self.changed_data if name in self.cleaned_data and hasattr(self.instance, name)]:
            value = self.cleaned_data[name]
            try:
                if isinstance(value, Row) and self.instance.pk and value.campaign_id != self.instance.campaign_id:
                    raise Refusal(_("That is in another campaign."))
                edits.check_edit(self.instance, name, self.initial.get(name))
            except Refusal as refusal:
                self.add_error(name, str(refusal))


class CorrectionForm(RowForm):
    reason = forms.CharField(max_length=200, required=False, help_text="Goes in the log.")
    drawn_at = forms.IntegerField(widget=forms.HiddenInput, label="")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.campaign = getattr(self.instance, "campaign", self.instance)
        self.fields["drawn_at"].initial = self.campaign.revision

    def clean(self) -> None:
        """A sheet's topic takes in the rows inline with it."""
        super().clean()
        row = self.instance
        changes = Q(model=row._meta.label_lower, row=row.pk) | Q(topic=f"{self.campaign.pk}/{row.topic}")
        if later := Diff.objects.filter(changes, entry__revision__gt=self.cleaned_data.get("drawn_at", 0)).last():
            raise forms.ValidationError(
                format_html(
                    '{} <a href="?">{}</a>',
                    _("This changed after you opened it: “{what}”.", what=later.entry),
                    _("Open it afresh."),
                )
            )


class InlineRows(forms.BaseInlineFormSet):
    def get_queryset(self) -> Any:
        """The rest are in their own list. A longer form would pass Django's limit on fields."""
        return self.first_rows

    @cached_property
    def first_rows(self) -> QuerySet[Any]:
        return super().get_queryset()[:MOST_INLINE]


class Inline(admin.StackedInline):
    form = RowForm
    formset = InlineRows
    extra = 0
    exclude = ["campaign", "removed"]
    classes = ["collapse"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(removed=False)


def correct(actor: Actor, form: forms.ModelForm, undo: Undo = Undo.GM) -> None:
    """Only the fields that the admin changed, laid on a fresh row."""
    edited: Logged = form.instance
    fields = [field for field in edited._meta.concrete_fields if field.name in form.changed_data]
    with record(actor, undo=undo) as change:
        row = change.track(type(edited)._default_manager.get(pk=edited.pk))
        audience = min((row.audience(field.attname) for field in fields), key=lambda each: each.public, default=None)
        names = listed(edits.FieldName(row._meta.label_lower, field.name) for field in fields)
        change.log(edits.Corrected(change.actor.named, names, row.title), audience)
        for field in fields:
            edits.set_field(change, row, field.attname, getattr(edited, field.attname))


class Correctable(InCampaign):
    """Rows are made in play, or inline, and corrected here."""

    form = CorrectionForm
    actions = ["restore"]

    restore = correction("Restore removed rows", lambda actor, row: edits.restore(actor, type(row), row.pk))

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [*self.readonly_fields, *(["campaign", "removed"] if issubclass(self.model, Row) else [])]

    def refusing(self, view: Any, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        try:
            return view(request, *args, **options)
        except Refusal as refusal:
            self.message_user(request, str(refusal), messages.ERROR)
            return HttpResponseRedirect(request.path)

    def changeform_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        return self.refusing(super().changeform_view, request, *args, **options)

    def delete_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        return self.refusing(super().delete_view, request, *args, **options)

    def changelist_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        view = super().changelist_view
        if request.POST.get("action") == "delete_selected" and request.POST.get("post"):
            view = transaction.atomic(view)  # If one row is refused, none goes.
        return self.refusing(view, request, *args, **options)

    def save_model(self, request: HttpRequest, obj: Any, form: forms.ModelForm, change: bool) -> None:
        correct(admin_for(request, obj), form)

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        actor = admin_for(request, form.instance)
        formset.save(commit=False)
        for row in formset.deleted_objects:
            edits.remove(actor, type(row), row.pk)
        for inline in formset.saved_forms:
            if inline.instance.pk:
                correct(actor, inline)
            else:
                with record(actor, undo=Undo.GM) as added:
                    row = added.add(inline.instance)
                    added.log(edits.Added(actor.named, row.title), row.audience())

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Nothing else goes with a row: it is only marked removed."""
        return [str(row) for row in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        if not obj.removed:
            edits.remove(admin_for(request, obj), self.model, obj.pk)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in within_limit(queryset):
            self.delete_model(request, row)


class SearchedByName(Correctable):
    search_fields = ["name", "campaign__name"]
