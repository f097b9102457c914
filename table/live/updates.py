"""The one way to read what has changed. The socket, polling and an action's own reply all send `missed`."""

from markupsafe import Markup

from campaigns import queries
from campaigns.actor import Actor
from campaigns.models import Entry
from campaigns.models.log import UNREAD
from campaigns.models.row import EVERYTHING
from table.rendering.jinja import macro
from table.rendering.log import log_item
from table.rendering.pages import Page
from table.state import Table

MOST_RELOADED = 300  # Cards, for a reader who has paged back.


def missed(table: Table, viewer: Actor, page: Page, since: int) -> Markup:
    """The regions and cards that this viewer's page lacks, if it is complete up to revision `since`.

    The table's revision was read before its rows, so what is drawn is never older than that revision.
    """
    if since >= table.campaign.revision:
        return Markup()
    viewer = page.onlooker(table, viewer)
    entries = table.changed_since(since)
    topics = {topic for entry in entries if entry.revision > since for topic in entry.topics}
    if EVERYTHING in topics or len(entries) > queries.MOST_MISSED:
        return region_partials(table, viewer, page, {EVERYTHING}) + partial("log", log(table, viewer, page))
    # A waiting card shows chances, which follow the sheets. So does whom it calls.
    waiting = [prompt.card for prompt in table.prompts] if topics else []
    topics |= {UNREAD} if waiting else set()
    cards = [entry for entry in {*entries, *waiting} if entry.in_log and viewer.sees(entry.audience())]
    # Any that are newer than the table's revision come with the next update.
    cards = [card for card in cards if card.revision <= table.campaign.revision]
    return region_partials(table, viewer, page, topics) + card_partials(table, viewer, newest_first(cards))


def partial(element_id: str, html: Markup) -> Markup:
    return Markup(f'<hx-partial hx-target="#{element_id}" hx-swap="outerMorph">{html.strip()}</hx-partial>')


def region_partials(table: Table, viewer: Actor, page: Page, topics: set[str]) -> Markup:
    return Markup().join(
        partial(f"region-{name}", html) for name, html in page.render_regions(table, viewer, topics).items()
    )


def card_partials(table: Table, viewer: Actor, cards: list[Entry]) -> Markup:
    rendered = zip(cards, render_cards(table, viewer, cards), strict=True)
    return Markup().join(partial(f"card-{card.revision}", html) for card, html in rendered)


def render_cards(table: Table, viewer: Actor, cards: list[Entry]) -> list[Markup]:
    table.expect(cards)
    table.check_overtaken([card for card in cards if card.has_undo_button and viewer.may_undo(card)])
    return [macro("table/log.html", "item")(viewer, log_item(table, card, viewer)) for card in cards]


def newest_first(cards: list[Entry]) -> list[Entry]:
    return sorted(cards, key=lambda card: -card.revision)


def page_of_cards(table: Table, viewer: Actor, before: int | None, size: int) -> tuple[list[Entry], int]:
    """The cards, and the revision before which there are more, or 0."""
    cards = queries.log_page(table.campaign.pk, before or table.campaign.revision + 1, viewer.packed_id, (size + 1,))
    return cards[:size], cards[size - 1].revision if len(cards) > size else 0


def log(table: Table, viewer: Actor, page: Page, before: int | None = None, size: int = 0) -> Markup:
    """A page of cards. The first page also holds any older card that still waits for someone."""
    usual = queries.LOG_PAGE if page.name == "log" else queries.GLANCE
    cards, older = page_of_cards(table, viewer, before, max(size, usual))
    if older and not before:
        waiting = {prompt.card for prompt in table.prompts if viewer.sees(prompt.card.audience())}
        cards += newest_first([card for card in waiting if card.revision < older])
    return macro("table/log.html", "log")(viewer, render_cards(table, viewer, cards), older_address(viewer, older))


def log_down_to(table: Table, viewer: Actor, page: Page, oldest: int) -> Markup:
    cards = Entry.objects.visible_to(viewer).filter(card=None, quiet=False, revision__gte=oldest)
    return partial("log", log(table, viewer, page, size=cards[:MOST_RELOADED].count()))


def earlier_cards(table: Table, viewer: Actor, before: int | None) -> Markup:
    cards, older = page_of_cards(table, viewer, before, queries.LOG_PAGE)
    link = macro("table/log.html", "earlier")(viewer, older_address(viewer, older))
    return card_partials(table, viewer, cards) + partial("older", link)


def older_address(viewer: Actor, older: int) -> str:
    """Nobody pages back on a television, so its link has no such route."""
    return f"{'' if viewer.link else viewer.url('log')}?before={older}"
