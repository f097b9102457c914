"""Joining a friend's roll. Nobody waits for a helper: the roller holds the prompt."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from campaigns.actor import Actor
from campaigns.audience import GM_ONLY
from campaigns.models import Entry
from campaigns.offers import LINK, Button, Offer, require
from campaigns.record import Change, record
from rules.facts import Fact, Named
from rules.words import _, lazy
from sheets import prompts
from sheets.models import Character, Helper, Prompt
from sheets.questions import WaitingTest
from sheets.state import SheetState

HelpOffers = Callable[[Any, Prompt, Actor], Iterable[Offer]]


class Helped(Fact, tag="helped"):
    name: Named
    wording = lazy("{name} helps")


class TurnedDown(Fact, tag="turned_down"):
    name: Named
    wording = lazy("The GM turned down {name}’s help")


class SteppedBack(Fact, tag="stepped_back"):
    name: Named
    wording = lazy("{name} stepped back")


def why_no_help(prompt: Prompt, sheet: Character) -> str:
    """Why this character cannot join the roll. It is empty if they can."""
    earlier = next((helper for helper in prompt.helpers if helper.character_id == sheet.pk), None)
    if not prompt.seeks_help or sheet.pk == prompt.character_id:
        return _("No help was asked for.")
    if sheet.pk == prompt.about_id:
        return _("{name} is on the other side of this roll.", name=sheet.short_name)
    if not sheet.can_help:
        return _("{who} is in no state to help.", who=sheet.short_name)
    if earlier and earlier.turned_down:
        return _("The GM has turned that help down.")
    return _("{name} is helping already.", name=sheet.short_name) if earlier else ""


def could_help[C: Character](state: SheetState[C], prompt: Prompt, viewer: Actor) -> list[tuple[C, str]]:
    """The viewer's characters who can join, each with the start of its button's label."""
    party = state.party if prompt.seeks_help and viewer.sees(prompt.sheet.audience()) else []
    friends = [sheet for sheet in party if sheet.waits_on(viewer) and not why_no_help(prompt, sheet)]
    whom = prompt.sheet.short_name
    if friends and not viewer.is_gm and sum(sheet.waits_on(viewer) for sheet in party) == 1:
        return [(friends[0], _("Help {whom}", whom=whom))]
    return [(friend, _("Help {whom} as {who}", whom=whom, who=friend.short_name)) for friend in friends]


def join(
    change: Change, model: type[Character], prompt_id: int, helper: Helper, help_offers: HelpOffers, action: str
) -> Helper:
    prompt = change.load(Prompt, prompt_id)
    prompts.take_up(change, model, prompt, WaitingTest)
    on_offer = help_offers(SheetState(change.campaign, model), prompt, change.actor)
    if helper.sheet:
        require(on_offer, action, prompt.pk, helper.sheet.pk, otherwise=why_no_help(prompt, helper.sheet))
    else:
        require(on_offer, action)
    helper.prompt = prompt
    change.log(Helped(helper.named), GM_ONLY if prompt.sheet.npc else None)
    return change.add(helper)


def helper_offers(helper: Helper, viewer: Actor) -> Iterator[Offer]:
    """The GM turns help down for good; a helper who steps back may join again."""
    name = viewer.read(helper.named)
    if helper.turned_down:
        yield Offer([], _("{name}’s help was turned down", name=name))
        return
    is_theirs = viewer.is_gm or (helper.sheet and helper.sheet.is_played_by(viewer))
    button = Button(_("Turn down") if viewer.is_gm else _("Step back"), "drop-helper", (helper.pk,), style=LINK)
    caption = _("{name} helps", name=name) if helper.counts else _("{name} can no longer help", name=name)
    yield Offer([button] if is_theirs else [], caption)


def drop_helper(actor: Actor, model: type[Character], helper_id: int) -> Entry:
    with record(actor) as change:
        helper = change.own(Helper, helper_id)
        prompt = change.load(Prompt, helper.prompt_id)
        prompts.take_up(change, model, prompt, WaitingTest)
        require(helper_offers(helper, change.actor), "drop-helper")
        if change.actor.is_gm:
            helper.turned_down = True
            change.log(TurnedDown(helper.named), GM_ONLY if prompt.sheet.npc else None)
        else:
            helper.removed = True
            change.log(SteppedBack(helper.named))
    return change.entry
