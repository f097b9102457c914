"""The one way to read what has changed. The socket, polling and an action's own reply all send `missed`."""

from markupsafe import Markup

from campaigns.actor import Actor
from campaigns.models.row import EVERYTHING
from campaigns.queries import LOG_PAGE, MOST_MISSED, log_page
from table.jinja import macro
from table.pages import Page
from table.state import Table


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
    cards = log_page(table.campaign.pk, before or table.campaign.revision + 1, None if viewer.is_gm else viewer.user.pk)
    table.load_cards(cards[:LOG_PAGE])
    return macro("table/log.html", part)(viewer, table, cards[:LOG_PAGE], len(cards) > LOG_PAGE)
