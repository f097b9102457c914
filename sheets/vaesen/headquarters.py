"""The group's shared home."""

from typing import Any

from django.db.models import QuerySet

from campaigns.actor import Actor, Person
from campaigns.models import Entry, Foundation
from campaigns.offers import Button, Offer, only_if, require
from campaigns.record import record
from rules.facts import AnyFact, Fact
from rules.words import _, lazy
from sheets.shelves import seen_rows
from sheets.vaesen.models import Headquarters, Upgrade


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


def find(viewer: Actor) -> Headquarters | None:
    return Headquarters.objects.of(viewer).first()


def upgrades(viewer: Actor) -> list[Upgrade]:
    return list(Upgrade.objects.of(viewer).exclude(headquarters=None).order_by("-built", "pk"))


def in_library(viewer: Actor) -> QuerySet[Upgrade]:
    """Those that the headquarters has no copy of."""
    planned = Upgrade.objects.of(viewer).exclude(source=None).values("source_id")
    return seen_rows(viewer, Upgrade).filter(headquarters=None).exclude(pk__in=planned).order_by("name")


def establish(actor: Actor, name: str) -> Headquarters:
    with record(actor) as change:
        home = Headquarters(name=name)
        home.limit().check(change.campaign.pk, more=1)
        change.add(home)
        change.log(Established(home.title))
    return home


def plan(actor: Actor, name: str, category: str, cost: int, **more: Any) -> Upgrade:
    with record(actor) as change:
        home = Headquarters.objects.of(change.actor).get()
        upgrade = change.add(Upgrade(headquarters=home, name=name, category=category, cost=cost, **more))
        change.log(Planned(change.actor.named, upgrade.title), quiet=True)
    return upgrade


def plan_from_library(actor: Actor, upgrade_id: int) -> Upgrade:
    entry = in_library(actor).get(pk=upgrade_id)
    return plan(actor, entry.name, entry.category, entry.cost, effect=entry.effect, source=entry)


def purchase(upgrade: Upgrade, points: int) -> Button:
    """It can be pressed only if the group can pay."""
    button = Button(_("Buy for {n}", n=upgrade.cost), "vaesen:buy", (upgrade.pk,))
    return only_if(not upgrade.built and upgrade.cost <= points, button)


def buy(actor: Actor, upgrade_id: int) -> Entry:
    with record(actor) as change:
        upgrade = change.load(Upgrade, upgrade_id)
        home = change.load(Headquarters, upgrade.headquarters_id or 0)
        if not upgrade.built:
            refusal = _("That costs {cost} development points, and you have {n}.", cost=upgrade.cost, n=home.points)
            require([Offer([purchase(upgrade, home.points)])], "vaesen:buy", otherwise=refusal)
            upgrade.built = True
            home.points -= upgrade.cost
            change.log(Built(home.title, upgrade.title))
    return change.entry
