"""Moving the clock. It goes a day at a time, so N single days and one advance of N days throw the same dice."""

from collections.abc import Callable, Iterable

from django.db.models import Q

from campaigns.actor import Actor, Person
from campaigns.models import Entry, Undo
from campaigns.offers import require
from campaigns.record import Change, record
from rules import clock
from rules.dice import Dice, RandomDice
from rules.facts import Fact, Named
from rules.knack import harm, throws, wounds
from rules.knack.house import Rules
from rules.knack.wounds import Due, Step
from rules.refusal import Refusal
from rules.terms import total
from rules.words import _, lazy
from sheets import prompts
from sheets.answers import check_answer
from sheets.contents import RollCard
from sheets.knack import care, report, roll_offers
from sheets.knack.models import Advance, Sheet, Wound
from sheets.knack.questions import PlayDay
from sheets.models import Prompt, together
from sheets.state import SheetState, open_prompts

MOST_WOUND_DAYS = 500  # That one action plays. Wounds heal or kill within weeks, so ten years seldom take a hundred.
DiceFor = Callable[[Due], Dice | None]  # None leaves that test unthrown.


class AdvanceCard(RollCard, tag="card.knack.advance"):
    start: int


class TimePassed(Fact, tag="knack.time_passed"):
    minutes: int

    def sentence(self) -> str:
        return _("Time passes: {span}", span=clock.span(self.minutes))


class PlayedDay(Fact, tag="knack.played_day"):
    who: Named
    day: int
    wording = lazy("{who} threw for day {day}")


class WaitedDay(Fact, tag="knack.waited_day"):
    who: Named
    day: int
    wording = lazy("{who} waits on day {day}")


class ThrewTheRest(Fact, tag="knack.threw_the_rest"):
    name: Person
    wording = lazy("{name} had the remaining tests thrown")


class Ward:
    """Everyone whom time touches, for the length of one action."""

    def __init__(self, change: Change, advance: Advance) -> None:
        self.change = change
        self.advance = advance
        self.rules = Rules.of(change.campaign.options)
        self.report = report.Report(advance.report, self.rules)
        self.wound_days = 0
        recent = Q(healed_at=None) | Q(healed_at__gt=change.campaign.clock - self.rules.serious_lasts)
        hurt = Wound.objects.of(change.actor).filter(recent, sheet__dead=False, sheet__removed=False)
        self.patients = change.track_all(Sheet, sorted(set(hurt.values_list("sheet_id", flat=True))))
        healers = change.track_all(Sheet, [sheet.healer_id for sheet in self.patients if sheet.healer_id])
        self.sheets = {sheet.pk: sheet for sheet in together([*self.patients, *healers])}
        for sheet in self.patients:
            sheet.wounds[:] = [change.track(wound) for wound in sheet.wounds]

    @property
    def hurt(self) -> list[Sheet]:
        return [sheet for sheet in self.patients if sheet.open_wounds and not sheet.dead]

    def run(self, dice: Dice) -> None:
        """Play days until the clock arrives, or a player has something to throw."""
        asked = {prompt.character_id for prompt in prompts.open_on(self.change, self.advance.card)}
        while self.change.campaign.clock < self.advance.until:
            asked |= self.tend([sheet for sheet in self.hurt if sheet.pk not in asked], dice)
            if asked:
                break
            self.end_day()
            self.begin_day()
        self.advance.report = self.report.stored()

    def begin_day(self) -> None:
        now = self.change.campaign.clock
        until = self.advance.until
        if self.wound_days > MOST_WOUND_DAYS and now < until:
            message = _(
                "These wounds neither heal nor kill, and one advance plays up to {most:,} days of wounds. "
                "The GM can move the clock in shorter steps."
            )
            raise Refusal(message.format(most=MOST_WOUND_DAYS))
        self.wound_days += sum(len(sheet.open_wounds) for sheet in self.hurt)
        self.advance.day_ends = min(until, now + clock.DAY) if self.hurt else until

    def tend(self, sheets: list[Sheet], dice: Dice) -> set[int]:
        """Take these patients to the end of the day, and return the ids of those who have to be asked instead.

        For one who is there already, nothing is due. So this also finds a wound that was taken during a pause.
        """
        asked = set()
        for sheet in sheets:
            if sheet.player_id and not self.advance.throw_all and care.dues(sheet, self.advance.day_ends):
                prompts.ask(self.change, sheet, PlayDay(self.advance.day_ends))
                asked.add(sheet.pk)
            else:
                self.live(sheet, lambda due: dice)
        return asked

    def end_day(self) -> None:
        start = self.change.campaign.clock
        end = self.advance.day_ends
        for sheet in self.patients:
            for wound in [] if sheet.dead else sheet.wounds:
                until = wound.state.serious_until(self.rules)
                if until is not None and start < until <= end and wound.state.is_serious(self.rules):
                    self.report.note(sheet, report.PenaltyEnded(until))
        self.change.campaign.clock = end

    def live(self, sheet: Sheet, dice_for: DiceFor) -> None:
        before = sheet.patient()
        after = wounds.live_through(
            before, self.advance.day_ends, lambda due: self.test(sheet, due, dice_for), self.rules
        )
        for wound, state in zip(sheet.open_wounds, after.wounds, strict=True):
            wound.state = state
        sheet.death_tested_at = after.death_tested_at
        sheet.dead = after.dead
        self.report.compare(sheet, before, after)

    def test(self, sheet: Sheet, due: Due, dice_for: DiceFor) -> bool | None:
        dying = due.step == Step.DEATH_TEST
        if not dying and (sheet.waits or sheet.pk in self.advance.waiting):
            self.report.waited(sheet, due.at)
            return None
        if not (dice := dice_for(due)):
            return None
        by, terms = care.tester(sheet, self.sheets.get(sheet.healer_id or 0), due)
        chains = throws.throw(dice)
        self.report.test(sheet, due, by, chains, terms, dice.real)
        return harm.passes(throws.pips(chains) + total(terms), due.resistance, self.rules.ties_pass)

    def resume(self, prompt: Prompt, dice_for: DiceFor) -> None:
        sheet = self.sheets.get(prompt.character_id)
        if sheet in self.patients and sheet:
            self.live(sheet, dice_for)


def advance_clock(
    actor: Actor, minutes: int, dice: Dice, *, throw_all: bool = False, seen: str | None = None
) -> Advance:
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        change.check_clock(seen)
        now = change.campaign.clock
        clock.check_advance(now, minutes)
        if is_paused(open_prompts(change.campaign.pk)):
            raise Refusal(_("The last advance is still waiting. Finish or void it first."))
        card = change.open_card(AdvanceCard(now), TimePassed(minutes))
        advance = change.add(Advance(card=card, until=now + minutes, day_ends=now, throw_all=throw_all))
        ward = Ward(change, advance)
        ward.begin_day()
        ward.run(dice)
    return advance


def move_clock(actor: Actor, minutes: int, throw_all: bool = False) -> Advance:
    return advance_clock(actor, minutes, RandomDice(), throw_all=throw_all)


def is_paused(waiting: Iterable[Prompt]) -> bool:
    return any(isinstance(prompt.question, PlayDay) for prompt in waiting)


def resume_advance(change: Change, card: Entry) -> Ward:
    return Ward(change, change.belonging(Advance, "card_id", card.pk)[0])


def answer(actor: Actor, prompt_id: int, wait: bool, dice_for: DiceFor, dice: Dice) -> Entry:
    """Throw the day's tests. Waiting skips the healing tests, never the Death test. `dice` are for the days after."""
    with record(actor, undo=Undo.GM) as change:
        prompt, day = prompts.answer(change, Sheet, prompt_id, PlayDay)
        check_answer(change, prompt, "knack:answer-day")
        sheet = prompt.sheet
        ward = resume_advance(change, prompt.card)
        # This Wait lasts for this advance alone, and a GM who stands in keeps to it.
        others = [pk for pk in ward.advance.waiting if pk != sheet.pk]
        waits = wait or (sheet.pk in ward.advance.waiting and not sheet.waits_on(change.actor))
        ward.advance.waiting = [*others, sheet.pk] if waits else others
        change.log((WaitedDay if waits else PlayedDay)(sheet.named, clock.day_of(day.until)))
        ward.resume(prompt, dice_for)
        ward.run(dice)
    return change.entry


def throw_the_rest(actor: Actor, card_id: int, dice: Dice) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        card = Entry.objects.visible_to(change.actor).get(pk=card_id, content__kind=AdvanceCard.__struct_config__.tag)
        on_offer = roll_offers.advance_offers(SheetState(change.campaign, Sheet), card, change.actor)
        require(on_offer, "knack:throw-the-rest", otherwise=_("Nothing is waiting on this card."))
        change.step_on(card)
        change.log(ThrewTheRest(change.actor.named))
        ward = resume_advance(change, card)
        ward.advance.throw_all = True
        for prompt in prompts.open_on(change, card):
            prompt.close(change)
        ward.run(dice)
    return change.entry


def after_withdrawal(change: Change, prompt: Prompt) -> None:
    """A withdrawn day spares the patient its tests. The wounds still worsen."""
    if isinstance(prompt.question, PlayDay):
        ward = resume_advance(change, prompt.card)
        ward.report.note(prompt.sheet, report.TestsSkipped(prompt.question.until))
        ward.resume(prompt, lambda due: None)
        ward.run(RandomDice())
