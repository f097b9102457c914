"""Editing and growing a Vaesen character, and what the group shares."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.actor import Actor
from campaigns.offers import Button, only_if
from rules.vaesen import creation
from rules.vaesen.skills import ATTRIBUTES, SKILLS, SKILLS_OF
from rules.words import _
from sheets.vaesen.models import Sheet
from table.forms.shared import in_tray
from table.rendering.fields import FieldView, editable, editables
from table.state import Table
from table.vaesen.forms import TalentForm
from table.vaesen.rendering.sheet import clearing


@dataclass(frozen=True)
class RatingsView:
    sheet_id: int
    before: list[FieldView]
    ratings: list[list[FieldView]]  # Each attribute, followed by its skills.
    after: list[FieldView]
    has_guide: bool = False
    buttons: Sequence[Button] = ()


def rating_fields(sheet: Sheet, main: tuple[str, ...] = ()) -> list[list[FieldView]]:
    """Each attribute, followed by its skills."""
    return [
        [
            editable(sheet, test.key, _("{rating} (main)", rating=test.label) if test.key in main else "")
            for test in (attribute, *SKILLS_OF[key])
        ]
        for key, attribute in ATTRIBUTES.items()
    ]


def ratings(table: Table, sheet: Sheet, viewer: Actor) -> RatingsView:
    if sheet.is_vaesen:
        return RatingsView(sheet.pk, editables(sheet, *sheet.POWERS, "defends"), [], [])
    if sheet.npc:
        who = editable(sheet, "archetype", _("Who they are"))
        before = [who, *editables(sheet, "defends", "physical_toughness", "mental_toughness")]
        return RatingsView(sheet.pk, before, rating_fields(sheet), editables(sheet, "magic"))
    before = editables(sheet, "archetype", "age")
    after = editables(sheet, *sheet.NUMBERS)
    return RatingsView(sheet.pk, before, rating_fields(sheet), after, has_guide=True, buttons=clearing(sheet))


@dataclass(frozen=True)
class XpTray:
    sheet_id: int
    about: str
    skills: list[Button]
    form: TalentForm | None


def spend_xp(table: Table, sheet: Sheet, viewer: Actor) -> XpTray:
    about = _(
        "{who} has {n} XP. A skill rank or a talent costs {cost}.",
        who=sheet.short_name,
        n=sheet.xp,
        cost=creation.XP_COST,
    )
    can_pay = sheet.xp >= creation.XP_COST
    skills = [
        Button(test.label, "vaesen:raise-skill", (sheet.pk,), {"skill": key}, detail=f"{rank} → {rank + 1}")
        for key, test in SKILLS.items()
        if (rank := getattr(sheet, key)) < creation.BEST_SKILL
    ]
    return XpTray(
        sheet.pk, about, [only_if(can_pay, each) for each in skills], in_tray(TalentForm) if can_pay else None
    )
