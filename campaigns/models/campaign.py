import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models.row import EVERYTHING, Limit, Logged, Row
from rules.words import _, lazy

INVITE_LIFE = timedelta(days=14)
TELEVISION = "television"
MOST_MEMBERS = 100
MOST_INVITES = 20


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Campaign(Logged):
    UNLOGGED = frozenset({"revision"})

    name = models.CharField(lazy("name"), max_length=80)
    game = models.CharField(max_length=20)
    revision = models.PositiveIntegerField(default=0, editable=False)
    archived = models.BooleanField(default=False)
    sweep_after = models.DateTimeField(null=True, editable=False, help_text="Set while half imported or half deleted.")
    hide_chances = models.BooleanField(lazy("hide chances from players"), default=False)
    clock = models.PositiveIntegerField(default=8 * 60, help_text="Game time, in minutes since the first midnight.")
    night = models.PositiveIntegerField(default=0, editable=False, help_text="How many game nights have begun.")
    options = models.JSONField(lazy("house rules"), default=dict, blank=True)
    key = models.CharField(max_length=32, blank=True, editable=False, help_text="Of the request that made it.")
    # See campaigns/eras.py.
    era = models.CharField(max_length=32, default=new_token, editable=False)
    last_era = models.CharField(max_length=32, blank=True, editable=False)
    era_began = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["key"], condition=~models.Q(key=""), name="one_campaign_per_key")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def topic(self) -> str:
        return EVERYTHING


class Role(models.TextChoices):
    GM = "gm", lazy("GM")
    PLAYER = "player", lazy("Player")


class Member(Row):
    UNLOGGED = frozenset({"unread", "calls_seen"})

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    real_dice = models.BooleanField(lazy("throws real dice"), default=False)
    unread = models.JSONField(default=list, editable=False, help_text="The ids of entries that are news to them.")
    calls_seen = models.JSONField(default=list, editable=False, help_text="The keys of calls that a page has shown.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "campaign"], condition=models.Q(removed=False), name="one_seat_each"
            )
        ]

    def __str__(self) -> str:
        return self.user.username

    @property
    def topic(self) -> str:
        return EVERYTHING

    def limit(self) -> Limit | None:
        return Limit(MOST_MEMBERS, _("A campaign seats up to {most} people."), (Member,))


def invite_expiry() -> datetime:
    return timezone.now() + INVITE_LIFE


class Invite(Row):
    UNLOGGED = frozenset({"expires"})

    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    expires = models.DateTimeField(default=invite_expiry, editable=False)

    def __str__(self) -> str:
        return _("invite link")

    @property
    def topic(self) -> str:
        return "invites"

    def limit(self) -> Limit | None:
        message = _("Up to {most} invite links can be open at once. Revoke one first.")
        return Limit(MOST_INVITES, message, (Invite,), (("expires__gt", timezone.now()),))


class TelevisionLink(Row):
    """Whoever has its token sees the table view, and nothing else."""

    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(removed=False), name="one_television_link")
        ]

    def __str__(self) -> str:
        return _("link to the table view")

    @property
    def topic(self) -> str:
        return TELEVISION
