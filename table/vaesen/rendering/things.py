"""What can be done with one thing on a Vaesen sheet."""

from dataclasses import replace
from typing import Any

from campaigns.actor import Actor
from campaigns.offers import PRIMARY, Button, Offer
from encounters.vaesen.offers import pick_up
from rules.vaesen.skills import POWERS, TESTS, Test
from rules.words import _
from sheets import library
from sheets.vaesen.conditions import order_offers
from sheets.vaesen.models import Item, ItemKind, Sheet, VaesenCondition
from sheets.vaesen.models.item import TALENTS
from table.state import Table
from table.vaesen.rendering.sheet import pill


def attack_button(weapon: Item, label: str, *, is_usual: bool = False) -> Button:
    return Button(
        label,
        args=(weapon.sheet_id,),
        sends={"weapon": weapon.pk},
        tray="vaesen:aim",
        style=PRIMARY if is_usual else "button",
        described=_("Attack with {weapon}", weapon=weapon.name),
        icon="sword",
        key="a" if is_usual else "",
    )


def tests_of(sheet: Sheet, item: Item) -> list[Test]:
    """What is rolled with it. A power that names no skill is rolled with Magic."""
    keys = [item.skill] if item.kind == ItemKind.WEAPON else item.skills if item.bonus > 0 else []
    if not keys and item.kind in TALENTS and sheet.magic:
        return [POWERS["magic"]]
    return list(dict.fromkeys(sheet.test_for(TESTS[key]) for key in keys))


def uses(table: Table, thing: Any, viewer: Actor) -> list[Offer]:
    sheet = thing.sheet
    if sheet and isinstance(thing, VaesenCondition):
        return order_offers(sheet, thing)
    if not (sheet and isinstance(thing, Item)):
        return []
    if thing.dropped:
        return [Offer(pick_up(thing, table.combatant(sheet.pk)))]
    if thing.kind == ItemKind.WEAPON and thing.quantity:
        return [Offer([replace(attack_button(thing, _("Use: attack"), is_usual=True), described="")])]
    if thing.kind == ItemKind.ARMOUR:
        return [Offer([wear_button(thing)], stays=True)]
    pills = [use_pill(sheet, thing, test, viewer) for test in tests_of(sheet, thing)] if thing.can_be_used else []
    return [Offer(pills)] if pills else library.use_offers(thing, viewer)


def use_pill(sheet: Sheet, item: Item, test: Test, viewer: Actor) -> Button:
    return replace(pill(sheet, sheet.stats(), test, viewer, item), label=_("Use for {test}", test=test), described="")


def wear_button(armour: Item) -> Button:
    label = _("Take it off") if armour.worn else _("Put it on")
    sends = {"value": "false" if armour.worn else "true"}
    return Button(label, "edit", armour.address, sends, style=PRIMARY, query={"field": "worn"})
