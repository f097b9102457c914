"""What a prompt offers to whoever must answer it. Each kind of question registers a function."""

from collections.abc import Iterable
from functools import singledispatch
from typing import Any

from campaigns.actor import Actor
from campaigns.offers import Offer, require
from campaigns.record import Change
from sheets.models import Prompt
from sheets.questions import Question
from sheets.state import SheetState


@singledispatch
def answers_to(
    question: Question, state: SheetState[Any], prompt: Prompt, viewer: Actor, standing_in: bool
) -> Iterable[Offer]:
    raise NotImplementedError(type(question))


def answers(state: SheetState[Any], prompt: Prompt, viewer: Actor, standing_in: bool = False) -> list[Offer]:
    """A GM who is `standing_in` for the player gets fewer and quieter buttons."""
    if not prompt.sheet.is_played_by(viewer):
        return []
    return [offer for offer in answers_to(prompt.question, state, prompt, viewer, standing_in) if offer.buttons]


def check_answer(change: Change, prompt: Prompt, action: str, otherwise: str = "") -> None:
    state = SheetState(change.campaign, type(prompt.sheet))
    require(answers(state, prompt, change.actor), action, otherwise=otherwise)
