"""What a roll, a paused advance and a wound offer now."""

from collections.abc import Iterator

from campaigns.actor import Actor
from campaigns.models import Entry
from campaigns.offers import PRIMARY, Button, Offer
from rules.facts import Named
from rules.knack import modifiers
from rules.knack.wounds import healing_test
from rules.terms import Term
from rules.words import _, fold, percent, signed
from sheets.knack import care, resistances
from sheets.knack.care import State
from sheets.knack.forms import CircumstanceForm, GmResistanceForm, PenaltyForm, ResistanceForm
from sheets.knack.models import Purpose, Roll, Sheet, Wound


def offers(state: State, roll: Roll, viewer: Actor) -> Iterator[Offer]:
    """The buttons on the card."""
    if roll.cement_at is not None and roll.is_played_by(viewer) and can_be_cemented(roll, viewer):
        label = _("Cement {skill} {n}", skill=roll.task, n=signed(roll.cement_at))
        yield Offer([Button(label, "knack:cement", (roll.pk,))])


def can_be_cemented(roll: Roll, viewer: Actor) -> bool:
    """Only the latest stand-in can, so its card is the one that follows the sheet."""
    sheet = roll.sheet
    is_open = sheet.latest_roll == roll.pk and not (roll.covered or sheet.dead)
    is_free = roll.stand_in_penalty == 0  # A skill for nothing is the GM's to give.
    return is_open and (viewer.is_gm or not is_free) and fold(roll.task) not in sheet.stats().ratings


def amendments(state: State, roll: Roll, viewer: Actor) -> Iterator[Offer]:
    """The buttons in the card's Amend tray."""
    if roll.closed or not roll.is_played_by(viewer):
        return
    name = f"roll-{roll.pk}"
    if viewer.is_gm and roll.stand_in_penalty is not None and roll.cement_at is not None:
        yield penalty_offer("knack:penalty", roll.pk, name, roll.stand_in_penalty)
    if roll.purpose == Purpose.PLAIN and roll.goal_is_open_to(viewer):
        yield Offer(
            [Button(_("Set the resistance"), "knack:resistance", (roll.pk,))], form=resistance_form(roll, viewer)
        )
    yield from modifier_offers("knack:adjust", roll.pk, name, roll.sheet, roll.terms)


def resistance_form(roll: Roll, viewer: Actor) -> ResistanceForm:
    initial = {"resistance": roll.resistance, "hidden": roll.hidden_goal}
    if not viewer.is_gm:
        return ResistanceForm(initial=initial, auto_id=f"roll-{roll.pk}-%s")
    form = GmResistanceForm(initial=initial, auto_id=f"roll-{roll.pk}-%s")
    form.list_saved(resistances.choices(viewer))
    return form


def penalty_offer(action: str, row_id: int, name: str, penalty: int) -> Offer:
    form = PenaltyForm(initial={"penalty": penalty}, auto_id=f"{name}-%s")
    return Offer([Button(_("Set the penalty"), action, (row_id,))], form=form)


def modifier_offers(action: str, row_id: int, name: str, sheet: Sheet, terms: list[Term]) -> Iterator[Offer]:
    """A circumstance, or one of the negative abilities that are not counted yet."""
    form = CircumstanceForm(prefix="c0", auto_id=f"{name}-%s")
    yield Offer([Button(_("Add this modifier"), action, (row_id,))], form=form)
    counted = {term.source.id for term in terms if isinstance(term.source, Named)}
    flaws = [flaw for flaw in modifiers.negative_abilities(sheet.stats()) if flaw.id and flaw.id not in counted]
    if flaws:
        yield Offer(
            [Button(f"{flaw.name} {signed(flaw.value)}", action, (row_id,), {"flaw": flaw.id}) for flaw in flaws]
        )


def advance_offers(state: State, card: Entry, viewer: Actor) -> Iterator[Offer]:
    if viewer.is_gm and state.prompts_on(card):
        yield Offer([Button(_("Throw them all"), "knack:throw-the-rest", (card.pk,))])


def wound_offers(state: State, sheet: Sheet, wound: Wound, viewer: Actor) -> Iterator[Offer]:
    """The patient has one tap. A friend's player opens the tray, to bring equipment and assistants."""
    now = state.campaign.clock
    if sheet.dead or wound.healed_at is not None or wound.try_at > now:
        return
    buttons = []
    if sheet.is_played_by(viewer):
        due = healing_test(wound.state, now, [each.state for each in sheet.wounds], sheet.rules)
        by, chance = care.due_chance(state, viewer, sheet, due)
        label = _("Try to recover") if by == sheet else _("Have {who} try", who=viewer.read(by.named))
        label += "" if chance is None else f": {percent(chance)}"
        tray = "knack:heal-real" if viewer.real_dice else ""
        buttons.append(Button(label, "knack:heal", (wound.pk,), tray=tray, style=PRIMARY))
    for friend in state.party:
        if friend.waits_on(viewer) and may_treat(friend, sheet, viewer):
            label = _("Treat as {who}", who=friend.short_name)
            buttons.append(Button(label, args=(friend.pk,), sends={"wound": wound.pk}, tray="knack:setup"))
    if buttons:
        yield Offer(buttons)


def may_treat(healer: Sheet, patient: Sheet, viewer: Actor) -> bool:
    """A failure costs the day's try, so one who waits is treated only by their chosen healer, or by their own wish."""
    is_welcome = not patient.waits or patient.healer_id == healer.pk or patient.is_played_by(viewer)
    return is_welcome and not healer.is_down
