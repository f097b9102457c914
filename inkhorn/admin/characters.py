"""What every game's sheet can have done to it."""

from collections.abc import Callable, Iterable
from io import StringIO
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelect
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from campaigns import edits, members
from campaigns.actor import Actor
from campaigns.models import Campaign, Member
from inkhorn.admin.actions import ReasonForm, correction, report, within_limit
from inkhorn.admin.base import CampaignFilter, SearchedByName
from sheets import characters
from sheets.models import Character
from transfer import delivery, export, files

MOST_MOVED = 6
MOST_THINGS_MOVED = 400
MOST_CHECKED = 200


class PlayerForm(ReasonForm):
    member = forms.ModelChoiceField(Member.objects.none(), required=False, empty_label="The GM")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        seats = Member.objects.filter(campaign__in={row.campaign_id for row in self.rows}, removed=False)
        self.fields["member"].queryset = seats.select_related("user")  # type: ignore[attr-defined]


class MoveForm(ReasonForm):
    to = forms.ModelChoiceField(
        Campaign.objects.all(), widget=AutocompleteSelect(Member._meta.get_field("campaign"), admin.site)
    )
    keep = forms.BooleanField(label="Keep the original too", required=False)

    def clean(self) -> None:
        loads = [len(sheet.belongings()) for sheet in self.rows]
        if len(loads) > 1 and sum(loads) > MOST_THINGS_MOVED:
            raise forms.ValidationError("They carry so much that they must be moved a few at a time.")


def hand_over(actor: Actor, sheet: Character, member: Member | None) -> None:
    characters.hand_over(actor, type(sheet), sheet.pk, member.pk if member else None)


def move(actor: Actor, sheet: Character, to: Campaign, keep: bool) -> None:
    """Export and import it, so the copy has no history. Its player comes along, and joins that table if need be."""
    file = StringIO()
    export.write(actor, file, actor.own(type(sheet), sheet.pk).pk)
    parcel = files.read(sheet.name, file.getvalue().encode())
    there = Actor.admin(actor.user, to, actor.reason)
    delivery.import_into(there, [parcel])
    if sheet.player:
        seat = Member.objects.filter(campaign=to, user=sheet.player, removed=False).first()
        seat = seat or members.seat_player(there, sheet.player)
        characters.hand_over(there, type(sheet), parcel.rows[0].pk, seat.pk)
    if not keep:
        edits.remove(actor, type(sheet), sheet.pk)


class SheetAdmin(SearchedByName):
    list_display = ["name", "campaign", "player", "npc", "removed"]
    list_select_related = ["campaign", "player"]
    list_filter = [CampaignFilter, "npc", "removed"]
    readonly_fields = ["player", "npc", "hidden"]
    ordering = ["-pk"]
    actions = ["check_rules", "hand_over", "move", "restore"]
    oddities: Callable[[Any], Iterable[str]]

    hand_over = correction("Give to another player", hand_over, PlayerForm)
    move = correction("Move to another campaign", move, MoveForm, most=MOST_MOVED)

    @admin.action(description="Check against the rules", permissions=["view"])
    def check_rules(self, request: HttpRequest, sheets: QuerySet[Any]) -> HttpResponse:
        found = [
            (sheet.name, list(self.oddities(sheet)) or ["Nothing is odd."])
            for sheet in within_limit(sheets, MOST_CHECKED)
        ]
        return report(self, request, "Check against the rules", found)


class BelongingAdmin(SearchedByName):
    list_display = ["name", "sheet", "campaign", "removed"]
    list_select_related = ["campaign", "sheet"]
    search_fields = ["name", "sheet__name", "campaign__name"]
    readonly_fields = ["sheet"]
