from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Model

from campaigns.fields import limits_of
from campaigns.form_fields import IdField, IdsField
from campaigns.models import Campaign, JournalPage, Picture, Role, TableResult
from campaigns.offers import Button, Offer
from encounters.models import Encounter
from rules.clock import DAY, HOUR
from rules.dice import MOST_DICE
from rules.words import _, lazy
from sheets.models import Character
from table.game import GAMES

PLAIN_DICE = (4, 6, 8, 10, 12, 20, 100)


def like(model: type[Model], name: str, **options: Any) -> Any:
    """A form's field with the limits of a model's."""
    field: Any = model._meta.get_field(name)
    limits = limits_of(field)
    return field.formfield(**{"initial": None, "show_hidden_initial": False} | limits | options)


def in_tray[F: forms.Form](form_class: type[F], /, **initial: Any) -> F:
    """A form to draw, showing these values."""
    return form_class(initial=initial, auto_id="tray-%s")


def chooser(
    button: Button,
    label: str,
    choices: Iterable[tuple[int | str, str]],
    *,
    name: str = "pick",
    chosen: int | None = None,
    blank: str = "",
    id: str = "tray",
) -> Offer:
    """A list with a button of its own. A list that sent itself would do so at the first arrow key."""
    form = forms.Form(initial={name: chosen}, auto_id=f"{id}-%s")
    form.fields[name] = forms.ChoiceField(
        label=label, choices=[("", blank or _("Pick one")), *choices], required=not blank
    )
    return Offer([button], form=form)


class NewCampaignForm(forms.Form):
    name = like(Campaign, "name", label=lazy("Campaign name"))
    game = forms.ChoiceField(label=lazy("Game"), choices=lambda: [(game.slug, game.name) for game in GAMES.values()])


class SettingsForm(forms.Form):
    name = like(Campaign, "name", label=lazy("Campaign name"))
    hide_chances = forms.BooleanField(
        label=lazy("Hide chances from players"), help_text=lazy("For tables that prefer dread."), required=False
    )


class SeenForm(forms.Form):
    """The values that a form showed when it was opened."""

    seen = forms.JSONField(required=False)

    def clean_seen(self) -> dict[str, Any]:
        seen = self.cleaned_data["seen"]
        return seen if isinstance(seen, dict) else {}


class NameForm(forms.Form):
    name = like(Character, "name", label=lazy("Name"))


class SwitchForm(forms.Form):
    on = forms.BooleanField(required=False)


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role, coerce=Role)


class HandOverForm(forms.Form):
    member = IdField(required=False)


class ChatForm(forms.Form):
    text = forms.CharField(label=lazy("Message"), max_length=2000)
    speaker = IdField(required=False)


class PlainRollForm(forms.Form):
    count = forms.IntegerField(label=lazy("Number of dice"), min_value=1, max_value=MOST_DICE, initial=1)
    sides = forms.TypedChoiceField(choices=[(n, n) for n in PLAIN_DICE], coerce=int)
    secret = forms.BooleanField(label=lazy("Only me and the GM"), required=False)


class OlderForm(forms.Form):
    before = IdField(required=False)
    oldest = IdField(required=False)


class TitleForm(forms.Form):
    name = like(JournalPage, "name", label=lazy("Title"))


class ShowForm(forms.Form):
    members = IdsField(label=lazy("Players"), required=False)


class PickForm(forms.Form):
    pick = IdField()


class EncounterForm(forms.Form):
    name = like(Encounter, "name", label=lazy("Name"))


class EntrantForm(forms.Form):
    pick = IdField(label=lazy("Who"), widget=forms.Select)
    count = forms.IntegerField(label=lazy("How many"), min_value=1, max_value=30, initial=1)
    lurks = forms.BooleanField(required=False)
    share = forms.BooleanField(label=lazy("Copies share one initiative card"), required=False)


class MaybePickForm(forms.Form):
    pick = IdField(required=False)


class SaveForm(forms.Form):
    """What comes with a field's new value."""

    seen = forms.CharField(max_length=40, required=False, empty_value=None)
    draft = forms.CharField(max_length=40, required=False)
    number = IdField(required=False)


class ClockForm(forms.Form):
    days = forms.IntegerField(label=lazy("Days"), min_value=0, required=False, initial=0)
    hours = forms.IntegerField(label=lazy("Hours"), min_value=0, required=False, initial=0)
    minutes = forms.IntegerField(label=lazy("Minutes"), min_value=0, required=False, initial=0)
    throw_all = forms.BooleanField(label=lazy("Throw the players’ Death and healing tests for them"), required=False)


def span_in_minutes(days: int | None, hours: int | None, minutes: int | None) -> int:
    return (days or 0) * DAY + (hours or 0) * HOUR + (minutes or 0)


def slider(name: str, label: str) -> forms.IntegerField:
    return like(Character, name, label=label, widget=forms.NumberInput({"type": "range"}))


class FramingForm(forms.Form):
    token = like(Picture, "token", widget=forms.HiddenInput)
    zoom = slider("portrait_zoom", lazy("Zoom"))
    x = slider("portrait_x", lazy("Left to right"))
    y = slider("portrait_y", lazy("Top to bottom"))


class ListingForm(forms.Form):
    page = forms.IntegerField(label=lazy("Page"), min_value=1, max_value=1000, required=False)


class CellForm(SaveForm):
    field = forms.CharField(max_length=40)
    value = forms.CharField(label=lazy("Cell"), max_length=10_000, required=False)


class ResultForm(forms.Form):
    name = like(TableResult, "text", required=True)


class EntryForm(forms.Form):
    name = forms.CharField(label=lazy("Name"), max_length=1000)
    d66 = forms.CharField(max_length=10, required=False)
