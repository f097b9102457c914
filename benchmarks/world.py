"""Generated campaigns, and the shape of a case to time in them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from django.db.models import F
from django.test import Client

from accounts.models import User
from campaigns import lifecycle, members
from campaigns.actor import Actor
from campaigns.models import Campaign, Diff, Entry, Invite
from rules.dice import RandomDice


class Request(NamedTuple):
    who: Actor
    path: str
    data: Mapping[str, object] | None = None
    page: str = ""  # The page that the script sends it from; with none, it is a whole page being opened.


@dataclass
class World:
    """A table of a GM and six players."""

    random: Random
    gm: Actor
    players: list[Actor]
    sheets: list[Any] = field(default_factory=list)
    foes: list[Any] = field(default_factory=list)
    npcs: list[Any] = field(default_factory=list)

    @property
    def dice(self) -> RandomDice:
        return RandomDice(self.random)

    @property
    def player(self) -> Actor:
        return self.players[0]

    @property
    def sheet(self) -> Any:
        return self.sheets[0]

    def open(self, route: str, *args: object, gm: bool = False) -> Request:
        return Request(self.gm if gm else self.player, self.gm.url(route, *args))

    def ask(self, route: str, *args: object, query: str = "", gm: bool = False) -> Request:
        return self.act(route, *args, gm=gm)._replace(path=f"{self.gm.url(route, *args)}?{query}", data=None)

    def act(self, route: str, /, *args: object, gm: bool = False, **data: object) -> Request:
        who, page = (self.gm, "screen:0") if gm else (self.player, f"sheet:{self.sheet.pk}")
        return Request(who, self.gm.url(route, *args), data, page)


class Case(NamedTuple):
    name: str
    prepare: Callable[[World], Request]  # Untimed: it may play whatever must come first.
    target: float = 8
    fight: int = 0  # How many foes are fighting the party meanwhile.
    viewers: bool = False  # Time it until the last of six sockets has the card.


def gather(game: str, random: Random) -> World:
    users = [User.objects.create_user(f"{game} {random.getrandbits(48):x}", may_start_campaigns=True) for _ in range(7)]
    User.objects.filter(pk=users[0].pk).update(is_staff=True, is_superuser=True)  # To time the admin.
    gm = lifecycle.start(users[0], f"A {game} table", game)
    token = Invite.objects.get(campaign=gm.campaign).token
    return World(random, gm, [members.join(user, token) for user in users[1:]])


def age(world: World, entries: int) -> None:
    """Years of play, written straight into the log because playing them would take an hour."""
    campaign = Campaign.objects.get(pk=world.gm.campaign.pk)
    old = [
        Entry(
            campaign=campaign, revision=n, touched=n, event="edited", text=f"Change {n}", key=f"{n:x}", quiet=n % 3 == 0
        )
        for n in range(campaign.revision + 1, campaign.revision + entries + 1)
    ]
    diffs = (
        Diff(
            entry=entry,
            model=sheet._meta.label_lower,
            row=sheet.pk,
            field="name",
            before="",
            after="",
            topic=f"{campaign.pk}/{sheet.topic}",
        )
        for entry in Entry.objects.bulk_create(old)
        for sheet in [world.random.choice(world.sheets)]
    )
    Diff.objects.bulk_create(diffs)
    Campaign.objects.filter(pk=campaign.pk).update(revision=F("revision") + entries)


def cookie(user: User) -> str:
    client = Client()
    client.force_login(user)
    return f"inkhorn_session={client.cookies['inkhorn_session'].value}"


def words(random: Random, count: int) -> str:
    return " ".join("".join(random.choices("aeioubdfghklmnprstv", k=random.randint(2, 9))) for _ in range(count))
