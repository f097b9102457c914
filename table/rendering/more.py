"""The pages that only list other places: More, and Import and export."""

from typing import NamedTuple

from campaigns.actor import Actor, url
from rules.words import _
from table.rendering.house_rules import address
from table.state import Table


def links(table: Table, subject: object, viewer: Actor) -> list[tuple[str, str]]:
    """Each one's address and label."""
    game = table.game
    return [
        (viewer.url("fight"), _("The fight")),
        (viewer.url("cast"), _("The cast")),
        (viewer.url("journal"), _("The journal")),
        (viewer.url("search"), _("Search")),
        (viewer.url("television"), _("The table view, for a shared screen")),
        (viewer.url("library"), _("The library")),
        *((viewer.url(f"{game.slug}:{name}"), label) for name, (label, _icon) in game.links.items()),
        *((viewer.url("print", sheet.pk), _("Print {name}", name=sheet.name)) for sheet in table.played_by(viewer)),
        (viewer.url("files"), _("Import and export")),
        *([(viewer.url("settings"), _("Settings, members and invites"))] if viewer.is_gm else []),
        (viewer.url("own-rules"), _("Rules and house rules")),
        (address(url(f"odds-{game.slug}"), game.rules.of(table.campaign.options)), _("Odds")),
        (url("notifications"), _("Sound and notifications")),
        (url("home"), _("All campaigns")),
    ]


class FilesView(NamedTuple):
    characters: list[tuple[int, str]]  # Those that the viewer can export.
    fills_library: bool
    about_copy: str


def files(table: Table, subject: object, viewer: Actor) -> FilesView:
    characters = [(sheet.pk, sheet.name) for sheet in table.party if sheet.is_played_by(viewer)]
    return FilesView(characters, viewer.is_gm, "" if viewer.is_gm else _("Your copy holds what you can see."))
