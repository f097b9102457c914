"""Marking and clearing Conditions by hand, or with a memento."""

from collections.abc import Collection

from campaigns.actor import Actor
from campaigns.models import Campaign, Entry
from campaigns.offers import LINK, Button, Offer, require
from campaigns.record import record
from rules.facts import AnyFact, Fact, Named
from rules.refusal import Refusal
from rules.vaesen import care
from rules.vaesen.conditions import LABELS, Marks
from rules.vaesen.house import Rules
from rules.vaesen.sources import Conditions
from rules.words import _, lazy
from sheets.vaesen.models import Sheet, VaesenCondition


class Marked(Fact, tag="vaesen.marked"):
    who: Named
    condition: Conditions
    wording = lazy("{who} is {condition}")


class Cleared(Fact, tag="vaesen.cleared"):
    who: Named
    condition: Conditions
    wording = lazy("{who} is no longer {condition}")


class Unhurt(Fact, tag="vaesen.unhurt"):
    who: Named
    wording = lazy("{who} is no longer hurt")


class UsedMemento(Fact, tag="vaesen.used_memento"):
    who: Named
    condition: Conditions
    wording = lazy("{who} used a memento, and is no longer {condition}")


class Reordered(Fact, tag="vaesen.reordered"):
    row: AnyFact
    wording = lazy("The GM moved {row} in the list")


def any_of(marks: Marks) -> Conditions:
    return Conditions([key for key in LABELS if key in marks], either=True)


def set_condition(actor: Actor, sheet_id: int, condition: str, on: bool) -> Entry:
    with record(actor) as change:
        sheet = change.own(Sheet, sheet_id)
        if sheet.npc:
            raise Refusal(_("NPCs take damage instead of Conditions."))
        setattr(sheet, condition, on)
        change.log((Marked if on else Cleared)(sheet.named, Conditions([condition])), sheet.audience())
    return change.entry


def clear_conditions(actor: Actor, sheet_id: int) -> Entry:
    with record(actor) as change:
        sheet = change.own(Sheet, sheet_id)
        change.log(Cleared(sheet.named, any_of(sheet.marks)) if sheet.marks else Unhurt(sheet.named), sheet.audience())
        sheet.marks = frozenset()
        for field in sheet.HARM:
            setattr(sheet, field, 0)
    return change.entry


def memento_clears(campaign: Campaign) -> int:
    return Rules.of(campaign.options).memento_clears


def use_memento(actor: Actor, sheet_id: int, picked: Collection[str]) -> Entry:
    with record(actor) as change:
        sheet = change.own(Sheet, sheet_id)
        if sheet.npc:
            raise Refusal(_("NPCs take damage instead of Conditions."))
        sheet.marks = care.use_memento(sheet.marks, set(picked), memento_clears(change.campaign))
        change.log(UsedMemento(sheet.named, any_of(frozenset(picked))), sheet.audience())
    return change.entry


def order_offers(sheet: Sheet, row: VaesenCondition) -> list[Offer]:
    """Each button names the row to trade places with, so that a stale one moves nothing."""
    rows = sheet.condition_rows
    index = rows.index(row)
    neighbours = [(_("Earlier"), rows[:index][-1:]), (_("Later"), rows[index + 1 :][:1])]
    buttons = [
        Button(label, "vaesen:reorder", (row.pk, other.pk), style=LINK, described=f"{label}: {row.name}")
        for label, others in neighbours
        for other in others
    ]
    return [Offer(buttons, style="plain", stays=True)]


def reorder(actor: Actor, row_id: int, other_id: int) -> Entry:
    with record(actor) as change:
        row = change.own(VaesenCondition, row_id)
        sheet = change.own(Sheet, row.sheet_id or 0)
        require(order_offers(sheet, row), "vaesen:reorder", row_id, other_id)
        ids = [each.pk for each in sheet.condition_rows]
        traded = {row_id: other_id, other_id: row_id}
        for position, each in enumerate(change.track_all(VaesenCondition, [traded.get(pk, pk) for pk in ids])):
            each.position = position
        change.log(Reordered(row.title), sheet.audience(), quiet=True)
    return change.entry
