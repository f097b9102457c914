"""The steps in which a new Vaesen character is made."""

from dataclasses import dataclass

from campaigns.actor import Actor
from campaigns.models.library import LIBRARY
from campaigns.offers import Button
from rules.vaesen import creation
from rules.vaesen.skills import RATINGS
from rules.words import _, lazy, ngettext
from sheets.vaesen import growth
from sheets.vaesen.models import Sheet
from sheets.vaesen.models.item import CARRIED, TALENTS
from table.rendering.fields import FieldView, editable, editables
from table.rendering.layout import ITS_PROSE, Tab
from table.rendering.library import take_button
from table.state import Table
from table.vaesen.rendering.editing import rating_fields
from table.vaesen.rendering.tabs import ListView, list_view


@dataclass(frozen=True)
class WhoView:
    archetypes: list[Button]
    ages: list[Button]
    age: FieldView


def who(table: Table, sheet: Sheet, viewer: Actor) -> WhoView:
    group = creation.age_group(sheet.age)
    return WhoView(
        archetypes=[archetype_button(sheet, each) for each in growth.archetypes_on_offer(viewer)],
        ages=[age_button(sheet, each, each == group) for each in creation.AGE_GROUPS],
        age=editable(sheet, "age", _("Or exactly")),
    )


def archetype_button(sheet: Sheet, archetype: creation.Archetype) -> Button:
    sends = {"archetype": archetype.key}
    is_chosen = archetype.key == sheet.archetype_key
    return Button(
        archetype.name, "vaesen:archetype", (sheet.pk,), sends, detail=RATINGS[archetype.skill], pressed=is_chosen
    )


def age_button(sheet: Sheet, group: creation.AgeGroup, is_chosen: bool) -> Button:
    """The chosen group's button keeps the age as it is."""
    return Button(
        group.name,
        "edit",
        sheet.address,
        {"value": sheet.age if is_chosen else group.typical},
        query={"field": "age"},
        detail=_("from {n}", n=group.first),
        pressed=is_chosen,
    )


@dataclass(frozen=True)
class PointsView:
    left: int | None  # None until there is an age.
    what: str
    warning: str
    hint: str
    fields: list[FieldView]


def budget(
    sheet: Sheet, viewer: Actor
) -> tuple[tuple[int, int] | None, list[list[FieldView]], creation.Archetype | None]:
    archetype = growth.archetypes(viewer).get(sheet.archetype_key)
    group = creation.age_group(sheet.age)
    points = creation.points_left(sheet.stats().ratings, group, archetype) if group else None
    return points, rating_fields(sheet, (archetype.attribute, archetype.skill) if archetype else ()), archetype


def points_view(
    sheet: Sheet, archetype: creation.Archetype | None, left: int | None, what: str, hint: str, fields: list[FieldView]
) -> PointsView:
    warnings = creation.warnings(sheet.stats().ratings, archetype)
    warning = next((warnings[field.name] for field in fields if field.name in warnings), "")
    what = _("{points} over", points=what) if (left or 0) < 0 else _("{points} left", points=what)
    return PointsView(left, what, warning, hint, fields)


def attributes(table: Table, sheet: Sheet, viewer: Actor) -> PointsView:
    points, groups, archetype = budget(sheet, viewer)
    left = points[0] if points else None
    what = ngettext("attribute point", "attribute points", abs(left or 0))
    hint = _("From 2 to 4, and your main one to 5.")
    return points_view(sheet, archetype, left, what, hint, [group[0] for group in groups])


def skills(table: Table, sheet: Sheet, viewer: Actor) -> PointsView:
    points, groups, archetype = budget(sheet, viewer)
    left = points[1] if points else None
    what = ngettext("skill point", "skill points", abs(left or 0))
    hint = _("Up to 2, and your main one to 3. More Resources cost points too.")
    fields = [*(field for group in groups for field in group[1:]), editable(sheet, "resources")]
    return points_view(sheet, archetype, left, what, hint, fields)


@dataclass(frozen=True)
class ChoiceView:
    heading: str
    on_offer: list[Button]
    owned: ListView


def talent(table: Table, sheet: Sheet, viewer: Actor) -> ChoiceView:
    owned = list_view(sheet, viewer, sheet.items_of(*TALENTS), ["talent"], _("New talent"), _("You start with one."))
    return ChoiceView(_("Pick a talent"), on_offer(sheet, viewer, TALENTS), owned)


def gear(table: Table, sheet: Sheet, viewer: Actor) -> ChoiceView:
    owned = list_view(sheet, viewer, sheet.items_of(*CARRIED), CARRIED, _("New gear"), _("Nothing carried yet."))
    return ChoiceView(_("Pick your starting gear"), on_offer(sheet, viewer, CARRIED), owned)


def on_offer(sheet: Sheet, viewer: Actor, kinds: tuple[str, ...]) -> list[Button]:
    taken = {item.source_id for item in sheet.items}
    things = [item for item in growth.starting_things(viewer, sheet) if item.kind in kinds and item.pk not in taken]
    return [take_button(sheet, item) for item in things]


def story(table: Table, sheet: Sheet, viewer: Actor) -> list[FieldView]:
    return editables(sheet, *(name for name in sheet.STORY if name not in ("advantage", "description")), "advantage")


STEPS = {
    "who": Tab(lazy("Who"), who, (LIBRARY,)),
    "attributes": Tab(lazy("Attributes"), attributes, (LIBRARY,)),
    "skills": Tab(lazy("Skills"), skills, (LIBRARY,)),
    "talent": Tab(lazy("Talent"), talent, (LIBRARY,)),
    "gear": Tab(lazy("Gear"), gear, (LIBRARY,)),
    "story": Tab(lazy("Self"), story, (ITS_PROSE,)),
}
