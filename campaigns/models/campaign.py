import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models.row import EVERYTHING, Logged, Row
from rules.words import _

INVITE_LIFE = timedelta(days=14)


class Campaign(Logged):
    UNLOGGED = frozenset({"revision"})

    name = models.CharField(_("name"), max_length=80)
    game = models.CharField(max_length=20)
    revision = models.PositiveIntegerField(default=0, editable=False)
    archived = models.BooleanField(default=False)
    sweep_after = models.DateTimeField(null=True, editable=False, help_text="Set while half imported or half deleted.")
    hide_chances = models.BooleanField(_("hide chances from players"), default=False)
    clock = models.PositiveIntegerField(default=8 * 60, help_text="Game time, in minutes since the first midnight.")
    options = models.JSONField(_("house rules"), default=dict, blank=True)

    def __str__(self) -> str:
        return self.name

    @property
    def topic(self) -> str:
        return EVERYTHING


class Role(models.TextChoices):
    GM = "gm", _("GM")
    PLAYER = "player", _("Player")


class Member(Row):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    real_dice = models.BooleanField(_("throws real dice"), default=False)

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


def new_token() -> str:
    return secrets.token_urlsafe(16)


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
