"""What needs one person now. The tab's title, the badges and Web Push all say this."""

from collections.abc import Iterator
from typing import NamedTuple

from campaigns import queries
from campaigns.actor import Actor
from rules.words import _, listing
from sheets.helping import could_help
from table.state import Table


class Call(NamedTuple):
    key: str  # It stays the same for as long as the call does.
    text: str
    entry_id: int = 0  # Of one that only has to be read.


def calls(table: Table, viewer: Actor) -> list[Call]:
    """Those that hold up the table come first."""
    if table.campaign.archived:
        return []
    return [*questions(table, viewer), *own_turn(table, viewer), *handouts(table, viewer), *news(viewer)]


def questions(table: Table, viewer: Actor) -> Iterator[Call]:
    """The newest first, as it is the one that the title names."""
    for prompt in (prompt for prompt in table.prompts[::-1] if viewer.sees(prompt.card.audience())):
        who = prompt.sheet.short_name
        if prompt.sheet.waits_on(viewer):
            yield Call(f"prompt-{prompt.pk}", _("{who}: {what}", who=who, what=prompt.label))
        elif could_help(table, prompt, viewer):
            yield Call(f"help-{prompt.pk}", _("{who} asks for help", who=who))


def own_turn(table: Table, viewer: Actor) -> Iterator[Call]:
    fight = table.fight
    current = fight.current(viewer) if fight else None
    if fight and current and current.sheet.waits_on(viewer):
        turn = fight.encounter.turns[-1]
        text = _("{who}’s turn", who=current.sheet.short_name) if viewer.is_gm else _("Your turn")
        yield Call(f"turn-{current.pk}-{turn.round}-{turn.slot[1]}", text)


def handouts(table: Table, viewer: Actor) -> Iterator[Call]:
    """Each lies in front of them until they put it away."""
    for handout in table.handouts:
        if handout.user_id == viewer.user.pk:
            yield Call(f"shown-{handout.shown}", _("The GM shows you {page}", page=handout.copy.name))


def news(viewer: Actor) -> Iterator[Call]:
    """Only an entry's sentence is said. What was whispered stays off a locked screen."""
    for entry in sorted(queries.entries(list(viewer.unread)), key=lambda entry: -entry.pk):
        if viewer.sees(entry.audience()) and not entry.undone:
            yield Call(f"news-{entry.pk}", viewer.read(entry.fact), entry.pk)


class Badge(NamedTuple):
    calls: list[Call]
    newest_unread: int
    is_current: bool = False  # It leads to the page that is open.


def badge(table: Table, subject: object, viewer: Actor) -> Badge:
    found = calls(table, viewer)
    return Badge(found, max((call.entry_id for call in found), default=0))


def badge_on_log(table: Table, subject: object, viewer: Actor) -> Badge:
    return badge(table, subject, viewer)._replace(is_current=True)


def attendance(table: Table, members: dict[int, Actor], present: frozenset[int], viewer: Actor) -> str:
    """For the GM: who has a page in view, and who is away while something waits for them."""
    others = [member for member in members.values() if member.user.pk != viewer.user.pk]
    here = [member.user.username for member in others if member.user.pk in present]
    away = [member for member in others if member.user.pk not in present]
    awaited = [each for each in away if not each.is_gm and any([*questions(table, each), *own_turn(table, each)])]
    groups = [
        (_("Here: {names}."), here),
        (_("Away, and needed: {names}."), [member.user.username for member in awaited]),
        (_("Away: {names}."), [member.user.username for member in away if member not in awaited]),
    ]
    return " ".join(sentence.format(names=listing(names)) for sentence, names in groups if names)
