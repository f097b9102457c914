from typing import Any

from django import forms
from django.http import QueryDict

from rules.dice import MOST_DICE, Dice, RandomDice
from rules.terms import Term
from rules.vaesen.combat import Draws
from rules.vaesen.conditions import LABELS, Kind
from rules.vaesen.pool import MOST_NEEDED, Setup
from rules.vaesen.skills import ACTIONS, SKILLS, TESTS
from rules.vaesen.throws import CountedSixes
from rules.words import _
from sheets.vaesen.models import ItemKind, Role, Upgrade
from sheets.vaesen.stakes import Stakes
from table.reading import IdField, IdsField, SignedField, cleaned


def needed_field(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=_("Successes needed"), min_value=1, max_value=MOST_NEEDED, **options)


def given(form: type[forms.Form], data: QueryDict) -> dict[str, Any]:
    """Only what was filled in, so that the rest keeps its default."""
    return {name: value for name, value in cleaned(form, data).items() if value}


class SetupForm(forms.Form):
    test = forms.TypedChoiceField(choices=[(key, key) for key in TESTS if key != "armour"], coerce=TESTS.__getitem__)
    modifier = SignedField(label=_("Other modifier"), min_value=-50, max_value=50, required=False)
    helpers = forms.IntegerField(label=_("Helpers"), min_value=0, max_value=20, required=False)
    despite_broken = forms.BooleanField(required=False)


def read_setup(data: QueryDict) -> Setup:
    return Setup(switches=frozenset(data.getlist("switch")), **given(SetupForm, data))


class StakesForm(forms.Form):
    role = forms.ChoiceField(
        choices=[(role.value, role) for role in (Role.CARE, Role.ENDURE, Role.MUTUAL)], required=False
    )
    needed = needed_field(required=False)
    note = forms.CharField(label=_("What are you trying?"), max_length=200, required=False)
    secret = forms.BooleanField(required=False)


class OpponentForm(forms.Form):
    opponent = IdField(required=False)  # 0 is someone with no sheet.
    stranger = forms.CharField(label=_("Opponent’s name"), max_length=60, required=False)
    stranger_dice = forms.IntegerField(label=_("Opponent’s dice"), min_value=1, max_value=MOST_DICE, required=False)
    counter = forms.ChoiceField(choices=[(key, key) for key in ACTIONS], required=False)
    their_goal = forms.CharField(label=_("Their goal"), max_length=200, required=False)


def read_stakes(data: QueryDict) -> Stakes:
    stakes = given(StakesForm, data) if any(name in data for name in StakesForm.base_fields) else {}
    opposed = bool(data.get("opponent"))
    if opposed != (stakes.get("role") == Role.MUTUAL):  # A switch that was left on when the opponent changed.
        stakes.pop("role", None)
    if opposed:
        stakes |= given(OpponentForm, data)
        stakes["stranger_dice"] = 0 if "opponent" in stakes else stakes.get("stranger_dice", 4)
    return Stakes(**stakes)


class RequestForm(forms.Form):
    sheets = IdsField(label=_("Who"))
    hidden = forms.BooleanField(required=False)
    blind = forms.BooleanField(required=False)


def read_request(data: QueryDict) -> Stakes:
    setup, stakes = read_setup(data), given(StakesForm, data)
    endure = stakes.get("role") == Role.ENDURE and setup.test.key == "force"
    imposed = [Term(_("The GM’s modifier"), setup.modifier)] if setup.modifier else []
    hidden = cleaned(RequestForm, data)["hidden"]
    return Stakes(
        Role.ENDURE if endure else Role.PLAIN, stakes.get("needed", 1), hidden, imposed, stakes.get("note", "")
    )


class SixesForm(forms.Form):
    sixes = forms.IntegerField(label=_("Sixes"), min_value=0)


def read_dice(data: QueryDict) -> Dice:
    return CountedSixes(cleaned(SixesForm, data)["sixes"]) if "sixes" in data else RandomDice()


class PushForm(forms.Form):
    price = forms.ChoiceField(choices=list(LABELS.items()))
    advantage = forms.BooleanField(required=False)


class ForgottenForm(forms.Form):
    reason = forms.CharField(label=_("What was forgotten"), max_length=60, required=False)
    count = forms.IntegerField(label=_("Dice to add"), min_value=1, max_value=20)


class NeededForm(forms.Form):
    needed = needed_field()


class GoalForm(forms.Form):
    text = forms.CharField(label=_("Goal"), max_length=200, required=False)


class StipulationForm(forms.Form):
    text = forms.CharField(label=_("Stipulation"), max_length=200)


class AttackForm(forms.Form):
    weapon = IdField(required=False)
    target = IdField(required=False)


class EffectForm(forms.Form):
    zone = forms.CharField(max_length=300, required=False)
    enemy = IdField(required=False)


class DrawsForm(forms.Form):
    draws = forms.ChoiceField(choices=[(draws.value, draws) for draws in Draws])


class TickForm(forms.Form):
    slow = forms.IntegerField(min_value=0, max_value=9)
    fast = forms.IntegerField(min_value=0, max_value=9)


class InjuriesForm(forms.Form):
    picked = IdsField(required=False)


class KindForm(forms.Form):
    kind = forms.TypedChoiceField(choices=[(kind.value, kind) for kind in Kind], coerce=Kind)


class SkillForm(forms.Form):
    skill = forms.ChoiceField(choices=[(key, key) for key in SKILLS])


class XpForm(forms.Form):
    xp = forms.IntegerField(label=_("XP"), min_value=0, max_value=99, required=False)


def read_awards(data: QueryDict) -> dict[int, int]:
    ids = [name.removesuffix("-xp") for name in data if name.endswith("-xp")]
    return {int(pk[:18]): cleaned(XpForm, data, prefix=pk)["xp"] or 0 for pk in ids if pk.isdecimal()}


class NewItemForm(forms.Form):
    kind = forms.ChoiceField(choices=ItemKind)
    name = forms.CharField(label=_("Name"), max_length=80)


class ThingNameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=80)


class UpgradeForm(ThingNameForm):
    category = forms.ChoiceField(choices=list(Upgrade.CATEGORIES.items()))
    cost = forms.IntegerField(label=_("Cost"), min_value=0, max_value=99)


class OddsForm(forms.Form):
    dice = forms.IntegerField(label=_("Dice"), min_value=1, max_value=MOST_DICE, initial=5)
    needed = needed_field(initial=1)
