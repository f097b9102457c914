from django import forms

from encounters.vaesen import attacks, effects, moves
from encounters.vaesen.models import Attack, Combatant
from rules.vaesen import care, combat, conditions, creation, extras, odds, pool, skills
from rules.words import _
from sheets.vaesen import growth, headquarters, healing, opposed, outcomes, review, spending, stakes
from sheets.vaesen.items import blank_item
from sheets.vaesen.models import Archetype, Harm, Headquarters, Item, ItemKind, Roll, Sheet, Upgrade
from sheets.vaesen.models.group import HEADQUARTERS
from table.game import Game
from table.layout import ITS_MARKS, ITS_PROSE, Layout, Region, Tab
from table.reading import cleaned
from table.vaesen import preview
from table.vaesen.forms import NewItemForm


class HouseRules(forms.Form):
    free_conditions = forms.BooleanField(
        label=_("Conditions cost no dice"), help_text=_("As the revised edition allows."), required=False
    )


class NpcForm(forms.Form):
    is_vaesen = forms.BooleanField(required=False)


HOME = Layout("vaesen/headquarters_page.html", [Region("vaesen/headquarters.html", "home", (HEADQUARTERS,))])

VAESEN = Game(
    slug="vaesen",
    name=_("Vaesen"),
    pitch=_("Pools of six-sided dice"),
    sheet=Sheet,
    roll=Roll,
    combatant=Combatant,
    thing=Item,
    new_thing=lambda data: blank_item(**cleaned(NewItemForm, data)),
    pages={"headquarters": HOME},
    links={"headquarters": _("Headquarters")},
    cards=frozenset({"roll", "attack"}),
    tabs={
        "gear": Tab(_("Gear"), (ITS_MARKS,)),
        "talents": Tab(_("Talents")),
        "injuries": Tab(_("Injuries")),
        "story": Tab(_("Story"), (ITS_PROSE,)),
    },
    house_rules=HouseRules,
    npc_form=NpcForm,
    after_withdrawal=outcomes.after_withdrawal,
    exported=(Sheet, Item, Archetype, Headquarters, Upgrade),
    tell=review.tell,
    rules={
        "attacks": attacks,
        "combat": combat,
        "effects": effects,
        "moves": moves,
        "Attack": Attack,
        "care": care,
        "conditions": conditions,
        "creation": creation,
        "extras": extras,
        "odds": odds,
        "pool": pool,
        "skills": skills,
        "preview": preview,
        "stakes": stakes,
        "archetypes": growth.archetypes,
        "headquarters": headquarters,
        "healing": healing,
        "opposed": opposed,
        "could_use_a_success": spending.could_use_a_success,
        "Archetype": Archetype,
        "Harm": Harm,
        "ItemKind": ItemKind,
        "Upgrade": Upgrade,
    },
)
