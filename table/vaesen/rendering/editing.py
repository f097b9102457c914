"""Making and growing a Vaesen character, and what the group shares."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.actor import Actor
from campaigns.offers import Button, only_if
from rules.vaesen import creation
from rules.vaesen.skills import ATTRIBUTES, RATINGS, SKILLS, SKILLS_OF
from rules.words import _, fold, ngettext
from sheets.vaesen import growth, headquarters
from sheets.vaesen.models import Archetype, ItemKind, Sheet, Upgrade
from table.forms.shared import in_tray
from table.rendering.fields import FieldView, editable, editables
from table.rendering.sheets import ThingView, thing_view
from table.state import Table
from table.vaesen.forms import TalentForm, UpgradeForm
from table.vaesen.rendering.sheet import clearing
from table.vaesen.rendering.tabs import ListView, list_view


@dataclass(frozen=True)
class RatingsView:
    sheet_id: int
    before: list[FieldView]
    ratings: list[list[FieldView]]  # Each attribute, followed by its skills.
    after: list[FieldView]
    rows: ListView | None = None  # A vaesen's Conditions.
    has_guide: bool = False
    buttons: Sequence[Button] = ()


def rating_fields(sheet: Sheet, main: tuple[str, ...] = ()) -> list[list[FieldView]]:
    return [
        [
            editable(sheet, test.key, _("{rating} (main)", rating=test.label) if test.key in main else "")
            for test in (attribute, *SKILLS_OF[key])
        ]
        for key, attribute in ATTRIBUTES.items()
    ]


def ratings(table: Table, sheet: Sheet, viewer: Actor) -> RatingsView:
    if sheet.is_vaesen:
        rows = list_view(sheet, viewer, sheet.condition_rows, ["row"], _("New Condition"))
        return RatingsView(sheet.pk, editables(sheet, *sheet.POWERS, "defends"), [], [], rows)
    if sheet.npc:
        who = editable(sheet, "archetype", _("Who they are"))
        before = [who, *editables(sheet, "defends", "physical_toughness", "mental_toughness")]
        return RatingsView(sheet.pk, before, rating_fields(sheet), editables(sheet, "magic"))
    before = editables(sheet, "archetype", "age")
    after = editables(sheet, *sheet.NUMBERS)
    return RatingsView(sheet.pk, before, rating_fields(sheet), after, has_guide=True, buttons=clearing(sheet))


@dataclass(frozen=True)
class GuideView:
    archetypes: list[Button]
    ages: list[Button]
    age: FieldView
    points: list[tuple[int, str]]  # How many are left, for attributes and for skills.
    warning: str
    ratings: list[list[FieldView]]
    resources: FieldView
    talents: ListView
    story: list[FieldView]


def guide(table: Table, sheet: Sheet, viewer: Actor) -> GuideView:
    archetypes = growth.archetypes(viewer)
    archetype = archetypes.get(fold(sheet.archetype))
    group = creation.age_group(sheet.age)
    numbers = sheet.stats().ratings
    return GuideView(
        archetypes=[archetype_button(sheet, each, each == archetype) for each in archetypes.values()],
        ages=[age_button(sheet, each, each == group) for each in creation.AGE_GROUPS],
        age=editable(sheet, "age", _("Or exactly")),
        points=points(*creation.points_left(numbers, group, archetype)) if group else [],
        warning=next(iter(creation.warnings(numbers, archetype)), ""),
        ratings=rating_fields(sheet, (archetype.attribute, archetype.skill) if archetype else ()),
        resources=editable(sheet, "resources"),
        talents=list_view(sheet, viewer, sheet.items_of(ItemKind.TALENT), ["talent"], _("New talent")),
        story=editables(
            sheet, *(name for name in sheet.STORY if name not in ("advantage", "description")), "advantage"
        ),
    )


def archetype_button(sheet: Sheet, archetype: creation.Archetype, is_chosen: bool) -> Button:
    sends = {"name": archetype.name}
    return Button(
        archetype.name, "vaesen:archetype", (sheet.pk,), sends, detail=RATINGS[archetype.skill], pressed=is_chosen
    )


def age_button(sheet: Sheet, group: creation.AgeGroup, is_chosen: bool) -> Button:
    """The chosen group's button keeps the age as it is."""
    return Button(
        group.name,
        "edit",
        ("vaesen.sheet", sheet.pk),
        {"value": sheet.age if is_chosen else group.typical},
        query={"field": "age"},
        detail=_("from {n}", n=group.first),
        pressed=is_chosen,
    )


def points(attributes: int, skills: int) -> list[tuple[int, str]]:
    words = [
        (attributes, ngettext("attribute point", "attribute points", abs(attributes))),
        (skills, ngettext("skill point", "skill points", abs(skills))),
    ]
    return [
        (left, _("{points} over", points=what) if left < 0 else _("{points} left", points=what)) for left, what in words
    ]


@dataclass(frozen=True)
class XpTray:
    sheet_id: int
    about: str
    skills: list[Button]
    form: TalentForm | None


def spend_xp(table: Table, sheet: Sheet, viewer: Actor) -> XpTray:
    about = _(
        "{who} has {n} XP. A skill rank or a talent costs {cost}.",
        who=sheet.short_name,
        n=sheet.xp,
        cost=creation.XP_COST,
    )
    can_pay = sheet.xp >= creation.XP_COST
    skills = [
        Button(test.label, "vaesen:raise-skill", (sheet.pk,), {"skill": key}, detail=f"{rank} → {rank + 1}")
        for key, test in SKILLS.items()
        if (rank := getattr(sheet, key)) < creation.BEST_SKILL
    ]
    return XpTray(
        sheet.pk, about, [only_if(can_pay, each) for each in skills], in_tray(TalentForm) if can_pay else None
    )


def own_archetypes(table: Table, search: str, viewer: Actor) -> list[ThingView]:
    archetypes = Archetype.objects.of(viewer).order_by("name")
    return [thing_view(each, viewer.is_gm) for each in archetypes if fold(search) in fold(each.name)]


@dataclass(frozen=True)
class HomeView:
    address: list[FieldView]
    fields: list[FieldView]
    upgrades: list[ThingView]
    form: UpgradeForm


def home(table: Table, subject: object, viewer: Actor) -> HomeView | None:
    if not (found := headquarters.find(viewer)):
        return None
    upgrades = [upgrade_view(upgrade, found.points) for upgrade in headquarters.upgrades(viewer)]
    form = UpgradeForm(auto_id="upgrade-%s")
    return HomeView(editables(found, "name", "place"), editables(found, "history", "points"), upgrades, form)


def upgrade_view(upgrade: Upgrade, points: int) -> ThingView:
    if upgrade.built:
        return thing_view(upgrade, True, aside=_("ours"))
    buy = Button(_("Buy for {n}", n=upgrade.cost), "vaesen:buy", (upgrade.pk,), style="pill strong")
    return thing_view(upgrade, True, [only_if(upgrade.cost <= points, buy)])
