"""Drawing cards. Most of the table only watches a roll, and sees it alike, so that drawing is kept.

It is the only cache of a card's HTML. It holds what every player may see, under the revision at which the card last
changed, and serves only a player with no part in the card.
"""

from django.core.cache import caches
from markupsafe import Markup

from campaigns.actor import Actor
from campaigns.models import Entry
from table.jinja import macro
from table.state import Table


def draw(table: Table, viewer: Actor, cards: list[Entry]) -> list[Markup]:
    watched = {card.pk: key(card) for card in cards if may_only_watch(table, viewer, card)}
    kept = caches["cards"].get_many(watched.values())
    drawn = {}
    for pk, name in watched.items():
        if name in kept and kept[name][0].isdisjoint(sheet.pk for sheet in table.played_by(viewer, removed_too=True)):
            drawn[pk] = Markup(kept[name][1])
    table.expect([card for card in cards if card.pk not in drawn])
    return [drawn.get(card.pk) or draw_afresh(table, viewer, card, card.pk in watched) for card in cards]


def key(card: Entry) -> str:
    return f"{card.pk}:{card.touched}:{card.at.timestamp()}"


def may_only_watch(table: Table, viewer: Actor, card: Entry) -> bool:
    """Unless one of their sheets is on it, which takes its rows to tell."""
    if viewer.is_gm or not card.public or card.user_id == viewer.user.pk or card.event not in table.game.cards:
        return False
    # A card that is newer than the table may be drawn from rows that are not.
    return card.touched <= table.campaign.revision and not table.prompts_on(card)


def draw_afresh(table: Table, viewer: Actor, card: Entry, watched: bool) -> Markup:
    html = macro("table/log.html", "card")(viewer, table, card)
    if watched:
        sheets = list(table.sheets_on(card))
        if not any(sheet.is_played_by(viewer) for sheet in sheets):
            caches["cards"].set(key(card), ({sheet.pk for sheet in sheets}, str(html)))
    return html
