"""What is worked out from the other rows, to find them by. None of it is logged, undone or exported."""

from django.db import models

from campaigns.models import Campaign, JournalPage


class Mention(models.Model):
    """A name that a page links to. It finds its target by that name, until the target is renamed."""

    page = models.ForeignKey(JournalPage, models.CASCADE, related_name="+")
    name = models.TextField(help_text="Folded.")
    is_open = models.BooleanField(help_text="It stands outside the secret blocks.")
    is_present = models.BooleanField(default=True, help_text="An older copy may still have one that the page has not.")
    target = models.CharField(max_length=60, blank=True, help_text="The key of what had this name before a rename.")

    class Meta:
        indexes = [models.Index(fields=["name"]), models.Index(fields=["target"])]

    def __str__(self) -> str:
        return self.name


class IndexedText(models.Model):
    """The words of one thing that can be searched for. See story/full_text.py."""

    id = models.BigIntegerField(primary_key=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    words = models.TextField()

    def __str__(self) -> str:
        return str(self.id)


class IndexProgress(models.Model):
    """How far a campaign's index has come."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    rows_revision = models.IntegerField(default=-1, help_text="What changed up to here is indexed, or is waiting.")
    waiting = models.JSONField(default=dict, help_text="Ids, by the label of their model.")
    log_revision = models.IntegerField(default=-1)

    def __str__(self) -> str:
        return str(self.campaign_id)
