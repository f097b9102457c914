from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from campaigns.corrections import CorrectionAdmin
from campaigns.models import Campaign, Diff, Entry, JournalPage, Member, Undo

admin.site.site_header = admin.site.site_title = "Inkhorn admin"


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Campaign)
class CampaignAdmin(CorrectionAdmin):
    list_display = ["name", "game", "archived", "revision"]
    list_filter = ["game", "archived"]
    search_fields = ["name"]
    readonly_fields = ["game", "clock", "options"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Deleting erases, so it stays behind the GM's typed confirmation."""
        return False


@admin.register(Member)
class MemberAdmin(CorrectionAdmin):
    undo = Undo.NOBODY
    list_display = ["user", "campaign", "role", "removed"]
    list_select_related = ["user", "campaign"]
    search_fields = ["user__username", "campaign__name"]
    readonly_fields = ["user", "removed"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class DiffInline(ReadOnly, admin.TabularInline):
    model = Diff
    fields = ["model", "row", "field", "before", "after"]


@admin.register(Entry)
class EntryAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["at", "campaign", "author", "text", "public", "undone"]
    list_select_related = ["campaign"]
    search_fields = ["text", "campaign__name"]
    show_full_result_count = False
    inlines = [DiffInline]


@admin.register(JournalPage)
class NamedAdmin(CorrectionAdmin):
    list_display = ["name", "campaign", "removed"]
    list_select_related = ["campaign"]
    search_fields = ["name", "campaign__name"]
