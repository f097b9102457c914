"""The table view for a shared screen, and the GM's control of it."""

from dataclasses import dataclass

from campaigns import queries
from campaigns.actor import Actor
from campaigns.models import Handout
from campaigns.offers import Button
from rules.words import _
from table.rendering.faces import face_on_card
from table.rendering.fights import PlaceView, places
from table.rendering.sheets import Heading, heading
from table.rendering.writing import Reading, unlinked
from table.state import Table

MOST_PLACES = 12


@dataclass(frozen=True)
class RosterView:
    title: str
    about: str
    places: list[PlaceView]
    left_out: int
    party: list[Heading]  # While there is no fight.


def roster(table: Table, subject: object, viewer: Actor) -> RosterView:
    if not (fight := table.fight):
        party = [heading(table, sheet, viewer) for sheet in table.party[:MOST_PLACES]]
        return RosterView(table.campaign.name, "", [], len(table.party) - len(party), party)
    order = places(table, fight, viewer)
    shown = from_current(order)[:MOST_PLACES] if len(order) > MOST_PLACES else order
    about = _("Round {n}", n=fight.encounter.round)
    return RosterView(fight.encounter.name, about, shown, len(order) - len(shown), [])


def from_current(order: list[PlaceView]) -> list[PlaceView]:
    first = next((index for index, place in enumerate(order) if place.is_current), 0)
    return order[first:] + order[:first]


def handouts_on(table: Table) -> list[Handout]:
    """The handouts that were shown to the table view, oldest first."""
    return [handout for handout in table.handouts if handout.user_id is None]


def shown(table: Table, subject: object, viewer: Actor) -> Reading | None:
    copies = (handout.copy for handout in handouts_on(table)[-1:])
    return next((Reading(copy.name, unlinked(copy), copy.pictures) for copy in copies), None)


def pictures_on(table: Table, viewer: Actor) -> set[str | None]:
    """The tokens of all the pictures that the table view shows now."""
    fighting = [each.sheet for each in table.fight.seen_by(viewer)] if table.fight else []
    cards = queries.log_page(table.campaign.pk, table.campaign.revision + 1, viewer.packed_id, (queries.GLANCE,))
    table.expect(cards)
    rolls = [roll for card in cards for roll in table.rows_on(card, table.game.roll)]
    return {
        *(token for handout in handouts_on(table)[-1:] for token in handout.copy.pictures),
        *(sheet.portrait_id for sheet in (*table.party, *fighting)),
        *(face_on_card(roll, viewer).portrait for roll in rolls),
    }


@dataclass(frozen=True)
class RemoteView:
    showing: str
    clear: Button | None


def remote(table: Table, subject: object, viewer: Actor) -> RemoteView:
    """What the GM is told is on it."""
    if handouts := handouts_on(table):
        clear = Button(_("Clear"), "clear-television", described=_("Clear the table view"))
        return RemoteView(handouts[-1].copy.name, clear)
    return RemoteView(_("The fight and the latest rolls") if table.fight else _("The party and the latest rolls"), None)
