"""What every game's admin pages start from."""

from campaigns.corrections import CorrectionAdmin


class CharacterAdmin(CorrectionAdmin):
    list_display = ["name", "campaign", "player", "npc", "removed"]
    list_select_related = ["campaign", "player"]
    list_filter = ["npc", "removed"]
    search_fields = ["name", "campaign__name"]
    readonly_fields = ["player", "npc", "hidden"]


class BelongingAdmin(CorrectionAdmin):
    list_display = ["name", "sheet", "campaign", "removed"]
    list_select_related = ["campaign", "sheet"]
    list_filter = ["removed"]
    search_fields = ["name", "sheet__name", "campaign__name"]
    readonly_fields = ["sheet"]
