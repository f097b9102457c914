"""Resistances that the GM has named and saved."""

from campaigns.actor import Actor
from sheets.knack.models import Resistance


def saved(viewer: Actor) -> list[Resistance]:
    return list(Resistance.objects.controlled_by(viewer).order_by("name")) if viewer.is_gm else []


def choices(viewer: Actor) -> list[tuple[int, str]]:
    return [(each.pk, f"{each.name}, {each.value}") for each in saved(viewer)]
