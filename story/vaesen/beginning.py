"""Before a mystery, each player character gains an Advantage."""

from typing import ClassVar

from django import forms

from campaigns.actor import Actor
from campaigns.fields import limits_of
from campaigns.models import Entry
from campaigns.offers import PRIMARY, Button, Offer
from campaigns.record import Change, record
from rules.facts import Fact, Named
from rules.words import Label, _, lazy
from sheets import prompts
from sheets.answers import answers_to
from sheets.contents import RollCard
from sheets.models import Prompt
from sheets.questions import Question
from sheets.vaesen.calendar import load_party
from sheets.vaesen.models import Sheet
from sheets.vaesen.preview import State

LONGEST_ADVANTAGE = limits_of(Sheet._meta.get_field("advantage"))["max_length"]


class Preparations(RollCard, tag="card.vaesen.preparations"):
    answered_apart: ClassVar[bool] = True


class ChooseAdvantage(Question, tag="vaesen.choose_advantage"):
    withdrawal: ClassVar[Label] = lazy("Skip")

    @property
    def label(self) -> str:
        return _("An Advantage")


class TookAdvantage(Fact, tag="vaesen.took_advantage"):
    who: Named
    advantage: str
    wording = lazy("{who} sets out with an Advantage: {advantage}")


class NewAdvantageForm(forms.Form):
    text = forms.CharField(label=lazy("Such as: a night with the old maps"), max_length=LONGEST_ADVANTAGE)


def ask_for_advantages(change: Change) -> None:
    change.open_card(Preparations(), change.entry.fact)
    for sheet in load_party(change):
        prompts.ask(change, sheet, ChooseAdvantage())


@answers_to.register
def advantage(question: ChooseAdvantage, state: State, prompt: Prompt, viewer: Actor, standing_in: bool) -> list[Offer]:
    if standing_in:
        return []
    form = NewAdvantageForm(initial={"text": prompt.sheet.advantage}, auto_id=f"advantage-{prompt.pk}-%s")
    return [Offer([Button(_("Take it"), "vaesen:advantage", (prompt.pk,), style=PRIMARY)], form=form)]


def take_advantage(actor: Actor, prompt_id: int, text: str) -> Entry:
    with record(actor) as change:
        prompt, _question = prompts.answer(change, Sheet, prompt_id, ChooseAdvantage)
        prompt.sheet.advantage = text
        prompt.sheet.advantage_used = False
        change.log(TookAdvantage(prompt.sheet.named, text))
    return change.entry
