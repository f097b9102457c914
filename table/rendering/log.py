"""An entry in the log, and the tray in which it is amended or undone."""

from dataclasses import dataclass
from datetime import datetime

from markupsafe import Markup

from campaigns import undo
from campaigns.actor import Actor
from campaigns.contents import CardLine, Content, Message
from campaigns.models import Entry, Undo
from campaigns.offers import DANGER, LINK, Button, Offer, switch
from rules.words import _, dotted, ngettext
from story.nights import NightBegan
from table.rendering.cards import CardView, describe
from table.rendering.markdown import short_markdown
from table.rendering.sections import Verdict
from table.state import Table

MOST_LINES = 500
MOST_STEPS_CHECKED = 12


@dataclass(frozen=True)
class Saying:
    byline: str
    html: Markup
    aside: str


@dataclass
class LogItem:
    """An entry in the log: a card if it has a `card`, and otherwise a line."""

    revision: int
    at: datetime
    author: str
    undone: bool
    secret: str
    text: str = ""
    said: Saying | None = None
    card: CardView | None = None
    button: Button | None = None
    is_chapter: bool = False


def log_item(table: Table, entry: Entry, viewer: Actor) -> LogItem:
    item = LogItem(entry.revision, entry.at, entry.author, entry.undone, secrecy(entry, viewer))
    if entry.content is None or isinstance(entry.content, Message):
        item.text = viewer.read(entry.fact) + (f" ({entry.author}: {entry.reason})" if entry.reason else "")
        item.said = saying(entry.content, entry, viewer) if entry.content and not entry.undone else None
        item.button = undo_button(table, entry, viewer)
        item.is_chapter = isinstance(entry.fact, NightBegan) and not entry.undone
        return item
    item.card = card_in_log(entry.content, table, entry, viewer)
    if not entry.undone and (item.card.has_part or viewer.may_undo(entry)):
        item.button = Button(_("Amend"), args=(entry.pk,), tray="card", style="text soft")
    return item


def saying(message: Message, entry: Entry, viewer: Actor) -> Saying:
    byline = viewer.read(message.speaker) if message.speaker else entry.author
    is_veiled = viewer.is_gm and message.speaker and message.speaker.hidden
    asides = [_("players read “Someone”") if is_veiled else ""]
    if message.hearer:
        byline = _("{name} to {whom}", name=byline, whom=viewer.read(message.hearer))
        asides.append(_("a whisper, which the GM can read too"))
    return Saying(byline, short_markdown(message.text), dotted(asides))


def card_in_log(content: Content, table: Table, entry: Entry, viewer: Actor) -> CardView:
    card = describe(content, table, entry, viewer)
    for section in card.sections:
        if len(section.lines) > MOST_LINES:
            section.lines = [*section.lines[:MOST_LINES], CardLine(_("The rest is in the log’s export."), "soft")]
    if entry.undone:
        card.verdict = Verdict(_("Voided"), "soft")
    return card


def undo_button(table: Table, entry: Entry, viewer: Actor) -> Button | None:
    if not viewer.may_undo(entry) or table.overtaken.get(entry.pk):
        return None
    return Button(_("Undo"), "undo", (entry.pk,), tray="card" if entry.asks_before_undo else "", style=LINK)


def secrecy(entry: Entry, viewer: Actor) -> str:
    if entry.public:
        return ""
    others = entry.audience().confidants - {viewer.user.pk}
    if not viewer.is_gm:
        return _("Secret: the GM and some players") if others else _("Secret: only you and the GM")
    if not others:
        return _("Secret: only the GM")
    return ngettext("Secret: the GM and one player", "Secret: the GM and {n} players", len(others))


@dataclass(frozen=True)
class StepView:
    text: str
    undo: Button | None


@dataclass(frozen=True)
class AmendTray:
    title: str
    about: str
    groups: list[tuple[str, list[Offer]]]
    steps: list[StepView]
    void: Button | None
    why_not: str
    pin: Button | None


def amend_tray(table: Table, card: Entry, viewer: Actor) -> AmendTray:
    has_rows = bool(card.content and card.content.has_rows and not card.undone)
    groups = [group for group in table.game.cards.amendments(table, card, viewer) if group[1]] if has_rows else []
    steps = Entry.objects.visible_to(viewer).filter(card=card, undone=False).order_by("-pk")
    why_not = undo.why_not(viewer, card)
    if card.content and card.undo == Undo.GM and not (viewer.is_gm or card.undone):
        why_not = _("Only the GM can take back dice.")
    void = Button(_("Void this card") if card.content else _("Undo it"), "undo", (card.pk,), style=DANGER)
    return AmendTray(
        title=_("Amend") if card.content else _("Undo"),
        about=viewer.read(card.fact),
        groups=groups,
        steps=[step_view(step, viewer, index < MOST_STEPS_CHECKED) for index, step in enumerate(steps)],
        void=None if why_not else void,
        why_not=why_not,
        pin=pin_button(card) if card.in_log and not card.undone else None,
    )


def pin_button(card: Entry) -> Button:
    return switch(_("Pinned"), "pin", (card.pk,), card.pinned)


def step_view(step: Entry, viewer: Actor, is_checked: bool) -> StepView:
    text = viewer.read(step.fact)
    can_undo = viewer.may_undo(step) and not (is_checked and undo.why_not(viewer, step))
    button = Button(_("Undo"), "undo", (step.pk,), style=LINK, described=_("Undo: {what}", what=text))
    return StepView(text, button if can_undo else None)
