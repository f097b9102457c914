"""A card as one viewer sees it. The log draws this, and an export writes it out."""

from dataclasses import dataclass, field, replace
from functools import singledispatch

from campaigns.actor import Actor
from campaigns.audience import unless_hidden
from campaigns.contents import CardLine, Content, Message, PlainDice, Recorded, Summary, TypedDice
from campaigns.models import Entry
from campaigns.offers import PRIMARY, Offer
from campaigns.tables import TableRoll
from rules.notation import Thrown
from rules.words import _, ngettext
from sheets import helping, prompts
from sheets.answers import answers
from sheets.contents import Request, SeveralRolls, SingleTest
from sheets.models import Prompt, Roll
from sheets.questions import Question
from story import clues
from story.clues import ClueCard
from story.models import Finding
from table.rendering.faces import Face, face_on_card
from table.rendering.sections import Section, Verdict, sentence
from table.state import Table


@dataclass
class CardView:
    title: str
    sections: list[Section] = field(default_factory=list)
    verdict: Verdict = field(default_factory=Verdict)
    has_part: bool = False  # One of the viewer's own characters has rolled on it.
    face: Face | None = None
    is_apart: bool = False  # Each part stands alone, so that a phone's dock can leave out the others'.


@singledispatch
def describe(content: Content, table: Table, card: Entry, viewer: Actor) -> CardView:
    """What a card shows. Each kind of content registers a function."""
    raise NotImplementedError(type(content))


@describe.register
def describe_message(content: Message, table: Table, card: Entry, viewer: Actor) -> CardView:
    return CardView(viewer.read(card.fact), [] if card.undone else [Section([CardLine(content.text)])])


@describe.register
def describe_dice(content: PlainDice, table: Table, card: Entry, viewer: Actor) -> CardView:
    return dice_card(viewer.read(card.fact), [Thrown(content.sides, content.faces)], sum(content.faces), [])


@describe.register
def describe_typed_dice(content: TypedDice, table: Table, card: Entry, viewer: Actor) -> CardView:
    note = [CardLine(content.note, "note")] if content.note else []
    return dice_card(viewer.read(card.fact), content.thrown, content.total, note)


def dice_card(title: str, thrown: list[Thrown], total: int, lines: list[CardLine]) -> CardView:
    """Plain d6 may be a pool, so their sixes are counted too."""
    sixes = sum(each.faces.count(6) for each in thrown)
    is_pool = all(each.sides == 6 for each in thrown) and total == sum(sum(each.faces) for each in thrown)
    count = [CardLine(ngettext("{n} six", "{n} sixes", sixes), "soft")] if is_pool else []
    return CardView(title, [Section(lines + dice_lines(thrown) + count)], Verdict(str(total)))


def dice_lines(thrown: list[Thrown]) -> list[CardLine]:
    return [CardLine("", "soft", faces, sides) for sides, faces in thrown]


@describe.register
def describe_table_roll(content: TableRoll, table: Table, card: Entry, viewer: Actor) -> CardView:
    dice = dice_lines(content.thrown)
    results = [CardLine(text, "prose strong") for text in content.results]
    lines = dice + (results or [CardLine(_("The table has nothing for {n}.", n=content.total), "soft")])
    return CardView(viewer.read(card.fact), [Section(lines)], Verdict(str(content.total) if dice else ""))


@describe.register
def describe_summary(content: Summary, table: Table, card: Entry, viewer: Actor) -> CardView:
    return CardView(viewer.read(card.fact), [Section([CardLine(sentence(fact, viewer)) for fact in content.lines])])


@describe.register
def describe_recorded(content: Recorded, table: Table, card: Entry, viewer: Actor) -> CardView:
    lines = [line for line in content.lines if viewer.sees(unless_hidden(line.gm_only))]
    return CardView(viewer.read(card.fact), [Section([as_recorded(line) for line in lines])])


def as_recorded(line: CardLine) -> CardLine:
    return CardLine(line.text, "soft" if line.faces else "prose", line.faces, line.sides, line.gm_only)


@describe.register
def describe_single_test(content: SingleTest, table: Table, card: Entry, viewer: Actor) -> CardView:
    view = frame(table, card, viewer, viewer.read(card.fact))
    if table.rows_on(card, table.game.roll):
        view.title = view.sections[0].heading
        lead_with_first_roll(view)
    elif waiting := table.prompts_on(card):
        view.title = _("{who} is setting up {test}", who=viewer.read(waiting[0].sheet.named), test=waiting[0].label)
    return view


@describe.register
def describe_several_rolls(content: SeveralRolls, table: Table, card: Entry, viewer: Actor) -> CardView:
    return frame(table, card, viewer, viewer.read(card.fact))


@describe.register
def describe_request(content: Request, table: Table, card: Entry, viewer: Actor) -> CardView:
    return frame(table, card, viewer, viewer.read(content.title))


@describe.register
def describe_clue(content: ClueCard, table: Table, card: Entry, viewer: Actor) -> CardView:
    if card.undone:
        return CardView(viewer.read(card.fact))
    offers = [offer for finding in table.rows_on(card, Finding) for offer in clues.tell_offers(finding, viewer)]
    is_own = any(offer.buttons[0].style == PRIMARY for offer in offers)
    lines = [CardLine(content.excerpt, "markdown")] if content.excerpt else []
    section = Section(lines, offers, is_own=is_own, offers_style="yours" if is_own else "")
    section.link = (
        (viewer.url("journal-page", content.page_id), _("Read all of it"))
        if content.has_more and not viewer.link
        else None
    )
    return CardView(viewer.read(card.fact), [section])


@singledispatch
def describe_question(question: Question, table: Table, prompt: Prompt, viewer: Actor) -> list[CardLine] | None:
    """What a prompt shows, or None if it is drawn as part of a roll. Each kind of question registers a function."""
    raise NotImplementedError(type(question))


def frame(table: Table, card: Entry, viewer: Actor, title: str) -> CardView:
    """What every card of rolls has: the rolls, what came of them, and who it still waits for."""
    presenter = table.game.cards
    rolls = table.rows_on(card, table.game.roll)
    sections = [roll_section(table, roll, viewer) for roll in rolls]
    sections += [
        clue_section(offer, roll) for roll in rolls for offer in clues.roll_offers(table.playing, roll, viewer)
    ]
    sections += presenter.aftermath(table, card, viewer)
    sections += prompt_sections(table, card, viewer)
    is_called_off = not table.prompts_on(card) and all(roll.covered for roll in rolls)
    has_part = any(roll.sheet and roll.sheet.player_id == viewer.user.pk for roll in rolls)
    verdict = Verdict(_("Called off"), "soft") if is_called_off else Verdict()
    return CardView(title, sections, verdict, has_part, is_apart=bool(card.content and card.content.answered_apart))


def roll_section(table: Table, roll: Roll, viewer: Actor) -> Section:
    section = table.game.cards.roll(table, roll, viewer)
    section.face = face_on_card(roll, viewer)
    section.is_own = roll.sheet is not None and roll.sheet.waits_on(viewer)
    return section


def clue_section(offer: Offer, roll: Roll) -> Section:
    offer = (
        replace(offer, caption=f"{roll.who}: {offer.caption}")
        if roll.card.content and roll.card.content.answered_apart
        else offer
    )
    return Section(offers=[offer], offers_style="yours", offers_id=f"clues-{roll.pk}")


def lead_with_first_roll(view: CardView) -> None:
    """Let the first roll's result be the card's own."""
    first = view.sections[0]
    view.verdict = view.verdict if view.verdict.text else first.verdict
    view.face = first.face
    view.sections[0] = replace(first, heading="", verdict=Verdict(), style="part")


def prompt_sections(table: Table, card: Entry, viewer: Actor) -> list[Section]:
    return list(filter(None, (prompt_section(table, prompt, viewer) for prompt in table.prompts_on(card))))


def prompt_section(table: Table, prompt: Prompt, viewer: Actor) -> Section | None:
    lines = describe_question(prompt.question, table, prompt, viewer)
    if lines is None:
        return None
    section = Section(id=f"prompt-{prompt.pk}", style="side", is_prompt=True)
    if not viewer.sees(prompt.sheet.audience()):
        section.lines = [CardLine(_("Waiting for the GM."), "soft")]
        section.offers = list(prompts.withdrawal(table, prompt, viewer))
        return section
    is_mine = prompt.sheet.waits_on(viewer)
    own = answers(table, prompt, viewer, standing_in=not is_mine)
    section.lines = lines
    section.is_own = is_mine
    section.offers = [offer for helper in prompt.helpers for offer in helping.helper_offers(helper, viewer)]
    section.offers += with_withdrawal(table, prompt, viewer, own)
    section.offers += table.game.cards.help_offers(table, prompt, viewer)
    section.style = "side asks" if is_mine and own else "side"
    return section


def with_withdrawal(table: Table, prompt: Prompt, viewer: Actor, answers: list[Offer]) -> list[Offer]:
    """Put the way out in the same row as the answers."""
    withdrawal = list(prompts.withdrawal(table, prompt, viewer))
    if not (answers and withdrawal):
        return answers or withdrawal
    return [*answers[:-1], replace(answers[-1], buttons=[*answers[-1].buttons, *withdrawal[0].buttons])]
