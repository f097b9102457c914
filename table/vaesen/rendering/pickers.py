"""The trays in which a roll's result, or a memento, is put to use."""

from dataclasses import dataclass, field
from typing import NamedTuple

from campaigns.actor import Actor
from campaigns.offers import PRIMARY, Button, Offer
from rules.vaesen import care
from rules.vaesen.conditions import BROKEN, LABELS, marked
from rules.words import _, dotted, listing, ngettext
from sheets.vaesen import conditions, healing, roll_offers
from sheets.vaesen.models import Purpose, Roll, Sheet
from table.forms.shared import chooser
from table.state import Table


class Pick(NamedTuple):
    value: str
    label: str
    is_ticked: bool = False


class PickGroup(NamedTuple):
    picks: list[Pick]
    name: str = ""
    state: str = ""


class PicksAndButton(NamedTuple):
    button: Button
    groups: list[PickGroup]


@dataclass(frozen=True)
class PickerTray:
    title: str
    about: str = ""
    forms: list[PicksAndButton] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    empty: str = ""
    redraw: str = ""


def give(table: Table, roll: Roll, viewer: Actor) -> PickerTray:
    offers = []
    for other in roll_offers.could_use_a_success(table, roll, viewer):
        label = ngettext("{who} has {n} success", "{who} has {n} successes", other.successes, who=other.named)
        style = "button" if other.successes else PRIMARY
        offers.append(Offer([Button(label, "vaesen:give", (roll.pk,), {"pick": other.pk}, style=style)]))
    return PickerTray(
        _("Give a success"),
        _("To a friend who has rolled {test} for the same action.", test=roll.test),
        offers=offers,
        empty=_("Nobody has yet. They appear here as soon as they roll."),
        redraw=viewer.url("vaesen:pick-give", roll.pk),
    )


def shake(table: Table, roll: Roll, viewer: Actor) -> PickerTray:
    button = Button(_("Give it"), "vaesen:shake", (roll.pk,), style=PRIMARY)
    offer = chooser(button, _("To whom"), table.others(viewer, roll.sheet), blank=_("Someone with no sheet"))
    return PickerTray(_("Give a mental Condition"), offers=[offer])


def hurt_npcs(table: Table, roll: Roll, viewer: Actor) -> list[Sheet]:
    fighting = [each.sheet for each in table.fight.combatants if each.sheet.npc] if table.fight else []
    npcs = dict.fromkeys([*fighting, *table.cast(viewer)])
    return [sheet for sheet in npcs if sheet.looks and not sheet.hidden and roll.can_tend(sheet)]


def first_aid(table: Table, roll: Roll, viewer: Actor) -> PickerTray:
    about = ngettext(
        "It lifts Broken, treats a critical injury, and clears {n} Condition.",
        "It lifts Broken, treats a critical injury, and clears {n} Conditions.",
        roll.extras,
    )
    if not roll.heals:
        return PickerTray(_("First aid"), empty=_("This roll heals nobody."))
    forms = [
        first_aid_form(roll, sheet) for sheet in table.party if healing.needs_first_aid(roll, sheet, table.prompts)
    ]
    offers = []
    for npc in hurt_npcs(table, roll, viewer):
        label = _("Treat {who}, who is {state}", who=npc.name, state=npc.looks)
        offers.append(Offer([Button(label, "vaesen:first-aid", (roll.pk, npc.pk))]))
    return PickerTray(_("First aid"), about, forms, offers, _("Nobody needs it."))


def first_aid_form(roll: Roll, patient: Sheet) -> PicksAndButton:
    kind = care.HEALS[roll.test_key]
    worst_first = marked(patient.marks, kind)[::-1] if roll.extras else []
    picks = [Pick(key, LABELS[key], index < roll.extras) for index, key in enumerate(worst_first)]
    state = dotted([_("Broken") if BROKEN[kind] in patient.marks else "", listing(patient.untreated(kind))])
    button = Button(_("Treat {who}", who=patient.short_name), "vaesen:first-aid", (roll.pk, patient.pk), style=PRIMARY)
    return PicksAndButton(button, [PickGroup(picks, patient.name, state)])


def share_care(table: Table, roll: Roll, viewer: Actor) -> PickerTray:
    """The others' Conditions are ticked to begin with, as far as the care goes."""
    groups = []
    to_tick = roll.care_left
    for patient in table.party if roll.heals else []:
        ailments = care.ailments(patient.marks, care.HEALS[roll.test_key]) if roll.can_tend(patient) else []
        ticked = ailments[:to_tick] if patient.pk != roll.sheet_id else []
        to_tick -= len(ticked)
        if picks := [Pick(f"{patient.pk}:{key}", LABELS[key], key in ticked) for key in ailments]:
            groups.append(PickGroup(picks, patient.name))
    for npc in hurt_npcs(table, roll, viewer) if roll.heals else []:
        points = range(min(roll.care_left, care.PER_SUCCESS))
        groups.append(PickGroup([Pick(f"{npc.pk}:{n}", _("A point of damage")) for n in points], npc.name, npc.looks))
    forms = (
        [PicksAndButton(Button(_("Heal these"), "vaesen:care", (roll.pk,), style=PRIMARY), groups)] if groups else []
    )
    about = _("Pick up to {n}. Broken counts as one.", n=roll.care_left)
    return PickerTray(_("Share out the care"), about, forms, empty=_("Nobody needs it."))


def recover(table: Table, roll: Roll, viewer: Actor) -> PickerTray:
    picks = []
    for index, injury in enumerate(roll.lingering() if roll.purpose == Purpose.RECOVERY else []):
        label = _("Keep {injury}", injury=injury) if injury.is_insight else _("Be rid of {injury}", injury=injury)
        picks.append(Pick(str(injury.pk), label, index < roll.successes))
    about = _("Pick up to {n}. Defects that you leave stay, and insights that you leave fade.", n=roll.successes)
    button = Button(_("Settle it"), "vaesen:recover", (roll.pk,), style=PRIMARY)
    return PickerTray(roll.test.label, about, [PicksAndButton(button, [PickGroup(picks)])])


def memento(table: Table, sheet: Sheet, viewer: Actor) -> PickerTray:
    most = conditions.memento_clears(table.campaign)
    keys = [key for key in LABELS if key in sheet.marks and key not in BROKEN.values()]
    picks = [Pick(key, LABELS[key], index < most) for index, key in enumerate(keys)]
    button = Button(_("Clear these"), "vaesen:memento", (sheet.pk,), style=PRIMARY)
    about = ngettext("Pick {n} Condition to clear.", "Pick up to {n} Conditions to clear.", most)
    forms = [PicksAndButton(button, [PickGroup(picks)])] if picks else []
    return PickerTray(_("Use a memento"), about, forms, empty=_("No Condition is marked."))
