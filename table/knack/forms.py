from dataclasses import replace

from django import forms
from django.http import QueryDict

from campaigns.actor import Actor
from campaigns.fields import limits_of
from campaigns.form_fields import IdField, IdsField, TicksField
from rules.dice import Dice, RandomDice
from rules.facts import Plain
from rules.knack import sources, throws
from rules.knack.duel import MOST_SERIOUS_WOUNDS
from rules.knack.modifiers import Setup
from rules.refusal import Refusal
from rules.terms import Term
from rules.words import _, lazy
from sheets.knack.forms import CircumstanceForm, GmResistanceForm, rating_field, resistance_field
from sheets.knack.models import Equipment, Resistance, Roll, Sheet, Trait
from sheets.knack.models.belongings import KINDS
from sheets.knack.models.resistance import MOST_RESISTANCE
from sheets.knack.stakes import Stakes
from table.forms.parsing import cleaned
from table.forms.shared import NameForm, like

MOST_CIRCUMSTANCES = 6
MOST_PICKED = 50
LONGEST_NAME = limits_of(Trait._meta.get_field("name"))["max_length"]


def pick_field(label: str) -> forms.CharField:
    return forms.CharField(label=label, max_length=LONGEST_NAME, required=False, widget=forms.RadioSelect)


class SetupForm(forms.Form):
    skill = pick_field(lazy("Skill"))
    ability = pick_field(lazy("Ability"))
    second = pick_field(lazy("Knack or second skill"))
    task = forms.CharField(label=lazy("Task"), max_length=LONGEST_NAME, required=False)
    penalty = rating_field(lazy("Stand-in penalty"), required=False)
    negatives = TicksField(MOST_PICKED)
    gear = TicksField(MOST_PICKED)


class StakesForm(forms.Form):
    note = like(Roll, "note", label=lazy("What are you trying?"))
    secret = forms.BooleanField(label=lazy("Secret"), required=False)
    opponent = IdField(label=lazy("Opponent"), required=False, widget=forms.Select)
    combat = forms.BooleanField(label=lazy("Combat"), required=False)
    one_sided = forms.BooleanField(label=lazy("From afar: I risk nothing"), required=False)
    wound = IdField(required=False)


class UseForm(forms.Form):
    use = IdField(required=False)


class FlawForm(forms.Form):
    flaw = IdField(required=False)


def read_circumstances(data: QueryDict) -> list[tuple[str, int]]:
    """Every row of the tray, blank ones too, so that it is drawn again as it stood."""
    rows = [cleaned(CircumstanceForm, data, prefix=f"c{n}") for n in range(MOST_CIRCUMSTANCES) if f"c{n}-value" in data]
    return [(row["label"], row["value"] or 0) for row in rows]


def counted(circumstances: list[tuple[str, int]]) -> list[Term]:
    return [Term(Plain(label) if label else sources.Circumstance(), value) for label, value in circumstances if value]


def read_setup(sheet: Sheet, data: QueryDict) -> Setup:
    """The tray sends every choice. A pill sends a skill alone, which brings what was last used with it."""
    chosen = cleaned(SetupForm, data)
    if "second" not in data:
        usual = sheet.usual(chosen["skill"])
        return replace(usual, ability=chosen["ability"] or usual.ability)
    chosen["penalty"] = -abs(chosen["penalty"] or 0)
    setup = Setup(**chosen, circumstances=counted(read_circumstances(data)))
    return replace(setup, penalty=sheet.rules.stand_in) if setup.stands_in and "penalty" not in data else setup


def read_modifier(actor: Actor, data: QueryDict) -> Term:
    """A circumstance that was typed, or a negative ability whose button was tapped."""
    if flaw_id := cleaned(FlawForm, data)["flaw"]:
        return actor.own(Trait, flaw_id).as_rating().as_term()
    if terms := counted(read_circumstances(data)):
        return terms[0]
    raise Refusal(_("Give a modifier other than 0."))


def read_resistance(actor: Actor, data: QueryDict) -> Stakes:
    """A saved resistance goes before a typed one, and unless it is hidden its name says what is at stake."""
    typed = cleaned(GmResistanceForm, data)
    if not typed["saved"]:
        return Stakes(typed["resistance"], typed["hidden"])
    saved = actor.own(Resistance, typed["saved"])
    return Stakes(saved.value, typed["hidden"], note="" if typed["hidden"] else saved.name)


def read_stakes(actor: Actor, data: QueryDict) -> Stakes:
    stakes = read_resistance(actor, data)
    chosen = cleaned(StakesForm, data)
    chosen["note"] = chosen["note"] or stakes.note
    return replace(stakes, **chosen)


def read_dice(data: QueryDict, name: str = "faces") -> Dice:
    return throws.typed(data.get(name, "")) if "real" in data or data.get(name) else RandomDice()


class RatingsForm(forms.Form):
    kind = forms.ChoiceField(choices=list(KINDS.items()))
    text = forms.CharField(label=lazy("Names and ratings"), max_length=2000)


class EquipmentForm(forms.Form):
    name = like(Equipment, "name", label=lazy("Name"))


class RequestForm(forms.Form):
    sheets = IdsField(label=lazy("Who"))
    skill = forms.CharField(label=lazy("Skill"), max_length=LONGEST_NAME)
    note = like(Roll, "note", label=lazy("What is at stake?"))


class DamageForm(forms.Form):
    rating = forms.IntegerField(label=lazy("Damage Rating"), min_value=0, max_value=MOST_RESISTANCE, initial=10)
    cause = forms.CharField(label=lazy("Cause"), max_length=60, required=False)


class HealerForm(forms.Form):
    healer = IdField(required=False)


class NpcForm(NameForm):
    quick = forms.BooleanField(required=False)
    numbers = forms.CharField(label=lazy("Or its numbers: Sword 4, Ride 2, Health 1"), max_length=2000, required=False)
    combat = rating_field(lazy("Combat modifier"), initial=0)
    health = rating_field(lazy("Health"), initial=0)


class OddsForm(forms.Form):
    modifier = resistance_field(lazy("Modifier"), initial=3)
    resistance = resistance_field(initial=15)


class WoundOddsForm(forms.Form):
    level = forms.IntegerField(label=lazy("Wound Level"), min_value=0, max_value=MOST_RESISTANCE, initial=12)
    health = rating_field(lazy("Health"), initial=3)
    healing = rating_field(lazy("Healing modifier"), initial=3, required=False)


def duel_fields(letter: str) -> list[str]:
    """One fighter's fields in the duel's form and address."""
    return [letter, f"weapon_{letter}", f"health_{letter}", f"serious_{letter}"]


def serious_field(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=0, max_value=MOST_SERIOUS_WOUNDS, initial=0)


class DuelForm(forms.Form):
    a = rating_field(lazy("A’s modifier"), initial=5)
    b = rating_field(lazy("B’s modifier"), initial=3)
    weapon_a = rating_field(lazy("A’s weapon"), initial=0)
    weapon_b = rating_field(lazy("B’s weapon"), initial=0)
    health_a = rating_field(lazy("A’s Health"), initial=0)
    health_b = rating_field(lazy("B’s Health"), initial=0)
    serious_a = serious_field(lazy("A’s Serious Wounds"))
    serious_b = serious_field(lazy("B’s Serious Wounds"))
    healer = rating_field(lazy("A healer’s modifier"), required=False)
