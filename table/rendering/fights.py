"""The turn order, and the trays of a fight, as one viewer sees them."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.actor import Actor
from campaigns.offers import LINK, PRIMARY, Button, Offer, only_if, switch
from encounters.fight import Fight, Place
from encounters.models import Combatant, Encounter
from orm.prepared import prepared
from rules.words import _, dotted, ngettext
from sheets.models import Character
from table.forms.shared import EntrantForm, in_tray
from table.rendering.fields import FieldView, editables
from table.state import Table


@prepared
def in_preparation(campaign_id: int) -> QuerySet[Encounter]:
    encounters = Encounter.objects.filter(campaign_id=campaign_id, removed=False, stage=Encounter.Stage.PREPARED)
    return encounters.order_by("pk")


@dataclass(frozen=True)
class PlaceView:
    id: str
    style: str
    is_current: bool
    badge: str
    name: Button
    reveal: Button | None
    offers: list[Offer]


@dataclass(frozen=True)
class OrderView:
    name: str
    round: int
    steps: list[Button]
    tools: list[Offer]
    places: list[PlaceView]


@dataclass(frozen=True)
class NoFight:
    prepared: list[tuple[int, str, Button]] | None  # None for a player.


def order(table: Table, subject: object, viewer: Actor) -> OrderView | NoFight:
    fight = table.fight
    if fight is None:
        return NoFight(list(map(ready_to_start, in_preparation(table.campaign.pk))) if viewer.is_gm else None)
    return OrderView(
        name=fight.encounter.name,
        round=fight.encounter.round,
        steps=steps(fight) if viewer.is_gm else [],
        tools=table.game.fights.tools(table, fight, viewer) if viewer.is_gm else [],
        places=places(table, fight, viewer),
    )


def ready_to_start(encounter: Encounter) -> tuple[int, str, Button]:
    described = _("Start {name}", name=encounter.name)
    return (
        encounter.pk,
        encounter.name,
        replace(start(encounter), label=_("Start"), style="pill strong", described=described),
    )


def start(encounter: Encounter) -> Button:
    return Button(_("Start the fight"), "start-fight", (encounter.pk,), style=PRIMARY)


def steps(fight: Fight[Any]) -> list[Button]:
    seen = {"seen": fight.stamp}
    return [
        only_if(fight.can_step_back, Button(_("Back"), "last-turn", sends=seen, key="b")),
        only_if(bool(fight.ready()), Button(_("Next turn"), "next-turn", sends=seen, style=PRIMARY, key="n")),
        Button("⋯", tray="fight-tray", described=_("More for this fight"), key="m"),
    ]


def places(table: Table, fight: Fight[Any], viewer: Actor) -> list[PlaceView]:
    return [place_view(table, fight, place, viewer) for place in fight.order(viewer)]


def place_view(table: Table, fight: Fight[Any], place: Place, viewer: Actor) -> PlaceView:
    combatant, sheet = place.combatant, place.combatant.sheet
    is_running = fight.encounter.is_running
    is_hidden = sheet.hidden and (combatant.lurks or is_running)
    styles = {"acted": place.acted, "defeated": combatant.is_defeated, "hidden-one": is_hidden}
    details = [
        *table.game.fights.details(fight, combatant, viewer),
        _("out of the fight") if combatant.out else sheet.looks if sheet.npc and not viewer.is_gm else "",
        _("has acted") if place.acted else "",
        _("hidden") if is_hidden else "",
    ]
    name = Button(sheet.name, args=(combatant.pk,), tray="combatant", style="name bare", detail=dotted(details))
    described = _("Reveal {name}", name=sheet.name)
    reveal = Button(_("Reveal"), "reveal", (sheet.pk,), {"on": "true"}, style=LINK, described=described)
    return PlaceView(
        id=f"place-{combatant.pk}-{place.nth}",
        style=" ".join(style for style, applies in styles.items() if applies),
        is_current=place.current,
        badge=table.game.fights.badge(place),
        name=only_if(sheet.is_played_by(viewer), name),
        reveal=reveal if sheet.hidden and is_running else None,
        offers=turn_offers(table, fight, place, viewer),
    )


def turn_offers(table: Table, fight: Fight[Any], place: Place, viewer: Actor) -> list[Offer]:
    combatant = place.combatant
    if place.waits and viewer.is_gm:
        args = (combatant.pk, place.nth)
        settle = [
            Button(_("Turn taken"), "take-turn", args),
            Button(_("Drop this turn"), "drop-turn", args, style=LINK),
        ]
        return [
            *without_zones(actions(table, fight, combatant, viewer)),
            Offer(settle, _("Its turn waits, unseen by the players.")),
        ]
    if not place.current or combatant.is_defeated or not combatant.sheet.is_played_by(viewer):
        return []
    offers = without_zones(table.game.fights.actions(table, fight, combatant, viewer))
    return offers if viewer.is_gm else [*offers, end_turn(fight)]


def actions(table: Table, fight: Fight[Any], combatant: Combatant, viewer: Actor) -> list[Offer]:
    """What they can do, without the keyboard shortcut, which belongs to the current place in the order."""
    offers = table.game.fights.actions(table, fight, combatant, viewer)
    return [replace(offer, buttons=[replace(button, key="") for button in offer.buttons]) for offer in offers]


def without_zones(offers: list[Offer]) -> list[Offer]:
    """The order has no room for them. They are in the tray that the name opens."""
    return [offer for offer in offers if offer.style != "zones"]


def end_turn(fight: Fight[Any]) -> Offer:
    return Offer([Button(_("End my turn"), "finish-turn", sends={"seen": fight.stamp})], style="ends-turn")


@dataclass(frozen=True)
class TurnView:
    """The fight, on a sheet: one line, until it is that character's turn."""

    round: int
    text: str
    offers: list[Offer]


def turn(table: Table, sheet: Character, viewer: Actor) -> TurnView | None:
    fight, combatant = table.fight, table.combatant(sheet.pk)
    if not (fight and combatant):
        return None
    current = fight.current(viewer)
    if current == combatant and sheet.is_played_by(viewer) and not combatant.is_defeated:
        return TurnView(fight.encounter.round, "", [*actions(table, fight, combatant, viewer), end_turn(fight)])
    whose = _("{who}’s turn", who=current.sheet.short_name) if current else _("over to the GM")
    details = dotted(table.game.fights.details(fight, combatant, viewer))
    return TurnView(fight.encounter.round, dotted([whose, f"{sheet.short_name}: {details}" if details else ""]), [])


@dataclass(frozen=True)
class LineupView:
    fields: list[FieldView]
    places: list[PlaceView]
    buttons: list[Button]
    remove: Button | None


class EncounterPage(NamedTuple):
    name: str
    heading: str
    way_back: str


def encounter_page(table: Table, fight: Fight[Any], viewer: Actor) -> EncounterPage:
    if fight.encounter.stage == Encounter.Stage.PREPARED:
        return EncounterPage(fight.encounter.name, _("Prepare a fight"), _("Keep it for later"))
    return EncounterPage(fight.encounter.name, _("Edit the fight"), _("Back to the GM’s screen"))


def lineup(table: Table, fight: Fight[Any], viewer: Actor) -> LineupView:
    encounter = fight.encounter
    buttons = []
    if encounter.stage != Encounter.Stage.OVER:
        buttons.append(Button(_("Add someone"), args=(encounter.pk,), tray="add-tray"))
    if encounter.stage == Encounter.Stage.PREPARED and not table.fight:
        buttons.append(start(encounter))
    remove = Button(_("Remove this encounter"), "remove", ("encounters.encounter", encounter.pk), style="text harm")
    return LineupView(
        fields=editables(encounter, "name", *(["zones"] if table.game.fights.has_zones else [])),
        places=[replace(place, offers=[]) for place in places(table, fight, viewer)],
        buttons=buttons,
        remove=None if encounter.is_running else remove,
    )


@dataclass(frozen=True)
class AddTray:
    encounter_id: int
    form: EntrantForm | None
    shares_initiative: bool


def add_tray(table: Table, fight: Fight[Any], viewer: Actor) -> AddTray:
    """An NPC who is in the fight stays on the list, to add one more like them."""
    present = {each.character_id for each in fight.combatants if each.is_copy or not each.sheet.npc}
    choices = [choice for choice in table.others(viewer) if choice[0] not in present]
    form = in_tray(EntrantForm, share=True)
    form.fields["pick"].widget.choices = choices
    return AddTray(fight.encounter.pk, form if choices else None, table.game.fights.shares_initiative)


@dataclass(frozen=True)
class FightMenu:
    encounter_id: int
    name: str
    rounds: list[Button]
    copies: str  # The label of the switch that clears them away, if there are any.
    clears_copies: bool


def menu(table: Table, subject: object, viewer: Actor) -> FightMenu | None:
    if not (fight := table.fight):
        return None
    copies = sum(each.is_copy for each in fight.combatants)
    label = ngettext("Then clear {n} copy from the cast", "Then clear {n} copies from the cast", copies)
    rounds = [
        only_if(fight.can_step_back, Button(_("Back a round"), "last-round")),
        only_if(bool(fight.ready()), Button(_("Next round"), "next-round")),
    ]
    return FightMenu(fight.encounter.pk, fight.encounter.name, rounds, label if copies else "", not table.prompts)


@dataclass(frozen=True)
class CombatantTray:
    pk: int
    sheet_id: int
    name: str
    summary: str
    offers: list[Offer]
    controls: Any  # The game's own view.
    out: Button | None  # Only the GM has it.


def combatant_tray(table: Table, fight: Fight[Any], combatant: Combatant, viewer: Actor) -> CombatantTray:
    can_act = fight.encounter.is_running and not combatant.is_defeated
    return CombatantTray(
        pk=combatant.pk,
        sheet_id=combatant.character_id,
        name=combatant.sheet.name,
        summary=table.game.sheets.summary(combatant.sheet),
        offers=actions(table, fight, combatant, viewer) if can_act else [],
        controls=table.game.fights.controls(table, fight, combatant, viewer),
        out=switch(_("Out of the fight"), "out", (combatant.pk,), combatant.out) if viewer.is_gm else None,
    )
