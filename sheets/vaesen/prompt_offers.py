"""What a prompt offers now. A GM who is `standing_in` for its player gets the same actions in fewer words."""

from collections.abc import Iterator
from dataclasses import replace

from campaigns.actor import Actor
from campaigns.offers import LINK, PRIMARY, Button, Offer
from rules.vaesen.skills import FEAR, RATINGS, Test
from rules.words import _, dice
from sheets import helping
from sheets.models import Prompt
from sheets.models.prompt import helper_for
from sheets.questions import Reason
from sheets.vaesen import preview
from sheets.vaesen.forms import GoalForm
from sheets.vaesen.preview import Preview, State
from sheets.vaesen.questions import ApproveGoal, PushOrAccept, ThrowInjury, ThrowTest


def answers(state: State, prompt: Prompt, viewer: Actor, standing_in: bool = False) -> Iterator[Offer]:
    if not prompt.sheet.is_played_by(viewer):
        return
    who = prompt.sheet.short_name
    match prompt.question:
        case ThrowTest() as waiting if standing_in:
            throw = throw_button(prompt, waiting, viewer, _("Roll for {who}", who=who))
            yield Offer(
                [replace(throw, style=LINK), Button(_("Set up"), args=(prompt.pk,), tray="vaesen:prompt", style=LINK)]
            )
        case ThrowTest() as waiting:
            yield Offer(test_buttons(state, prompt, waiting, viewer))
        case ApproveGoal() if standing_in:
            yield Offer([Button(_("Accept for {who}", who=who), "vaesen:goal", (prompt.pk,), style=LINK)])
        case ApproveGoal():
            buttons = [Button(_("Approve"), "vaesen:goal", (prompt.pk,), style=PRIMARY), refusal(prompt)]
            yield Offer(buttons, form=GoalForm(auto_id=f"goal-{prompt.pk}-%s"))
        case PushOrAccept():
            label = _("Accept for {who}", who=who) if standing_in else _("Accept the result")
            yield Offer([Button(label, "vaesen:stand", (prompt.pk,), style=LINK if standing_in else "button")])
        case ThrowInjury():
            label = _("Roll for {who}", who=who) if standing_in else _("Throw d66")
            tray = "vaesen:injury-d66" if viewer.real_dice else ""
            yield Offer(
                [Button(label, "vaesen:answer-injury", (prompt.pk,), tray=tray, style=LINK if standing_in else PRIMARY)]
            )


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
    return replace(throw_button(prompt, waiting, viewer, label), sends={"test": test.key})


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
