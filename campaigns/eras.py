"""Tells when a page shows a history that a restored backup has discarded.

A restore winds revisions back, and play then uses the same numbers again. So each start of the server begins an era,
and a page says which era its revision is from.
"""

from django.db.models import F

from campaigns.models import Campaign
from campaigns.models.campaign import new_token


def begin_era() -> None:
    Campaign.objects.update(last_era=F("era"), era_began=F("revision"), era=new_token())


def is_discarded(campaign: Campaign, era: str, revision: int) -> bool:
    """Whether a page must be loaded afresh. One that has slept through two starts must be, to be safe."""
    if era in ("", campaign.era):
        return revision > campaign.revision
    return era != campaign.last_era or revision > campaign.era_began
