from dataclasses import replace
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict

from rules.clock import DAY, HOUR
from rules.dice import Dice, RandomDice
from rules.knack import throws
from rules.knack.modifiers import USUAL_STAND_IN, Setup
from rules.knack.ratings import MOST_RATING
from rules.refusal import Refusal
from rules.terms import Term
from rules.words import _
from sheets.knack.models import Sheet
from sheets.knack.models.belongings import KINDS
from sheets.knack.stakes import Stakes
from table.reading import IdField, IdsField, SignedField, cleaned

MOST_RESISTANCE = 1000
MOST_CIRCUMSTANCES = 6


def rating_field(label: str, **options: Any) -> forms.IntegerField:
    return SignedField(label=label, min_value=-MOST_RATING, max_value=MOST_RATING, **options)


def resistance_field(label: str = _("Resistance"), **options: Any) -> forms.IntegerField:
    return SignedField(label=label, min_value=-MOST_RESISTANCE, max_value=MOST_RESISTANCE, **options)


class SetupForm(forms.Form):
    skill = forms.CharField(max_length=80, required=False)
    ability = forms.CharField(max_length=80, required=False)
    second = forms.CharField(max_length=80, required=False)
    task = forms.CharField(label=_("Task"), max_length=80, required=False)
    penalty = rating_field(_("Stand-in penalty"), required=False)


class CircumstanceForm(forms.Form):
    label = forms.CharField(label=_("Circumstance"), max_length=60, required=False)
    value = rating_field(_("Circumstance"), required=False)


class StakesForm(forms.Form):
    resistance = resistance_field(required=False)
    hidden = forms.BooleanField(required=False)
    note = forms.CharField(label=_("What are you trying?"), max_length=200, required=False)
    secret = forms.BooleanField(required=False)
    opponent = IdField(required=False)
    combat = forms.BooleanField(required=False)
    one_sided = forms.BooleanField(required=False)
    wound = IdField(required=False)


def read_circumstances(data: QueryDict) -> list[Term]:
    """Every row of the tray, blank ones too, so that it is drawn again as it stood."""
    rows = [cleaned(CircumstanceForm, data, prefix=f"c{n}") for n in range(MOST_CIRCUMSTANCES) if f"c{n}-value" in data]
    return [Term(row["label"], row["value"] or 0) for row in rows]


def counted(circumstances: list[Term]) -> list[Term]:
    return [Term(label or _("Circumstance"), value) for label, value in circumstances if value]


def read_setup(sheet: Sheet, data: QueryDict) -> Setup:
    """The tray sends every choice. A pill sends a skill alone, which brings what was last used with it."""
    chosen = cleaned(SetupForm, data)
    if "second" not in data:
        return (
            replace(sheet.usual(chosen["skill"]), ability=chosen["ability"])
            if chosen["ability"]
            else sheet.usual(chosen["skill"])
        )
    chosen["penalty"] = -abs(chosen["penalty"] or 0)
    chosen |= {name: [each[:80] for each in data.getlist(name)[:50]] for name in ("negatives", "gear")}
    setup = Setup(**chosen, circumstances=counted(read_circumstances(data)))
    return replace(setup, penalty=USUAL_STAND_IN) if setup.stands_in and "penalty" not in data else setup


def read_modifier(request: HttpRequest) -> Term:
    """From the form, or from the address of a button that offers it."""
    if terms := counted(read_circumstances(request.GET or request.POST)):
        return terms[0]
    raise Refusal(_("Give a modifier other than 0."))


def read_stakes(data: QueryDict) -> Stakes:
    return Stakes(**cleaned(StakesForm, data))


def read_dice(data: QueryDict, name: str = "faces") -> Dice:
    return throws.typed(data.get(name, "")) if "real" in data or data.get(name) else RandomDice()


class RatingsForm(forms.Form):
    kind = forms.ChoiceField(choices=list(KINDS.items()))
    text = forms.CharField(label=_("Names and ratings"), max_length=2000)


class EquipmentForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=80)


class AssistantForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=60)
    rating = rating_field(_("Rating"))


class RequestForm(forms.Form):
    sheets = IdsField(label=_("Who"))
    skill = forms.CharField(label=_("Skill"), max_length=80)


class ResistanceForm(forms.Form):
    resistance = resistance_field(required=False)
    hidden = forms.BooleanField(required=False)


class DamageForm(forms.Form):
    rating = forms.IntegerField(label=_("Damage Rating"), min_value=0, max_value=MOST_RESISTANCE)
    cause = forms.CharField(label=_("Cause"), max_length=60, required=False)


class HealerForm(forms.Form):
    healer = IdField(required=False)


class AdvanceForm(forms.Form):
    days = forms.IntegerField(label=_("Days"), min_value=0, required=False)
    hours = forms.IntegerField(label=_("Hours"), min_value=0, required=False)
    minutes = forms.IntegerField(label=_("Minutes"), min_value=0, required=False)
    throw_all = forms.BooleanField(required=False)


def read_advance(data: QueryDict) -> tuple[int, bool]:
    span = cleaned(AdvanceForm, data)
    return (span["days"] or 0) * DAY + (span["hours"] or 0) * HOUR + (span["minutes"] or 0), span["throw_all"]


class OddsForm(forms.Form):
    modifier = resistance_field(_("Modifier"), initial=3)
    resistance = resistance_field(initial=15)


class WoundOddsForm(forms.Form):
    level = forms.IntegerField(label=_("Wound Level"), min_value=0, max_value=MOST_RESISTANCE, initial=12)
    health = rating_field(_("Health"), initial=3)
    healing = rating_field(_("Healing modifier"), initial=3)
