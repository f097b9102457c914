"""Game nights, days and mysteries: what each of them resets."""

from collections.abc import Iterable, Mapping

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules.clock import DAY, check_advance, day_of
from rules.vaesen.pool import Setup
from rules.vaesen.skills import RECOVERY
from rules.words import _, listing
from sheets import prompts
from sheets.models import together
from sheets.vaesen.models import Item, ItemKind, Sheet
from sheets.vaesen.stakes import Stakes, packed


def load_party(change: Change) -> list[Sheet]:
    change.actor.require_gm()
    return together(change.all(Sheet.objects.filter(npc=False).order_by("pk")))


def start_game_night(actor: Actor) -> Entry:
    with record(actor, "game_night", undo=Undo.GM) as change:
        for sheet in load_party(change):
            sheet.advantage_used = False
        for injury in change.all(Item.objects.filter(used=True)):
            injury.used = False
        change.say(_("A game night begins: Advantages, defects and insights are ready again"))
        change.save_entry()
    return change.entry


def next_day(actor: Actor, seen: str | None = None) -> Entry:
    with record(actor, "next_day", undo=Undo.GM) as change:
        party = load_party(change)
        change.check_clock(seen)
        check_advance(change.campaign.clock, DAY)
        change.campaign.clock += DAY
        for sheet in party:
            sheet.terrified = 0
        news = count_down(change, party, "days")
        change.say(". ".join([_("Day {n} begins", n=day_of(change.campaign.clock)), *news]))
    return change.entry


def count_down(change: Change, sheets: Iterable[Sheet], unit: str) -> list[str]:
    """One round or day off each untreated injury's deadline. What happens when it runs out is the GM's call."""
    owners = {sheet.pk: sheet for sheet in sheets}
    injuries = Item.objects.filter(sheet__in=owners, kind=ItemKind.INJURY, unit=unit).order_by("sheet", "pk")
    news = []
    for injury in change.all(injuries):
        if not injury.counts_down:
            continue
        injury.elapsed += 1
        sheet = owners[injury.sheet_id or 0]
        if not sheet.npc:
            news.append(_("{who}’s {injury}: {urgency}", who=sheet.short_name, injury=injury, urgency=injury.urgency()))
    return news


def give_xp(party: list[Sheet], awards: Mapping[int, int]) -> str:
    earners = [sheet for sheet in party if awards.get(sheet.pk)]
    for sheet in earners:
        sheet.xp += awards[sheet.pk]
    return listing(_("{who} gains {n} XP", who=sheet.short_name, n=awards[sheet.pk]) for sheet in earners)


def award_xp(actor: Actor, awards: Mapping[int, int]) -> Entry:
    with record(actor, "xp", undo=Undo.GM) as change:
        change.say(give_xp(load_party(change), awards))
    return change.entry


def end_mystery(actor: Actor, awards: Mapping[int, int]) -> Entry:
    """Advantages and saved dice lapse, and whoever carries an injury is asked for a recovery roll."""
    with record(actor, "roll", undo=Undo.GM) as change:
        party = load_party(change)
        change.entry.data = {"title": _("The mystery ends"), "line": give_xp(party, awards), "apart": True}
        change.say(change.entry.data["title"])
        change.save_entry()
        for die in change.all(Item.objects.filter(sheet__in=party, kind=ItemKind.SAVED)):
            die.removed = True
        injuries = Item.objects.of(change.actor).filter(sheet__in=party, kind=ItemKind.INJURY, kept=False)
        injured = set(injuries.values_list("sheet_id", "harm"))
        for sheet in party:
            sheet.advantage = ""
            sheet.advantage_used = False
            sheet.terrified = 0
            for kind, test in RECOVERY.items():
                if (sheet.pk, kind) in injured:
                    prompts.ask(change, sheet, "request", test.label, **packed(Setup(test), Stakes()))
    return change.entry
