from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.corrections import CorrectionAdmin
from sheets.vaesen.conditions import clear_conditions
from sheets.vaesen.models import Item, Sheet


@admin.register(Sheet)
class SheetAdmin(CorrectionAdmin):
    list_display = ["name", "campaign", "player", "npc", "removed"]
    list_select_related = ["campaign", "player"]
    list_filter = ["npc", "removed"]
    search_fields = ["name", "campaign__name"]
    readonly_fields = ["player", "npc"]
    actions = ["clear_conditions"]

    @admin.action(description="Clear Conditions", permissions=["change"])
    def clear_conditions(self, request: HttpRequest, sheets: QuerySet[Sheet]) -> None:
        self.act_on(request, sheets, clear_conditions)


@admin.register(Item)
class ItemAdmin(CorrectionAdmin):
    list_display = ["name", "kind", "sheet", "campaign", "removed"]
    list_select_related = ["campaign", "sheet"]
    list_filter = ["kind", "removed"]
    search_fields = ["name", "sheet__name", "campaign__name"]
    readonly_fields = ["sheet"]
