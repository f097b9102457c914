"""The group's shared home."""

from campaigns.actor import Actor
from campaigns.models import Entry
from campaigns.record import record
from rules.refusal import Refusal
from rules.words import _
from sheets.vaesen.models import Headquarters, Upgrade


def find(viewer: Actor) -> Headquarters | None:
    return Headquarters.objects.of(viewer).first()


def upgrades(viewer: Actor) -> list[Upgrade]:
    return list(Upgrade.objects.of(viewer).order_by("-built", "pk"))


def establish(actor: Actor, name: str) -> Headquarters:
    with record(actor, "headquarters") as change:
        if find(change.actor):
            raise Refusal(_("The group has a headquarters already."))
        change.say(_("The group has a headquarters: {name}", name=name))
        return change.add(Headquarters(name=name))


def plan(actor: Actor, name: str, category: str, cost: int) -> Upgrade:
    with record(actor, "upgrade") as change:
        change.say(_("{name} planned {thing}", name=change.actor.name, thing=name), quiet=True)
        home = Headquarters.objects.of(change.actor).get()
        return change.add(Upgrade(headquarters=home, name=name, category=category, cost=cost))


def buy(actor: Actor, upgrade_id: int) -> Entry:
    with record(actor, "upgrade") as change:
        upgrade = change.load(Upgrade, upgrade_id)
        home = change.load(Headquarters, upgrade.headquarters_id)
        if not upgrade.built:
            if upgrade.cost > home.points:
                raise Refusal(
                    _("That costs {cost} development points, and you have {n}.", cost=upgrade.cost, n=home.points)
                )
            upgrade.built, home.points = True, home.points - upgrade.cost
            change.say(_("{home} gains {thing}", home=home, thing=upgrade))
    return change.entry
