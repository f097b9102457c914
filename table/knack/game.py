import re
from typing import Any

from django import forms

from encounters.knack import exchanges
from encounters.knack.models import Combatant
from rules.knack import harm, modifiers, odds, wounds
from rules.knack.ratings import MOST_RATING
from rules.words import _
from sheets.knack import advance, review, rolls, stakes, traits
from sheets.knack.models import Advance, Equipment, Roll, Sheet, Trait, Wound
from table.game import Game
from table.knack import preview
from table.knack.forms import EquipmentForm
from table.layout import ITS_PROSE, Tab
from table.reading import cleaned


class ListField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list | tuple) else value


class HouseRules(forms.Form):
    assistant_table = ListField(
        label=_("What assistants give"),
        help_text=_("The most that the first, second and later assistants add."),
        initial=modifiers.ASSISTANT_TABLE,
        max_length=100,
    )
    trained_only = ListField(
        label=_("Cannot be tried untrained"),
        help_text=_("Skills, with commas between."),
        initial=modifiers.TRAINED_ONLY,
        max_length=1000,
        required=False,
    )

    def clean_assistant_table(self) -> list[int]:
        places = re.findall(r"[^\s,;]+", self.cleaned_data["assistant_table"])
        if not all(re.fullmatch(r"\+?[0-9]{1,2}", place) for place in places):
            raise forms.ValidationError(_("Give whole numbers from 0 to 99, such as 4, 3, 2, 1."))
        return [int(place) for place in places]

    def clean_trained_only(self) -> list[str]:
        return [name.strip() for name in re.split("[,;]", self.cleaned_data["trained_only"]) if name.strip()]


class NpcForm(forms.Form):
    quick = forms.BooleanField(required=False)
    combat = forms.IntegerField(label=_("Combat modifier"), min_value=-MOST_RATING, max_value=MOST_RATING)
    health = forms.IntegerField(label=_("Health"), min_value=-MOST_RATING, max_value=MOST_RATING)


KNACK = Game(
    slug="knack",
    name=_("Knack"),
    pitch=_("Two exploding ten-sided dice"),
    sheet=Sheet,
    roll=Roll,
    combatant=Combatant,
    thing=Equipment,
    new_thing=lambda data: Equipment(**cleaned(EquipmentForm, data)),
    pages={},
    links={},
    cards=frozenset({"test", "advance"}),
    tabs={"equipment": Tab(_("Equipment")), "story": Tab(_("Story"), (ITS_PROSE,))},
    house_rules=HouseRules,
    npc_form=NpcForm,
    after_withdrawal=advance.after_withdrawal,
    exported=(Sheet, Trait, Equipment, Wound),
    tell=review.tell,
    rules={
        "modifiers": modifiers,
        "harm": harm,
        "wounds": wounds,
        "exchanges": exchanges,
        "Advance": Advance,
        "odds": odds,
        "preview": preview,
        "stakes": stakes,
        "known_names": traits.known_names,
        "rating_in": rolls.rating_in,
    },
)
