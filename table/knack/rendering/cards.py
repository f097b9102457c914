"""Knack's rolls, prompts and advances, as they appear on a card."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from campaigns.actor import Actor
from campaigns.audience import unless_hidden
from campaigns.contents import CardLine
from campaigns.models import Entry
from campaigns.offers import Offer
from rules.clock import moment
from rules.knack import odds
from rules.knack.wounds import Due, Step
from rules.terms import total
from rules.words import _, dotted, ngettext, percent
from sheets.knack import care, preview, prompt_offers, roll_offers
from sheets.knack.advance import AdvanceCard
from sheets.knack.models import Advance, Roll, Sheet
from sheets.knack.models.cards import PatientReport, ReportedTest
from sheets.knack.questions import FaceDeath, PlayDay, ThrowHealth, ThrowTest
from sheets.knack.report import Standing
from sheets.models import Prompt
from sheets.questions import Reason
from table.game import CardPresenter
from table.rendering.cards import CardView, describe, describe_question, prompt_sections
from table.rendering.sections import Section, Verdict, dice_line, note_lines, remark_lines, sentence, terms_for
from table.state import Table

FEW_TESTS = 2  # More than these are folded away.


@describe.register
def describe_advance(content: AdvanceCard, table: Table, card: Entry, viewer: Actor) -> CardView:
    view = CardView(viewer.read(card.fact), is_apart=True)
    if card.undone:
        return view
    advance = table.rows_on(card, Advance)[0]
    own = {sheet.pk for sheet in table.played_by(viewer)}
    view.verdict = Verdict(_("Paused") if table.prompts_on(card) else "")
    view.sections = [
        Section([CardLine(f"{moment(content.start)} → {moment(advance.until)}", "soft")]),
        *prompt_sections(table, card, viewer),
        Section(offers=list(roll_offers.advance_offers(table, card, viewer))),
        *(
            replace(report_section(part, viewer), is_own=part.who.id in own)
            for part in advance.report
            if viewer.sees(unless_hidden(not part.public))
        ),
    ]
    return view


def report_section(part: PatientReport, viewer: Actor) -> Section:
    who = viewer.read(part.who)
    is_dead = isinstance(part.standing, Standing) and part.standing.dead
    lines = [CardLine(f"{who}: {part.standing}" if part.standing else who, "strong harm" if is_dead else "strong")]
    outcomes = [CardLine(sentence(happening.fact, viewer), "soft") for happening in part.happenings]
    tests = [test_line(test, viewer) for test in part.tests]
    if len(tests) <= FEW_TESTS:
        return Section(lines + tests + outcomes, style="side")
    shortened = [CardLine(_("The last {n}:", n=len(tests)), "soft")] if part.earlier_tests else []
    count = ngettext("{n} test", "{n} tests", len(tests) + part.earlier_tests)
    return Section(lines + outcomes, style="side", more=shortened + tests, more_under=count)


def test_line(test: ReportedTest, viewer: Actor) -> CardLine:
    text = f"{viewer.read(test.fact)}, {_('passed') if test.passed else _('failed')}"
    return CardLine(f"{text} ({viewer.read(test.working)})" if test.working else text, "soft")


def roll_section(table: Table, roll: Roll, viewer: Actor) -> Section:
    lines = note_lines(roll.note)
    if roll.shows_dice_to(viewer) and not roll.covered:
        lines.append(dice_line(roll, chain(*roll.faces), 10, goal(roll, viewer), viewer))
    offers = list(roll_offers.offers(table, roll, viewer))
    return Section(
        lines=lines + remark_lines(roll.remarks, viewer),
        offers=offers,
        heading=dotted([viewer.read(roll.named), roll.subject if roll.shows_dice_to(viewer) else ""]),
        verdict=verdict(table, roll, viewer),
        style="side",
        offers_style="yours" if offers and roll.sheet.waits_on(viewer) else "",
    )


def goal(roll: Roll, viewer: Actor) -> str:
    if roll.resistance is None:
        return ""
    return _("against {n}", n=roll.resistance) if roll.shows_goal_to(viewer) else _("against a hidden resistance")


def verdict(table: Table, roll: Roll, viewer: Actor) -> Verdict:
    """An NPC's Health total would give away its wound, so players get only the outcome."""
    if roll.covered:
        return Verdict(_("ready") if table.prompts_on(roll.card) else _("no answer"))
    if roll.passed is None:
        return Verdict(_("Total {total}", total=roll.total))
    if not roll.shows_dice_to(viewer):
        return Verdict(_("Passes"), "good") if roll.passed else Verdict(_("Fails"), "harm")
    if roll.passed:
        return Verdict(_("{total} passes", total=roll.total), "good")
    return Verdict(_("{total} fails", total=roll.total), "harm")


def aftermath(table: Table, card: Entry, viewer: Actor) -> list[Section]:
    return []


@describe_question.register
def day_lines(question: PlayDay, table: Table, prompt: Prompt, viewer: Actor) -> list[CardLine]:
    sheet = prompt.sheet
    if not sheet.waits_on(viewer):
        return [waiting_line(sheet)]
    dues = care.dues(sheet, question.until)
    return [CardLine(sheet.short_name, "strong"), *(due_line(table, sheet, due, viewer) for due in dues)]


@describe_question.register
def health_lines(question: ThrowHealth | FaceDeath, table: Table, prompt: Prompt, viewer: Actor) -> list[CardLine]:
    sheet = prompt.sheet
    if not sheet.waits_on(viewer):
        return [waiting_line(sheet)]
    resistance = total(question.damage) if isinstance(question, ThrowHealth) else sheet.rules.death_resistance
    chance = percent(odds.chance(sheet.health, resistance, sheet.rules)) if viewer.sees_chances else ""
    return [CardLine(dotted([f"{sheet.short_name}: {prompt.label}", chance]))]


def waiting_line(sheet: Sheet) -> CardLine:
    return CardLine(_("Waiting for {who}.", who=sheet.short_name), "soft")


def due_line(table: Table, sheet: Sheet, due: Due, viewer: Actor) -> CardLine:
    by, chance = care.due_chance(table, viewer, sheet, due)
    text = due_label(due) if by == sheet else _("{test}, by {who}", test=due_label(due), who=viewer.read(by.named))
    text += "" if chance is None else f": {percent(chance)}"
    return CardLine(dotted([moment(due.at), text]), "harm strong" if due.step == Step.DEATH_TEST else "")


def due_label(due: Due) -> str:
    return _("Death test") if due.step == Step.DEATH_TEST else _("Healing test against {n}", n=due.resistance)


@describe_question.register
def test_lines(test: ThrowTest, table: Table, prompt: Prompt, viewer: Actor) -> list[CardLine]:
    sheet = prompt.sheet
    # Everyone who is asked has the same note, so it is said once, and again to each player.
    is_repeat = test.reason == Reason.REQUEST and prompt != table.prompts_on(prompt.card)[0]
    lines = note_lines(test.stakes.note if not is_repeat or sheet.player_id == viewer.user.pk else "")
    if reason := prompt_offers.why_stuck(table, prompt, test):
        return [*lines, CardLine(reason)]
    if prompt_offers.lacks_training(prompt, test):
        return [*lines, CardLine(_("{who} cannot try this untrained.", who=sheet.short_name))]
    seen = preview.of_waiting(table, viewer, prompt, test)
    against = "" if seen.resistance is None else _("against {n}", n=seen.resistance)
    heading = CardLine(dotted([f"{sheet.short_name}: {seen.formula}", against, seen.odds]))
    return [*lines, heading, CardLine(terms_for(seen.terms, viewer), "soft")]


def amendments(table: Table, card: Entry, viewer: Actor) -> Iterator[tuple[str, list[Offer]]]:
    rolls = table.rows_on(card, Roll)
    waiting = table.prompts_on(card)
    for roll in rolls:
        yield viewer.read(roll.named) if rolls[1:] or waiting else "", list(roll_offers.amendments(table, roll, viewer))
    for prompt in waiting:
        yield _("{name}, yet to roll", name=prompt.sheet.name), list(prompt_offers.amendments(table, prompt, viewer))


CARDS = CardPresenter(roll_section, aftermath, prompt_offers.help_offers, amendments)
