import zlib
from typing import Any

from django.db import models

from campaigns.models.campaign import Campaign, new_token


class Picture(models.Model):
    """An image that never changes, kept in the database so that a backup is one file."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    token = models.CharField(
        max_length=32, primary_key=True, default=new_token
    )  # Unguessable, as its owner may be secret.
    content = models.BinaryField()
    checksum = models.PositiveBigIntegerField(default=0, editable=False, help_text="CRC-32, for checking backups.")

    def __str__(self) -> str:
        return self.token

    def save(self, **options: Any) -> None:
        self.checksum = zlib.crc32(self.content)
        super().save(**options)


class Thumbnail(models.Model):
    """A picture at a size for lists and phones. It is made again if it is missing."""

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="thumbnails")
    size = models.CharField(max_length=10)
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["picture", "size"], name="one_thumbnail_per_size")]

    def __str__(self) -> str:
        return f"{self.picture_id} {self.size}"
