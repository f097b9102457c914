"""Wounds and their care as one viewer sees them, on the sheet and at a glance."""

from dataclasses import dataclass
from fractions import Fraction

from campaigns.actor import Actor
from campaigns.offers import LINK, PRIMARY, Button, Offer, switch
from rules.clock import moment, span
from rules.facts import Owned
from rules.knack.house import Rules
from rules.words import _, dotted, ngettext, percent, signed
from sheets.knack import care
from sheets.knack.models import Sheet, Wound
from sheets.knack.models.wound import WoundOfLevel
from sheets.knack.roll_offers import may_treat, wound_offers
from table.knack.rendering.sheet import fight_button, harm_button, state
from table.state import Table

MOST_FORECASTS = 5  # Wounds on one sheet. Each takes time, for each healer.


def when(table: Table, at: int) -> str:
    wait = at - table.campaign.clock
    return _("in {span}", span=span(wait)) if wait > 0 else _("now")


@dataclass(frozen=True)
class CareOption:
    label: str
    modifier: str
    chance: str
    is_chosen: bool
    choose: Button | None


@dataclass(frozen=True)
class CareView:
    heading: str
    options: list[CareOption]
    note: str
    waits: Button | None
    curves: list[tuple[str, tuple[Fraction, ...]]]


def care_view(table: Table, sheet: Sheet, wound: Wound, viewer: Actor) -> CareView:
    cares = care.cares(table, viewer, sheet, wound)
    options = [care_option(sheet, each, viewer) for each in cares]
    days = sheet.rules.retry_days
    chances = ngettext("Chance to recover, with one test a day", "Chance to recover, with a test every {n} days", days)
    heading = chances if viewer.sees_chances else _("Who tends it")
    if viewer.sees_chances and sheet.open_wounds[1:]:
        heading = f"{heading} {_('(this wound alone)')}"
    healer = table.find(sheet.healer_id)
    note = ""
    if healer and not any(option.is_chosen for option in options):
        who = viewer.read(healer.named)
        note = _("Tended by {who}.", who=who) if healer.npc else _("{who} cannot help now, so Health is used.", who=who)
    waits = switch(_("Wait for a better healer"), "knack:waits", (sheet.pk,), sheet.waits)
    curves = [(option.label, each.by_day) for option, each in zip(options, cares, strict=True)]
    return CareView(
        heading, options, note, waits if sheet.is_played_by(viewer) else None, curves if viewer.sees_chances else []
    )


def care_option(sheet: Sheet, option: care.Care, viewer: Actor) -> CareOption:
    label = _("With {who}", who=option.healer.short_name) if option.healer else _("Alone")
    healer_id = option.healer.pk if option.healer else None
    described = _("Choose: {care}", care=label)
    choose = Button(
        _("Choose"), "knack:healer", (sheet.pk,), {"healer": healer_id or ""}, style="text chosen", described=described
    )
    chance = percent(option.by_day[-1]) if viewer.sees_chances else ""
    return CareOption(
        label,
        signed(option.modifier),
        chance,
        sheet.healer_id == healer_id,
        choose if sheet.is_played_by(viewer) else None,
    )


@dataclass(frozen=True)
class WoundView:
    pk: int
    heading: str
    about: str
    correct: Button | None
    times: list[tuple[str, str]]  # A healed wound has none.
    offers: list[Offer]
    care: CareView | None


def wound_view(table: Table, sheet: Sheet, wound: Wound, viewer: Actor) -> WoundView:
    correct = Button(_("Correct"), args=wound.address, tray="editor", style="text soft") if viewer.is_gm else None
    rules = sheet.rules
    penalty = signed(rules.serious_penalty)
    if (until := wound.state.serious_until(rules)) is not None:
        about = _("{penalty} on every action and {levels} on new wounds, until {when}.")
        about = about.format(penalty=penalty, levels=signed(rules.serious_levels), when=moment(until))
        return WoundView(wound.pk, _("Serious Wound"), about, correct, [], [], None)
    about = _("{who} is incapacitated until it heals.", who=sheet.short_name)
    if wound.state.is_serious(rules) and rules.serious_penalty and rules.serious_lasts:
        lasts = span(rules.serious_lasts)
        about += " " + _("The {n} on every action lasts for {span} after that.", n=penalty, span=lasts)
    offers = list(wound_offers(table, sheet, wound, viewer))
    forecast = care_view(table, sheet, wound, viewer) if wound in sheet.open_wounds[:MOST_FORECASTS] else None
    times = wound_times(table, wound, rules)
    return WoundView(wound.pk, wound_heading(wound, rules), about, correct, times, offers, forecast)


def wound_heading(wound: Wound, rules: Rules) -> str:
    if wound.level > rules.deadly_over:
        return _("Deadly wound, level {n}", n=wound.level)
    if wound.state.is_serious(rules):
        return _("Serious Wound, level {n}", n=wound.level)
    return _("Wound Level {n}", n=wound.level)


def wound_times(table: Table, wound: Wound, rules: Rules, *, tests_only: bool = False) -> list[tuple[str, str]]:
    """What will never happen is left out."""
    state = wound.state
    turns_serious = None if state.is_serious(rules) else state.passes_level_at(rules.serious_over, rules)
    worsening = [
        (_("Worsens by {n}", n=rules.daily_rise), wound.rises_at if rules.daily_rise else None),
        (_("Turns Serious"), turns_serious),
    ]
    times = [
        (_("Healing test"), wound.try_at),
        *([] if tests_only else worsening),
        (_("Death test"), state.passes_level_at(rules.deadly_over, rules)),
    ]
    return [(label, when(table, at)) for label, at in times if at is not None]


@dataclass(frozen=True)
class AlertsView:
    harm: Button | None
    notice: str
    wounds: list[WoundView]
    patients: list[Offer]


def alerts(table: Table, sheet: Sheet, viewer: Actor) -> AlertsView:
    button = harm_button(sheet) if viewer.is_gm and not sheet.npc else None
    if sheet.dead:
        return AlertsView(button, _("{who} is dead. The sheet stays, to be remembered by.", who=sheet.name), [], [])
    return AlertsView(
        harm=button,
        notice=_("{who} is down.", who=sheet.name) if sheet.down else "",
        wounds=[wound_view(table, sheet, wound, viewer) for wound in sheet.felt_wounds],
        patients=patients(table, sheet, viewer) if sheet.is_played_by(viewer) and sheet.healing_terms() else [],
    )


def patients(table: Table, healer: Sheet, viewer: Actor) -> list[Offer]:
    offers = []
    for patient in table.party:
        for wound in [] if patient.dead or not may_treat(healer, patient, viewer) else patient.open_wounds:
            if wound.try_at <= table.campaign.clock:
                label = _("Treat {wound}", wound=Owned(patient.named, WoundOfLevel(wound.pk, wound.level)))
                offers.append(Offer([Button(label, "", (healer.pk,), {"wound": wound.pk}, "knack:setup", PRIMARY)]))
    return offers


@dataclass(frozen=True)
class GlanceView:
    state: str
    wounds: list[tuple[str, list[Offer]]]
    buttons: list[Button]


def glance(table: Table, sheet: Sheet, viewer: Actor) -> GlanceView:
    buttons = []
    if sheet.is_played_by(viewer) and not sheet.is_down:
        buttons = [
            Button(_("Roll a skill"), args=(sheet.pk,), tray="knack:skills", style=LINK),
            fight_button(sheet, LINK),
        ]
    if viewer.is_gm:
        buttons.append(harm_button(sheet))
    if sheet.dead:
        return GlanceView("", [], buttons)
    open_wounds = [
        (next_tests(table, wound, sheet.rules), list(wound_offers(table, sheet, wound, viewer)))
        for wound in sheet.open_wounds
    ]
    return GlanceView(state(sheet), open_wounds, buttons)


def next_tests(table: Table, wound: Wound, rules: Rules) -> str:
    return dotted(f"{label} {time}" for label, time in wound_times(table, wound, rules, tests_only=True))
