"""Marking and clearing Conditions by hand, or with a memento."""

from collections.abc import Collection

from campaigns.actor import Actor
from campaigns.models import Campaign, Entry
from campaigns.record import record
from rules.facts import Fact, Named
from rules.refusal import Refusal
from rules.vaesen import care
from rules.vaesen.conditions import LABELS, Marks
from rules.vaesen.sources import Conditions
from rules.words import _, lazy
from sheets.vaesen.models import Sheet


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
    return campaign.options.get("memento_clears") or care.MEMENTO_CLEARS


def use_memento(actor: Actor, sheet_id: int, picked: Collection[str]) -> Entry:
    with record(actor) as change:
        sheet = change.own(Sheet, sheet_id)
        if sheet.npc:
            raise Refusal(_("NPCs take damage instead of Conditions."))
        sheet.marks = care.use_memento(sheet.marks, set(picked), memento_clears(change.campaign))
        change.log(UsedMemento(sheet.named, any_of(frozenset(picked))), sheet.audience())
    return change.entry
