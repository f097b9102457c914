"""A card as a Discord message: what the table view shows of it, in Discord's Markdown."""

from collections.abc import Iterator

from campaigns.actor import Actor
from campaigns.contents import CardLine, Message, Recorded
from campaigns.journal import Showed
from campaigns.models import Entry, Handout, PageCopy
from rules import markup
from rules.words import _, dotted
from story.running import Began
from table.rendering.cards import CardView, describe
from table.rendering.markdown import markdown
from table.state import Table

LONGEST = 2000  # Discord's limit, counted in UTF-16.


def is_for_discord(card: Entry) -> bool:
    """Rolls, clues and scenes. Talk and small changes stay in the log."""
    is_card = card.content is not None and not isinstance(card.content, Message | Recorded)
    return card.in_log and (is_card or isinstance(card.fact, Showed | Began))


def message(table: Table, card: Entry, onlooker: Actor) -> str:
    if card.undone:
        return f"~~{literal(onlooker.read(card.fact))}~~ {literal(_('Voided'))}"
    title = card.fact.page if isinstance(card.fact, Showed) else card.fact
    view = describe(card.content, table, card, onlooker) if card.content else CardView(onlooker.read(title))
    lines = card_lines(view) if card.content else scene_lines(card)
    heading = dotted([f"**{literal(view.title)}**", literal(view.verdict.text)])
    return cut("\n".join([heading, *(literal(line) for line in lines if line)]))


def card_lines(view: CardView) -> Iterator[str]:
    for section in view.sections:
        yield dotted([section.heading, section.verdict.text])
        for line in section.lines:
            yield from paragraphs(line.text) if line.style == "markdown" else [with_dice(line)]


def with_dice(line: CardLine) -> str:
    return dotted([f"🎲 {' '.join(map(str, line.faces))}" if line.faces else "", line.text])


def scene_lines(card: Entry) -> Iterator[str]:
    """The copy that was shown, until its page is taken back."""
    copies = PageCopy.objects.filter(pk=card.fact.copy_id) if isinstance(card.fact, Showed) else []
    for copy in copies:
        if Handout.objects.filter(page_id=copy.page_id, user=None, removed=False).exists():
            yield from paragraphs(markup.bare(copy.text)[: 2 * LONGEST])


def paragraphs(text: str) -> list[str]:
    return [markdown(part).striptags() for part in text.split("\n\n")]


def literal(text: str) -> str:
    return markup.escaped(" ".join(text.split()))


def cut(text: str) -> str:
    units = text.encode("utf-16-le")
    if len(units) <= 2 * LONGEST:
        return text
    return units[: 2 * (LONGEST - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"
