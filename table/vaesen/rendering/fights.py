"""A Vaesen combatant's line in the order, and what they can do."""

from dataclasses import dataclass

from campaigns.actor import Actor
from campaigns.offers import LINK, PRIMARY, Button, Offer
from encounters.fight import Fight, Place
from encounters.vaesen import moves
from encounters.vaesen.models import Combatant
from encounters.vaesen.offers import escape, let_go, pick_up, zones
from rules.vaesen import combat
from rules.vaesen.combat import Draws
from rules.words import _, lazy
from table.forms.shared import chooser
from table.game import FightPresenter
from table.rendering.fields import FieldView, editable
from table.state import Table
from table.vaesen.rendering.sheet import ConditionsView, conditions, standing

DRAWS = {
    Draws.ONE: lazy("Draw one card"),
    Draws.BEST: lazy("Draw two, keep one"),
    Draws.BOTH: lazy("Draw two, act twice"),
}


def badge(place: Place) -> str:
    return str(place.initiative or "?")


def details(fight: Fight[Combatant], combatant: Combatant, viewer: Actor) -> list[str]:
    sheet = combatant.sheet
    parts = [combatant.zone_name]
    if viewer.sees(sheet.audience()):
        if fight.encounter.is_running and not combatant.slow_left():
            parts.append(_("fast action left") if combatant.fast_left() else _("no action left"))
        parts.append(standing(sheet) if sheet.npc else _("Broken") if sheet.is_broken else "")
    return [*parts, _("grappled") if sheet.held_by_id else "", _("Terrified") if sheet.terrified else ""]


def tools(table: Table, fight: Fight[Combatant], viewer: Actor) -> list[Offer]:
    buttons = [
        Button(_("Fear test for {name}", name=sheet.name), args=(sheet.pk,), tray="vaesen:fear-of", style=LINK)
        for sheet in (each.sheet for each in fight.combatants)
        if sheet.is_vaesen and sheet.fear_first and not (sheet.hidden or sheet.is_down)
    ]
    return [Offer(buttons, style="plain")] if buttons else []


def actions(table: Table, fight: Fight[Combatant], combatant: Combatant, viewer: Actor) -> list[Offer]:
    buttons = [*attack_buttons(combatant), *other_buttons(fight, combatant, viewer)]
    return [Offer(buttons), Offer(ticks(combatant), group=_("Actions used"), stays=True), *zones(combatant, viewer)]


def attack_buttons(combatant: Combatant) -> list[Button]:
    sheet = combatant.sheet
    buttons = [
        Button(
            weapon.name,
            args=(sheet.pk,),
            sends={"weapon": weapon.pk},
            tray="vaesen:aim",
            style="button" if sheet.is_broken else PRIMARY,
            described=_("Attack with {weapon}", weapon=weapon.name),
            key="" if index else "a",
        )
        for index, weapon in enumerate(sheet.weapons())
    ]
    key = "" if buttons else "a"
    return [*buttons, Button(_("Unarmed"), args=(sheet.pk,), tray="vaesen:aim", described=_("Attack unarmed"), key=key)]


def other_buttons(fight: Fight[Combatant], combatant: Combatant, viewer: Actor) -> list[Button]:
    sheet = combatant.sheet
    held = [each.sheet for each in fight.seen_by(viewer) if each.sheet.held_by_id == sheet.pk]
    return [
        *(button for item in sheet.items for button in pick_up(item, combatant)),
        escape(sheet, viewer),
        *(button for each in held for button in let_go(each, viewer)),
    ]


def ticks(combatant: Combatant) -> list[Button]:
    """A box for each action. Tapping one sets how many of its kind are used."""
    slow, fast = combatant.used()
    turns = len(combatant.initiative)
    fast_boxes = max(combat.fast_left(slow, 0, turns), min(fast, 2 * turns), 1)
    return [
        *(tick(combatant, _("Slow action"), slow > n, n if slow > n else n + 1, fast) for n in range(turns)),
        *(tick(combatant, _("Fast action"), fast > n, slow, n if fast > n else n + 1) for n in range(fast_boxes)),
    ]


def tick(combatant: Combatant, label: str, is_used: bool, slow: int, fast: int) -> Button:
    query = {"slow": slow, "fast": fast}
    return Button(label, "vaesen:tick", (combatant.pk,), style="chip action", query=query, checked=is_used)


@dataclass(frozen=True)
class ControlsView:
    offers: list[Offer]
    conditions: ConditionsView | None = None  # These three are the GM's.
    defends: FieldView | None = None
    skills: Button | None = None


def controls(table: Table, fight: Fight[Combatant], combatant: Combatant, viewer: Actor) -> ControlsView:
    sheet = combatant.sheet
    offers = zones(combatant, viewer) if combatant.is_defeated or not fight.encounter.is_running else []
    partners = [each for each in fight.seen_by(viewer) if moves.may_trade(fight, combatant, each, viewer)]
    if partners:
        choices = [(each.pk, f"{each.sheet.name} ({each.initiative[0]})") for each in partners]
        offers.append(chooser(Button(_("Trade"), "vaesen:trade", (combatant.pk,)), _("Trade cards with"), choices))
    if not viewer.is_gm:
        return ControlsView(offers)
    labels = DRAWS | {Draws(combatant.draws): f"✓ {DRAWS[Draws(combatant.draws)]}"}
    draws = [
        Button(label, "vaesen:redraw", (combatant.pk,), {"draws": way}, style=LINK) for way, label in labels.items()
    ]
    return ControlsView(
        [*offers, Offer(draws, group=_("Initiative"), style="plain")],
        conditions(sheet, viewer),
        editable(sheet, "defends") if sheet.npc else None,
        Button(_("All skills"), args=(sheet.pk,), tray="vaesen:skills", style=LINK),
    )


FIGHTS = FightPresenter(badge, details, tools, actions, controls, has_zones=True, shares_initiative=True)
