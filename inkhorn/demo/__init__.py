"""Sample campaigns, made by playing the same actions as the views call."""

from campaigns.models import Campaign
from inkhorn.demo import ferryman, salt_road


def fill() -> None:
    """Play the stories into an empty database. What visitors did is kept across restarts."""
    if not Campaign.objects.exists():
        try:
            ferryman.play()
            salt_road.play()
        except BaseException:
            Campaign.objects.all().delete()  # Half a demo would otherwise be kept too.
            raise
