"""The small forms that are part of an offer."""

from django import forms

from rules.words import lazy


class AdvantageForm(forms.Form):
    advantage = forms.BooleanField(label=lazy("Advantage"), required=False)


class StipulationForm(forms.Form):
    text = forms.CharField(label=lazy("I go along, if…"), max_length=200)


class GoalForm(forms.Form):
    text = forms.CharField(label=lazy("Your goal, or say it aloud"), max_length=200, required=False)


class ForgottenForm(forms.Form):
    count = forms.IntegerField(label=lazy("Forgotten dice"), min_value=1, max_value=20, initial=1)
    reason = forms.CharField(label=lazy("What was forgotten"), max_length=60, required=False)


class ForgottenRealDiceForm(ForgottenForm):
    sixes = forms.IntegerField(label=lazy("Sixes on them"), min_value=0, max_value=20, initial=0)
    field_order = ["count", "sixes", "reason"]
