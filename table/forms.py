from typing import Any

from django import forms

from campaigns.models import Role
from rules.dice import MOST_DICE
from rules.words import _
from table.games import GAMES
from table.reading import IdField, IdsField


class NewCampaignForm(forms.Form):
    name = forms.CharField(label=_("Campaign name"), max_length=80)
    game = forms.ChoiceField(label=_("Game"), choices=[(game.slug, game.name) for game in GAMES.values()])


class SettingsForm(forms.Form):
    name = forms.CharField(label=_("Campaign name"), max_length=80)
    hide_chances = forms.BooleanField(
        label=_("Hide chances from players"), help_text=_("For tables that prefer dread."), required=False
    )


class SeenForm(forms.Form):
    """The values that a form showed when it was opened."""

    seen = forms.JSONField(required=False)

    def clean_seen(self) -> dict[str, Any]:
        seen = self.cleaned_data["seen"]
        return seen if isinstance(seen, dict) else {}


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=60)


class SwitchForm(forms.Form):
    on = forms.BooleanField(required=False)


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role, coerce=Role)


class HandOverForm(forms.Form):
    member = IdField(required=False)


class ChatForm(forms.Form):
    text = forms.CharField(label=_("Message"), max_length=1000)


class PlainRollForm(forms.Form):
    count = forms.IntegerField(label=_("Number of dice"), min_value=1, max_value=MOST_DICE)
    sides = forms.TypedChoiceField(choices=[(n, n) for n in (4, 6, 8, 10, 12, 20, 100)], coerce=int)
    secret = forms.BooleanField(required=False)


class OlderForm(forms.Form):
    before = IdField(required=False)
    oldest = IdField(required=False)


class TitleForm(forms.Form):
    name = forms.CharField(label=_("Title"), max_length=120)


class ShowForm(forms.Form):
    members = IdsField(label=_("Players"), required=False)


class PickForm(forms.Form):
    pick = IdField()


class EncounterForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=80)


class EntrantForm(forms.Form):
    pick = IdField(label=_("Who"))
    count = forms.IntegerField(label=_("How many"), min_value=1, max_value=30)
    lurks = forms.BooleanField(required=False)
    share = forms.BooleanField(required=False)


class MaybePickForm(forms.Form):
    pick = IdField(required=False)


class SaveForm(forms.Form):
    """What comes with a field's new value."""

    seen = forms.CharField(max_length=40, required=False, empty_value=None)
    draft = forms.CharField(max_length=40, required=False)
    number = IdField(required=False)
