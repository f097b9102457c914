"""After a mystery the players answer the group's XP questions, and the GM confirms what they come to."""

from collections.abc import Collection, Iterator, Mapping
from typing import ClassVar

from campaigns.actor import Actor
from campaigns.models import Campaign, Entry
from campaigns.offers import LINK, PRIMARY, Button, Offer, require
from campaigns.record import Change, record
from rules.facts import AnyFact, Fact, Named, Plain
from rules.refusal import Refusal
from rules.vaesen.house import Rules
from rules.words import Label, _, lazy, ngettext
from sheets import prompts
from sheets.answers import answers_to
from sheets.contents import RollCard
from sheets.models import Prompt
from sheets.questions import Question
from sheets.vaesen import calendar
from sheets.vaesen.models import Headquarters, Sheet, Tally
from sheets.vaesen.preview import State
from story import running
from story.preparing import preparing
from story.vaesen.beginning import ChooseAdvantage


class UsualQuestion(Fact, tag="vaesen.usual_question"):
    rule: str
    place: int

    def sentence(self) -> str:
        return str(getattr(Rules(), self.rule)[self.place])


class XpQuestions(RollCard, tag="card.vaesen.xp_questions"):
    answered_apart: ClassVar[bool] = True


class AnswerXp(Question, tag="vaesen.answer_xp"):
    questions: list[AnyFact]
    withdrawal: ClassVar[Label] = lazy("Skip")

    @property
    def label(self) -> str:
        return _("The XP questions")


class AskedXp(Fact, tag="vaesen.asked_xp"):
    wording = lazy("The GM asks the XP questions")


class AnsweredXp(Fact, tag="vaesen.answered_xp"):
    who: Named
    wording = lazy("{who} answered the XP questions")


class GainedPoints(Fact, tag="vaesen.gained_points"):
    home: AnyFact
    points: int

    def sentence(self) -> str:
        return ngettext(
            "{home} gains {n} development point", "{home} gains {n} development points", self.points, home=self.home
        )


def questions(campaign: Campaign, rule: str) -> list[AnyFact]:
    """The group's own as they were typed, or else ours, which each player reads in their language."""
    asked = getattr(Rules.of(campaign.options), rule)
    return [Plain(text) if rule in campaign.options else UsualQuestion(rule, place) for place, text in enumerate(asked)]


def open_tallies(viewer: Actor) -> list[Tally]:
    return list(Tally.objects.of(viewer).filter(settled=False).order_by("pk"))


def check_nothing_new(change: Change, seen: int) -> None:
    """`seen` is the revision at which the tray was opened. It cannot give its XP twice, or miss a later answer."""
    since = Entry.objects.filter(campaign=change.campaign, revision__gt=seen)
    kinds = [kind.__struct_config__.tag for kind in (AskedXp, AnsweredXp, calendar.MysteryEnded, running.Began)]
    if news := since.filter(fact__kind__in=kinds, undone=False).last():
        raise Refusal(_("Since this was opened: {what}. Open it again.", what=change.actor.read(news.fact)))


def ask_offers(viewer: Actor, party: list[Sheet]) -> Iterator[Offer]:
    if party and questions(viewer.campaign, "xp_questions") and not open_tallies(viewer):
        yield Offer([Button(_("Ask the XP questions on their phones"), "vaesen:ask-xp")])


def ask(actor: Actor) -> Entry:
    with preparing(actor) as change:
        party = calendar.load_party(change)
        refusal = _("The questions have been asked already, or there is nobody or nothing to ask.")
        require(ask_offers(change.actor, party), "vaesen:ask-xp", otherwise=refusal)
        asked = questions(change.campaign, "xp_questions")
        card = change.open_card(XpQuestions(), AskedXp())
        for sheet in party:
            change.add(Tally(card=card, sheet=sheet))
            prompts.ask(change, sheet, AnswerXp(asked))
    return change.entry


@answers_to.register
def xp_answers(question: AnswerXp, state: State, prompt: Prompt, viewer: Actor, standing_in: bool) -> list[Offer]:
    label = _("Answer for {who}", who=prompt.sheet.short_name) if standing_in else _("Answer the questions")
    style = LINK if standing_in else PRIMARY
    return [Offer([Button(label, "vaesen:answer-xp", (prompt.pk,), tray="vaesen:xp-questions", style=style)])]


def answer(actor: Actor, prompt_id: int, yeses: Collection[int]) -> Entry:
    """`yeses` are places in the list of questions."""
    with record(actor) as change:
        prompt, question = prompts.answer(change, Sheet, prompt_id, AnswerXp)
        for tally in change.all(Tally.objects.filter(card=prompt.card, sheet=prompt.sheet)):
            tally.yeses = [asked for place, asked in enumerate(question.questions) if place in yeses]
        change.log(AnsweredXp(prompt.sheet.named))
    return change.entry


def end(actor: Actor, awards: Mapping[int, int], points: int = 0, seen: int | None = None) -> Entry:
    """It works with no prepared mystery too, and with the questions unasked."""
    with preparing(actor) as change:
        if seen is not None:
            check_nothing_new(change, seen)
        for tally in open_tallies(change.actor):
            change.track(tally).settled = True
        for prompt in change.all(Prompt.objects.all()):
            if isinstance(prompt.question, AnswerXp | ChooseAdvantage):
                prompt.close(change)
        running.close(change)
        calendar.end_mystery(change, awards, develop(change, points))
    return change.entry


def develop(change: Change, points: int) -> list[AnyFact]:
    homes = change.all(Headquarters.objects.all()) if points else []
    for home in homes:
        home.points += points
    return [GainedPoints(home.title, points) for home in homes]
