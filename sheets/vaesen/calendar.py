"""Game nights, days and mysteries: what each of them resets."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules.clock import DAY, check_advance, day_of
from rules.facts import AnyFact, Fact, Listed, Named, Sentences, listed
from rules.refusal import Refusal
from rules.vaesen.pool import Setup
from rules.vaesen.skills import RECOVERY
from rules.words import _, lazy
from sheets import prompts
from sheets.contents import RollCard
from sheets.models import together
from sheets.questions import Reason
from sheets.vaesen.models import Injury, Item, ItemKind, Sheet
from sheets.vaesen.models.injury import Deadline
from sheets.vaesen.questions import ThrowTest
from sheets.vaesen.stakes import Stakes

MOST_DAYS = 60


class Refreshed(Fact, tag="vaesen.game_night_began"):
    wording = lazy("Advantages, defects and insights are ready again")


class DayBegan(Fact, tag="vaesen.day_began"):
    day: int
    wording = lazy("Day {day} begins")


class CountedDown(Fact, tag="vaesen.counted_down"):
    who: Named
    injury: Named
    urgency: Deadline
    wording = lazy("{who}’s {injury}: {urgency}")


class GainedXp(Fact, tag="vaesen.gained_xp"):
    who: Named
    xp: int
    wording = lazy("{who} gains {xp} XP")


class MysteryEnded(Fact, tag="vaesen.mystery_ended"):
    wording = lazy("The mystery ends")
    in_recap = True


class MysteryEnd(RollCard, tag="card.vaesen.mystery_end"):
    """It holds the recovery rolls."""

    awards: AnyFact
    answered_apart: ClassVar[bool] = True


def load_party(change: Change) -> list[Sheet]:
    change.actor.require_gm()
    return together(change.all(Sheet.objects.filter(npc=False).order_by("pk")))


def restore_uses(change: Change, period: str) -> None:
    for item in change.all(Item.objects.filter(spent__gt=0, period=period)):
        item.spent = 0


def refresh(change: Change) -> Refreshed:
    """As a game night begins."""
    for sheet in load_party(change):
        sheet.advantage_used = False
    for injury in change.all(Injury.objects.filter(used=True)):
        injury.used = False
    restore_uses(change, "night")
    return Refreshed()


def next_day(actor: Actor, seen: str | None = None, days: int = 1) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        party = load_party(change)
        change.check_clock(seen)
        check_advance(change.campaign.clock, days * DAY)
        change.campaign.clock += days * DAY
        for sheet in party:
            sheet.terrified = 0
        restore_uses(change, "day")
        change.log(Sentences([DayBegan(day_of(change.campaign.clock)), *count_down(change, party, "days", days)]))
    return change.entry


def move_clock(actor: Actor, minutes: int, throw_all: bool = False) -> Entry:
    if minutes % DAY or not 0 < minutes <= MOST_DAYS * DAY:
        raise Refusal(_("Vaesen moves by whole days, up to {most} at a time.", most=MOST_DAYS))
    return next_day(actor, days=minutes // DAY)


def count_down(change: Change, sheets: Iterable[Sheet], unit: str, steps: int = 1) -> list[AnyFact]:
    """Take rounds or days off each untreated injury's deadline. What happens when it runs out is the GM's call."""
    owners = {sheet.pk: sheet for sheet in sheets}
    news: list[AnyFact] = []
    for injury in change.all(Injury.objects.filter(sheet__in=owners, unit=unit).order_by("sheet", "pk")):
        if not injury.counts_down:
            continue
        injury.elapsed = min(injury.deadline, injury.elapsed + steps)
        sheet = owners[injury.sheet_id or 0]
        if not sheet.npc:
            news.append(CountedDown(sheet.named, injury.named, Deadline(injury.deadline - injury.elapsed, unit)))
    return news


def give_xp(party: list[Sheet], awards: Mapping[int, int]) -> Listed:
    earners = [sheet for sheet in party if awards.get(sheet.pk)]
    for sheet in earners:
        sheet.xp += awards[sheet.pk]
    return listed(GainedXp(sheet.named, awards[sheet.pk]) for sheet in earners)


def award_xp(actor: Actor, awards: Mapping[int, int]) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        change.log(give_xp(load_party(change), awards))
    return change.entry


def end_mystery(change: Change, awards: Mapping[int, int], news: list[AnyFact]) -> None:
    """Advantages and saved dice lapse, and whoever carries an injury is asked for a recovery roll."""
    party = load_party(change)
    change.open_card(MysteryEnd(listed([*give_xp(party, awards).items, *news])), MysteryEnded())
    for die in change.all(Item.objects.filter(sheet__in=party, kind=ItemKind.SAVED)):
        die.removed = True
    restore_uses(change, "mystery")
    injuries = Injury.objects.of(change.actor).filter(sheet__in=party, kept=False)
    injured = set(injuries.values_list("sheet_id", "harm"))
    for sheet in party:
        sheet.advantage = ""
        sheet.advantage_used = False
        sheet.terrified = 0
        for kind, test in RECOVERY.items():
            if (sheet.pk, kind) in injured:
                prompts.ask(change, sheet, ThrowTest(Reason.REQUEST, Setup(test), Stakes(set_by_gm=True)))
