"""Tests: made at once, set up for assistants, or asked for by the GM."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.actor import Actor
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules.dice import Dice
from rules.knack import modifiers
from rules.knack.modifiers import Setup
from rules.refusal import Refusal
from rules.terms import Term
from rules.words import _, signed
from sheets import prompts
from sheets.knack import contests, healing
from sheets.knack.models import Roll, Sheet
from sheets.knack.stakes import TEST_PROMPTS, Stakes, packed, unpacked
from sheets.knack.throwing import check_able, throw_test
from sheets.models import Helper, Prompt

MOST_TERMS = 150


def roll_test(actor: Actor, sheet_id: int, setup: Setup, stakes: Stakes, dice: Dice) -> Roll:
    with record(actor, "test", undo=Undo.GM) as change:
        sheet = change.own(Sheet, sheet_id)
        return resolve(change, sheet, setup, open_card(change, sheet, setup, stakes), dice)


def open_card(change: Change, sheet: Sheet, setup: Setup, stakes: Stakes) -> Stakes:
    """Name the card and fix who sees it."""
    if stakes.opponent:
        contests.open_card(change, sheet, stakes)
    elif stakes.wound:
        healing.open_card(change, sheet, healing.load_wound(change, stakes.wound)[1], stakes.secret)
    else:
        change.say(_("{who} rolled {test}", who=sheet.known_as, test=setup.title), sheet.roll_audience(stakes.secret))
    return replace(stakes, hidden=stakes.hidden and change.actor.is_gm)


def resolve(
    change: Change, sheet: Sheet, setup: Setup, stakes: Stakes, dice: Dice, helpers: Sequence[Helper] = ()
) -> Roll:
    if stakes.opponent:
        return contests.challenge(change, sheet, setup, stakes, dice, helpers)
    if stakes.wound:
        return healing.treat(change, sheet, setup, stakes, dice, helpers)
    return throw_test(change, sheet, setup, stakes, dice, helpers)


def ask_for_help(actor: Actor, sheet_id: int, setup: Setup, stakes: Stakes) -> Prompt:
    with record(actor, "test", undo=Undo.GM) as change:
        sheet = change.own(Sheet, sheet_id)
        check_able(sheet)
        modifiers.check_trained(sheet.stats(), setup)
        stakes = open_card(change, sheet, setup, stakes)
        return prompts.ask_for_help(change, sheet, setup.title, packed(setup, stakes))


def ask_for_help_on(actor: Actor, prompt_id: int, setup: Setup) -> Prompt:
    with record(actor, "sought_help") as change:
        prompt = prompts.take_up(change, change.own(Prompt, prompt_id), *TEST_PROMPTS)
        return prompts.seek_help(change, prompt, packed(setup, unpacked(prompt)[1]))


def rating_in(sheet: Sheet, setup: Setup, stand_in: str = "") -> int:
    """What an assistant brings: their rating in the task, in the roller's skill, or in a stand-in of their own."""
    ratings = [trait.rating for name in (setup.task, setup.skill) if (trait := sheet.skill(name))]
    if trait := sheet.skill(stand_in):
        ratings.append(trait.rating + modifiers.USUAL_STAND_IN)
    return max(ratings, default=0)


def assist(actor: Actor, prompt_id: int, sheet_id: int, stand_in: str = "") -> Helper:
    with record(actor, "helped") as change:
        sheet = change.own(Sheet, sheet_id)
        check_able(sheet)

        def helper(prompt: Prompt) -> Helper:
            trait = None if sheet.npc else sheet.skill(stand_in)
            name = f"{sheet.known_as[:30]} ({trait.name[:27]})" if trait else sheet.known_as
            return Helper(character_id=sheet.pk, name=name, rating=rating_in(sheet, unpacked(prompt)[0], stand_in))

        return prompts.join(change, prompt_id, helper)


def add_assistant(actor: Actor, prompt_id: int, name: str, rating: int) -> Helper:
    with record(actor, "helped") as change:
        change.actor.require_gm()
        return prompts.join(change, prompt_id, lambda prompt: Helper(name=name, rating=rating))


def request_test(actor: Actor, sheet_ids: Sequence[int], skill: str, stakes: Stakes) -> Entry:
    with record(actor, "test", undo=Undo.GM) as change:
        for sheet in prompts.open_request(change, Sheet, sheet_ids, skill):
            check_able(sheet, sheet.usual(skill))
            prompts.ask(change, sheet, "request", skill, **packed(sheet.usual(skill), stakes))
    return change.entry


def answer(actor: Actor, prompt_id: int, setup: Setup | None, dice: Dice) -> Roll:
    """Throw a waiting test: as it was set up, or with another choice of skill. The stakes stay as they were set."""
    with record(actor, "answered", undo=Undo.GM) as change:
        prompt, sheet = prompts.answer_test(change, Sheet, prompt_id, *TEST_PROMPTS)
        stored, stakes = unpacked(prompt)
        if prompt.kind == "defence":
            return contests.defend(change, sheet, setup or stored, stakes, dice, prompt.helping)
        return resolve(change, sheet, setup or stored, stakes, dice, prompt.helping)


def with_term(terms: Sequence[Term], term: Term) -> list[Term]:
    if len(terms) >= MOST_TERMS:
        raise Refusal(_("A roll takes up to {most} modifiers.", most=MOST_TERMS))
    return [*terms, term]


def impose(actor: Actor, prompt_id: int, term: Term) -> Entry:
    """The GM's modifier on a test that is still waiting."""
    with record(actor, "amended", undo=Undo.GM) as change:
        change.actor.require_gm()
        prompt = prompts.take_up(change, change.load(Prompt, prompt_id), *TEST_PROMPTS)
        setup, stakes = unpacked(prompt)
        prompt.data = prompt.data | packed(setup, replace(stakes, imposed=with_term(stakes.imposed, term)))
        change.say(_("The GM changed {who}’s modifier", who=prompt.character.known_as))
    return change.entry


def amendable(change: Change, roll_id: int) -> Roll:
    roll = change.own_on_card(Roll, roll_id)
    if roll.role and not (roll.role == "attack" and len(change.belonging(Roll, "card_id", roll.card_id)) == 1):
        raise Refusal(_("This roll has had its consequence. The GM can void the card instead."))
    return roll


def adjust(actor: Actor, roll_id: int, term: Term) -> Roll:
    with record(actor, "amended", undo=Undo.GM) as change:
        roll = amendable(change, roll_id)
        roll.terms = with_term(roll.terms, term)
        text = _("{name} added {n} for {reason}", name=change.actor.name, n=signed(term.value), reason=term.label)
        change.say(_("{name} amended a roll", name=change.actor.name) if roll.veiled else text)
        roll.remark(f"{change.entry.text}.")
    return roll


def set_resistance(actor: Actor, roll_id: int, resistance: int | None, hidden: bool) -> Roll:
    with record(actor, "amended", undo=Undo.GM) as change:
        roll = amendable(change, roll_id)
        if roll.role:
            raise Refusal(_("The other side’s dice set what this roll needs."))
        if roll.hidden_goal or hidden:
            change.actor.require_gm()
        if (roll.resistance, roll.hidden_goal) != (resistance, hidden):
            roll.resistance, roll.hidden_goal = resistance, hidden
            change.say(_("{name} set the resistance", name=change.actor.name))
            roll.remark(f"{change.entry.text}.")
    return roll
