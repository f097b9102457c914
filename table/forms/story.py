"""The forms with which a mystery is prepared and played, and its log is read."""

from typing import Any

from django import forms

from campaigns.form_fields import IdField
from campaigns.models import JournalPage, PageKind
from rules.words import lazy
from story.models import Step
from table.forms.shared import TitleForm, like

IN_A_MYSTERY = {kind: kind.label for kind in (PageKind.PLACE, PageKind.CLUE, PageKind.PAGE)}
KINDS_OF_ENTRY = {"roll": lazy("Rolls"), "talk": lazy("Talk"), "clue": lazy("Clues"), "change": lazy("Changes")}
PINNED = "pinned"


class RowField(forms.RegexField):
    """A row of one of several models, as `story.links.key_of` writes it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(r"^[a-z]{1,20}\.[a-z]{1,20}:[0-9]{1,17}$", widget=forms.Select, **options)


class NewPageForm(TitleForm):
    kind = forms.ChoiceField(choices=IN_A_MYSTERY)


class FilingForm(forms.Form):
    kind = forms.ChoiceField(label=lazy("It is a"), choices=IN_A_MYSTERY)
    mystery = IdField(label=lazy("In"), required=False, widget=forms.Select)


class ClueForm(forms.Form):
    skill = like(JournalPage, "skill", label=lazy("Found with the skill"))
    at = RowField(label=lazy("Where it lies, or who has it"), required=False)


class PartForm(forms.Form):
    pick = RowField()


class StepForm(forms.Form):
    kind = forms.ChoiceField(choices=Step.Kind)
    name = like(Step, "name", label=lazy("Step"))


class GiveForm(forms.Form):
    """A prepared clue, or else a new one."""

    clue = IdField(required=False)
    name = like(JournalPage, "name", label=lazy("Title"), required=False)
    text = like(JournalPage, "text", label=lazy("What they learn"))


class ChapterForm(forms.Form):
    night = IdField(label=lazy("Night"), required=False, widget=forms.Select)
    who = IdField(label=lazy("Character"), required=False, widget=forms.Select)
    kind = forms.ChoiceField(
        label=lazy("Kind"), choices={"": lazy("Everything"), **KINDS_OF_ENTRY, PINNED: lazy("Pinned")}, required=False
    )
    until = IdField(required=False, widget=forms.HiddenInput)  # The id of the newest entry.
