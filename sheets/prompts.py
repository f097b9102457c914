"""The one way to wait for someone: a request, an opposed test, a defence, a Death test, or a roll that seeks help."""

from collections.abc import Callable, Iterator, Sequence

from campaigns import queries
from campaigns.actor import Actor, Person
from campaigns.audience import Audience
from campaigns.models import Entry, Member, Role, Undo
from campaigns.offers import LINK, Button, Offer, require
from campaigns.record import Change, record
from rules.facts import AnyFact, Fact, listed
from rules.words import _, lazy
from sheets.cast import audience_of
from sheets.contents import Request
from sheets.models import Character, Helper, Prompt, together
from sheets.questions import Question, Reason, WaitingTest
from sheets.state import SheetState


class Asked(Fact, tag="asked"):
    who: AnyFact
    test: AnyFact
    wording = lazy("The GM asked {who} for {test}")


class AsksFor(Fact, tag="asks_for"):
    test: AnyFact
    wording = lazy("The GM asks for {test}")


class Withdrew(Fact, tag="withdrew"):
    name: Person
    wording = lazy("{name} withdrew a question")


class Proposal(Question):
    """A question that the character on the other side has put, and may call off."""


def ask(
    change: Change, sheet: Character, question: Question, *, about: int | None = None, seeks_help: bool = False
) -> Prompt:
    card = change.save_entry()
    return change.add(
        Prompt(card=card, character_id=sheet.pk, about_id=about, question=question, seeks_help=seeks_help)
    )


def take_up[Q: Question](change: Change, model: type[Character], prompt: Prompt, kind: type[Q]) -> Q:
    """Make this action a step on the prompt's card, load its sheet and helpers, and return what it asks."""
    if not isinstance(prompt.question, kind):
        raise Prompt.DoesNotExist
    change.step_on_card_of(prompt)
    prompt.sheet = change.load(model, prompt.character_id)
    prompt.helpers = change.belonging(Helper, "prompt_id", prompt.pk) if prompt.seeks_help else []
    with_sheets = [helper for helper in prompt.helpers if helper.character_id]
    sheets = together(change.track_all(model, [helper.character_id or 0 for helper in with_sheets]))
    for helper, sheet in zip(with_sheets, sheets, strict=True):
        helper.sheet = sheet
    return prompt.question


def answer[Q: Question](change: Change, model: type[Character], prompt_id: int, kind: type[Q]) -> tuple[Prompt, Q]:
    """Take up a prompt that the actor controls, and close it."""
    prompt = change.own(Prompt, prompt_id)
    question = take_up(change, model, prompt, kind)
    prompt.close(change)
    return prompt, question


def load_asked[C: Character](change: Change, model: type[C], sheet_ids: Sequence[int]) -> list[C]:
    change.actor.require_gm()
    return together([change.load(model, sheet_id) for sheet_id in dict.fromkeys(sheet_ids)])


def open_request(
    change: Change,
    sheets: Sequence[Character],
    test: AnyFact,
    title: AnyFact | None = None,
    audience: Audience | None = None,
) -> None:
    """Start the card on which the GM asks several for one test, which they answer apart from each other."""
    fact = Asked(listed(sheet.named for sheet in sheets), test)
    change.open_card(Request(title or AsksFor(test)), fact, audience or audience_of(*sheets))


def open_on(change: Change, card: Entry) -> list[Prompt]:
    return change.belonging(Prompt, "card_id", card.pk)


def started_by[C: Character](state: SheetState[C], prompt: Prompt) -> Character | None:
    """The character who set this question going, and may call it off."""
    question = prompt.question
    if isinstance(question, WaitingTest) and question.reason == Reason.OWN:
        return state.find(prompt.character_id)
    return state.find(prompt.about_id) if isinstance(question, Proposal) else None


def withdrawal[C: Character](state: SheetState[C], prompt: Prompt, viewer: Actor) -> Iterator[Offer]:
    """The GM can withdraw anything, and a player can call off what they started."""
    starter = started_by(state, prompt)
    if viewer.is_gm or (starter and starter.is_played_by(viewer)):
        label = _("Call off") if starter else prompt.question.withdrawal
        yield Offer([Button(label, "withdraw", (prompt.pk,), style=LINK)])


def withdraw(actor: Actor, model: type[Character], prompt_id: int, go_on: Callable[[Change, Prompt], None]) -> Entry:
    """Close a prompt unanswered. `go_on` then moves its card on."""
    with record(actor, undo=Undo.GM) as change:
        prompt = change.load(Prompt, prompt_id)
        take_up(change, model, prompt, Question)
        offers = withdrawal(SheetState(change.campaign, model), prompt, change.actor)
        require(offers, "withdraw", otherwise=_("Only the GM can do that."))
        prompt.close(change)
        change.log(Withdrew(change.actor.named))
        go_on(change, prompt)
    return change.entry


def throws_real_dice(sheet: Character) -> bool:
    """Dice that leave no choice are thrown unasked, except for someone who throws their own."""
    seats = [seat for seat in queries.belonging(Member, "campaign_id", [sheet.campaign_id]) if seat.real_dice]
    return any(seat.user_id == sheet.player_id if sheet.player_id else seat.role == Role.GM for seat in seats)
