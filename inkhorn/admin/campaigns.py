"""What is the same in every game."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join

from campaigns import members
from campaigns.actor import Actor
from campaigns.models import (
    Campaign,
    Diff,
    Entry,
    Handout,
    Illustration,
    Invite,
    JournalPage,
    Member,
    PageCopy,
    Picture,
    Role,
    RollTable,
    TableResult,
)
from campaigns.undo import undo
from encounters.models import Encounter
from inkhorn.admin.actions import ReasonForm, correction
from inkhorn.admin.base import CampaignFilter, Correctable, InCampaign, Inline, ReadOnly, SearchedByName
from rules.clock import moment
from sheets import characters
from sheets.models import Character, Helper, Prompt
from story.models import Finding, Night
from table.forms.shared import ClockForm, span_in_minutes
from table.game import GAMES

PAGE_FILTERS = [CampaignFilter, "kind", "removed"]


class MoveClockForm(ReasonForm, ClockForm):
    pass


def move_clock(actor: Actor, campaign: Campaign, throw_all: bool, **span: int | None) -> None:
    GAMES[campaign.game].move_clock(actor, span_in_minutes(**span), throw_all)


class MemberInline(ReadOnly, admin.TabularInline):
    model = Member
    fields = ["user", "role", "removed"]
    show_change_link = True


@admin.register(Campaign)
class CampaignAdmin(Correctable):
    list_display = ["name", "game", "archived", "revision"]
    list_select_related = []
    list_filter = ["game", "archived"]
    search_fields = ["name"]
    readonly_fields = ["game", "time", "options", "contents"]
    exclude = ["clock"]
    ordering = ["-pk"]
    inlines = [MemberInline]
    actions = ["move_clock"]

    move_clock = correction("Move the clock", move_clock, MoveClockForm, most=1)

    def time(self, campaign: Campaign) -> str:
        return moment(campaign.clock)

    def contents(self, campaign: Campaign) -> str:
        models: tuple[Any, ...] = (*GAMES[campaign.game].exported, JournalPage, Finding, Night, Encounter, Entry)
        links = [
            (
                reverse(f"admin:{each._meta.app_label}_{each._meta.model_name}_changelist"),
                campaign.pk,
                each._meta.verbose_name_plural,
            )
            for each in models
            if self.admin_site.is_registered(each)
        ]
        return format_html_join(" · ", '<a href="{}?campaign={}">{}</a>', links)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Deleting erases, so it stays behind the GM's typed confirmation."""
        return False


class RoleForm(ReasonForm):
    role = forms.TypedChoiceField(choices=Role, coerce=Role)


@admin.register(Member)
class MemberAdmin(ReadOnly, InCampaign):
    list_display = ["user", "campaign", "role", "removed"]
    list_select_related = ["user", "campaign"]
    search_fields = ["user__username", "campaign__name"]
    actions = ["set_role", "unseat"]

    set_role = correction("Change role", lambda actor, row, role: members.set_role(actor, row.pk, role), RoleForm)
    unseat = correction(
        "Remove from the campaign",
        lambda actor, row: characters.remove_member(actor, GAMES[row.campaign.game].sheet, row.pk),
    )


@admin.register(Invite)
class InviteAdmin(ReadOnly, InCampaign):
    list_display = ["campaign", "expires", "removed"]
    actions = ["revoke"]

    revoke = correction("Revoke", lambda actor, row: members.revoke(actor, row.pk))


class DiffInline(ReadOnly, admin.TabularInline):
    model = Diff
    fields = ["model", "row", "field", "before", "after"]


@admin.register(Entry)
class EntryAdmin(ReadOnly, InCampaign):
    list_display = ["at", "campaign", "author", "__str__", "public", "undone"]
    list_display_links = ["__str__"]
    list_filter = [CampaignFilter, "undone"]
    search_fields = ["fact", "author"]
    inlines = [DiffInline]
    actions = ["void"]

    void = correction("Undo, or void the roll", lambda actor, entry: undo(actor, entry.pk))


class RollAdmin(ReadOnly, InCampaign):
    list_display = ["__str__", "faces", "campaign", "removed"]
    search_fields = ["who", "note"]
    actions = ["void"]

    void = correction("Void the roll", lambda actor, roll: undo(actor, roll.card_id))


class OnCardAdmin(ReadOnly, InCampaign):
    list_select_related = ["campaign", "card"]
    search_fields = ["card__fact", "campaign__name"]


class CombatantAdmin(Correctable):
    list_display = ["character", "encounter", "initiative", "campaign", "removed"]
    list_select_related = ["campaign", "character", "encounter"]
    search_fields = ["character__name", "encounter__name"]
    readonly_fields = ["encounter", "character", "initiative"]


@admin.register(Encounter)
class EncounterAdmin(SearchedByName):
    readonly_fields = ["stage", "taken", "passed", "rounds"]


@admin.register(Character, Helper)
class ListedAdmin(ReadOnly, InCampaign):
    """A character is corrected under its game."""

    search_fields = ["name", "campaign__name"]


@admin.register(Handout, Illustration, PageCopy)
class OfPageAdmin(ReadOnly, InCampaign):
    list_display = ["page", "campaign", "removed"]
    list_select_related = ["campaign", "page"]
    search_fields = ["page__name", "campaign__name"]


@admin.register(Picture)
class PictureAdmin(ReadOnly, InCampaign):
    list_display = ["token", "campaign"]
    list_filter = [CampaignFilter]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).defer("content")


admin.site.register(JournalPage, SearchedByName, raw_id_fields=["mystery", "place"], list_filter=PAGE_FILTERS)
admin.site.register(Prompt, OnCardAdmin)


class ResultInline(Inline):
    model = TableResult


admin.site.register(RollTable, SearchedByName, inlines=[ResultInline])
