"""The turn order, and the trays of a fight, as one viewer sees them."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.actor import Actor
from campaigns.offers import LINK, PRIMARY, Button, Offer, only_if, switch, with_buttons
from encounters.fight import Fight, Place
from encounters.models import Combatant, Encounter
from orm.prepared import prepared
from rules.words import _, dotted, ngettext
from sheets.models import Character
from table.forms.shared import EntrantForm, in_tray
from table.rendering.board import BoardView, board_of, move_button
from table.rendering.faces import Face, face_of
from table.rendering.fields import FieldView, editables
from table.rendering.sheets import Heading, heading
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
    face: Face
    name: Button
    reveal: Button | None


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
        replace(start(encounter), label=_("Start"), style="button", described=described),
    )


def start(encounter: Encounter) -> Button:
    return Button(_("Start the fight"), "start-fight", (encounter.pk,), style=PRIMARY)


def steps(fight: Fight[Any]) -> list[Button]:
    seen = {"seen": fight.stamp}
    return [
        only_if(fight.can_step_back, Button(_("Back"), "last-turn", sends=seen, key="b")),
        only_if(bool(fight.ready()), Button(_("Next turn"), "next-turn", sends=seen, style=PRIMARY, key="n")),
        Button("", icon="ellipsis", tray="fight-tray", described=_("More for this fight"), key="m"),
    ]


def places(table: Table, fight: Fight[Any], viewer: Actor) -> list[PlaceView]:
    return [place_view(table, fight, place, viewer) for place in fight.order(viewer)]


def place_view(table: Table, fight: Fight[Any], place: Place, viewer: Actor) -> PlaceView:
    combatant = place.combatant
    sheet = combatant.sheet
    is_running = fight.encounter.is_running
    is_hidden = sheet.hidden and (combatant.lurks or is_running)
    styles = {"acted": place.acted, "defeated": combatant.is_defeated, "hidden-one": is_hidden}
    details = [
        *table.game.fights.details(fight, combatant, viewer),
        _("out of the fight") if combatant.out else sheet.looks if sheet.npc and not viewer.is_gm else "",
        _("has acted") if place.acted else "",
        _("its turn waits") if place.waits and viewer.is_gm else "",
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
        face=face_of(sheet),
        name=only_if(sheet.is_played_by(viewer), name),
        reveal=reveal if sheet.hidden and is_running else None,
    )


@dataclass(frozen=True)
class LineupView:
    fields: list[FieldView]
    board: BoardView | None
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
    remove = Button(_("Remove this encounter"), "remove", encounter.address, style="text harm")
    return LineupView(
        fields=editables(encounter, "name", *(["zones"] if table.game.fights.moves else [])),
        board=board_of(table, fight, viewer),
        places=places(table, fight, viewer),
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
    creatures = Character.objects.of(viewer).filter(in_bestiary=True).order_by("name").values_list("pk", "name")
    choices += [(pk, _("{name}, from the bestiary", name=name)) for pk, name in creatures]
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
    who: Heading
    offers: list[Offer]
    stat_block: Any  # The game's own views.
    controls: Any
    out: Button | None  # Only the GM has it.


def combatant_tray(table: Table, fight: Fight[Any], combatant: Combatant, viewer: Actor) -> CombatantTray:
    sheet = combatant.sheet
    can_act = fight.encounter.is_running and not combatant.is_defeated
    actions = table.game.fights.actions(table, fight, combatant, viewer) if can_act else []
    return CombatantTray(
        pk=combatant.pk,
        who=heading(table, sheet, viewer),
        offers=with_buttons(actions, move_button(table, combatant, viewer)),
        stat_block=table.game.sheets.stat_block(table, sheet, viewer) if sheet.npc else None,
        controls=table.game.fights.controls(table, fight, combatant, viewer),
        out=switch(_("Out of the fight"), "out", (combatant.pk,), combatant.out) if viewer.is_gm else None,
    )
