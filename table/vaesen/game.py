from django import forms

from rules.vaesen import conditions, odds, pool, skills
from rules.words import _
from sheets.vaesen.models import ItemKind, Roll, Sheet
from table.game import Game
from table.vaesen import preview


class HouseRules(forms.Form):
    free_conditions = forms.BooleanField(
        label=_("Conditions cost no dice"), help_text=_("As the revised edition allows."), required=False
    )


VAESEN = Game(
    slug="vaesen",
    name=_("Vaesen"),
    pitch=_("Pools of six-sided dice"),
    sheet=Sheet,
    roll=Roll,
    cards=frozenset({"roll"}),
    tabs={"gear": _("Gear"), "talents": _("Talents"), "story": _("Story")},
    house_rules=HouseRules,
    npc_form=forms.Form,
    after_withdrawal=lambda change, prompt: None,
    rules={
        "conditions": conditions,
        "skills": skills,
        "pool": pool,
        "odds": odds,
        "preview": preview.preview,
        "pill": preview.pill,
        "ItemKind": ItemKind,
    },
)
