from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Self
from urllib.parse import quote

from django.urls import reverse

from accounts.models import User
from campaigns import queries
from campaigns.audience import Audience, pack
from campaigns.models import Campaign, Entry, Member, Role, Row, Undo
from rules.facts import AnyFact, Fact, in_words
from rules.refusal import Refusal
from rules.words import _

BLANK = "987654321"  # Passes for any part of an address.


@cache
def address_pattern(name: str, blanks: int) -> str:
    return reverse(name, args=[BLANK] * blanks).replace(BLANK, "{}")


@lru_cache(maxsize=2048)
def url(name: str, *args: object) -> str:
    """Reverse a route, which is worked out only once: a sheet holds dozens of addresses."""
    return address_pattern(name, len(args)).format(*(quote(str(arg), safe="") for arg in args))


class Person(Fact, tag="person"):
    id: int
    name: str
    is_admin: bool = False

    def sentence(self) -> str:
        return _("{name} (admin)", name=self.name) if self.is_admin else self.name


def person(user: User) -> Person:
    return Person(user.pk, user.username)


@dataclass(frozen=True)
class Actor:
    """Someone acting in a campaign, or looking at it."""

    user: User
    campaign: Campaign
    is_gm: bool
    is_admin: bool = False
    reason: str = ""  # An admin's, for the log.
    real_dice: bool = False
    unread: tuple[int, ...] = ()  # The ids of entries that are news to them.
    key: str = ""  # The one-use key of the request that they are making.
    link: str = ""  # The token that let a television in. Its addresses are its own.
    csrf: str = ""  # What their forms must carry to work without JavaScript.

    @classmethod
    def from_member(cls, member: Member) -> Self:
        is_gm = member.role == Role.GM
        return cls(member.user, member.campaign, is_gm, real_dice=member.real_dice, unread=tuple(member.unread))

    @classmethod
    def find(cls, user: User, campaign_id: int) -> Self:
        for member in queries.seat(campaign_id, user.pk):
            member.user = user
            return cls.from_member(member)
        raise Member.DoesNotExist

    @classmethod
    def admin(cls, user: User, campaign: Campaign, reason: str = "") -> Self:
        return cls(user, campaign, is_gm=True, is_admin=True, reason=reason)

    @classmethod
    def onlooker(cls, campaign: Campaign, link: str = "") -> Self:
        """A television or a channel, which has no account."""
        return cls(User(pk=0), campaign, is_gm=False, link=link)

    def as_onlooker(self) -> Self:
        """Someone who plays nobody and is in on no secret."""
        return replace(self, user=User(pk=0), is_gm=False, real_dice=False, unread=())

    def afresh(self) -> Self:
        if self.is_admin:
            return replace(self, campaign=Campaign.objects.get(pk=self.campaign.pk))
        return replace(self.find(self.user, self.campaign.pk), key=self.key)

    @property
    def named(self) -> Person:
        return Person(self.user.pk, self.user.username, self.is_admin)

    @property
    def sees_chances(self) -> bool:
        return self.is_gm or not self.campaign.hide_chances

    @property
    def packed_id(self) -> str | None:
        """For `audience.including`. The GM needs none, and sees every entry."""
        return None if self.is_gm else pack([self.user.pk])

    def sees(self, audience: Audience) -> bool:
        """The one test behind every secret: on sheets, on cards, in History and in refusals."""
        return self.is_gm or audience.includes(self.user.pk)

    def read(self, fact: AnyFact) -> str:
        return in_words(fact, self.is_gm)

    def find_row[R: Row](self, model: type[R], pk: int, *, own: bool = False) -> R:
        """A live row of this campaign; with `own`, one that this actor controls."""
        controller_id = self.user.pk if own and not self.is_gm else None
        for row in queries.row(model, self.campaign.pk, pk, controller_id):
            row.campaign = self.campaign
            return row
        raise model.DoesNotExist

    def own[R: Row](self, model: type[R], pk: int) -> R:
        return self.find_row(model, pk, own=True)

    def may_undo(self, entry: Entry) -> bool:
        if entry.undone or entry.undo in (Undo.NOBODY, Undo.EXPIRED):
            return False
        return self.is_gm or (entry.undo == Undo.AUTHOR and entry.user_id == self.user.pk)

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refusal(_("Only the GM can do that."))

    def url(self, name: str, *args: object) -> str:
        if self.link:
            return url(f"tv:{name}", self.campaign.pk, self.link, *args)
        return url(name, self.campaign.pk, *args)
