"""Resistances that the GM has named and saved."""

from campaigns.actor import Actor
from campaigns.audience import GM_ONLY
from campaigns.record import record
from sheets.knack.models import Resistance
from sheets.library import Shelved


def saved(viewer: Actor) -> list[Resistance]:
    return list(Resistance.objects.controlled_by(viewer).order_by("name")) if viewer.is_gm else []


def choices(viewer: Actor) -> list[tuple[int, str]]:
    return [(each.pk, f"{each.name}, {each.value}") for each in saved(viewer)]


def save(actor: Actor, name: str, value: int) -> Resistance:
    with record(actor) as change:
        change.actor.require_gm()
        resistance = change.add(Resistance(name=name, value=value))
        change.log(Shelved(change.actor.named, resistance.title), GM_ONLY, quiet=True)
    return resistance
