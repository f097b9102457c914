"""The tabs under a Vaesen sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from campaigns.actor import Actor
from campaigns.offers import LINK, Button
from encounters.vaesen.offers import pick_up
from rules.vaesen.conditions import Kind
from rules.vaesen.skills import RECOVERY, RESOURCES
from rules.words import _
from sheets.vaesen.conditions import order_offers
from sheets.vaesen.items import KINDS
from sheets.vaesen.models import Item, ItemKind, Sheet, VaesenCondition
from sheets.vaesen.models.item import CARRIED, TALENTS
from sheets.vaesen.shopping import shop_button
from table.rendering.fields import FieldView, editable
from table.rendering.sheets import Prose, ThingView, prose, thing_view
from table.state import Table
from table.vaesen.rendering.sheet import SkillRow, pill, skill_row
from table.vaesen.rendering.things import attack_button, tests_of


@dataclass(frozen=True)
class ListView:
    """Things on a sheet. Whoever plays it has a box that adds one of `kinds`, the first unless another is picked."""

    sheet_id: int
    things: list[ThingView]
    empty: str
    prompt: str
    kinds: list[tuple[str, str]]
    buttons: list[Button] = field(default_factory=list)


def list_view(
    sheet: Sheet,
    viewer: Actor,
    rows: Sequence[Any],
    kinds: Sequence[str],
    prompt: str,
    empty: str = "",
    *buttons: Button,
) -> ListView:
    is_mine = sheet.is_played_by(viewer)
    things = [row_view(sheet, row) if isinstance(row, VaesenCondition) else thing_view(row) for row in rows]
    if not is_mine:
        return ListView(sheet.pk, things, empty, prompt, [])
    empty = f"{empty} {_('A name is enough; tap it afterwards to give it dice.')}"
    return ListView(sheet.pk, things, empty, prompt, [(kind, KINDS[kind]) for kind in kinds], list(buttons))


def row_view(sheet: Sheet, row: VaesenCondition) -> ThingView:
    return thing_view(row, order_offers(sheet, row)[0].buttons)


@dataclass(frozen=True)
class GearView:
    carried: ListView
    resources: SkillRow | None
    capital: int


def gear(table: Table, sheet: Sheet, viewer: Actor) -> GearView:
    unarmed = Button(_("Attack unarmed"), args=(sheet.pk,), tray="vaesen:aim", style=LINK)
    more = [unarmed] if sheet.npc else [unarmed, shop_button(sheet)]
    view = list_view(sheet, viewer, [], ("gear", "armour", "weapon"), _("New gear"), _("Nothing carried yet."), *more)
    view.things.extend(carried_view(table, sheet, item, viewer) for item in sheet.items_of(*CARRIED))
    return GearView(view, None if sheet.npc else skill_row(sheet, sheet.stats(), RESOURCES, viewer), sheet.capital)


def carried_view(table: Table, sheet: Sheet, item: Item, viewer: Actor) -> ThingView:
    """In a fight a weapon only attacks. Otherwise it can also be rolled with no target."""
    is_mine = sheet.is_played_by(viewer)
    if item.dropped:
        buttons = pick_up(item, table.combatant(sheet.pk)) if is_mine else []
        return thing_view(item, [replace(each, label=_("Pick up"), style=LINK) for each in buttons])
    if item.kind != ItemKind.WEAPON or not item.quantity:
        return thing_view(item)
    attack = [attack_button(item, _("Attack"))] if is_mine else []
    if is_mine and table.combatant(sheet.pk):
        return thing_view(item, attack)
    roll = pill(sheet, sheet.stats(), tests_of(sheet, item)[0], viewer, item)
    return thing_view(item, [*(replace(each, style=LINK, icon="") for each in attack), roll])


def talents(table: Table, sheet: Sheet, viewer: Actor) -> ListView:
    spend = [] if sheet.npc else [Button(_("Spend XP"), args=(sheet.pk,), tray="vaesen:spend-xp")]
    empty = _("No powers yet.") if sheet.is_vaesen else _("No talents yet.")
    kind, prompt = ("power", _("New power")) if sheet.is_vaesen else ("talent", _("New talent"))
    return list_view(sheet, viewer, sheet.items_of(*TALENTS), [kind], prompt, empty, *spend)


@dataclass(frozen=True)
class InjuriesView:
    about: str
    things: ListView


def injuries(table: Table, sheet: Sheet, viewer: Actor) -> InjuriesView:
    tags = sheet.items_of(ItemKind.TAG)
    if sheet.is_vaesen:
        about = _("Its own Conditions, in order. Only the latest marked one counts, and the last is Broken.")
        empty = _("It cannot be worn down until it has some.")
        rows = [*sheet.condition_rows, *tags]
        return InjuriesView(about, list_view(sheet, viewer, rows, ["row", "tag"], _("Condition or tag"), empty))
    empty = _("No injuries. A tag is any other state, such as Soaked.")
    buttons = [] if sheet.npc else injury_buttons(sheet, viewer)
    things = list_view(sheet, viewer, [*sheet.injuries, *tags], ["tag", "injury"], _("Tag or injury"), empty, *buttons)
    return InjuriesView("", things)


def injury_buttons(sheet: Sheet, viewer: Actor) -> list[Button]:
    labels = {Kind.PHYSICAL: _("Throw a physical injury"), Kind.MENTAL: _("Throw a mental injury")}
    tray = "vaesen:d66" if viewer.real_dice else ""
    throws = [Button(labels[kind], "vaesen:roll-injury", (sheet.pk,), {"kind": kind}, tray, LINK) for kind in Kind]
    recoveries = [
        Button(test.label, "", (sheet.pk,), {"test": test.key}, "vaesen:setup", LINK)
        for kind, test in RECOVERY.items()
        if sheet.lingering(kind)
    ]
    return throws + recoveries


@dataclass(frozen=True)
class StoryView:
    texts: list[Prose]
    advantage_used: FieldView | None


def story(table: Table, sheet: Sheet, viewer: Actor) -> StoryView:
    is_used = sheet.advantage_used and sheet.is_played_by(viewer)
    return StoryView(prose(sheet, sheet.story, viewer), editable(sheet, "advantage_used") if is_used else None)
