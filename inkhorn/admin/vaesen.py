from django import forms
from django.contrib import admin

from encounters.vaesen.models import Attack, Combatant
from inkhorn.admin import characters
from inkhorn.admin.actions import ReasonForm, correction
from inkhorn.admin.base import Inline, SearchedByName
from inkhorn.admin.campaigns import CombatantAdmin, OnCardAdmin, RollAdmin
from rules.vaesen.conditions import LABELS
from sheets.vaesen import calendar, conditions, review
from sheets.vaesen.models import (
    Archetype,
    Harm,
    Headquarters,
    Injury,
    Item,
    Roll,
    Sheet,
    StartingThing,
    Tally,
    Threat,
    Upgrade,
    VaesenCondition,
)


class ConditionForm(ReasonForm):
    condition = forms.ChoiceField(choices=list(LABELS.items()))
    on = forms.BooleanField(label="Marked", required=False, initial=True)


class XpForm(ReasonForm):
    xp = forms.IntegerField(label="XP", min_value=1, max_value=99)


class ItemInline(Inline):
    model = Item


class InjuryInline(Inline):
    model = Injury


class ConditionInline(Inline):
    model = VaesenCondition


class StartingThingInline(Inline):
    model = StartingThing
    raw_id_fields = ["item"]


class UpgradeInline(Inline):
    model = Upgrade


@admin.register(Sheet)
class SheetAdmin(characters.SheetAdmin):
    raw_id_fields = ["held_by"]
    inlines = [ItemInline, InjuryInline, ConditionInline]
    actions = ["clear_conditions", "set_condition", "award_xp", *characters.SheetAdmin.actions]
    oddities = staticmethod(review.oddities)

    clear_conditions = correction("Clear Conditions", lambda actor, sheet: conditions.clear_conditions(actor, sheet.pk))
    set_condition = correction(
        "Set a Condition",
        lambda actor, sheet, **chosen: conditions.set_condition(actor, sheet.pk, **chosen),
        ConditionForm,
    )
    award_xp = correction("Award XP", lambda actor, sheet, xp: calendar.award_xp(actor, {sheet.pk: xp}), XpForm)


admin.site.register([Item, Injury, VaesenCondition], characters.BelongingAdmin)
admin.site.register(Archetype, SearchedByName, inlines=[StartingThingInline])
admin.site.register(Headquarters, SearchedByName, inlines=[UpgradeInline])
admin.site.register(Upgrade, SearchedByName, readonly_fields=["headquarters"])
admin.site.register(Combatant, CombatantAdmin, fields=[*CombatantAdmin.readonly_fields, "out", "reason", "drawn_at"])
admin.site.register(Roll, RollAdmin)
admin.site.register([Harm, Attack, Tally], OnCardAdmin)
admin.site.register(Threat, SearchedByName, readonly_fields=["headquarters"])
