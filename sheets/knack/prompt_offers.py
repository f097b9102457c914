"""What a prompt offers now. A GM who is `standing_in` for its player gets the same actions in fewer words."""

from collections.abc import Iterator
from dataclasses import replace

from django.forms import Form

from campaigns.actor import Actor
from campaigns.offers import LINK, PRIMARY, Button, Offer
from rules.knack import modifiers
from rules.knack.modifiers import Kind
from rules.knack.wounds import Step
from rules.words import _, ngettext, percent, signed
from sheets import helping
from sheets.answers import answers_to
from sheets.knack import care, preview
from sheets.knack.care import State
from sheets.knack.forms import AssistantForm, StandInForm
from sheets.knack.models import Sheet, Wound
from sheets.knack.questions import FaceDeath, PlayDay, ThrowHealth, ThrowTest
from sheets.knack.roll_offers import modifier_offers, penalty_offer
from sheets.knack.stakes import with_stakes
from sheets.models import Prompt
from sheets.models.prompt import helper_for


@answers_to.register
def throw_test(question: ThrowTest, state: State, prompt: Prompt, viewer: Actor, standing_in: bool) -> list[Offer]:
    return as_offers(test_buttons(state, prompt, question, viewer), prompt, standing_in)


@answers_to.register
def throw_health(
    question: ThrowHealth | FaceDeath, state: State, prompt: Prompt, viewer: Actor, standing_in: bool
) -> list[Offer]:
    is_real = viewer.real_dice or (isinstance(question, ThrowHealth) and question.real)
    throw = throw_button(prompt, _("Throw Health"), "knack:answer-health", is_real)
    return [] if prompt.sheet.dead else as_offers([throw], prompt, standing_in)


@answers_to.register
def play_day(question: PlayDay, state: State, prompt: Prompt, viewer: Actor, standing_in: bool) -> list[Offer]:
    return as_offers(day_buttons(state, prompt, question, viewer, standing_in), prompt, standing_in)


def as_offers(buttons: list[Button], prompt: Prompt, standing_in: bool) -> list[Offer]:
    return [Offer([for_the_gm(button, prompt.sheet) for button in buttons] if standing_in else buttons)]


def for_the_gm(button: Button, sheet: Sheet) -> Button:
    label = _("Roll for {who}", who=sheet.short_name) if button.style == PRIMARY else _("Set up")
    return replace(button, label=label, style=LINK)


def throw_button(prompt: Prompt, label: str, action: str, is_real: bool) -> Button:
    return Button(label, action, (prompt.pk,), tray="knack:prompt" if is_real else "", style=PRIMARY)


def why_stuck(state: State, prompt: Prompt, waiting: ThrowTest) -> str:
    """Why this test cannot be thrown with any skill. It is empty if it can."""
    sheet = prompt.sheet
    setup = with_stakes(sheet.by_name(waiting.setup), waiting.stakes)
    if sheet.dead or (sheet.is_down and not (setup.is_health and not waiting.stakes.is_reply)):
        return _("{who} is down, and cannot roll.", who=sheet.short_name)
    other = state.find(prompt.about_id)
    if waiting.stakes.wound:
        wound = Wound.objects.filter(pk=waiting.stakes.wound, removed=False, healed_at=None, sheet__dead=False).first()
        return "" if wound and wound.try_at <= state.campaign.clock else _("That wound cannot be treated now.")
    return _("{who} has fallen since.", who=other.named) if other and other.is_down else ""


def lacks_training(prompt: Prompt, waiting: ThrowTest) -> bool:
    return modifiers.needs_training(prompt.sheet.stats(), prompt.sheet.by_name(waiting.setup))


def test_buttons(state: State, prompt: Prompt, waiting: ThrowTest, viewer: Actor) -> list[Button]:
    if why_stuck(state, prompt, waiting):
        return []
    if lacks_training(prompt, waiting):
        return [Button(_("Use another skill"), "knack:answer", (prompt.pk,), tray="knack:prompt", style=LINK)]
    label = _("Roll {dice}", dice=preview.of_waiting(state, viewer, prompt, waiting).formula)
    change = Button(_("Change"), args=(prompt.pk,), tray="knack:prompt")
    return [throw_button(prompt, label, "knack:answer", viewer.real_dice), change]


def day_buttons(state: State, prompt: Prompt, day: PlayDay, viewer: Actor, standing_in: bool) -> list[Button]:
    dues = care.dues(prompt.sheet, day.until)
    label = ngettext("Throw the test", "Throw the tests", len(dues)) if dues else _("Nothing to throw: let time pass")
    throw = throw_button(prompt, label, "knack:answer-day", viewer.real_dice and bool(dues))
    healing = next((due for due in dues if due.step == Step.HEALING_TEST), None)
    if standing_in or healing is None:
        return [throw]
    buttons = []
    for healer, chance in care.better_healers(state, viewer, prompt.sheet, healing):
        label = _("Let {who} treat", who=healer.short_name) + ("" if chance is None else f": {percent(chance)}")
        buttons.append(Button(label, "knack:healer", (prompt.character_id,), {"healer": healer.pk}, style=PRIMARY))
    buttons.append(replace(throw, style="button") if buttons else throw)
    is_dying = any(due.step == Step.DEATH_TEST for due in dues)
    if not (viewer.real_dice and is_dying):  # The tray for real dice has its own Wait.
        label = _("Wait: Death test only") if is_dying else _("Wait")
        buttons.append(Button(label, "knack:answer-day", (prompt.pk,), {"wait": "true"}))
    return buttons


def help_offers(state: State, prompt: Prompt, viewer: Actor) -> Iterator[Offer]:
    waiting = prompt.question
    if not (isinstance(waiting, ThrowTest) and prompt.seeks_help) or why_stuck(state, prompt, waiting):
        return
    now = preview.of_waiting(state, viewer, prompt, waiting)
    for friend, label in helping.could_help(state, prompt, viewer):
        then = preview.of_waiting(state, viewer, prompt, waiting, helper_for(friend))
        button = Button(label, "knack:assist", (prompt.pk, friend.pk))
        if then.modifier > now.modifier:
            gain = ", ".join(filter(None, [signed(then.modifier - now.modifier), then.odds]))
            yield Offer([replace(button, label=f"{label}: {gain}")], style="yours")
        elif not viewer.is_gm and (form := stand_in_form(prompt, friend)):
            yield Offer([button], form=form, style="yours")
    if viewer.is_gm:
        button = Button(_("Add"), "knack:add-assistant", (prompt.pk,))
        form = AssistantForm(auto_id=f"assistant-{prompt.pk}-%s")
        yield Offer([button], form=form, folded_under=_("Add an NPC assistant"))


def stand_in_form(prompt: Prompt, friend: Sheet) -> Form | None:
    """The skills that would still give something as a stand-in."""
    penalty = friend.rules.stand_in
    choices = [
        (skill.id, _("With {skill}, as {n}", skill=skill.name, n=signed(skill.value + penalty)))
        for skill in friend.stats().of(Kind.SKILL)
        if skill.value + penalty > 0
    ]
    form = StandInForm(auto_id=f"assist-{prompt.pk}-{friend.pk}-%s")
    form.fields["stand_in"].widget.choices = choices
    return form if choices else None


def amendments(state: State, prompt: Prompt, viewer: Actor) -> Iterator[Offer]:
    """What the GM can rule about a test that is still waiting, in the card's Amend tray."""
    waiting = prompt.question
    if viewer.is_gm and isinstance(waiting, ThrowTest):
        name = f"waiting-{prompt.pk}"
        terms = preview.of_waiting(state, viewer, prompt, waiting).terms
        yield from modifier_offers("knack:impose", prompt.pk, name, prompt.sheet, terms)
        penalty = prompt.sheet.rules.stand_in if waiting.stakes.penalty is None else waiting.stakes.penalty
        yield penalty_offer("knack:impose-penalty", prompt.pk, name, penalty)
