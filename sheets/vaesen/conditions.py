"""Marking and clearing Conditions by hand."""

from campaigns.actor import Actor
from campaigns.models import Entry
from campaigns.record import record
from rules.refusal import Refusal
from rules.vaesen.conditions import LABELS
from rules.words import _, listing
from sheets.vaesen.models import Sheet


def set_condition(actor: Actor, sheet_id: int, condition: str, on: bool) -> Entry:
    with record(actor, "condition") as change:
        sheet = change.own(Sheet, sheet_id)
        if sheet.npc:
            raise Refusal(_("NPCs take damage instead of Conditions."))
        setattr(sheet, condition, on)
        names = {"who": sheet.short_name, "condition": LABELS[condition]}
        text = _("{who} is {condition}", **names) if on else _("{who} is no longer {condition}", **names)
        change.say(text, sheet.audience())
    return change.entry


def clear_conditions(actor: Actor, sheet_id: int) -> Entry:
    with record(actor, "condition") as change:
        sheet = change.own(Sheet, sheet_id)
        cleared = listing((label for key, label in LABELS.items() if key in sheet.marks), either=True) or _("hurt")
        sheet.marks = frozenset()
        for field in sheet.HARM:
            setattr(sheet, field, 0)
        change.say(_("{who} is no longer {condition}", who=sheet.short_name, condition=cleared), sheet.audience())
    return change.entry
