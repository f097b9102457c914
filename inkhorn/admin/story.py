"""Mysteries, who holds which clue, notes and game nights."""

from django.contrib import admin

from inkhorn.admin.actions import correction
from inkhorn.admin.base import Correctable, InCampaign, ReadOnly, SearchedByName
from inkhorn.admin.campaigns import OfPageAdmin
from story import clues, preparing, running
from story.models import Finding, Night, Note, Part, Run, Step


@admin.register(Finding)
class FindingAdmin(OfPageAdmin):
    list_display = ["page", "character", "told", "night", "campaign", "removed"]
    list_select_related = ["campaign", "page", "character"]
    search_fields = ["page__name", "character__name", "campaign__name"]
    actions = ["tell", "take_back"]

    tell = correction("Tell the others", lambda actor, row: clues.tell(actor, row.pk))
    take_back = correction("Take it back", lambda actor, row: clues.take_back(actor, row.pk))


@admin.register(Part)
class PartAdmin(OfPageAdmin):
    list_display = ["page", "subject", "campaign", "removed"]
    list_select_related = ["campaign", "page", *Part.OWNERS]
    actions = ["take_out"]

    take_out = correction("Take it out", lambda actor, row: preparing.remove_part(actor, row.pk))


@admin.register(Run)
class RunAdmin(ReadOnly, InCampaign):
    actions = ["end"]

    end = correction("End it, with no XP", lambda actor, row: running.end(actor, row.pk))


@admin.register(Night)
class NightAdmin(Correctable):
    readonly_fields = ["number"]


admin.site.register(Step, SearchedByName, readonly_fields=["mystery"])
admin.site.register(
    Note, Correctable, readonly_fields=["author", "page", "person"], search_fields=["text", "author__name"]
)
