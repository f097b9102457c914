"""The admin's way into the write path: its saves and deletes are logged, live and undoable, like play."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from accounts.models import User
from campaigns import edits
from campaigns.actor import Actor
from campaigns.models import Campaign, Diff, Logged, Row, Undo
from campaigns.record import record
from rules.refusal import Refusal
from rules.words import _, listing


def admin_for(request: HttpRequest, row: Logged) -> Actor:
    return Actor.admin(cast(User, request.user), row.campaign if isinstance(row, Row) else cast(Campaign, row))


class CorrectionForm(forms.ModelForm):
    drawn_at = forms.IntegerField(widget=forms.HiddenInput, label="")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["drawn_at"].initial = getattr(self.instance, "campaign", self.instance).revision

    def clean_drawn_at(self) -> int:
        revision: int = self.cleaned_data["drawn_at"]
        diffs = Diff.objects.filter(model=self.instance._meta.label_lower, row=self.instance.pk)
        self.later = diffs.filter(entry__revision__gt=revision).last()
        return revision

    def clean(self) -> None:
        super().clean()
        if later := getattr(self, "later", None):
            raise forms.ValidationError(
                _("This changed after you opened it: “{what}”. Reload the page.", what=later.entry)
            )


class CorrectionAdmin(admin.ModelAdmin):
    """Rows are made in play and corrected here."""

    form = CorrectionForm
    undo = Undo.GM

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [*self.readonly_fields, *(["campaign"] if isinstance(obj, Row) else [])]

    def changeform_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **options)
        except Refusal as refusal:
            self.message_user(request, str(refusal), messages.ERROR)
            return HttpResponseRedirect(request.path)

    def save_model(self, request: HttpRequest, obj: Any, form: forms.ModelForm, change: bool) -> None:
        with record(admin_for(request, obj), "corrected", undo=self.undo) as correction:
            row = correction.track(self.model._default_manager.get(pk=obj.pk))
            fields = [obj._meta.get_field(name) for name in form.changed_data if name != "drawn_at"]
            for field in fields:
                setattr(row, field.attname, getattr(obj, field.attname))
            audience = min((row.audience(field.name) for field in fields), key=lambda each: each.public, default=None)
            names = listing(edits.label(field) for field in fields)
            correction.say(
                _("{name} corrected {fields} for {row}", name=correction.actor.name, fields=names, row=row.title),
                audience,
            )

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Nothing else goes with a row: it is only marked removed."""
        return [str(row) for row in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        if not obj.removed:
            edits.remove(admin_for(request, obj), self.model, obj.pk)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in queryset:
            self.delete_model(request, row)

    def act_on(self, request: HttpRequest, rows: Iterable[Row], action: Callable[[Actor, int], Any]) -> None:
        """Run a game's own action on each row, and report what the log says."""
        for row in rows:
            if not row.removed:
                entry = action(admin_for(request, row), row.pk)
                self.message_user(request, entry.text if entry.pk else _("{row} needed no change.", row=row))
