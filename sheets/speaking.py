"""What is typed in the chat: a message, a whisper or a roll, as oneself or as a character."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns import chat, unread
from campaigns.actor import Actor, person
from campaigns.audience import TABLE, secret_with
from campaigns.contents import Message
from campaigns.models import Entry, Member, Role, Undo
from campaigns.record import Change, record
from rules import markup
from rules.dice import Dice, RandomDice
from rules.facts import AnyFact, Named
from rules.refusal import Refusal
from rules.words import _, fold, listing
from sheets.characters import TheGm
from sheets.models import Character

WHISPER = ("w", "whisper")
ROLL = ("r", "roll")
# A backslash is the slash's usual slip. Two slashes are one that is meant as text.
COMMAND = re.compile(r"(?:/(?!/)|\\(?=\w))\s*([^\W\d]*)(.*)", re.DOTALL)
LATE_WHISPER = re.compile(r"\n\s*/(?:w|whisper)\s", re.IGNORECASE)
MOST_WORDS_IN_A_NAME = 12


class Hearer(NamedTuple):
    named: AnyFact
    user_id: int | None  # None for the GM, who reads everything.


def say(actor: Actor, text: str, speaker_id: int | None = None, dice: Dice | None = None) -> Entry:
    command, rest = split_command(text)
    with record(actor, undo=Undo.GM if command in ROLL else Undo.AUTHOR) as change:
        speaker = speaker_named(change.actor, speaker_id) if speaker_id else None
        if command in ROLL:
            return chat.roll_typed(change, rest, speaker, dice or RandomDice())
        if command in WHISPER:
            return whisper(change, rest, speaker)
        return chat.post(change, Message(rest, speaker), TABLE)


def whisper(change: Change, text: str, speaker: Named | None) -> Entry:
    hearer, words = split_hearer(change.actor, text)
    card = chat.post(change, Message(words, speaker, hearer.named), secret_with(change.actor.user.pk, hearer.user_id))
    if hearer.user_id:
        unread.tell_players(change, [hearer.user_id])
    else:
        unread.tell_gms(change)
    return card


def split_command(text: str) -> tuple[str, str]:
    """What looks like a command and is none is refused, as it may have been meant for one person's eyes."""
    found = COMMAND.fullmatch(text)
    command = found[1].lower() if found else ""
    if markup.has_secret(text):
        raise Refusal(_("Nothing was sent. Only a page hides a secret block, or the target of a link with a label."))
    if LATE_WHISPER.search(text):
        raise Refusal(_("Nothing was sent. A whisper is a message of its own, which starts with /w."))
    if found and command not in (*WHISPER, *ROLL):
        raise Refusal(_("Nothing was sent. The commands are /w NAME text and /r 2d6+3. Type // for a slash."))
    return (command, found[2].strip()) if found else ("", text.removeprefix("/"))


def voices(viewer: Actor) -> QuerySet[Character]:
    """Those that the viewer may speak as."""
    return Character.objects.controlled_by(viewer).filter(in_bestiary=False)


def speaker_named(actor: Actor, speaker_id: int) -> Named:
    if speaker := voices(actor).filter(pk=speaker_id).first():
        return speaker.named
    raise Refusal(_("Nothing was sent. You can no longer speak as that character."))


def hearers(actor: Actor) -> Iterator[tuple[str, Hearer]]:
    """Every name that a whisper can go to: the members', and their characters'."""
    members = list(Member.objects.of(actor).select_related("user"))
    players = {member.user_id: member.user_id for member in members if member.role == Role.PLAYER}
    for name in ("GM", _("GM"), _("the GM")):
        yield name, Hearer(TheGm(), None)
    for member in members:
        yield member.user.username, Hearer(person(member.user), players.get(member.user_id))
    for sheet in Character.objects.of(actor).filter(Character.seen_by(actor, "name"), npc=False):
        for name in (sheet.name, sheet.short_name):
            yield name, Hearer(sheet.named, players.get(sheet.player_id or 0))


def split_hearer(actor: Actor, text: str) -> tuple[Hearer, str]:
    """A name that could be two people's is refused, and never guessed at."""
    everyone = list(hearers(actor))
    found = meant(everyone, text.partition(":")[0], text.partition(":")[2]) if ":" in text else []
    found = found or [each for name, rest in cuts(text) for each in meant(everyone, name, rest)]
    if not found:
        raise Refusal(_("Nothing was sent. After /w, name a player, their character or the GM."))
    users = {hearer.user_id for hearer, _rest in found}
    if len(users) > 1:
        names = dict.fromkeys(name for name, hearer in everyone if hearer.user_id in users)
        message = _("Nothing was sent. That could be two people. Type one of these, and a colon: {names}")
        raise Refusal(message.format(names=listing(names, either=True)))
    hearer, rest = found[-1]
    if not rest:
        raise Refusal(_("Type the whisper after the name."))
    return hearer, rest


def meant(everyone: list[tuple[str, Hearer]], typed: str, rest: str) -> list[tuple[Hearer, str]]:
    wanted = fold(typed).strip('@",')
    return [(hearer, rest.strip()) for name, hearer in everyone if fold(name) == wanted]


def cuts(text: str) -> Iterator[tuple[str, str]]:
    """Each way to read the text as a name and a message, shortest name first."""
    for word in islice(re.finditer(r"\S+", text), MOST_WORDS_IN_A_NAME):
        yield text[: word.end()], text[word.end() :]
