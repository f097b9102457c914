"""The one way to read what has changed. The socket, polling and an action's own reply all send `missed`."""

from django.http import Http404
from markupsafe import Markup

from campaigns.actor import Actor
from campaigns.models import Entry
from campaigns.models.row import EVERYTHING
from campaigns.queries import GLANCE, LOG_PAGE, MOST_MISSED, log_page
from table.jinja import macro
from table.pages import Page
from table.state import Table


def missed(table: Table, viewer: Actor, page: Page, since: int) -> Markup:
    """The regions and cards that this viewer's page lacks, if it is complete up to revision `since`.

    The table's revision was read before its rows, so what is drawn is never older than that revision.
    """
    if since == table.campaign.revision:
        return Markup()
    if since > table.campaign.revision:
        raise Http404  # A backup has been restored, and the page must be loaded again.
    viewer, entries = page.onlooker(table, viewer), table.changed_since(since)
    topics = {topic for entry in entries if entry.revision > since for topic in entry.topics}
    if EVERYTHING in topics or len(entries) > MOST_MISSED:
        return Markup().join([*page.draw(table, viewer, {EVERYTHING}).values(), log(table, viewer, page)])
    # A waiting card shows chances, which follow the sheets.
    waiting = [prompt.card for prompt in table.prompts] if topics else []
    cards = [entry for entry in {*entries, *waiting} if entry.in_log and viewer.sees(entry.audience())]
    # Any that are newer than the table's revision come with the next update.
    cards = sorted((card for card in cards if card.revision <= table.campaign.revision), key=lambda card: card.revision)
    return Markup().join([*page.draw(table, viewer, topics).values(), *render_cards(table, viewer, cards)])


def log(table: Table, viewer: Actor, page: Page, before: int | None = None, *, part: str = "log") -> Markup:
    """A page of cards. The first page also holds any older card that still waits for someone."""
    reading, player_id = page.name == "log", None if viewer.is_gm else viewer.user.pk
    cards = log_page(table.campaign.pk, before or table.campaign.revision + 1, player_id, reading)
    size = LOG_PAGE if reading else GLANCE
    cards, older = cards[:size], cards[size - 1].revision if len(cards) > size else 0
    if older and not before:
        waiting = {prompt.card for prompt in table.prompts if viewer.sees(prompt.card.audience())}
        cards += sorted((card for card in waiting if card.revision < older), key=lambda card: -card.revision)
    return macro("table/log.html", part)(viewer, render_cards(table, viewer, cards), older)


def render_cards(table: Table, viewer: Actor, cards: list[Entry]) -> list[Markup]:
    table.expect(cards)
    return [macro("table/log.html", "card")(viewer, table, card) for card in cards]
