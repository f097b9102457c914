"""Where messages are sent. None of these is a `Row`, which keeps their secrets out of History, exports and copies."""

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign
from campaigns.models.log import Entry

DISCORD = "discord"


class Outlet(models.Model):
    """Something that follows one campaign's log."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    revision = models.IntegerField(default=-1, help_text="It has dealt with everything up to this one.")
    due_at = models.DateTimeField(default=timezone.now, help_text="Until then it waits, or a worker holds it.")
    failures = models.PositiveIntegerField(default=0, help_text="In a row.")

    class Meta:
        abstract = True


class Webhook(Outlet):
    """A Discord channel."""

    path = models.CharField(max_length=200, help_text="Its id, a slash, and its token.")
    thread = models.CharField(max_length=24, blank=True)
    began = models.PositiveIntegerField(help_text="The revision after which cards are posted.")
    is_dead = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign"], name="one_webhook")]

    def __str__(self) -> str:
        return "Discord channel"


class Post(models.Model):
    """A card's message in that channel."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts")
    card = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    message = models.CharField(max_length=24, blank=True, help_text="Discord's id for it. Empty if there is none.")
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["webhook", "card"], name="one_post_per_card")]

    def __str__(self) -> str:
        return self.message


class PushKey(models.Model):
    """The one key that the server signs its pushes with. It is a row so that backups and other workers have it."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "key for notifications"


class Subscription(models.Model):
    """A browser that takes Web Push. Signing out there ends it, and so does a new password."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="subscriptions")
    session = models.OneToOneField(Session, models.CASCADE, related_name="+")
    signed_with = models.CharField(max_length=64, help_text="The account's session hash at the time.")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)

    def __str__(self) -> str:
        return "notifications in one browser"


class Reminder(Outlet):
    """What one browser has been told of one campaign. Both lists hold the keys of calls."""

    subscription = models.ForeignKey(Subscription, models.CASCADE, related_name="reminders")
    noticed = models.JSONField(default=list, help_text="These are sent next, unless a page has shown them by then.")
    told = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["subscription", "campaign"], name="one_reminder_each")]

    def __str__(self) -> str:
        return "notifications of one campaign"
