"""The cards and trays with which a Vaesen mystery begins and ends."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.forms import BoundField

from campaigns.actor import Actor
from campaigns.contents import CardLine
from campaigns.models import Entry
from campaigns.offers import PRIMARY, Button, Offer, only_if
from rules.facts import AnyFact
from rules.searching import matcher
from rules.vaesen.skills import RESOURCES
from rules.words import _, ngettext
from sheets.models import Prompt
from sheets.vaesen import headquarters, shopping
from sheets.vaesen.models import Item, Sheet, Tally
from story.vaesen import ending
from story.vaesen.beginning import ChooseAdvantage, Preparations
from story.vaesen.ending import AnswerXp, XpQuestions
from table.rendering.cards import CardView, describe, describe_question, prompt_sections
from table.rendering.sections import Section
from table.rendering.sheets import ThingView, thing_view
from table.state import Table
from table.vaesen.forms import XpForm
from table.vaesen.rendering.cards import waiting_line
from table.vaesen.rendering.sheet import pill

MOST_FOR_SALE = 60


@describe.register
def describe_preparations(content: Preparations, table: Table, card: Entry, viewer: Actor) -> CardView:
    own = [] if card.undone else table.played_by(viewer)
    shops = [shopping.shop_button(sheet, _("Shop for {who}", who=sheet.short_name) if own[1:] else "") for sheet in own]
    shop = [Section(offers=[Offer(shops, style="plain")], is_own=True, style="part")] if shops else []
    return CardView(viewer.read(card.fact), [*prompt_sections(table, card, viewer), *shop], is_apart=True)


@describe_question.register
def advantage_lines(question: ChooseAdvantage, table: Table, prompt: Prompt, viewer: Actor) -> list[CardLine]:
    if not prompt.sheet.waits_on(viewer):
        return [waiting_line(prompt)]
    return [CardLine(_("What is {who}’s Advantage? It gives +2 dice, once a game night.", who=prompt.sheet.short_name))]


@describe.register
def describe_xp_questions(content: XpQuestions, table: Table, card: Entry, viewer: Actor) -> CardView:
    tallies = table.rows_on(card, Tally)
    sections = [*map(tally_section, (each for each in tallies if each.yeses is not None))]
    sections += prompt_sections(table, card, viewer)
    if viewer.is_gm and not all(tally.settled or tally.removed for tally in tallies):
        confirm = Button(_("Confirm, and end the mystery"), tray="vaesen:xp-tray", style=PRIMARY)
        sections.append(Section(offers=[Offer([confirm])], offers_style="yours"))
    return CardView(viewer.read(card.fact), sections, is_apart=True)


def tally_section(tally: Tally) -> Section:
    yeses = tally.yeses or []
    count = ngettext(
        "{who}: yes to {n} question", "{who}: yes to {n} questions", len(yeses), who=tally.sheet.short_name
    )
    more = [CardLine(str(question), "soft") for question in yeses]
    return Section([CardLine(count)], style="side", more=more, more_under=_("Which"))


@describe_question.register
def xp_lines(question: AnswerXp, table: Table, prompt: Prompt, viewer: Actor) -> list[CardLine]:
    return [waiting_line(prompt)]


@dataclass(frozen=True)
class QuestionsTray:
    prompt_id: int
    who: str
    questions: list[AnyFact]


def questions_tray(prompt: Prompt) -> QuestionsTray:
    if not isinstance(prompt.question, AnswerXp):
        raise Prompt.DoesNotExist
    return QuestionsTray(prompt.pk, prompt.sheet.short_name, prompt.question.questions)


@dataclass(frozen=True)
class EndTray:
    ask: Button | None
    fields: list[BoundField]
    home_questions: list[AnyFact]
    seen: int


def end_tray(table: Table, subject: object, viewer: Actor) -> EndTray:
    tallies = ending.open_tallies(viewer)
    return EndTray(
        ask=next((offer.buttons[0] for offer in ending.ask_offers(viewer, table.party)), None),
        fields=list(xp_fields(table, tallies)),
        home_questions=ending.questions(table.campaign, "home_questions") if headquarters.find(viewer) else [],
        seen=table.campaign.revision,
    )


def xp_fields(table: Table, tallies: list[Tally]) -> Iterator[BoundField]:
    answers = {tally.sheet_id: tally.yeses for tally in tallies}
    for sheet in table.party:
        form = XpForm(initial={"xp": len(answers.get(sheet.pk) or [])}, prefix=str(sheet.pk), auto_id="tray-%s")
        is_awaited = answers.get(sheet.pk, []) is None
        label = _("XP for {who}, who has not answered") if is_awaited else _("XP for {who}")
        form.fields["xp"].label = label.format(who=sheet.short_name)
        yield form["xp"]


@dataclass(frozen=True)
class ShopTray:
    sheet_id: int
    about: str
    roll: Button
    search: str | None  # None while the whole list fits.
    things: list[ThingView]


def shop_tray(table: Table, sheet: Sheet, search: str, viewer: Actor) -> ShopTray:
    purse = shopping.purse_of(viewer, sheet)
    is_wanted = matcher(search)
    names = list(shopping.for_sale(viewer).values_list("pk", "name"))
    goods = shopping.for_sale(viewer).filter(pk__in=[pk for pk, name in names if is_wanted(name)][:MOST_FOR_SALE])
    successes = ngettext("{n} success", "{n} successes", purse.successes)
    return ShopTray(
        sheet_id=sheet.pk,
        about=_(
            "{who} has {successes} and {n} Capital to spend.",
            who=sheet.short_name,
            successes=successes,
            n=sheet.capital,
        ),
        roll=pill(sheet, sheet.stats(), RESOURCES, viewer),
        search=search if len(names) > MOST_FOR_SALE else None,
        things=[for_sale_view(purse, thing) for thing in goods],
    )


def for_sale_view(purse: shopping.Purse, thing: Item) -> ThingView:
    """Its name opens no tray of its own, which would take this one's place."""
    view = thing_view(thing, [shopping.purchase(purse, thing)])
    return replace(view, id=f"sale-{thing.pk}", name=only_if(False, view.name))
