"""The trays in which a test is set up, and those in which the GM asks for one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.forms import BoundField

from campaigns.actor import Actor
from rules.clock import day_of
from rules.terms import Term
from rules.vaesen import care, pool
from rules.vaesen.pool import Setup
from rules.vaesen.skills import ACTIONS, ATTRIBUTES, FEAR, RATINGS, SKILLS
from rules.words import _, dice, dotted, signed
from sheets.models import Prompt
from sheets.vaesen import preview
from sheets.vaesen.models import Purpose, Sheet
from sheets.vaesen.preview import Preview
from sheets.vaesen.questions import ThrowTest
from sheets.vaesen.roll_offers import USUAL_DIFFICULTIES
from sheets.vaesen.stakes import Stakes, counter_test
from table.forms.shared import in_tray
from table.state import Table
from table.vaesen.forms import OpponentForm, RequestForm, SetupForm, StakesForm

SWAYING = ("manipulation", "sway")
DIFFICULTIES = tuple((needed, needed) for needed in USUAL_DIFFICULTIES)


@dataclass(frozen=True)
class Switch:
    value: str
    label: str
    is_on: bool
    about: str = ""


@dataclass(frozen=True)
class TermsView:
    fixed: list[tuple[str, int]]
    switches: list[Switch]
    is_too_broken: bool
    despite_broken: BoundField | None
    numbers: list[BoundField]


def terms_view(
    sheet: Sheet,
    setup: Setup,
    viewer: Actor,
    imposed: Sequence[Term] = (),
    *,
    held: Collection[str] = (),
    helpers: str = "",
) -> TermsView:
    """Boosts that are `held` have no switch: an attack has its weapon already. `helpers` labels their box, if any."""
    stats = sheet.stats()
    test = sheet.test_for(setup.test)
    setup = replace(setup, test=test)
    chosen = pool.switched_on(stats, setup)
    weapon = [Term(boost.source, boost.dice) for boost in chosen if boost.key in held]
    form = in_tray(SetupForm, modifier=setup.modifier, helpers=setup.helpers, despite_broken=setup.despite_broken)
    form.fields["helpers"].label = helpers
    return TermsView(
        fixed=[(term.label, term.value) for term in (*pool.standing_terms(stats, test, chosen), *imposed, *weapon)],
        switches=[switch_for(boost, setup) for boost in pool.offered(stats, test) if boost.key not in held],
        is_too_broken=pool.too_broken(stats.marks, test, setup.attacks),
        despite_broken=form["despite_broken"] if viewer.is_gm else None,
        numbers=[form["modifier"], form["helpers"]] if helpers else [form["modifier"]],
    )


def switch_for(boost: pool.Boost, setup: Setup) -> Switch:
    dice = boost.dice_on(setup.test)
    damage = boost.damage_on(setup.test)
    effect = signed(dice) if dice else _("{n} damage", n=signed(damage)) if damage else ""
    return Switch(boost.key, str(boost.source), boost.key in setup.switches, effect)


def helpers_label() -> str:
    return _("Helpers, +1 each up to +{n}", n=pool.MOST_HELP)


@dataclass(frozen=True)
class OpponentView:
    is_open: bool
    opponent: BoundField
    stranger: list[BoundField]
    mutual: Switch | None
    last: BoundField | None  # Their goal, or what they resist with.


@dataclass(frozen=True)
class StakesView:
    purpose: Switch | None
    needed: int | None  # Picked among the usual ones.
    fear: BoundField | None
    note: BoundField
    secret: BoundField | None
    opponent: OpponentView | None
    difficulties: Sequence[tuple[int, int]] = DIFFICULTIES


def stakes_view(table: Table, sheet: Sheet, setup: Setup, stakes: Stakes, viewer: Actor) -> StakesView:
    is_fear = setup.test.key in FEAR
    form = in_tray(StakesForm, needed=stakes.needed, note=stakes.note, secret=stakes.secret)
    form.fields["needed"].label = _("Fear value")
    if stakes.purpose == Purpose.MUTUAL:
        form.fields["note"].label = _("Your goal, if unsaid")
    can_be_opposed = setup.test.key in ACTIONS and stakes.purpose != Purpose.CARE
    return StakesView(
        purpose=None if stakes.opposed else purpose_switch(sheet, setup, stakes),
        needed=None if is_fear or stakes.opposed or stakes.purpose == Purpose.CARE else stakes.needed,
        fear=form["needed"] if is_fear else None,
        note=form["note"],
        secret=form["secret"] if stakes.opposed or not sheet.npc else None,
        opponent=opponent_view(table, sheet, setup, stakes, viewer) if can_be_opposed else None,
    )


def purpose_switch(sheet: Sheet, setup: Setup, stakes: Stakes) -> Switch | None:
    """Each skill shows only what it can do."""
    if setup.test.key in care.HEALS and not sheet.npc and sheet.cared_on != day_of(sheet.campaign.clock):
        is_on = stakes.purpose == Purpose.CARE
        takes = care.TAKES[care.HEALS[setup.test.key]]
        return Switch(Purpose.CARE, _("A whole day of care"), is_on, takes if is_on else "")
    if setup.test.key == "force":
        return Switch(
            Purpose.ENDURE, _("Endure a hardship: failing costs a Condition"), stakes.purpose == Purpose.ENDURE
        )
    return None


def opponent_view(table: Table, sheet: Sheet, setup: Setup, stakes: Stakes, viewer: Actor) -> OpponentView:
    counter = counter_test(setup, stakes)
    is_mutual = stakes.purpose == Purpose.MUTUAL
    form = in_tray(
        OpponentForm,
        opponent=stakes.opponent or (0 if stakes.stranger_dice else None),
        stranger=stakes.stranger,
        stranger_dice=stakes.stranger_dice,
        counter=counter.key,
        their_goal=stakes.their_goal,
    )
    sheetless = [("", _("Nobody")), (0, _("Someone with no sheet"))]
    form.fields["opponent"].widget.choices = [*sheetless, *table.others(viewer, sheet)]
    form.fields["counter"].widget.choices = [
        (test.key, test.label) for test in dict.fromkeys([*SKILLS.values(), counter])
    ]
    if is_mutual:
        last = form["their_goal"] if stakes.stranger_dice else None
    else:
        last = form["counter"] if stakes.opponent else None
    can_be_mutual = stakes.opposed and setup.test.key in SWAYING
    return OpponentView(
        is_open=stakes.opposed,
        opponent=form["opponent"],
        stranger=[form["stranger"], form["stranger_dice"]] if stakes.stranger_dice else [],
        mutual=Switch(Purpose.MUTUAL, _("They try to sway me too"), is_mutual) if can_be_mutual else None,
        last=last,
    )


@dataclass(frozen=True)
class SetupTray:
    title: str
    about: str
    address: str
    redraw: str
    test: str
    ways: list[tuple[str, str]]  # To meet Fear.
    terms: TermsView
    stakes: StakesView | None  # A waiting test's are fixed.
    seen: Preview
    proposes: bool
    can_ask_for_help: bool


def address_for(sheet: Sheet, prompt: Prompt | None, viewer: Actor) -> str:
    if prompt and isinstance(prompt.question, ThrowTest):
        return viewer.url(prompt.question.route, prompt.pk)
    return viewer.url("vaesen:roll", sheet.pk)


def setup_tray(
    table: Table, sheet: Sheet, setup: Setup, stakes: Stakes, prompt: Prompt | None, viewer: Actor
) -> SetupTray:
    test = setup.test
    is_fear = test.key in FEAR
    companions = "" if prompt else _("Steady companions, +1 each up to +{n}", n=pool.MOST_HELP)
    helpers = companions if is_fear else helpers_label() if test.kind else ""
    held = [weapon.switch for weapon in sheet.weapons()] if stakes.target else []
    is_secret = stakes.secret or (prompt is not None and not prompt.card.public)
    return SetupTray(
        title=dotted([sheet.short_name if viewer.is_gm else "", test]),
        about=test.use,
        address=address_for(sheet, prompt, viewer),
        redraw=viewer.url("vaesen:prompt", prompt.pk) if prompt else viewer.url("vaesen:setup", sheet.pk),
        test=test.key,
        ways=[(key, RATINGS[each.ratings[0]]) for key, each in FEAR.items()] if is_fear else [],
        terms=terms_view(sheet, setup, viewer, stakes.imposed, held=held, helpers=helpers),
        stakes=None if prompt else stakes_view(table, sheet, setup, stakes, viewer),
        seen=preview.of_test(table, viewer, sheet, setup, stakes, prompt),
        proposes=stakes.purpose == Purpose.MUTUAL and bool(stakes.opponent) and not prompt,
        can_ask_for_help=test.key in ACTIONS and not (sheet.npc or is_secret),
    )


@dataclass(frozen=True)
class SixesTray:
    """It asks how many sixes real dice show, and posts that with the values that it was given."""

    about: str
    address: str
    count: int
    sent: Sequence[tuple[str, Any]] = ()
    redraw: str = ""


def sixes_tray(
    table: Table, sheet: Sheet, setup: Setup, stakes: Stakes, prompt: Prompt | None, viewer: Actor
) -> SixesTray:
    count = preview.of_test(table, viewer, sheet, setup, stakes, prompt).dice
    values = [
        ("test", setup.test.key),
        ("note", stakes.note),
        ("modifier", setup.modifier),
        ("helpers", setup.helpers),
        ("despite_broken", setup.despite_broken),
        *(("switch", key) for key in sorted(setup.switches)),
    ]
    return SixesTray(
        about=_("{test}: throw {dice}.", test=setup.test, dice=dice(count)),
        address=address_for(sheet, prompt, viewer),
        count=count,
        sent=[(name, value) for name, value in values if value],
        redraw=viewer.url("vaesen:prompt-sixes", prompt.pk) if prompt else viewer.url("vaesen:sixes", sheet.pk),
    )


@dataclass(frozen=True)
class RequestTray:
    party: list[tuple[int, str]]
    form: RequestForm
    about: str = ""
    difficulties: Sequence[tuple[int, int]] = DIFFICULTIES


def request_tray(table: Table, subject: object, viewer: Actor) -> RequestTray:
    form = in_tray(RequestForm, test="vigilance", modifier=0)
    form.fields["test"].widget.choices = [(key, test.label) for key, test in (SKILLS | ATTRIBUTES).items()]
    return RequestTray([(sheet.pk, sheet.short_name) for sheet in table.party], form)


def fear_tray(table: Table, vaesen: Sheet | None, viewer: Actor) -> RequestTray:
    note = vaesen.name if vaesen and not vaesen.hidden else ""
    form = in_tray(RequestForm, needed=(vaesen and vaesen.fear_first) or 1, note=note)
    form.fields["needed"].label = _("Fear value")
    form.fields["note"].label = _("What do they see?")
    about = _("That is at first sight. Later it is {n}.", n=vaesen.fear_later) if vaesen else ""
    return RequestTray([(sheet.pk, sheet.short_name) for sheet in table.party if not sheet.is_broken], form, about)
