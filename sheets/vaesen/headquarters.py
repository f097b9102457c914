"""The group's shared home."""

from campaigns.actor import Actor, Person
from campaigns.models import Entry, Foundation
from campaigns.record import record
from rules.facts import AnyFact, Fact
from rules.refusal import Refusal
from rules.words import _, lazy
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
    return list(Upgrade.objects.of(viewer).order_by("-built", "pk"))


def establish(actor: Actor, name: str) -> Headquarters:
    with record(actor) as change:
        if find(change.actor):
            raise Refusal(_("The group has a headquarters already."))
        home = change.add(Headquarters(name=name))
        change.log(Established(home.title))
    return home


def plan(actor: Actor, name: str, category: str, cost: int) -> Upgrade:
    with record(actor) as change:
        home = Headquarters.objects.of(change.actor).get()
        upgrade = change.add(Upgrade(headquarters=home, name=name, category=category, cost=cost))
        change.log(Planned(change.actor.named, upgrade.title), quiet=True)
    return upgrade


def buy(actor: Actor, upgrade_id: int) -> Entry:
    with record(actor) as change:
        upgrade = change.load(Upgrade, upgrade_id)
        home = change.load(Headquarters, upgrade.headquarters_id)
        if not upgrade.built:
            if upgrade.cost > home.points:
                raise Refusal(
                    _("That costs {cost} development points, and you have {n}.", cost=upgrade.cost, n=home.points)
                )
            upgrade.built = True
            home.points -= upgrade.cost
            change.log(Built(home.title, upgrade.title))
    return change.entry
