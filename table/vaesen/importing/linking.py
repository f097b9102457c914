"""What Vaesen's rows need on their way into a campaign, beside what every game's do."""

from collections.abc import Sequence

from campaigns.actor import Actor
from campaigns.models.campaign import new_token
from sheets.importing.parcel import Parcel, Update
from sheets.vaesen.models import Archetype
from table.vaesen.importing import injury_tables


def link(parcels: Sequence[Parcel], viewer: Actor | None) -> list[Update]:
    keep_tokens_apart(parcels, viewer)
    return injury_tables.link(parcels, viewer)


def keep_tokens_apart(parcels: Sequence[Parcel], viewer: Actor | None) -> None:
    """An archetype that was renamed and then copied in again would have the token of its old self."""
    stored = Archetype.objects.filter(campaign=viewer.campaign) if viewer else Archetype.objects.none()
    taken = set(stored.values_list("token", flat=True))
    for row in (row for parcel in parcels for row in parcel.rows if isinstance(row, Archetype)):
        if row.token in taken:
            row.token = new_token()
        taken.add(row.token)
