"""The trays for attacking, defending and outmanoeuvring."""

from dataclasses import dataclass
from typing import Any

from django.forms import BoundField

from campaigns.actor import Actor
from campaigns.offers import Button
from encounters.vaesen import offers, targets
from encounters.vaesen.models import Attack, Combatant
from rules.terms import total
from rules.vaesen import combat
from rules.vaesen.pool import Setup
from rules.words import _, dotted, ngettext
from sheets.models import Prompt
from sheets.vaesen import preview
from sheets.vaesen.models import Item, ItemKind, Roll, Sheet
from sheets.vaesen.preview import Preview
from sheets.vaesen.questions import Defend
from sheets.vaesen.stakes import Stakes
from table.forms.shared import in_tray
from table.rendering.faces import Face, face_of
from table.state import Table
from table.vaesen.forms import AttackForm, EffectForm
from table.vaesen.rendering.trays import TermsView, helpers_label, terms_view


@dataclass(frozen=True)
class Target:
    sheet_id: int
    name: str
    face: Face
    whereabouts: str
    is_likely: bool


def target_view(attacker: Combatant, other: Combatant, weapon: Item | None) -> Target:
    reaches = targets.reaches(weapon, attacker, other)
    whereabouts = dotted([other.zone_name, other.sheet.looks, "" if reaches else _("out of range")])
    is_likely = reaches and other.sheet.npc != attacker.sheet.npc and not other.sheet.is_down
    return Target(other.character_id, other.sheet.name, face_of(other.sheet), whereabouts, is_likely)


@dataclass(frozen=True)
class AttackTray:
    sheet_id: int
    title: str
    about: str
    weapon_id: int | None
    terms: TermsView
    seen: Preview
    warning: str
    targets: list[Target] | None  # In a fight. Outside one, anybody can be picked from `anybody`.
    anybody: BoundField
    chosen: int | None
    switches: list[BoundField]  # In a fight it is the tap on a target that sends the form, so these come before it.
    is_real: bool
    wants_help: bool


def attack_tray(
    table: Table, sheet: Sheet, weapon: Item | None, setup: Setup, asked: dict[str, Any], viewer: Actor
) -> AttackTray:
    attacker = table.combatant(sheet.pk)
    form = in_tray(AttackForm, **asked)
    listed = None
    if attacker and table.fight:
        listed = [target_view(attacker, other, weapon) for other in targets.targets(table.fight, attacker, viewer)]
    else:
        form.fields["target"].widget.choices = [("", _("Pick one")), *table.others(viewer, sheet)]
    damage = _("damage {n}", n=total(targets.damage_of(sheet, weapon, setup)))
    held = [item.switch for item in sheet.items_of(ItemKind.WEAPON)]
    is_spent = attacker is not None and not attacker.slow_left()
    # Whoever waits for help chooses their dice when they throw.
    switches = {"help": not sheet.npc, "real": attacker and not (viewer.real_dice or asked["help"])}
    return AttackTray(
        sheet_id=sheet.pk,
        title=_("Attack with {weapon}", weapon=weapon.name) if weapon else _("Attack unarmed"),
        about=dotted([sheet.short_name, damage, weapon.reach() if weapon else _("same zone")]),
        weapon_id=weapon.pk if weapon else None,
        terms=terms_view(sheet, setup, viewer, held=held, helpers="" if sheet.npc else helpers_label()),
        seen=preview.of_test(table, viewer, sheet, setup, Stakes()),
        warning=_("{who} has no slow action left this round.", who=sheet.short_name) if is_spent else "",
        targets=listed,
        anybody=form["target"],
        chosen=asked["target"] or (listed[0].sheet_id if listed else None),
        switches=[form[name] for name, is_shown in switches.items() if is_shown],
        is_real=(viewer.real_dice or asked["real"]) and not asked["help"],
        wants_help=asked["help"],
    )


@dataclass(frozen=True)
class WhomTray:
    roll_id: int
    weapons: list[tuple[int | str, str]]  # To choose among, if it could have been more than one.
    targets: list[Target]


def whom_tray(table: Table, roll: Roll, viewer: Actor) -> WhomTray:
    attacker = table.combatant(roll.sheet_id)
    weapons = targets.weapons_behind(roll)
    if not (attacker and table.fight and weapons):
        return WhomTray(roll.pk, [], [])
    choices: list[tuple[int | str, str]] = [(each.pk, each.name) if each else ("", _("Unarmed")) for each in weapons]
    others = targets.targets_after_the_roll(table.fight, attacker, viewer)
    return WhomTray(
        roll.pk, choices if weapons[1:] else [], [target_view(attacker, each, weapons[0]) for each in others]
    )


@dataclass(frozen=True)
class DefenceTray:
    prompt_id: int
    ways: list[tuple[str, str]]
    way: str
    terms: TermsView
    dice: int


def defence_tray(table: Table, prompt: Prompt, question: Defend, setup: Setup, viewer: Actor) -> DefenceTray:
    ways = [(way.key, _("Parry") if index else _("Dodge")) for index, way in enumerate(question.ways)]
    seen = preview.of_test(table, viewer, prompt.sheet, setup, Stakes())
    return DefenceTray(prompt.pk, ways, setup.test.key, terms_view(prompt.sheet, setup, viewer), seen.dice)


def drive_tray(table: Table, attack: Attack, viewer: Actor) -> list[Button]:
    target = table.combatant(table.rows_on(attack.card, Roll)[0].target_id)
    zones = target.neighbouring_zones() if target and viewer.sees(target.sheet.audience("name")) else []
    args = (attack.pk, combat.DRIVE)
    elsewhere = Button(_("Elsewhere in this zone"), "vaesen:effect", args)
    return [*(Button(zone, "vaesen:effect", args, {"zone": zone}) for zone in zones), elsewhere]


@dataclass(frozen=True)
class FootworkTray:
    about: str
    enemy: BoundField | None  # A dodge has none to pick.
    buttons: list[Button]


def footwork_tray(table: Table, roll: Roll, viewer: Actor) -> FootworkTray:
    about = ngettext("{n} extra success", "{n} extra successes", roll.extras)
    enemies = offers.enemies_to_outmanoeuvre(table, roll, viewer)
    mover = table.combatant(roll.sheet_id)
    if not (enemies and mover):
        return FootworkTray(about, None, [])
    form = in_tray(EffectForm)
    form.fields["enemy"].widget.choices = [(each.character_id, each.sheet.name) for each in enemies]
    effects = offers.footwork_effects(table, mover)
    buttons = [button for effect in effects for button in footwork_buttons(roll, mover, effect)]
    return FootworkTray(about, None if roll.is_defence else form["enemy"], buttons)


def footwork_buttons(roll: Roll, mover: Combatant, effect: str) -> list[Button]:
    args = (roll.pk, effect)
    if effect != combat.WITHDRAW:
        return [Button(combat.FOOTWORK[effect], "vaesen:footwork", args)]
    zones = mover.neighbouring_zones()
    return [Button(_("Move away to {zone}", zone=zone), "vaesen:footwork", args, {"zone": zone}) for zone in zones]
