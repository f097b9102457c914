"""Generated campaigns, and the shape of a case to time in them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from secrets import token_hex
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.apps import apps
from django.db import transaction
from django.db.models import F
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from accounts.models import User
from campaigns import lifecycle, members
from campaigns.actor import Actor
from campaigns.models import Campaign, Diff, Entry, Invite, Member
from campaigns.record import record
from campaigns.undo import as_loaded
from encounters import lineup, rounds
from rules.dice import RandomDice
from rules.facts import Plain
from sheets import shelving
from sheets.models import Character, Prompt
from table.game import GAMES


class Request(NamedTuple):
    who: User | None
    path: str
    data: Mapping[str, object] | None = None
    page: str = ""  # The page that the script sends it from; with none, it is a whole page being opened.
    behind: int = 0  # How many changes that page has missed.

    def body(self) -> tuple[bytes, str]:
        data = {**(self.data or {}), "key": token_hex(8)}
        if data.keys() & {"files", "picture"}:
            return encode_multipart(BOUNDARY, data), MULTIPART_CONTENT
        return urlencode(data, doseq=True).encode(), "application/x-www-form-urlencoded"

    def headers(self, revision: int) -> dict[str, str]:
        since = str(revision - self.behind)
        return {"HX-Request": "true", "Inkhorn-Page": self.page, "Inkhorn-Since": since} if self.page else {}


@dataclass
class World:
    """A table of a GM and six players."""

    random: Random
    gm: Actor
    players: list[Actor]
    sheets: list[Any] = field(default_factory=list)
    npcs: list[Any] = field(default_factory=list)
    foes: list[Any] = field(default_factory=list)  # As combatants, while there is a fight.

    @property
    def game(self) -> Any:
        return GAMES[self.gm.campaign.game]

    @property
    def dice(self) -> RandomDice:
        return RandomDice(self.random)

    @property
    def player(self) -> Actor:
        return self.players[0]

    @property
    def sheet(self) -> Any:
        return self.sheets[0]

    @property
    def revision(self) -> int:
        return Campaign.objects.get(pk=self.gm.campaign.pk).revision

    def shelve(self, key: str = "", **cells: str) -> Any:
        """A new entry in the library. With no key, it is gear."""
        shelf = self.game.shelf(key, self.gm) if key else self.game.shelves[0]
        return shelving.add(self.gm, shelf, {"name": self.words(4), **cells})

    def newest(self, model: Any, **filters: object) -> Any:
        return model.objects.of(self.gm).filter(**filters).latest("pk")

    def prompt(self, kind: str) -> int:
        return self.newest(Prompt, question__kind=f"{self.game.slug}.{kind}").pk

    def combatant(self) -> int:
        return self.newest(self.game.combatant, character=self.sheet).pk

    def words(self, count: int = 2) -> str:
        letters = "aeioubdfghklmnprstv"
        return " ".join("".join(self.random.choices(letters, k=self.random.randint(2, 9))) for _ in range(count))

    def set(self, row: Any, **values: object) -> Any:
        with record(self.gm) as change:
            change.log(Plain("Set the scene"), quiet=True)
            row = change.load(type(row), row.pk)
            vars(row).update(values)
        return row

    def open(self, route: str, /, *args: object, gm: bool = False) -> Request:
        return Request((self.gm if gm else self.player).user, self.gm.url(route, *args))

    def ask(self, route: str, /, *args: object, gm: bool = False, **query: object) -> Request:
        return self.act(route, *args, gm=gm, query=urlencode(query))._replace(data=None)

    def act(self, route: str, /, *args: object, gm: bool = False, query: str = "", **data: object) -> Request:
        who, page = (self.gm, "screen:0") if gm else (self.player, f"sheet:{self.sheet.pk}")
        return Request(who.user, f"{self.gm.url(route, *args)}?{query}", data, page)

    def prepare_fight(self, foes: int) -> int:
        encounter = lineup.prepare(self.gm, self.game.combatant, "A fight", "Near, Far")
        self.foes = lineup.add(self.gm, self.game.combatant, encounter.pk, self.npcs[0].pk, self.dice, count=foes)
        return encounter.pk

    @contextmanager
    def scene(self, foes: int = 0) -> Iterator[None]:
        """Whatever is played inside is wound back, so that every round of every case meets the same table."""
        since, seats = self.revision, self.newest(Member).pk
        latest = Character.objects.values("latest_roll", "latest_card_id").get(pk=self.sheet.pk)
        if foes:
            rounds.start(self.gm, self.game.combatant, self.prepare_fight(foes), self.dice)
        yield
        with transaction.atomic():
            played = Entry.objects.filter(campaign=self.gm.campaign, revision__gt=since, undone=False)
            for diff in Diff.objects.filter(entry__in=played).order_by("-pk"):
                apps.get_model(diff.model).objects.filter(pk=diff.row).update(
                    **{diff.field: as_loaded(diff, diff.before)}
                )
            played.update(quiet=True, undone=True)
            Member.objects.of(self.gm).filter(pk__gt=seats).update(removed=True)
            Character.objects.filter(pk=self.sheet.pk).update(**latest)


class Case(NamedTuple):
    name: str
    prepare: Callable[[World], Request]  # Untimed: it may play whatever must come first.
    target: float | None = 8  # None where the work is meant to be slow, or must grow with the campaign.
    foes: int = 0  # How many are fighting the party meanwhile.
    viewers: bool = False  # Time it until the last of six sockets has the card.


def cases(prepares: Mapping[str, Callable[[World], Request]], **options: Any) -> list[Case]:
    return [Case(name, prepare, **options) for name, prepare in prepares.items()]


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
        Entry(campaign=campaign, revision=n, touched=n, fact=Plain(f"Change {n}"), key=f"{n:x}", quiet=n % 3 == 0)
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
