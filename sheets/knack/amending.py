"""Changing a roll on the record, and the GM's rulings on a test that is still waiting."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from campaigns.actor import Actor, Person
from campaigns.models import Entry, Undo
from campaigns.offers import require
from campaigns.record import Change, record
from rules.facts import AnyFact, Fact, Named
from rules.knack import sources
from rules.refusal import Refusal
from rules.terms import Term
from rules.words import _, lazy, signed
from sheets import prompts
from sheets.knack import prompt_offers, roll_offers
from sheets.knack.models import Purpose, Roll, Sheet
from sheets.knack.questions import ThrowTest
from sheets.knack.stakes import Stakes
from sheets.models import Prompt
from sheets.state import SheetState

MOST_TERMS = 150


class Adjusted(Fact, tag="knack.adjusted"):
    name: Person
    reason: AnyFact
    value: int

    def sentence(self) -> str:
        return _("{name} added {n} for {reason}", name=self.name, n=signed(self.value), reason=self.reason)


class SetResistance(Fact, tag="knack.set_resistance"):
    name: Person
    old: int | None = None  # Only if the table knew it.

    def sentence(self) -> str:
        if self.old is None:
            return _("{name} set the resistance", name=self.name)
        return _("{name} changed the resistance, which was {old}", name=self.name, old=self.old)


class SetPenalty(Fact, tag="knack.set_penalty"):
    old: int
    new: int

    def sentence(self) -> str:
        return _(
            "The GM changed the stand-in’s penalty from {old} to {new}", old=signed(self.old), new=signed(self.new)
        )


class Ruled(Fact, tag="knack.ruled"):
    who: Named
    wording = lazy("The GM changed {who}’s modifier")


def with_term(terms: Sequence[Term], term: Term) -> list[Term]:
    if len(terms) >= MOST_TERMS:
        raise Refusal(_("A roll takes up to {most} modifiers.", most=MOST_TERMS))
    return [*terms, term]


def amendable(change: Change, roll_id: int, action: str) -> Roll:
    roll = change.own_on_card(Roll, roll_id)
    roll.sheet = change.load(Sheet, roll.sheet_id)
    require(
        roll_offers.amendments(SheetState(change.campaign, Sheet), roll, change.actor),
        action,
        otherwise=why_not(roll, action),
    )
    return roll


def why_not(roll: Roll, action: str) -> str:
    if roll.closed:
        return _("This roll has had its consequence. The GM can void the card instead.")
    if action != "knack:resistance":
        return ""
    if roll.purpose == Purpose.PLAIN:
        return _("Only the GM can change what the GM has set.")
    return _("The other side’s dice set what this roll needs.")


def adjust(actor: Actor, roll_id: int, term: Term) -> Roll:
    with record(actor, undo=Undo.GM) as change:
        roll = amendable(change, roll_id, "knack:adjust")
        roll.terms = with_term(roll.terms, term)
        roll.tell_amendment(change, Adjusted(change.actor.named, term.source, term.value))
    return roll


def set_resistance(actor: Actor, roll_id: int, resistance: int | None, hidden: bool) -> Roll:
    with record(actor, undo=Undo.GM) as change:
        roll = amendable(change, roll_id, "knack:resistance")
        if hidden:
            change.actor.require_gm()
        if (roll.resistance, roll.hidden_goal) != (resistance, hidden):
            was_known = not roll.hidden_goal and resistance != roll.resistance
            roll.tell_amendment(change, SetResistance(change.actor.named, roll.resistance if was_known else None))
            roll.resistance = resistance
            roll.hidden_goal = hidden
            roll.goal_by_gm |= change.actor.is_gm
    return roll


def set_penalty(actor: Actor, roll_id: int, penalty: int) -> Roll:
    """Rule what a stand-in costs, on this roll and if it is cemented."""
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        roll = amendable(change, roll_id, "knack:penalty")
        old = roll.stand_in_penalty
        assert old is not None
        assert roll.cement_at is not None
        if penalty != old:
            ruled = Term(sources.StandingIn(), penalty)
            roll.terms = [ruled if term.source == ruled.source else term for term in roll.terms]
            roll.cement_at += penalty - old
            roll.tell_amendment(change, SetPenalty(old, penalty))
    return roll


def load_waiting(change: Change, prompt_id: int, action: str) -> tuple[Prompt, Stakes]:
    change.actor.require_gm()
    prompt = change.load(Prompt, prompt_id)
    waiting = prompts.take_up(change, Sheet, prompt, ThrowTest)
    require(prompt_offers.amendments(SheetState(change.campaign, Sheet), prompt, change.actor), action)
    change.log(Ruled(prompt.sheet.named))
    return prompt, waiting.stakes


def impose(actor: Actor, prompt_id: int, term: Term) -> Entry:
    """Put the GM's modifier on a test that is still waiting."""
    with record(actor, undo=Undo.GM) as change:
        prompt, stakes = load_waiting(change, prompt_id, "knack:impose")
        prompt.question = structs.replace(
            prompt.question, stakes=replace(stakes, imposed=with_term(stakes.imposed, term))
        )
    return change.entry


def impose_penalty(actor: Actor, prompt_id: int, penalty: int) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        prompt, stakes = load_waiting(change, prompt_id, "knack:impose-penalty")
        prompt.question = structs.replace(prompt.question, stakes=replace(stakes, penalty=penalty))
    return change.entry
