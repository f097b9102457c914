"""What a prompt offers now. A GM who is `standing_in` for its player gets the same actions in fewer words."""

from collections.abc import Iterator
from dataclasses import replace

from campaigns.actor import Actor
from campaigns.offers import LINK, PRIMARY, Button, Offer
from rules.vaesen.skills import FEAR, RATINGS, Test
from rules.words import _, dice
from sheets import helping
from sheets.answers import answers_to
from sheets.models import Prompt
from sheets.models.prompt import helper_for
from sheets.questions import Reason
from sheets.vaesen import preview
from sheets.vaesen.forms import GoalForm
from sheets.vaesen.preview import Preview, State
from sheets.vaesen.questions import ApproveGoal, PushOrAccept, ThrowInjury, ThrowTest


@answers_to.register
def throw_test(question: ThrowTest, state: State, prompt: Prompt, viewer: Actor, standing_in: bool) -> list[Offer]:
    if not standing_in:
        return [Offer(test_buttons(state, prompt, question, viewer))]
    throw = throw_button(prompt, question, viewer, _("Roll for {who}", who=prompt.sheet.short_name))
    set_up = Button(_("Set up"), args=(prompt.pk,), tray="vaesen:prompt", style=LINK)
    return [Offer([replace(throw, style=LINK), set_up])]


@answers_to.register
def approve_goal(question: ApproveGoal, state: State, prompt: Prompt, viewer: Actor, standing_in: bool) -> list[Offer]:
    if standing_in:
        return [accept_for(prompt, "vaesen:goal")]
    buttons = [Button(_("Approve"), "vaesen:goal", (prompt.pk,), style=PRIMARY), refusal(prompt)]
    return [Offer(buttons, form=GoalForm(auto_id=f"goal-{prompt.pk}-%s"))]


@answers_to.register
def accept_result(
    question: PushOrAccept, state: State, prompt: Prompt, viewer: Actor, standing_in: bool
) -> list[Offer]:
    if standing_in:
        return [accept_for(prompt, "vaesen:stand")]
    return [Offer([Button(_("Accept the result"), "vaesen:stand", (prompt.pk,))])]


@answers_to.register
def throw_injury(question: ThrowInjury, state: State, prompt: Prompt, viewer: Actor, standing_in: bool) -> list[Offer]:
    label = _("Roll for {who}", who=prompt.sheet.short_name) if standing_in else _("Throw d66")
    tray = "vaesen:injury-d66" if viewer.real_dice else ""
    style = LINK if standing_in else PRIMARY
    return [Offer([Button(label, "vaesen:answer-injury", (prompt.pk,), tray=tray, style=style)])]


def accept_for(prompt: Prompt, action: str) -> Offer:
    return Offer([Button(_("Accept for {who}", who=prompt.sheet.short_name), action, (prompt.pk,), style=LINK)])


def refusal(prompt: Prompt) -> Button:
    return Button(_("Refuse"), "vaesen:refuse-goal", (prompt.pk,))


def throw_button(prompt: Prompt, waiting: ThrowTest, viewer: Actor, label: str) -> Button:
    return Button(
        label, waiting.route, (prompt.pk,), tray="vaesen:prompt-sixes" if viewer.real_dice else "", style=PRIMARY
    )


def test_buttons(state: State, prompt: Prompt, waiting: ThrowTest, viewer: Actor) -> list[Button]:
    change = Button(_("Change"), args=(prompt.pk,), tray="vaesen:prompt")
    if waiting.setup.test.key in FEAR:
        return [*(fear_button(state, prompt, waiting, viewer, test) for test in FEAR.values()), change]
    if waiting.reason == Reason.APPROVAL:
        return [throw_button(prompt, waiting, viewer, _("Approve and roll")), change, refusal(prompt)]
    seen = as_it_stands(state, prompt, waiting, viewer)
    return [throw_button(prompt, waiting, viewer, _("Roll {dice}", dice=dice(seen.dice))), change]


def fear_button(state: State, prompt: Prompt, waiting: ThrowTest, viewer: Actor, test: Test) -> Button:
    seen = preview.of_test(state, viewer, prompt.sheet, replace(waiting.setup, test=test), waiting.stakes, prompt)
    label = f"{RATINGS[test.ratings[0]]}: {with_odds(dice(seen.dice), seen)}"
    return replace(throw_button(prompt, waiting, viewer, label), sends={"test": test.key}, style="button")


def as_it_stands(state: State, prompt: Prompt, waiting: ThrowTest, viewer: Actor) -> Preview:
    return preview.of_test(state, viewer, prompt.sheet, waiting.setup, waiting.stakes, prompt)


def with_odds(text: str, seen: Preview) -> str:
    return f"{text}, {seen.odds}" if seen.odds else text


def help_offers(state: State, prompt: Prompt, viewer: Actor) -> Iterator[Offer]:
    waiting = prompt.question
    if not isinstance(waiting, ThrowTest):
        return
    for friend, label in helping.could_help(state, prompt, viewer):
        then = preview.of_test(state, viewer, prompt.sheet, waiting.setup, waiting.stakes, prompt, [helper_for(friend)])
        gain = then.dice - as_it_stands(state, prompt, waiting, viewer).dice
        button = Button(f"{label}: {with_odds(f'+{dice(gain)}', then)}", "vaesen:help", (prompt.pk, friend.pk))
        yield Offer([button], style="yours")
