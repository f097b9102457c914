"""The small forms that are part of an offer."""

from typing import Any

from django import forms

from campaigns.form_fields import IdField, SignedField
from rules.knack.ratings import MOST_RATING
from rules.words import lazy
from sheets.knack.models.resistance import MOST_RESISTANCE


def rating_field(label: str, **options: Any) -> forms.IntegerField:
    return SignedField(label=label, min_value=-MOST_RATING, max_value=MOST_RATING, **options)


def resistance_field(label: str = lazy("Resistance"), **options: Any) -> forms.IntegerField:
    return SignedField(label=label, min_value=-MOST_RESISTANCE, max_value=MOST_RESISTANCE, **options)


class CircumstanceForm(forms.Form):
    label = forms.CharField(label=lazy("Circumstance"), max_length=60, required=False)
    value = rating_field(lazy("Circumstance modifier"), required=False, initial=0)


class ResistanceForm(forms.Form):
    resistance = resistance_field(required=False, widget=forms.NumberInput({"placeholder": lazy("none")}))


class GmResistanceForm(ResistanceForm):
    saved = IdField(label=lazy("Or a saved one"), required=False, widget=forms.Select)
    hidden = forms.BooleanField(label=lazy("Hidden"), required=False)

    def list_saved(self, saved: list[tuple[int, str]]) -> None:
        if saved:
            self.fields["saved"].widget.choices = [("", lazy("None")), *saved]
        else:
            del self.fields["saved"]


class PenaltyForm(forms.Form):
    penalty = rating_field(lazy("Stand-in penalty"))


class StandInForm(forms.Form):
    stand_in = IdField(label=lazy("Skill that stands in"), required=False, widget=forms.Select)


class AssistantForm(forms.Form):
    name = forms.CharField(label=lazy("Assistant’s name"), max_length=60)
    rating = rating_field(lazy("Assistant’s rating"), initial=3)
