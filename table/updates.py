"""The one way to read what has changed. The socket, polling and an action's own reply all send `missed`."""

from markupsafe import Markup

from campaigns.actor import Actor
from campaigns.models import Entry
from campaigns.models.row import EVERYTHING
from table.jinja import macro
from table.pages import Page
from table.state import MOST_MISSED, Table

LOG_PAGE = 15


def missed(table: Table, viewer: Actor, page: Page, since: int) -> Markup:
    """The regions and cards that this viewer's page lacks, if it is complete up to revision `since`.

    The table's revision was read before its rows, so what is drawn is never older than that revision.
    """
    if since == table.campaign.revision:
        return Markup()
    entries = table.changed_since(since)
    topics = {topic for entry in entries if entry.revision > since for topic in entry.topics}
    if EVERYTHING in topics or len(entries) > MOST_MISSED or since > table.campaign.revision:
        return Markup().join([*page.draw(table, viewer, {EVERYTHING}).values(), log(table, viewer)])
    cards = [entry for entry in entries if entry.in_log and viewer.sees(entry.audience())]
    cards = [card for card in cards if card.revision <= table.campaign.revision]  # The rest come with the next update.
    table.load_cards(cards)
    draw_card = macro("table/log.html", "card")
    return Markup().join(
        [*page.draw(table, viewer, topics).values(), *(draw_card(viewer, table, card) for card in cards)]
    )


def log(table: Table, viewer: Actor, before: int | None = None, *, part: str = "log") -> Markup:
    entries = Entry.objects.visible_to(viewer).filter(card=None, quiet=False).order_by("-revision")
    cards = list((entries.filter(revision__lt=before) if before else entries)[: LOG_PAGE + 1])
    table.load_cards(cards[:LOG_PAGE])
    return macro("table/log.html", part)(viewer, table, cards[:LOG_PAGE], len(cards) > LOG_PAGE)
