"""Taking harm, and the critical injury that comes with being Broken."""

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.offers import require
from campaigns.record import Change, record
from rules.dice import Dice
from rules.facts import Fact, Named
from rules.vaesen import conditions, throws
from rules.vaesen.conditions import BROKEN, LABELS, Kind, Marks
from rules.vaesen.sources import Conditions
from rules.words import _, lazy
from sheets import library, prompts
from sheets.answers import check_answer
from sheets.vaesen.conditions import Marked
from sheets.vaesen.models import Harm, Injury, Sheet
from sheets.vaesen.questions import ThrowInjury
from sheets.vaesen.roll_offers import harm_offers

MOST_DAMAGE = 99


class Hurt(Fact, tag="vaesen.hurt"):
    who: Named
    kind_of_harm: Kind
    is_down: bool

    def sentence(self) -> str:
        if self.is_down:
            return _("{who} is down", who=self.who)
        if self.kind_of_harm == Kind.PHYSICAL:
            return _("{who} is hurt", who=self.who)
        return _("{who} is shaken", who=self.who)


class BrokenAlready(Fact, tag="vaesen.broken_already"):
    who: Named
    wording = lazy("{who} is Broken already")


class Swapped(Fact, tag="vaesen.swapped"):
    who: Named
    old: Conditions
    new: Conditions
    wording = lazy("{who} is {new} instead of {old}")


class ThrewInjury(Fact, tag="vaesen.threw_injury"):
    who: Named
    number: int
    injury: Named | None  # None if the group's table has no such row.
    real: bool = False

    def sentence(self) -> str:
        number = _("{n} on real dice", n=self.number) if self.real else self.number
        if self.injury:
            return _("{who} threw {n} for a critical injury: {injury}", who=self.who, n=number, injury=self.injury)
        return _(
            "{who} threw {n} for a critical injury. Look it up, and fill it in under Injuries", who=self.who, n=number
        )


def inflict(change: Change, sheet: Sheet, kind: Kind, amount: int) -> Harm:
    """Harm a character. The first free Conditions are marked at once, so that nobody waits."""
    harm = Harm(card=change.save_entry(), sheet=sheet, kind=kind)
    if sheet.npc:
        wear_down(sheet, kind, amount)
        loosen_grip(change, sheet)
        harm.outcome = Hurt(sheet.named, kind, sheet.is_broken)
    else:
        change.touched.add(sheet.harm_card_id)
        sheet.harm_card_id = harm.card_id
        before = sheet.marks
        mark(change, sheet, kind, conditions.harm(before, kind, amount))
        harm.marks = [key for key in LABELS if key in sheet.marks - before]
        harm.outcome = Marked(sheet.named, Conditions(harm.marks)) if harm.marks else BrokenAlready(sheet.named)
    return change.add(harm)


def wear_down(sheet: Sheet, kind: Kind, amount: int) -> None:
    if sheet.is_vaesen:
        sheet.rows_marked = min(sheet.rows_marked + amount, len(sheet.condition_rows) or MOST_DAMAGE)
    else:
        setattr(sheet, f"{kind}_damage", min(getattr(sheet, f"{kind}_damage") + amount, MOST_DAMAGE))


def mark(change: Change, sheet: Sheet, kind: Kind, marks: Marks) -> None:
    if BROKEN[kind] in marks - sheet.marks:
        prompts.ask(change, sheet, ThrowInjury(kind))
    sheet.marks = marks
    loosen_grip(change, sheet)


def loosen_grip(change: Change, sheet: Sheet) -> None:
    for held in change.belonging(Sheet, "held_by_id", sheet.pk) if sheet.is_down else []:
        held.held_by = None


def swap(actor: Actor, harm_id: int, old: str, new: str) -> Entry:
    with record(actor) as change:
        harm = change.own_on_card(Harm, harm_id)
        sheet = change.load(Sheet, harm.sheet_id)
        harm.sheet = sheet
        refusal = _("The Conditions have changed since. Set them on the sheet instead.")
        require(harm_offers(harm, change.actor), "vaesen:swap", harm.pk, old, new, otherwise=refusal)
        sheet.marks = sheet.marks - {old} | {new}
        harm.marks = [new if key == old else key for key in harm.marks]
        harm.outcome = Marked(sheet.named, Conditions(harm.marks))
        change.log(Swapped(sheet.named, Conditions([old]), Conditions([new])))
    return change.entry


def answer_injury(actor: Actor, prompt_id: int, dice: Dice) -> Injury:
    with record(actor, undo=Undo.GM) as change:
        prompt, question = prompts.answer(change, Sheet, prompt_id, ThrowInjury)
        check_answer(change, prompt, "vaesen:answer-injury")
        injury, fact = injure(change, prompt.sheet, question.harm, dice)
        injury.treated = question.treated
        change.log(fact)
        change.add(Harm(card=prompt.card, sheet=prompt.sheet, kind=question.harm, outcome=fact))
    return injury


def roll_injury(actor: Actor, sheet_id: int, kind: Kind, dice: Dice) -> Injury:
    with record(actor, undo=Undo.GM) as change:
        sheet = change.own(Sheet, sheet_id)
        injury, fact = injure(change, sheet, kind, dice)
        change.log(fact, sheet.audience())
    return injury


def injure(change: Change, sheet: Sheet, kind: Kind, dice: Dice) -> tuple[Injury, ThrewInjury]:
    """Throw on the group's own table. Where that has no such row, the number is left for them to look up."""
    number = throws.d66(dice)
    row = library.by_d66(library.shelf(change.actor, Injury).filter(harm=kind)).get(number)
    injury = row.unused_copy() if row else Injury(harm=kind, d66=number, name=_("Injury {n}", n=number))
    injury.sheet = sheet
    change.add(injury)
    return injury, ThrewInjury(sheet.named, number, injury.named if row else None, dice.real)
