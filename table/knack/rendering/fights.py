"""A Knack combatant's line in the order, and what they can do."""

from dataclasses import replace
from typing import NamedTuple

from campaigns.actor import Actor
from campaigns.offers import LINK, PRIMARY, Button, Offer
from encounters.fight import Fight, Place
from encounters.knack import exchanges
from encounters.knack.models import Combatant
from rules.words import _, dotted, ngettext, percent
from sheets.knack import preview
from sheets.knack.models import Sheet
from sheets.knack.stakes import Stakes
from table.forms.shared import chooser
from table.game import FightPresenter
from table.knack.rendering.duels import DuelView, choice_label, duel_view
from table.knack.rendering.sheet import harm_button, state
from table.state import Table

MOST_OFFERED = 3  # Foes to take on. The rest are in the combatant's tray.


def badge(place: Place) -> str:
    return ""


def seen_opponent(fight: Fight[Combatant], combatant: Combatant, viewer: Actor) -> Combatant | None:
    other = exchanges.opponent_of(fight, combatant)
    return other if other in fight.seen_by(viewer) else None


def details(fight: Fight[Combatant], combatant: Combatant, viewer: Actor) -> list[str]:
    other = seen_opponent(fight, combatant, viewer)
    against = _("against {who}", who=other.sheet.short_name) if other and not combatant.is_defeated else ""
    return [against, state(combatant.sheet) if viewer.sees(combatant.sheet.audience()) else ""]


def tools(table: Table, fight: Fight[Combatant], viewer: Actor) -> list[Offer]:
    pairs = len(exchanges.npc_pairs(fight, table.prompts))
    label = ngettext("Resolve {n} NPC exchange", "Resolve {n} NPC exchanges", pairs)
    return [Offer([Button(label, "knack:exchanges")])] if pairs else []


def actions(table: Table, fight: Fight[Combatant], combatant: Combatant, viewer: Actor) -> list[Offer]:
    other = seen_opponent(fight, combatant, viewer)
    if other is None:
        foes = [
            each for each in fight.seen_by(viewer) if each.sheet.npc != combatant.sheet.npc and not each.is_defeated
        ]
        return [Offer([take_on(combatant, foe, "" if index else "a") for index, foe in enumerate(foes[:MOST_OFFERED])])]
    if not all(exchanges.can_fight(each, table.prompts) for each in (combatant, other)):
        return [Offer([], _("A Health test is waiting."))]
    return [exchange(table, combatant.sheet, other.sheet, viewer)]


def take_on(combatant: Combatant, foe: Combatant, key: str) -> Button:
    label = _("Take on {who}", who=foe.sheet.short_name)
    return Button(label, "knack:pair", (combatant.pk,), {"pick": foe.character_id}, key=key)


def exchange(table: Table, sheet: Sheet, opponent: Sheet, viewer: Actor) -> Offer:
    """One tap fights as last time. With no skill yet, or with real dice, it opens the tray."""
    setup = sheet.fighting_setup()
    args = (sheet.pk, opponent.pk)
    label = _("Fight {who}", who=opponent.short_name)
    how = dotted([setup.skill, *setup.gear, _("from afar") if sheet.fights_afar else ""]) if setup.skill else ""
    if viewer.real_dice or not setup.skill:
        return Offer([Button(label, args=args, tray="knack:setup-against", style=PRIMARY, key="a")], how)
    seen = preview.of_test(table, viewer, sheet, setup, Stakes(opponent=opponent.pk, combat=True))
    odds = percent(seen.outcomes.win) if seen.outcomes else seen.formula
    strike = Button(f"{label}: {odds}", "knack:strike", args, style=PRIMARY, key="a")
    return Offer([strike, Button(_("Change"), args=args, tray="knack:setup-against")], how)


class ControlsView(NamedTuple):
    pairing: list[Offer]
    duel: DuelView | None
    offers: list[Offer]


def pairing(fight: Fight[Combatant], combatant: Combatant, viewer: Actor) -> Offer:
    """The GM is told how each pairing would go, and the tray stays open to say more."""
    others = [each for each in fight.seen_by(viewer) if each != combatant and not each.is_defeated]
    offer = chooser(
        Button(_("Pair"), "knack:pair", (combatant.pk,)),
        _("Paired with"),
        [
            (each.character_id, choice_label(combatant.sheet, each.sheet) if viewer.is_gm else each.sheet.name)
            for each in others
        ],
        chosen=combatant.opponent_id,
        blank=_("Nobody"),
    )
    return replace(offer, stays=viewer.is_gm)


def controls(table: Table, fight: Fight[Combatant], combatant: Combatant, viewer: Actor) -> ControlsView:
    pairs = [pairing(fight, combatant, viewer)]
    if not viewer.is_gm:
        return ControlsView(pairs, None, [])
    other = seen_opponent(fight, combatant, viewer)
    duel = duel_view(combatant.sheet, other.sheet, table.party) if other and not combatant.is_defeated else None
    number = [place.combatant for place in fight.order(viewer)].index(combatant) + 1
    moves = [
        Button(_("Earlier"), "knack:earlier", (combatant.pk,), style=LINK),
        Button(_("Later"), "knack:later", (combatant.pk,), style=LINK),
    ]
    place = Offer(moves, _("Goes as number {n}", n=number), stays=True)
    harm = [] if combatant.sheet.npc else [Offer([harm_button(combatant.sheet)], style="plain")]
    return ControlsView(pairs, duel, [place, *harm])


FIGHTS = FightPresenter(badge, details, tools, actions, controls, moves=None, shares_initiative=False)
