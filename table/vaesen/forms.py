from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.form_fields import IdField, IdsField, SignedField, TicksField
from rules.dice import MOST_DICE, Dice, ListedDice, RandomDice
from rules.terms import Term
from rules.vaesen import sources
from rules.vaesen.combat import Draws
from rules.vaesen.conditions import LABELS, Kind
from rules.vaesen.pool import MOST_NEEDED, Setup
from rules.vaesen.skills import ACTIONS, SKILLS, TESTS
from rules.vaesen.throws import CountedSixes
from rules.words import lazy
from sheets.vaesen.items import KINDS
from sheets.vaesen.models import Item, Purpose, Roll, Upgrade
from sheets.vaesen.stakes import Stakes
from table.forms.parsing import cleaned
from table.forms.shared import NameForm, like


def needed_field(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=lazy("Successes needed"), min_value=1, max_value=MOST_NEEDED, **options)


def modifier_field(label: str) -> forms.IntegerField:
    return SignedField(label=label, min_value=-50, max_value=50, required=False)


def note_field(label: str) -> forms.CharField:
    return like(Roll, "note", label=label)


def test_field() -> forms.TypedChoiceField:
    choices = [(key, key) for key in TESTS if key != "armour"]
    return forms.TypedChoiceField(label=lazy("Test"), choices=choices, coerce=TESTS.__getitem__)


def given(form: type[forms.Form], data: QueryDict) -> dict[str, Any]:
    """Only what was filled in, so that the rest keeps its default."""
    return {name: value for name, value in cleaned(form, data).items() if value}


class SetupForm(forms.Form):
    test = test_field()
    modifier = modifier_field(lazy("Other modifier"))
    helpers = forms.IntegerField(label=lazy("Helpers"), min_value=0, max_value=20, required=False)
    despite_broken = forms.BooleanField(label=lazy("Allow it although Broken"), required=False)
    switch = TicksField()


def read_setup(data: QueryDict) -> Setup:
    chosen = given(SetupForm, data)
    switches = frozenset(chosen.pop("switch", ()))
    return Setup(switches=switches, **chosen)


class StakesForm(forms.Form):
    purpose = forms.ChoiceField(
        choices=[(each.value, each) for each in (Purpose.CARE, Purpose.ENDURE, Purpose.MUTUAL)], required=False
    )
    needed = needed_field(required=False)
    note = note_field(lazy("What are you trying?"))
    secret = forms.BooleanField(label=lazy("Secret"), required=False)


class OpponentForm(forms.Form):
    opponent = IdField(label=lazy("Opponent"), required=False, widget=forms.Select)  # 0 is someone with no sheet.
    stranger = forms.CharField(label=lazy("Opponent’s name"), max_length=60, required=False)
    stranger_dice = forms.IntegerField(label=lazy("Their dice"), min_value=1, max_value=MOST_DICE, required=False)
    counter = forms.ChoiceField(label=lazy("They resist with"), choices=[(key, key) for key in ACTIONS], required=False)
    their_goal = forms.CharField(label=lazy("Their goal, which you approve by rolling"), max_length=200, required=False)


def read_stakes(data: QueryDict) -> Stakes:
    stakes = given(StakesForm, data) if any(name in data for name in StakesForm.base_fields) else {}
    opposed = bool(data.get("opponent"))
    if opposed != (stakes.get("purpose") == Purpose.MUTUAL):  # A switch that was left on when the opponent changed.
        stakes.pop("purpose", None)
    if opposed:
        stakes |= given(OpponentForm, data)
        stakes["stranger_dice"] = 0 if "opponent" in stakes else stakes.get("stranger_dice", 4)
    return Stakes(**stakes)


class RequestForm(forms.Form):
    sheets = IdsField(label=lazy("Who"))
    test = test_field()
    modifier = modifier_field(lazy("Modifier"))
    needed = needed_field(required=False)
    hidden = forms.BooleanField(label=lazy("Keep the difficulty secret"), required=False)
    hardship = forms.BooleanField(label=lazy("A hardship: failing costs a Condition"), required=False)
    note = note_field(lazy("What is at stake?"))
    blind = forms.BooleanField(required=False)


def requested_stakes(asked: dict[str, Any]) -> Stakes:
    is_hardship = asked["hardship"] and asked["test"].key == "force"
    imposed = [Term(sources.GmModifier(), asked["modifier"])] if asked["modifier"] else []
    purpose = Purpose.ENDURE if is_hardship else Purpose.PLAIN
    return Stakes(purpose, asked["needed"] or 1, asked["hidden"], imposed, asked["note"])


class SixesForm(forms.Form):
    sixes = forms.IntegerField(label=lazy("Sixes"), min_value=0)


def read_dice(data: QueryDict) -> Dice:
    return CountedSixes(cleaned(SixesForm, data)["sixes"]) if "sixes" in data else RandomDice()


class PushForm(forms.Form):
    price = forms.ChoiceField(choices=list(LABELS.items()))
    advantage = forms.BooleanField(required=False)


class D66Form(forms.Form):
    d66 = forms.RegexField(
        r"^[1-6] ?[1-6]$",
        strip=True,
        label=lazy("The two dice, tens first"),
        error_messages={"invalid": lazy("Type two faces from 1 to 6, such as 42.")},
    )


def read_d66(data: QueryDict) -> Dice:
    if "d66" not in data:
        return RandomDice()
    return ListedDice(map(int, cleaned(D66Form, data)["d66"].replace(" ", "")), real=True)


class NeededForm(forms.Form):
    needed = needed_field()


class AttackForm(forms.Form):
    weapon = IdField(required=False)
    target = IdField(label=lazy("Target"), required=False, widget=forms.Select)
    real = forms.BooleanField(label=lazy("I throw real dice"), required=False)
    help = forms.BooleanField(label=lazy("Ask for help"), required=False)


class EffectForm(forms.Form):
    zone = forms.CharField(max_length=300, required=False)
    enemy = IdField(label=lazy("Enemy"), required=False, widget=forms.Select)


class MoveForm(forms.Form):
    movers = IdsField(required=False)
    zone = forms.CharField(label=lazy("Zone"), max_length=300)


class ArchetypeForm(forms.Form):
    archetype = forms.CharField(label=lazy("Archetype"), max_length=32)


class DrawsForm(forms.Form):
    draws = forms.ChoiceField(choices=[(draws.value, draws) for draws in Draws])


class TickForm(forms.Form):
    slow = forms.IntegerField(min_value=0, max_value=9)
    fast = forms.IntegerField(min_value=0, max_value=9)


class PickedForm(forms.Form):
    picked = TicksField()


class InjuriesForm(forms.Form):
    picked = IdsField(required=False)


class KindForm(forms.Form):
    kind = forms.TypedChoiceField(choices=[(kind.value, kind) for kind in Kind], coerce=Kind)


class SkillForm(forms.Form):
    skill = forms.ChoiceField(choices=[(key, key) for key in SKILLS])


class XpForm(forms.Form):
    xp = forms.IntegerField(label=lazy("XP"), min_value=0, max_value=99, required=False, initial=0)


def read_awards(data: QueryDict) -> dict[int, int]:
    ids = [name.removesuffix("-xp") for name in data if name.endswith("-xp")]
    return {int(pk[:18]): cleaned(XpForm, data, prefix=pk)["xp"] or 0 for pk in ids if pk.isdecimal()}


class NewItemForm(forms.Form):
    kind = forms.ChoiceField(choices=list(KINDS.items()))
    name = like(Item, "name", label=lazy("Name"))


class ThingNameForm(forms.Form):
    name = like(Item, "name", label=lazy("Name"))


class TalentForm(forms.Form):
    name = like(Item, "name", label=lazy("Or name a talent"))


class UpgradeForm(forms.Form):
    category = like(Upgrade, "category", label=lazy("Kind"))
    cost = like(Upgrade, "cost", label=lazy("Cost"))
    name = like(Upgrade, "name", label=lazy("New upgrade"))


class GmUpgradeForm(UpgradeForm):
    hidden = forms.BooleanField(label=lazy("Hidden until it is discovered"), required=False)
    field_order = ["category", "cost", "hidden", "name"]


class ThreatForm(forms.Form):
    name = like(Upgrade, "name", label=lazy("New threat"))


class YesesForm(forms.Form):
    """The places of the ticked questions."""

    yes = IdsField(required=False)
    seen = forms.IntegerField(min_value=0, max_value=2**31 - 1, required=False)


class PriceForm(forms.Form):
    capital = IdField()


class NpcForm(NameForm):
    is_vaesen = forms.BooleanField(required=False)
    numbers = forms.CharField(label=lazy("Numbers: Physique 3, Toughness 2/1"), max_length=1000, required=False)


class OddsForm(forms.Form):
    dice = forms.IntegerField(label=lazy("Dice"), min_value=1, max_value=MOST_DICE, initial=5)
    needed = needed_field(initial=1)
