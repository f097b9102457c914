from django import forms
from django.contrib import admin
from django.http import HttpRequest

from campaigns import edits
from encounters.knack.models import Combatant
from inkhorn.admin import characters
from inkhorn.admin.actions import ReasonForm, correction
from inkhorn.admin.base import Correctable, Inline, InlineRows, SearchedByName
from inkhorn.admin.campaigns import CombatantAdmin, OnCardAdmin, RollAdmin
from rules.clock import moment
from rules.words import fold
from sheets.knack import damage, healing, review
from sheets.knack.models import Advance, Equipment, Resistance, Roll, Sheet, Trait, Wound


class TraitRows(InlineRows):
    def clean(self) -> None:
        """Each row has been checked against the sheet, but not against the others in this form."""
        super().clean()
        changed = [form for form in self.forms if "name" in form.changed_data and form not in self.deleted_forms]
        names = [fold(form.cleaned_data.get("name", "")) for form in changed]
        if len(set(names)) < len(names):
            raise forms.ValidationError("Two of these have the same name.")


class TraitInline(Inline):
    model = Trait
    formset = TraitRows
    template = "admin/edit_inline/tabular.html"


class EquipmentInline(Inline):
    model = Equipment


class WoundInline(Inline):
    model = Wound

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        """A wound comes from damage, which sets its times."""
        return False


@admin.register(Sheet)
class SheetAdmin(characters.SheetAdmin):
    readonly_fields = [*characters.SheetAdmin.readonly_fields, "quick", "dead"]
    raw_id_fields = ["healer"]
    inlines = [TraitInline, EquipmentInline, WoundInline]
    actions = ["revive", *characters.SheetAdmin.actions]
    oddities = staticmethod(review.oddities)

    revive = correction("Bring back from the dead", lambda actor, sheet: damage.declare(actor, sheet.pk, "dead", False))


class LevelForm(ReasonForm):
    level = forms.IntegerField(label="Wound Level", min_value=0)


@admin.register(Wound)
class WoundAdmin(Correctable):
    list_display = ["sheet", "level", "healed", "campaign", "removed"]
    list_select_related = ["campaign", "sheet"]
    search_fields = ["sheet__name", "campaign__name"]
    readonly_fields = ["sheet"]
    actions = ["heal", "set_level", "restore"]

    heal = correction("Heal", lambda actor, wound: healing.heal_outright(actor, wound.pk))
    set_level = correction(
        "Correct the level", lambda actor, wound, level: edits.edit(actor, Wound, wound.pk, "level", level), LevelForm
    )

    def healed(self, wound: Wound) -> str:
        return "" if wound.healed_at is None else moment(wound.healed_at)


admin.site.register(Resistance, SearchedByName)
admin.site.register([Trait, Equipment], characters.BelongingAdmin)
admin.site.register(Combatant, CombatantAdmin, fields=[*CombatantAdmin.readonly_fields, "out", "reason", "drawn_at"])
admin.site.register(Roll, RollAdmin)


@admin.register(Advance)
class AdvanceAdmin(OnCardAdmin):
    fields = ["card", "ends", "throw_all", "campaign", "removed"]

    def ends(self, advance: Advance) -> str:
        return moment(advance.until)
