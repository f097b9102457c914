"""A Knack sheet as one viewer sees it: in play, being edited, and on paper."""

from dataclasses import dataclass, replace
from typing import Any

from campaigns.actor import Actor
from campaigns.offers import LINK, PILL, PRIMARY, Button, Offer, only_if
from rules.clock import moment
from rules.knack import modifiers
from rules.knack.house import Rules
from rules.knack.modifiers import HEALTH, Kind, Rating
from rules.terms import spell_out, total
from rules.words import _, dotted, lazy, signed
from sheets import library
from sheets.knack import traits
from sheets.knack.models import Equipment, Sheet, Trait, Wound
from sheets.knack.preview import formula
from table.rendering.fields import FieldView, editable, editables
from table.rendering.layout import View
from table.rendering.sheets import Prose, ThingView, prose, thing_view
from table.state import Table

HEADINGS = {Kind.SKILL: lazy("Skills"), Kind.ABILITY: lazy("Abilities"), Kind.KNACK: lazy("Knacks")}
ADDERS = {  # Each box's label, and an example.
    Kind.SKILL: (lazy("Add skills"), lazy("Ride +3, Swim 2")),
    Kind.ABILITY: (lazy("Add abilities"), lazy("Strong +2, Clumsy -1")),
    Kind.KNACK: (lazy("Add knacks"), lazy("Horses +1")),
}


def state(sheet: Sheet) -> str:
    if sheet.dead:
        return _("Dead")
    if sheet.down:
        return _("Down")
    if sheet.open_wounds:
        return _("Incapacitated, Wound Level {n}", n=", ".join(str(wound.level) for wound in sheet.open_wounds))
    return spell_out(modifiers.wound_terms(sheet.serious_wounds(), sheet.rules))


def summary(sheet: Sheet) -> str:
    combat = _("Combat {n}", n=signed(sheet.combat)) if sheet.quick else ""
    health = _("Health {n}", n=signed(sheet.health))
    return dotted([sheet.concept, combat, health, state(sheet) if sheet.npc or sheet.dead else ""])


@dataclass(frozen=True)
class RatingRow:
    name: Button
    rating: str
    pill: Button | None = None


def name_button(sheet: Sheet, rating: Rating, viewer: Actor, detail: str = "") -> Button:
    button = Button(
        rating.name,
        args=(sheet.pk,),
        sends={rating.kind: rating.name},
        tray="knack:setup",
        style="name bare" if detail else "name",
        described="" if detail else _("Set up {test} {rating}", test=rating.name, rating=signed(rating.value)),
        detail=detail,
    )
    return only_if(sheet.is_played_by(viewer) and not sheet.is_down, button)


def pill(sheet: Sheet, name: str, modifier: int, action: str, viewer: Actor) -> Button:
    """One tap throws; for someone with real dice it asks for the faces instead."""
    tray = f"{action}-real" if viewer.real_dice else ""
    described = f"{_('Roll {test}', test=name)}, {formula(modifier)}"
    button = Button("", action, (sheet.pk,), {"skill": name}, tray, PILL, described, figure=formula(modifier))
    is_able = not sheet.dead and (action == "knack:health" or not sheet.is_down)
    return only_if(sheet.is_played_by(viewer) and is_able, button)


@dataclass(frozen=True)
class SkillsView:
    sheet_id: int
    name: str
    rows: list[RatingRow]
    empty: str
    buttons: list[Button]


def skills(table: Table, sheet: Sheet, viewer: Actor) -> SkillsView:
    stats = sheet.stats()
    rows = []
    for skill in stats.of(Kind.SKILL):
        terms = modifiers.terms(stats, sheet.usual(skill.name))
        name = name_button(sheet, skill, viewer, spell_out(term for term in terms if term != skill.as_term()))
        rows.append(RatingRow(name, signed(skill.value), pill(sheet, skill.name, total(terms), "knack:roll", viewer)))
    if not sheet.is_played_by(viewer):
        return SkillsView(sheet.pk, sheet.name, rows, _("No skills yet."), [])
    buttons = (
        []
        if sheet.is_down
        else [fight_button(sheet), Button(_("Something else"), args=(sheet.pk,), tray="knack:setup")]
    )
    return SkillsView(sheet.pk, sheet.name, rows, _("No skills yet. Tap Edit and type them in one go."), buttons)


def fight_button(sheet: Sheet, style: str = "button") -> Button:
    return Button(_("Fight"), args=(sheet.pk,), sends={"combat": "true"}, tray="knack:setup", style=style)


@dataclass(frozen=True)
class PlayView:
    skills: SkillsView
    abilities: list[RatingRow]
    knacks: list[Rating]


def play(table: Table, sheet: Sheet, viewer: Actor) -> PlayView:
    stats = sheet.stats()
    health = pill(sheet, HEALTH, sheet.health, "knack:health", viewer)
    abilities = [
        RatingRow(name_button(sheet, ability, viewer), signed(ability.value), None if ability.id else health)
        for ability in stats.of(Kind.ABILITY)
    ]
    return PlayView(skills(table, sheet, viewer), abilities, stats.of(Kind.KNACK))


@dataclass(frozen=True)
class EquipmentView:
    sheet_id: int
    things: list[ThingView]
    can_add: bool


def equipment(table: Table, sheet: Sheet, viewer: Actor) -> EquipmentView:
    is_mine = sheet.is_played_by(viewer)
    return EquipmentView(sheet.pk, [thing_view(item) for item in sheet.equipment], is_mine)


def uses(table: Table, thing: Any, viewer: Actor) -> list[Offer]:
    """Equipment with numbers opens a test that has it switched on."""
    if not (isinstance(thing, Equipment) and thing.sheet and (thing.bonus or thing.damage)):
        return library.use_offers(thing, viewer)
    use = Button(_("Use"), args=(thing.sheet_id,), sends={"use": thing.pk}, tray="knack:setup", style=PRIMARY)
    return [] if thing.sheet.is_down else [Offer([use])]


@dataclass(frozen=True)
class StatBlock:
    play: PlayView
    things: list[ThingView]
    harm: Button
    description: str
    secrets: list[Prose]


def stat_block(table: Table, sheet: Sheet, viewer: Actor) -> StatBlock:
    things = [thing_view(item) for item in sheet.equipment]
    secrets = [text for text in prose(sheet, ["background"], viewer) if text.text]
    return StatBlock(play(table, sheet, viewer), things, harm_button(sheet), sheet.description, secrets)


def harm_button(sheet: Sheet) -> Button:
    return Button(_("Damage and death"), args=(sheet.pk,), tray="knack:harm", style=LINK)


def story(table: Table, sheet: Sheet, viewer: Actor) -> list[Prose]:
    return prose(sheet, sheet.STORY, viewer)


@dataclass(frozen=True)
class TraitGroup:
    kind: str
    heading: str
    label: str
    example: str
    traits: list[tuple[FieldView, Button]]


@dataclass(frozen=True)
class RatingsView:
    sheet_id: int
    fields: list[FieldView]
    groups: list[TraitGroup]
    known_names: list[str]
    is_blank: bool


def ratings(table: Table, sheet: Sheet, viewer: Actor) -> RatingsView:
    if sheet.quick:
        return RatingsView(sheet.pk, editables(sheet, *sheet.DETAILS, "combat"), [], [], False)
    groups = [
        TraitGroup(kind, heading, *ADDERS[kind], [trait_row(trait) for trait in sheet.traits if trait.kind == kind])
        for kind, heading in HEADINGS.items()
    ]
    return RatingsView(sheet.pk, editables(sheet, *sheet.DETAILS), groups, traits.known_names(viewer), not sheet.traits)


def guide_step(kinds: tuple[Kind, ...]) -> View:
    """With no kinds of rating, it is the step for who they are."""

    def step(table: Table, sheet: Sheet, viewer: Actor) -> RatingsView:
        whole = ratings(table, sheet, viewer)
        groups = [group for group in whole.groups if group.kind in kinds]
        return replace(whole, fields=[] if kinds else whole.fields, groups=groups)

    return step


def trait_row(trait: Trait) -> tuple[FieldView, Button]:
    described = _("More about {name}", name=trait.name)
    more = Button(_("More"), args=trait.address, tray="editor", style="text soft", described=described)
    return editable(trait, "rating", trait.name), more


@dataclass(frozen=True)
class PaperView:
    ratings: list[tuple[str, list[Rating]]]
    penalty: str
    equipment: list[ThingView]
    wounds: list[tuple[str, str]]
    story: list[Prose]


def printed(table: Table, sheet: Sheet, viewer: Actor) -> PaperView:
    stats = sheet.stats()
    penalty = modifiers.wound_terms(stats.serious_wounds, stats.rules)
    return PaperView(
        ratings=[(HEADINGS[kind], stats.of(kind)) for kind in (Kind.ABILITY, Kind.SKILL, Kind.KNACK)],
        penalty=_("On every action: {terms}.", terms=spell_out(penalty)) if penalty else "",
        equipment=[thing_view(item) for item in sheet.equipment],
        wounds=[wound_line(wound, stats.rules) for wound in sheet.felt_wounds],
        story=prose(sheet, sheet.STORY, viewer),
    )


def wound_line(wound: Wound, rules: Rules) -> tuple[str, str]:
    level = _("Wound Level {n}", n=wound.level)
    penalty = signed(rules.serious_penalty)
    if (until := wound.state.serious_until(rules)) is not None:
        return level, _("healed; {n} until {when}", n=penalty, when=moment(until))
    worsens = _("worsens on {when}", when=moment(wound.rises_at)) if rules.daily_rise else ""
    return level, dotted([_("Serious, {n}", n=penalty) if wound.state.is_serious(rules) else "", worsens])
