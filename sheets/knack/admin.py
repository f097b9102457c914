from django.contrib import admin

from campaigns.corrections import CorrectionAdmin
from sheets.admin import BelongingAdmin, CharacterAdmin
from sheets.knack.models import Equipment, Sheet, Trait, Wound


@admin.register(Sheet)
class SheetAdmin(CharacterAdmin):
    readonly_fields = [*CharacterAdmin.readonly_fields, "healer", "quick"]


admin.site.register([Trait, Equipment], BelongingAdmin)


@admin.register(Wound)
class WoundAdmin(CorrectionAdmin):
    list_display = ["sheet", "level", "healed_at", "campaign", "removed"]
    list_select_related = ["campaign", "sheet"]
    search_fields = ["sheet__name", "campaign__name"]
    readonly_fields = ["sheet"]
