"""The trays in which a Knack test is set up or thrown with real dice, and the GM's own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db.models import Q
from django.forms import BoundField, Form
from django.forms.widgets import ChoiceWidget, RadioSelect, Select

from campaigns.actor import Actor
from campaigns.edits import version
from campaigns.offers import LINK, PRIMARY, Button, Offer, only_if, switch
from rules.knack import modifiers
from rules.knack.modifiers import Kind, Rating, Setup
from rules.knack.wounds import Due, Step
from rules.words import _, dotted, signed
from sheets.knack import advance, care, preview, resistances, traits
from sheets.knack.forms import CircumstanceForm, GmResistanceForm, ResistanceForm
from sheets.knack.models import Sheet, Trait
from sheets.knack.preview import Preview
from sheets.knack.stakes import Stakes, with_stakes
from sheets.models import Prompt
from table.forms.shared import ClockForm, chooser, in_tray
from table.knack.forms import MOST_CIRCUMSTANCES, DamageForm, RequestForm, SetupForm, StakesForm
from table.knack.rendering.cards import due_label
from table.knack.rendering.fights import seen_opponent
from table.rendering.sections import terms_for
from table.state import Table


class Switch(NamedTuple):
    id: str
    name: str
    label: str
    is_on: bool
    bonus: str
    damage: str = ""


@dataclass(frozen=True)
class AgainstView:
    wound: int | None
    fields: list[BoundField]
    foe: BoundField | None = None  # A fight needs one, so it comes first.


@dataclass(frozen=True)
class SetupTray:
    title: str
    address: str
    redraw: str
    picks: list[BoundField]
    switches: list[Switch]
    against: AgainstView | None  # A waiting test's stakes are fixed.
    has_more: bool
    task: BoundField
    penalty: BoundField | None
    circumstances: list[CircumstanceForm]
    note: list[BoundField]
    terms: str
    seen: Preview
    can_ask_for_help: bool


def first_choices(
    table: Table, sheet: Sheet, setup: Setup, stakes: Stakes, thing_id: int | None, viewer: Actor
) -> tuple[Setup, Stakes]:
    """What is picked as the tray opens, so that the usual thing takes the fewest taps."""
    thing = next((item for item in sheet.equipment if item.pk == thing_id), None)
    if stakes.combat or (thing and thing.damage):
        opponent = stakes.opponent or paired_with(table, sheet, viewer)
        stakes = replace(stakes, combat=True, one_sided=sheet.fights_afar, opponent=opponent)
        setup = sheet.fighting_setup()
    elif stakes.wound:
        setup = sheet.healing_setup() or setup
    return replace(setup, gear=[sheet.gear_names()[thing]]) if thing else setup, stakes


def paired_with(table: Table, sheet: Sheet, viewer: Actor) -> int | None:
    combatant = table.combatant(sheet.pk)
    other = seen_opponent(table.fight, combatant, viewer) if table.fight and combatant else None
    return other.character_id if other else None


def setup_tray(
    table: Table,
    sheet: Sheet,
    setup: Setup,
    stakes: Stakes,
    rows: Sequence[tuple[str, int]],
    prompt: Prompt | None,
    viewer: Actor,
) -> SetupTray:
    setup = with_stakes(setup, stakes)
    form = setup_form(sheet, setup)
    stakes_form = in_tray(StakesForm, **vars(stakes))
    seen = preview.of_test(table, viewer, sheet, setup, stakes, prompt)
    title = _("Healing test") if stakes.wound else _("Combat") if stakes.combat else setup.subject
    is_secret = stakes.secret or (prompt is not None and not prompt.card.public)
    return SetupTray(
        title=dotted([sheet.short_name if viewer.is_gm else "", title]),
        address=viewer.url("knack:answer", prompt.pk) if prompt else viewer.url("knack:roll", sheet.pk),
        redraw=viewer.url("knack:prompt", prompt.pk) if prompt else viewer.url("knack:setup", sheet.pk),
        picks=[form["skill"], form["ability"], form["second"]],
        switches=switches(sheet, setup),
        against=None if prompt else against_view(table, sheet, stakes, stakes_form, viewer),
        has_more=bool(setup.task or setup.circumstances or not setup.skill),
        task=form["task"],
        penalty=form["penalty"] if setup.stands_in and stakes.penalty is None else None,
        circumstances=circumstance_forms(rows),
        note=[] if prompt else [stakes_form["note"], stakes_form["secret"]],
        terms=terms_for(seen.terms, viewer),
        seen=seen,
        can_ask_for_help=not is_secret,
    )


def setup_form(sheet: Sheet, setup: Setup) -> SetupForm:
    stats = sheet.stats()
    form = in_tray(SetupForm, **vars(setup))
    untrained = _("None") if setup.is_health else _("Untrained {n}", n=signed(stats.rules.untrained))
    seconds = [rating for rating in stats.of(Kind.KNACK, Kind.SKILL) if rating.name != setup.skill]
    form.fields["skill"].widget.choices = rating_choices(untrained, stats.of(Kind.SKILL))
    form.fields["ability"].widget.choices = rating_choices(_("None"), stats.of(Kind.ABILITY))
    form.fields["second"].widget.choices = rating_choices(_("None"), seconds)
    form.fields["task"].label = _("Stands in for…") if setup.skill else _("What skill is missing?")
    return form


def rating_choices(blank: str, ratings: Iterable[Rating]) -> list[tuple[str, str]]:
    return [("", blank), *((rating.name, f"{rating.name} {signed(rating.value)}") for rating in ratings)]


def switches(sheet: Sheet, setup: Setup) -> list[Switch]:
    found = [
        Switch(
            f"negative-{version(flaw.name)}", "negatives", flaw.name, flaw.name in setup.negatives, signed(flaw.value)
        )
        for flaw in modifiers.negative_abilities(sheet.stats())
        if flaw.name != setup.ability
    ]
    for name, item in {name: item for item, name in sheet.gear_names().items() if item.bonus or item.damage}.items():
        damage = _("{n} damage", n=signed(item.damage)) if item.damage else ""
        found.append(
            Switch(
                f"gear-{item.pk}",
                "gear",
                name,
                name in setup.gear,
                signed(item.bonus) if item.bonus else "",
                damage,
            )
        )
    return found


def against_view(table: Table, sheet: Sheet, stakes: Stakes, form: StakesForm, viewer: Actor) -> AgainstView:
    if stakes.wound:
        return AgainstView(stakes.wound, [])
    form.fields["opponent"].widget = opponent_widget(table, sheet, stakes, viewer)
    if stakes.combat:
        return AgainstView(None, [form["combat"], form["one_sided"]], form["opponent"])
    if stakes.opponent:
        return AgainstView(None, [form["opponent"], form["combat"]])
    return AgainstView(None, [form["opponent"], *resistance_form(stakes, viewer)])


def opponent_widget(table: Table, sheet: Sheet, stakes: Stakes, viewer: Actor) -> ChoiceWidget:
    """A fight's opponent is a chip, with the other side first. Any other test has them in a list, as few need one."""
    others = table.others(viewer, sheet)
    if not stakes.combat:
        return Select(choices=[("", _("Nobody")), *others])
    party = {each.pk for each in table.party}
    fighting = {each.character_id for each in table.fight.combatants if not each.is_defeated} if table.fight else set()
    others.sort(key=lambda other: ((other[0] in party) != sheet.npc, other[0] not in fighting, other[1]))
    return RadioSelect(choices=others)


def resistance_form(stakes: Stakes, viewer: Actor) -> ResistanceForm:
    if not viewer.is_gm:
        return in_tray(ResistanceForm, resistance=stakes.resistance)
    form = in_tray(GmResistanceForm, resistance=stakes.resistance, hidden=stakes.hidden)
    form.list_saved(resistances.choices(viewer))
    return form


def circumstance_forms(rows: Sequence[tuple[str, int]]) -> list[CircumstanceForm]:
    """The rows as they stand, and a blank one once the last is filled in."""
    has_room = len(rows) < MOST_CIRCUMSTANCES and (not rows or rows[-1][1])
    return [
        CircumstanceForm(initial={"label": label, "value": value}, prefix=f"c{index}", auto_id="tray-%s")
        for index, (label, value) in enumerate([*rows, ("", 0)] if has_room else rows)
    ]


@dataclass(frozen=True)
class RealDiceTray:
    address: str
    skill: str = ""  # What the pill that opened it would have sent.


@dataclass(frozen=True)
class DayTray:
    prompt_id: int
    boxes: list[tuple[str, str]]  # Each test's field, and its label.


def field_for(due: Due) -> str:
    """The name of the box in which this test's real dice are typed."""
    return "death" if due.step == Step.DEATH_TEST else f"healing-{due.wound.key}"


def day_tray(prompt: Prompt, until: int) -> DayTray:
    return DayTray(prompt.pk, [(field_for(due), due_label(due)) for due in care.dues(prompt.sheet, until)])


@dataclass(frozen=True)
class RequestTray:
    party: list[tuple[int, str]]
    form: RequestForm
    known_names: list[str]
    resistance: ResistanceForm
    circumstance: CircumstanceForm


def request_tray(table: Table, subject: object, viewer: Actor) -> RequestTray:
    party = [(sheet.pk, sheet.short_name) for sheet in table.party if not sheet.is_down]
    resistance = resistance_form(Stakes(), viewer)
    return RequestTray(party, in_tray(RequestForm), traits.known_names(viewer), resistance, circumstance_forms([])[0])


def clock_buttons(table: Table, subject: object, viewer: Actor) -> list[Button]:
    """The clock cannot be moved while an advance is paused."""
    seen = {"seen": table.campaign.clock}
    buttons = [
        Button(_("+10 minutes"), "knack:advance", sends={"minutes": 10}, query=seen),
        Button(_("+1 hour"), "knack:advance", sends={"hours": 1}, query=seen),
        Button(_("+1 day"), "knack:advance", sends={"days": 1}, query=seen),
        Button(_("Other span"), tray="knack:clock"),
    ]
    return [only_if(not advance.is_paused(table.prompts), button) for button in buttons]


def clock_tray(table: Table, subject: object, viewer: Actor) -> Form:
    return in_tray(ClockForm)


@dataclass(frozen=True)
class HarmTray:
    name: str
    offers: list[Offer]


def harm_tray(table: Table, sheet: Sheet, viewer: Actor) -> HarmTray:
    args = (sheet.pk,)
    offers = []
    if not sheet.dead:
        offers.append(Offer([Button(_("Deal damage"), "knack:damage", args, style=PRIMARY)], form=in_tray(DamageForm)))
    if sheet.quick:
        about = _("A quick NPC is only up or down. Wounds and healing take a full sheet.")
        offers.append(Offer([Button(_("Give a full sheet"), "knack:flesh-out", args, style=LINK)], about))
    for wound in sheet.open_wounds:
        heal = Button(_("Heal it with no test"), "knack:healed", (wound.pk,), style=LINK)
        offers.append(Offer([heal], _("Wound Level {n}", n=wound.level)))
    if sheet.open_wounds and not sheet.dead:
        choose = Button(_("Choose"), "knack:healer", args)
        offers.append(
            chooser(
                choose,
                _("Healer"),
                healers(table, sheet, viewer),
                name="healer",
                chosen=sheet.healer_id,
                blank=_("Nobody"),
            )
        )
    states = [switch(_("Dead"), "knack:dead", args, sheet.dead)]
    if sheet.quick:
        states.append(switch(_("Down"), "knack:down", args, sheet.down))
    if not sheet.dead:
        states.append(Button(_("Call a Death test"), "knack:death-test", args, style="text harm"))
    return HarmTray(sheet.name, [*offers, Offer(states, style="plain")])


def healers(table: Table, patient: Sheet, viewer: Actor) -> list[tuple[int, str]]:
    """Everyone else who has a way to treat wounds."""
    skilled = Trait.objects.of(viewer).filter(heals=True, kind=Kind.SKILL).values("sheet_id")
    able = set(Sheet.objects.of(viewer).filter(Q(quick=True) | Q(pk__in=skilled)).values_list("pk", flat=True))
    return [(pk, name) for pk, name in table.others(viewer, patient) if pk in able]
