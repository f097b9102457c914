"""Moving the clock. It goes a day at a time, so N single days and one advance of N days throw the same dice."""

from collections.abc import Callable

from django.db.models import Q

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules import clock
from rules.dice import Dice, RandomDice
from rules.knack import harm, throws, wounds
from rules.knack.wounds import Due, Step
from rules.refusal import Refusal
from rules.terms import total
from rules.words import _, listing
from sheets import prompts
from sheets.knack import healing
from sheets.knack.models import Advance, Sheet, Wound
from sheets.knack.report import TESTS, Report
from sheets.models import Prompt, together

MOST_WOUND_DAYS = 500  # That one action plays. Wounds heal or kill within weeks, so ten years seldom take a hundred.
TOO_LONG = _(
    "These wounds neither heal nor kill, and one advance plays up to {most:,} days of wounds. "
    "The GM can move the clock in shorter steps.",
    most=MOST_WOUND_DAYS,
)

DiceFor = Callable[[Due], Dice | None]  # None leaves that test unthrown.


class Ward:
    """Everyone whom time touches, for the length of one action."""

    def __init__(self, change: Change, advance: Advance) -> None:
        self.change, self.advance, self.report = change, advance, Report(advance.report)
        self.wound_days = 0
        recent = Q(healed_at=None) | Q(healed_at__gt=change.campaign.clock - harm.SERIOUS_LASTS)
        hurt = Wound.objects.of(change.actor).filter(recent, sheet__dead=False, sheet__removed=False)
        self.patients = change.track_all(Sheet, sorted(set(hurt.values_list("sheet_id", flat=True))))
        healers = change.track_all(Sheet, [sheet.healer_id for sheet in self.patients if sheet.healer_id])
        self.sheets = {sheet.pk: sheet for sheet in together([*self.patients, *healers])}
        for sheet in self.patients:
            sheet.wounds[:] = [change.track(wound) for wound in sheet.wounds]

    def run(self, dice: Dice) -> None:
        """Play days until the clock arrives, or a player has something to throw."""
        campaign, advance = self.change.campaign, self.advance
        waiting = bool(prompts.open_on(self.change, advance.card))
        while not waiting and campaign.clock < advance.until:
            self.end_day()
            if campaign.clock < advance.until:
                waiting = self.begin_day(dice)
        advance.report = self.report.stored()

    def begin_day(self, dice: Dice) -> bool:
        hurt = [sheet for sheet in self.patients if sheet.open_wounds and not sheet.dead]
        if self.wound_days > MOST_WOUND_DAYS:
            raise Refusal(TOO_LONG)
        self.wound_days += sum(len(sheet.open_wounds) for sheet in hurt)
        advance, waiting = self.advance, False
        advance.day_ends = min(advance.until, self.change.campaign.clock + clock.DAY) if hurt else advance.until
        for sheet in hurt:
            is_asked = sheet.player_id and not advance.throw_all
            if is_asked and (dues := wounds.at_worst(sheet.patient(), advance.day_ends)[1]):
                label = listing(dict.fromkeys(TESTS[due.step] for due in dues))
                prompts.ask(self.change, sheet, "day", label, until=advance.day_ends, withdrawal=_("Skip the tests"))
                waiting = True
            else:
                self.live(sheet, lambda due: dice)
        return waiting

    def end_day(self) -> None:
        start, end = self.change.campaign.clock, self.advance.day_ends
        for sheet in self.patients:
            for wound in sheet.wounds:
                if (
                    wound.healed_at is not None
                    and wound.state.weighs(start)
                    and not wound.state.weighs(end)
                    and not sheet.dead
                ):
                    self.report.turn(sheet, wound.healed_at + harm.SERIOUS_LASTS, _("a Serious Wound’s penalty ends."))
        self.change.campaign.clock = end

    def live(self, sheet: Sheet, dice_for: DiceFor) -> None:
        before = sheet.patient()
        after = wounds.live_through(before, self.advance.day_ends, lambda due: self.test(sheet, due, dice_for))
        for wound, state in zip(sheet.open_wounds, after.wounds, strict=True):
            wound.state = state
        sheet.death_tested_at, sheet.dead = after.death_tested_at, after.dead
        self.report.compare(sheet, before, after)

    def test(self, sheet: Sheet, due: Due, dice_for: DiceFor) -> bool | None:
        dying = due.step == Step.DEATH_TEST
        if not dying and (sheet.waits or sheet.pk in self.advance.waiting):
            self.report.waited(sheet, due.at)
            return None
        if not (dice := dice_for(due)):
            return None
        by, terms = healing.carer(sheet, None if dying else self.sheets.get(sheet.healer_id or 0), due.at)
        chains = throws.throw(dice)
        self.report.test(sheet, due, by, chains, terms, dice.real)
        return harm.passes(throws.pips(chains) + total(terms), due.resistance)

    def resume(self, prompt: Prompt, dice_for: DiceFor) -> None:
        sheet = self.sheets.get(prompt.character_id)
        if sheet in self.patients and sheet:
            self.live(sheet, dice_for)


def advance_clock(
    actor: Actor, minutes: int, dice: Dice, *, throw_all: bool = False, seen: str | None = None
) -> Advance:
    with record(actor, "advance", undo=Undo.GM) as change:
        change.actor.require_gm()
        change.check_clock(seen)
        now = change.campaign.clock
        clock.check_advance(now, minutes)
        if any(prompt.kind == "day" for prompt in prompts.open_prompts(change.campaign.pk)):
            raise Refusal(_("The last advance is still waiting. Finish or void it first."))
        change.entry.data = {"from": now}
        change.say(_("Time passes: {span}", span=clock.span(minutes)))
        advance = change.add(Advance(card=change.save_entry(), until=now + minutes, day_ends=now, throw_all=throw_all))
        Ward(change, advance).run(dice)
    return advance


def ward_of(change: Change, card: Entry) -> Ward:
    return Ward(change, change.belonging(Advance, "card_id", card.pk)[0])


def answer(actor: Actor, prompt_id: int, wait: bool, dice_for: DiceFor, dice: Dice) -> Entry:
    """Throw the day's tests. Waiting skips the healing tests, never the Death test. `dice` are for the days after."""
    with record(actor, "answered", undo=Undo.GM) as change:
        prompt = prompts.answer(change, prompt_id, "day")
        sheet = change.load(Sheet, prompt.character_id)
        names = {"who": sheet.short_name, "day": clock.day_of(prompt.data["until"])}
        change.say(_("{who} waits on day {day}", **names) if wait else _("{who} threw for day {day}", **names))
        ward = ward_of(change, prompt.card)
        # This Wait lasts for this advance alone. The switch on the sheet is what lasts longer.
        ward.advance.waiting = [pk for pk in ward.advance.waiting if pk != sheet.pk] + [sheet.pk] * wait
        sheet.waits &= wait
        ward.resume(prompt, dice_for)
        ward.run(dice)
    return change.entry


def throw_the_rest(actor: Actor, card_id: int, dice: Dice) -> Entry:
    with record(actor, "answered", undo=Undo.GM) as change:
        change.actor.require_gm()
        card = Entry.objects.visible_to(change.actor).get(pk=card_id, event="advance")
        waiting = prompts.open_on(change, card)
        if not waiting:
            raise Refusal(_("Nothing is waiting on this card."))
        ward = ward_of(change, card)
        ward.advance.throw_all = True
        for prompt in waiting:
            ward.resume(prompts.answer(change, prompt.pk), lambda due: dice)
        change.say(_("{name} had the remaining tests thrown", name=change.actor.name))
        ward.run(dice)
    return change.entry


def after_withdrawal(change: Change, prompt: Prompt) -> None:
    """A withdrawn day spares the patient its tests. The wounds still worsen."""
    if prompt.kind == "day":
        ward = ward_of(change, prompt.card)
        ward.report.turn(change.load(Sheet, prompt.character_id), prompt.data["until"], _("the GM skips the tests."))
        ward.resume(prompt, lambda due: None)
        ward.run(RandomDice())
