from typing import Any

from django import forms
from django.http import QueryDict

from rules.dice import MOST_DICE, Dice, RandomDice
from rules.vaesen.conditions import LABELS
from rules.vaesen.pool import MOST_NEEDED, Setup
from rules.vaesen.skills import TESTS
from rules.vaesen.throws import CountedSixes
from rules.words import _
from sheets.vaesen.models import ItemKind
from table.web import cleaned


def needed_field(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=_("Successes needed"), min_value=1, max_value=MOST_NEEDED, **options)


class SetupForm(forms.Form):
    test = forms.TypedChoiceField(choices=[(key, key) for key in TESTS], coerce=TESTS.__getitem__)
    modifier = forms.IntegerField(label=_("Other modifier"), min_value=-50, max_value=50, required=False)
    helpers = forms.IntegerField(label=_("Helpers"), min_value=0, max_value=20, required=False)
    needed = needed_field(required=False)
    despite_broken = forms.BooleanField(required=False)
    note = forms.CharField(label=_("What are you trying?"), max_length=200, required=False)
    secret = forms.BooleanField(required=False)


def read_setup(data: QueryDict) -> tuple[Setup, dict[str, Any]]:
    """The pool's setup, and the options that only concern the card. A pill sends the test alone."""
    given = {name: value for name, value in cleaned(SetupForm, data).items() if value}
    options = {"note": given.pop("note", ""), "secret": given.pop("secret", False)}
    return Setup(switches=frozenset(data.getlist("switch")), **given), options


class SixesForm(forms.Form):
    sixes = forms.IntegerField(label=_("Sixes"), min_value=0)


def read_dice(data: QueryDict) -> Dice:
    return CountedSixes(cleaned(SixesForm, data)["sixes"]) if "sixes" in data else RandomDice()


class PushForm(forms.Form):
    price = forms.ChoiceField(choices=list(LABELS.items()))


class ForgottenForm(forms.Form):
    reason = forms.CharField(label=_("What was forgotten"), max_length=60, required=False)
    count = forms.IntegerField(label=_("Dice to add"), min_value=1, max_value=20)


class NeededForm(forms.Form):
    needed = needed_field()


class NewItemForm(forms.Form):
    kind = forms.ChoiceField(choices=ItemKind)
    name = forms.CharField(label=_("Name"), max_length=80)


class OddsForm(forms.Form):
    dice = forms.IntegerField(label=_("Dice"), min_value=1, max_value=MOST_DICE, initial=5)
    needed = needed_field(initial=1)
