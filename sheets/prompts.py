"""The one way to wait for someone: a request, an opposed test, a defence, a Death test, or a roll that seeks help."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet

from campaigns import queries
from campaigns.actor import Actor
from campaigns.audience import GM_ONLY
from campaigns.models import Entry, Member, Role, Undo
from campaigns.record import Change, record
from orm.prepared import prepared
from rules.refusal import Refusal
from rules.words import _, listing
from sheets.cast import audience_of
from sheets.models import Character, Helper, Prompt, together

C = TypeVar("C", bound=Character)


@prepared
def open_prompts(campaign_id: int) -> QuerySet[Prompt]:
    return Prompt.objects.filter(campaign_id=campaign_id, removed=False).select_related("card").order_by("pk")


def ask(change: Change, sheet: Character, kind: str, label: str, /, *, seeks_help: bool = False, **data: Any) -> Prompt:
    card = change.save_entry()
    return change.add(
        Prompt(card=card, character_id=sheet.pk, kind=kind, label=label, data=data, seeks_help=seeks_help)
    )


def take_up(change: Change, prompt: Prompt, *kinds: str) -> Prompt:
    """Make this action a step on the prompt's card."""
    if kinds and prompt.kind not in kinds:
        raise Prompt.DoesNotExist
    change.step_on_card_of(prompt)
    prompt.helpers = change.belonging(Helper, "prompt_id", prompt.pk)
    return prompt


def answer(change: Change, prompt_id: int, *kinds: str) -> Prompt:
    prompt = take_up(change, change.own(Prompt, prompt_id), *kinds)
    for row in (prompt, *prompt.helpers):
        row.removed = True
    return prompt


def answer_test(change: Change, model: type[C], prompt_id: int, *kinds: str) -> tuple[Prompt, C]:
    prompt = answer(change, prompt_id, *kinds)
    sheet = change.load(model, prompt.character_id)
    change.say(_("{who} rolled", who=sheet.known_as))
    return prompt, sheet


def open_request(change: Change, model: type[C], sheet_ids: Sequence[int], test: str, title: str = "") -> list[C]:
    """The card on which the GM asks several for one test, which they answer apart from each other."""
    change.actor.require_gm()
    sheets = together([change.load(model, sheet_id) for sheet_id in dict.fromkeys(sheet_ids)])
    change.entry.data = {"title": title or _("The GM asks for {test}", test=test), "apart": True}
    who = listing(sheet.known_as for sheet in sheets)
    change.say(_("The GM asked {who} for {test}", who=who, test=test), audience_of(*sheets))
    return sheets


def open_on(change: Change, card: Entry) -> list[Prompt]:
    return change.belonging(Prompt, "card_id", card.pk)


def withdraw(actor: Actor, prompt_id: int, go_on: Callable[[Change, Prompt], None]) -> Entry:
    """The GM can withdraw anything, and a player what they asked of themselves. The game then moves the card on."""
    with record(actor, "withdrew", undo=Undo.GM) as change:
        prompt = answer(change, prompt_id)
        if not may_withdraw(change.actor, prompt):
            raise Refusal(_("Only the GM can do that."))
        change.say(_("{name} withdrew a question", name=change.actor.name))
        go_on(change, prompt)
    return change.entry


def may_withdraw(actor: Actor, prompt: Prompt) -> bool:
    return actor.is_gm or prompt.kind == "own"


def throws_real_dice(sheet: Character) -> bool:
    """Dice that leave no choice are thrown unasked, except for someone who throws their own."""
    seats = [seat for seat in queries.belonging(Member, "campaign_id", [sheet.campaign_id]) if seat.real_dice]
    return any(seat.user_id == sheet.player_id if sheet.player_id else seat.role == Role.GM for seat in seats)


def ask_for_help(change: Change, sheet: Character, test: str, data: dict[str, Any]) -> Prompt:
    """The roller holds the prompt, and friends join it."""
    if data["stakes"]["secret"]:
        raise Refusal(_("Asking for help shows the roll to the table. Switch Secret off first."))
    return ask(change, sheet, "own", test, seeks_help=True, **data)


def seek_help(change: Change, prompt: Prompt, data: dict[str, Any]) -> Prompt:
    prompt.data, prompt.seeks_help = prompt.data | data, True
    change.say(_("{who} asked for help", who=prompt.character.known_as))
    return prompt


def join(change: Change, prompt_id: int, helper: Callable[[Prompt], Helper]) -> Helper:
    prompt = take_up(change, change.load(Prompt, prompt_id))
    new = helper(prompt)
    if not prompt.seeks_help or new.character_id == prompt.character_id:
        raise Refusal(_("No help was asked for."))
    for other in prompt.helpers:
        if new.character_id and other.character_id == new.character_id:
            raise Refusal(
                _("The GM has turned that help down.")
                if other.turned_down
                else _("{name} is helping already.", name=new.name)
            )
    new.prompt = prompt
    change.say(_("{name} helps", name=new.name), GM_ONLY if prompt.character.npc else None)
    return change.add(new)


def drop_helper(actor: Actor, helper_id: int) -> Entry:
    """The GM turns help down for good; a helper who steps back may join again."""
    with record(actor, "unhelped") as change:
        helper = change.own(Helper, helper_id)
        change.step_on(helper.prompt.card)
        if change.actor.is_gm:
            helper.turned_down = True
            change.say(
                _("The GM turned down {name}’s help", name=helper.name),
                GM_ONLY if helper.prompt.character.npc else None,
            )
        elif not helper.turned_down:
            helper.removed = True
            change.say(_("{name} stepped back", name=helper.name))
    return change.entry
