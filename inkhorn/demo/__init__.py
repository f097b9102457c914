"""Sample campaigns, made by playing the same actions as the views call."""

from campaigns.models import Campaign
from inkhorn.demo import ferryman

STORIES = {ferryman.TITLE: ferryman.play}


def fill() -> None:
    """Play each story that has no campaign yet. What visitors did is kept across restarts."""
    if not Campaign.objects.exists():
        try:
            for play in STORIES.values():
                play()
        except BaseException:
            Campaign.objects.all().delete()  # Half a demo would otherwise be kept too.
            raise
