"""The group's shared home."""

from typing import Any

from django.db.models import QuerySet

from campaigns import pictures
from campaigns.actor import Actor, Person
from campaigns.models import Entry, Foundation, Undo
from campaigns.offers import Button, Offer, only_if, require
from campaigns.record import Change, record
from rules.facts import AnyFact, Fact
from rules.words import _, lazy
from sheets.shelves import seen_rows
from sheets.vaesen.models import Headquarters, Threat, Upgrade


class Established(Foundation, tag="vaesen.established"):
    name: AnyFact
    wording = lazy("The group has a headquarters: {name}")


class Planned(Fact, tag="vaesen.planned"):
    name: Person
    thing: AnyFact
    wording = lazy("{name} planned {thing}")


class Built(Fact, tag="vaesen.built"):
    home: AnyFact
    thing: AnyFact
    wording = lazy("{home} gains {thing}")


class Discovered(Fact, tag="vaesen.discovered"):
    thing: AnyFact
    wording = lazy("Discovered at the headquarters: {thing}")
    in_recap = True


class ChangedPicture(Fact, tag="vaesen.changed_picture"):
    name: Person
    home: AnyFact
    wording = lazy("{name} changed the picture of {home}")


def find(viewer: Actor) -> Headquarters | None:
    return Headquarters.objects.of(viewer).first()


def upgrades(viewer: Actor) -> list[Upgrade]:
    return list(seen_rows(viewer, Upgrade).exclude(headquarters=None).order_by("-built", "pk"))


def threats(viewer: Actor) -> list[Threat]:
    return list(seen_rows(viewer, Threat).filter(headquarters__removed=False).order_by("pk"))


def in_library(viewer: Actor) -> QuerySet[Upgrade]:
    """Those that the headquarters has no copy of."""
    planned = seen_rows(viewer, Upgrade).exclude(source=None).values("source_id")
    return seen_rows(viewer, Upgrade).filter(headquarters=None).exclude(pk__in=planned).order_by("name")


def establish(actor: Actor, name: str) -> Headquarters:
    with record(actor) as change:
        home = Headquarters(name=name)
        home.limit().check(change.campaign.pk, more=1)
        change.add(home)
        change.log(Established(home.title))
    return home


def plan(actor: Actor, name: str, category: str, cost: int, hidden: bool = False) -> Upgrade:
    with record(actor) as change:
        if hidden:
            change.actor.require_gm()
        return add_upgrade(change, Upgrade(name=name, category=category, cost=cost, hidden=hidden))


def plan_from_library(actor: Actor, upgrade_id: int) -> Upgrade:
    """An entry that is kept from players makes an upgrade that they have yet to discover."""
    with record(actor) as change:
        entry = in_library(change.actor).get(pk=upgrade_id)
        values = {name: getattr(entry, name) for name in (*Upgrade.fields, "hidden")}
        return add_upgrade(change, Upgrade(**values | {"built": False, "source": entry}))


def add_upgrade(change: Change, upgrade: Upgrade) -> Upgrade:
    upgrade.headquarters = Headquarters.objects.of(change.actor).get()
    change.add(upgrade)
    change.log(Planned(change.actor.named, upgrade.title), upgrade.audience(), quiet=True)
    return upgrade


def add_threat(actor: Actor, name: str) -> Threat:
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        threat = change.add(Threat(headquarters=Headquarters.objects.of(change.actor).get(), name=name))
        change.log(Planned(change.actor.named, threat.title), threat.audience(), quiet=True)
    return threat


def reveal(actor: Actor, model: type[Upgrade | Threat], pk: int) -> Entry:
    with record(actor, undo=Undo.GM) as change:
        change.actor.require_gm()
        row: Any = change.load(model, pk)
        if row.headquarters_id is None:
            raise model.DoesNotExist
        row.hidden = False
        change.log(Discovered(row.title))
    return change.entry


def set_picture(actor: Actor, redrawn: pictures.Redrawn | None) -> Entry:
    with record(actor) as change:
        home = change.track(Headquarters.objects.of(change.actor).get())
        home.picture = pictures.store(change.campaign, redrawn) if redrawn else None
        change.log(ChangedPicture(change.actor.named, home.title), quiet=True)
    return change.entry


def purchase(upgrade: Upgrade, points: int) -> Button:
    """It can be pressed only if the group can pay."""
    button = Button(_("Buy for {n}", n=upgrade.cost), "vaesen:buy", (upgrade.pk,))
    return only_if(not (upgrade.built or upgrade.hidden) and upgrade.cost <= points, button)


def buy(actor: Actor, upgrade_id: int) -> Entry:
    with record(actor) as change:
        upgrade = change.own(Upgrade, upgrade_id)
        home = change.load(Headquarters, upgrade.headquarters_id or 0)
        if not upgrade.built:
            refusal = _("That costs {cost} development points, and you have {n}.", cost=upgrade.cost, n=home.points)
            require([Offer([purchase(upgrade, home.points)])], "vaesen:buy", otherwise=refusal)
            upgrade.built = True
            home.points -= upgrade.cost
            change.log(Built(home.title, upgrade.title))
    return change.entry
