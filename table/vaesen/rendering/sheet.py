"""A Vaesen sheet as one viewer sees it: in play, and at a glance on the GM's screen."""

from dataclasses import dataclass, replace

from campaigns.actor import Actor
from campaigns.offers import LINK, MARK, PILL, Button, only_if, switch
from encounters.vaesen.offers import escape
from encounters.vaesen.targets import is_held
from rules.terms import total
from rules.vaesen import creation, pool
from rules.vaesen.conditions import BROKEN, CONDITIONS, LABELS, Kind
from rules.vaesen.pool import Stats
from rules.vaesen.skills import ATTRIBUTES, POWERS, SKILLS, SKILLS_OF, Test
from rules.words import _, dice, dotted, ngettext, percent, signed
from sheets.vaesen import preview
from sheets.vaesen.models import Item, ItemKind, Sheet
from table.state import Table

AT_A_GLANCE = (SKILLS["vigilance"], SKILLS["observation"])


def standing(sheet: Sheet) -> str:
    """How worn down an NPC is."""
    if sheet.is_broken:
        return _("Broken")
    if sheet.is_vaesen:
        unlisted = _("{n} harm, and no Conditions listed", n=sheet.rows_marked) if sheet.rows_marked else ""
        return next((term.label for term in sheet.foe_state()[1].values()), unlisted)
    physical = _(
        "Toughness {left} of {all}", left=sheet.physical_toughness - sheet.physical_damage, all=sheet.physical_toughness
    )
    mental = _("mental {left} of {all}", left=sheet.mental_toughness - sheet.mental_damage, all=sheet.mental_toughness)
    return f"{physical}, {mental}" if sheet.mental_damage else physical


def summary(sheet: Sheet) -> str:
    if sheet.is_vaesen:
        fear = _("Vaesen, Fear {first}, then {later}", first=sheet.fear_first, later=sheet.fear_later)
        return dotted([fear, standing(sheet)])
    if sheet.npc:
        return dotted([sheet.archetype, standing(sheet)])
    who = ", ".join(filter(None, [sheet.archetype, sheet.age]))
    return dotted([who, _("Resources {n}", n=sheet.resources), _("{n} XP", n=sheet.xp)])


def pill(sheet: Sheet, stats: Stats, test: Test, viewer: Actor, thing: Item | None = None) -> Button:
    """One tap rolls; for someone with real dice it asks for the sixes instead."""
    seen = preview.of_skill(stats, test, *([thing.switch] if thing else []))
    chance = percent(seen.chance or 0) if viewer.sees_chances else ""
    button = Button(
        "",
        "vaesen:roll",
        (sheet.pk,),
        {"use": f"{thing.pk}:{test.key}"} if thing else {"test": test.key},
        tray="vaesen:sixes" if viewer.real_dice else "",
        style=PILL,
        described=", ".join(filter(None, [_("Roll {test}", test=thing or test.label), dice(seen.dice), chance])),
        figure=str(seen.dice),
        detail=chance,
    )
    return only_if(sheet.is_played_by(viewer), button)


def name_button(sheet: Sheet, test: Test, viewer: Actor, has_bonus: bool = False) -> Button:
    rating = str(getattr(sheet, test.ratings[-1]))
    described = _("Set up {test} {rating}", test=test, rating=rating)
    button = Button(
        test.label,
        args=(sheet.pk,),
        sends={"test": test.key},
        tray="vaesen:setup",
        style="name bonus" if has_bonus else "name",
        described=f"{described}, {_('a bonus is on offer')}" if has_bonus else described,
        detail=rating,
    )
    return only_if(sheet.is_played_by(viewer), button)


@dataclass(frozen=True)
class SkillRow:
    name: Button
    pill: Button


@dataclass(frozen=True)
class AttributeView:
    name: Button
    penalty: str
    cause: str
    skills: list[SkillRow]


@dataclass(frozen=True)
class SkillsView:
    sheet_id: int
    name: str
    powers: list[SkillRow]
    attributes: list[AttributeView]


def skill_row(sheet: Sheet, stats: Stats, test: Test, viewer: Actor, has_bonus: bool = False) -> SkillRow:
    return SkillRow(name_button(sheet, test, viewer, has_bonus), pill(sheet, stats, test, viewer))


def skills(table: Table, sheet: Sheet, viewer: Actor) -> SkillsView:
    stats = sheet.stats()
    powers = list(POWERS.values()) if sheet.is_vaesen else [POWERS["magic"]] if sheet.npc and sheet.magic else []
    attributes = [] if sheet.is_vaesen else [attribute_view(sheet, stats, each, viewer) for each in ATTRIBUTES.values()]
    return SkillsView(sheet.pk, sheet.name, [skill_row(sheet, stats, test, viewer) for test in powers], attributes)


def attribute_view(sheet: Sheet, stats: Stats, attribute: Test, viewer: Actor) -> AttributeView:
    with_bonus = {key for item in sheet.bonuses() for key in item.skills} if sheet.is_played_by(viewer) else set()
    penalties = pool.condition_terms(stats, attribute.kind)
    return AttributeView(
        name=name_button(sheet, attribute, viewer),
        penalty=signed(total(penalties)) if penalties else "",
        cause=penalties[0].label if len(penalties) == 1 else "",
        skills=[skill_row(sheet, stats, test, viewer, test.key in with_bonus) for test in SKILLS_OF[attribute.key]],
    )


@dataclass(frozen=True)
class ConditionsView:
    tracks: list[list[Button]]  # One of each kind.
    urgent: list[Button]
    tags: list[Button]


def conditions(sheet: Sheet, viewer: Actor) -> ConditionsView:
    tracks = [[box(sheet, key, viewer) for key in (*CONDITIONS[kind], BROKEN[kind])] for kind in Kind]
    return ConditionsView(tracks, urgent_tags(sheet, viewer), tags(sheet, viewer))


def box(sheet: Sheet, key: str, viewer: Actor) -> Button:
    is_broken = key in BROKEN.values()
    label = _("Broken") if is_broken else LABELS[key]
    style = f"{MARK} last" if is_broken else MARK
    button = switch(label, "vaesen:condition", (sheet.pk, key), getattr(sheet, key), style, LABELS[key])
    return only_if(sheet.is_played_by(viewer), button)


def urgent_tags(sheet: Sheet, viewer: Actor) -> list[Button]:
    """What must be dealt with soon."""
    is_mine = sheet.is_played_by(viewer)
    found = []
    if is_held(sheet):
        found.append(replace(escape(sheet, viewer), label=_("Grappled: break free") if is_mine else _("Grappled")))
    if sheet.terrified:
        found.append(calm_down(sheet))
    for injury in sheet.injuries:
        if urgency := injury.urgency():
            found.append(Button(f"{injury.name}: {urgency}", args=injury.address, tray="thing"))
    return [only_if(is_mine, replace(button, style="tag harm")) for button in found]


def tags(sheet: Sheet, viewer: Actor) -> list[Button]:
    """What else bears on a character for now."""
    found = []
    if sheet.xp >= creation.XP_COST and sheet.player_id == viewer.user.pk:
        found.append(Button(_("Spend {n} XP", n=sheet.xp), args=(sheet.pk,), tray="vaesen:spend-xp", style="tag"))
    for item in sheet.items_of(ItemKind.TAG, ItemKind.SAVED):
        bonus = f" {signed(item.bonus)}" if item.bonus else ""
        label = _("+1 die: {note}", note=item.name) if item.kind == ItemKind.SAVED else item.name + bonus
        found.append(Button(label, args=item.address, tray="thing", style="tag"))
    return found


def calm_down(sheet: Sheet) -> Button:
    label = ngettext("Terrified for {n} round", "Terrified for {n} rounds", sheet.terrified)
    args = sheet.address
    return Button(
        label, "edit", args, {"value": 0}, query={"field": "terrified"}, described=_("Terrified: tap to end it")
    )


@dataclass(frozen=True)
class PlayView:
    conditions: ConditionsView
    skills: SkillsView
    buttons: list[Button]


def play(table: Table, sheet: Sheet, viewer: Actor) -> PlayView:
    buttons = []
    if sheet.is_played_by(viewer):
        buttons.append(Button(_("Face Fear"), "", (sheet.pk,), {"test": "fear_logic"}, "vaesen:setup", LINK))
        if sheet.marks.difference(BROKEN.values()):
            buttons.append(Button(_("Use a memento"), args=(sheet.pk,), tray="vaesen:pick-memento", style=LINK))
    return PlayView(conditions(sheet, viewer), skills(table, sheet, viewer), buttons)


@dataclass(frozen=True)
class GlanceView:
    conditions: ConditionsView
    pills: list[Button]
    buttons: list[Button]
    has_advantage: bool


def glance(table: Table, sheet: Sheet, viewer: Actor) -> GlanceView:
    if not sheet.is_played_by(viewer):
        return GlanceView(conditions(sheet, viewer), [], [], False)
    stats = sheet.stats()
    buttons = [Button(_("All skills"), args=(sheet.pk,), tray="vaesen:skills", style=LINK), *clearing(sheet)]
    pills = [replace(pill(sheet, stats, test, viewer), label=test.label) for test in AT_A_GLANCE]
    return GlanceView(conditions(sheet, viewer), pills, buttons, sheet.has_advantage)


def clearing(sheet: Sheet) -> list[Button]:
    return [Button(_("Clear Conditions"), "vaesen:clear", (sheet.pk,), style=LINK)] if sheet.marks else []
