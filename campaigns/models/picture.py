from django.db import models

from campaigns.models.campaign import Campaign, new_token


class Picture(models.Model):
    """An image that never changes, kept in the database so that a backup is one file."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    token = models.CharField(
        max_length=32, primary_key=True, default=new_token
    )  # Unguessable, as its owner may be secret.
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.token
