"""A Vaesen combatant's line in the order, and what they can do."""

from dataclasses import dataclass, replace

from campaigns.actor import Actor
from campaigns.offers import LINK, MARK, PRIMARY, Button, Offer
from encounters.fight import Fight, Place
from encounters.vaesen import moves
from encounters.vaesen.models import Combatant
from encounters.vaesen.offers import escape, let_go, pick_up, zones
from encounters.vaesen.targets import is_held
from rules.vaesen.combat import Draws
from rules.words import _, lazy
from sheets.vaesen.models import Sheet
from table.forms.shared import chooser
from table.game import FightPresenter
from table.rendering.fields import FieldView, editable
from table.state import Table
from table.vaesen.rendering.sheet import ConditionsView, conditions, standing
from table.vaesen.rendering.things import attack_button

MOST_AT_HAND = 2  # Weapons.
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
    """An NPC's attacks are in its stat block."""
    attacks = [] if combatant.sheet.npc else attack_buttons(combatant.sheet)
    buttons = [*attacks, *pressing_buttons(fight, combatant, viewer)]
    return [Offer(buttons), Offer(ticks(combatant), style="track", group=_("Actions used"), stays=True)]


def attack_buttons(sheet: Sheet) -> list[Button]:
    buttons = [attack_button(weapon, weapon.name) for weapon in sheet.weapons()[:MOST_AT_HAND]] or [unarmed(sheet)]
    must_escape = sheet.is_broken or is_held(sheet)
    return [replace(buttons[0], style="button" if must_escape else PRIMARY, key="a"), *buttons[1:]]


def unarmed(sheet: Sheet) -> Button:
    return Button(_("Unarmed"), args=(sheet.pk,), tray="vaesen:aim", described=_("Attack unarmed"))


def pressing_buttons(fight: Fight[Combatant], combatant: Combatant, viewer: Actor) -> list[Button]:
    """What the moment calls for."""
    sheet = combatant.sheet
    held = [each.sheet for each in fight.seen_by(viewer) if each.sheet.held_by_id == sheet.pk]
    return [
        *([escape(sheet, viewer)] if sheet.is_broken or is_held(sheet) else []),
        *(button for item in sheet.items for button in pick_up(item, combatant)),
        *(button for each in held for button in let_go(each, viewer)),
    ]


def rarer_buttons(sheet: Sheet, viewer: Actor) -> list[Button]:
    """What a turn has no room for."""
    weapons = [] if sheet.npc else sheet.weapons()
    return [
        *(attack_button(weapon, weapon.name) for weapon in weapons[MOST_AT_HAND:]),
        *([unarmed(sheet)] if weapons else []),
        *([] if sheet.is_broken or is_held(sheet) else [escape(sheet, viewer)]),
    ]


def ticks(combatant: Combatant) -> list[Button]:
    """Two boxes for each turn. A fast action that has no box of its own takes a slow one's."""
    slow, fast = combatant.used()
    turns = len(combatant.initiative)
    spilled = max(0, fast - turns)
    return [
        *(slow_tick(combatant, n, spilled) for n in range(turns)),
        *(tick(combatant, _("Fast action"), fast > n, slow + spilled, n if fast > n else n + 1) for n in range(turns)),
    ]


def slow_tick(combatant: Combatant, place: int, spilled: int) -> Button:
    slow, fast = combatant.used()
    if place < slow:
        return tick(combatant, _("Slow action"), True, place, fast)
    if place < slow + spilled:
        return tick(combatant, _("Slow action"), True, slow, fast - 1)
    return tick(combatant, _("Slow action"), False, place + 1 - spilled, fast)


def tick(combatant: Combatant, label: str, is_used: bool, slow: int, fast: int) -> Button:
    query = {"slow": slow, "fast": fast}
    return Button(label, "vaesen:tick", (combatant.pk,), style=f"{MARK} spent", query=query, checked=is_used)


@dataclass(frozen=True)
class ControlsView:
    offers: list[Offer]
    conditions: ConditionsView | None = None  # These three are the GM's.
    defends: FieldView | None = None
    skills: Button | None = None


def controls(table: Table, fight: Fight[Combatant], combatant: Combatant, viewer: Actor) -> ControlsView:
    sheet = combatant.sheet
    can_act = fight.encounter.is_running and not combatant.is_defeated
    offers = [Offer(rarer_buttons(sheet, viewer))] if can_act else []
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
    offers.append(Offer(draws, group=_("Initiative"), style="plain"))
    if sheet.npc:
        return ControlsView(offers, defends=editable(sheet, "defends"))
    skills = Button(_("All skills"), args=(sheet.pk,), tray="vaesen:skills", style=LINK)
    return ControlsView(offers, conditions(sheet, viewer), skills=skills)


FIGHTS = FightPresenter(badge, details, tools, actions, controls, zones, shares_initiative=True)
