from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.admin import NamedAdmin
from sheets.admin import BelongingAdmin, CharacterAdmin
from sheets.vaesen.conditions import clear_conditions
from sheets.vaesen.models import Archetype, Headquarters, Item, Sheet, Upgrade


@admin.register(Sheet)
class SheetAdmin(CharacterAdmin):
    readonly_fields = [*CharacterAdmin.readonly_fields, "held_by"]
    actions = ["clear_conditions"]

    @admin.action(description="Clear Conditions", permissions=["change"])
    def clear_conditions(self, request: HttpRequest, sheets: QuerySet[Sheet]) -> None:
        self.act_on(request, sheets, clear_conditions)


admin.site.register(Item, BelongingAdmin)


@admin.register(Headquarters, Upgrade, Archetype)
class GroupAdmin(NamedAdmin):
    exclude = ["headquarters"]
