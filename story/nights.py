"""Game nights, which are the log's chapters: beginning one, pinning its cards, and telling what happened in it."""

from collections.abc import Callable
from datetime import timedelta
from functools import cache

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns.actor import Actor, Person
from campaigns.audience import GM_ONLY
from campaigns.contents import Message, Recorded
from campaigns.models import Entry, Undo
from campaigns.record import Change, record
from rules.facts import AnyFact, Fact
from rules.payloads import subclasses
from rules.refusal import Refusal
from rules.words import _, lazy
from story.models import Night
from story.models.memory import LONGEST_RECAP, NIGHTS
from story.preparing import preparing

AN_EVENING = timedelta(hours=12)
MOST_READ = 3000  # Entries at the end of a night, that its draft is made from.
MOST_SENTENCES = 30


class NightBegan(Fact, tag="story.night_began"):
    number: int
    news: AnyFact | None = None

    def sentence(self) -> str:
        night = _("Night {n}", n=self.number)
        return f"{night}. {self.news}" if self.news else night


class Pinned(Fact, tag="story.pinned"):
    name: Person
    wording = lazy("{name} pinned or unpinned a card")


class Rewrote(Fact, tag="story.rewrote"):
    night: int
    wording = lazy("The GM began to rewrite night {night}")


def begin(actor: Actor, refresh: Callable[[Change], AnyFact | None], seen: str | None = None) -> Entry:
    """`refresh` is what the game gives back each night. `seen` is the night that the page showed."""
    with preparing(actor) as change:
        campaign = change.campaign
        if seen not in (None, str(campaign.night)):
            raise Refusal(_("Night {n} has just begun.", n=campaign.night))
        campaign.night += 1
        change.add(Night(number=campaign.night, began=campaign.revision))
        change.log(NightBegan(campaign.night, refresh(change)))
    return change.entry


def pin(actor: Actor, entry_id: int, is_pinned: bool) -> Entry:
    """A pin is for everyone who sees the card."""
    with record(actor, undo=Undo.NOBODY) as change:
        card = change.track(log_for(change.actor).get(pk=entry_id))
        card.pinned = is_pinned
        change.log(Pinned(change.actor.named), card.audience(), quiet=True)
        if change.tracked[Entry, card.pk].unsaved():
            change.topics.add(NIGHTS)
    return change.entry


def log_for(viewer: Actor) -> QuerySet[Entry]:
    return Entry.objects.visible_to(viewer).filter(card=None, quiet=False)


def all_nights(viewer: Actor) -> list[Night]:
    return list(Night.objects.of(viewer).defer("recap").order_by("began", "number"))


def end_of(night: Night, viewer: Actor) -> int:
    """The first revision that is no longer part of it."""
    later = Night.objects.of(viewer).filter(began__gt=night.began).order_by("began").first()
    return later.began if later else viewer.campaign.revision + 1


def to_recall(viewer: Actor) -> Night | None:
    """The latest night; but while that is being played, the one before."""
    latest = list(Night.objects.of(viewer).order_by("-began", "-number")[:2])
    is_being_played = len(latest) == 2 and timezone.now() - latest[0].at < AN_EVENING
    return latest[is_being_played] if latest else None


@cache
def recalled_kinds() -> list[object]:
    return [kind.__struct_config__.tag for kind in subclasses(Fact) if getattr(kind, "in_recap", False)]


def draft(night: Night, viewer: Actor) -> str:
    """From what the night's log shows everyone, whoever asks."""
    end = end_of(night, viewer)
    entries = log_for(viewer.as_onlooker()).filter(revision__range=(max(night.began, end - MOST_READ), end - 1))
    telling = entries.filter(Q(fact__kind__in=recalled_kinds()) | Q(pinned=True), undone=False)
    sentences = [recalled(entry) for entry in telling.order_by("-revision")[:MOST_SENTENCES]]
    return " ".join(dict.fromkeys(reversed(sentences)))


def recalled(entry: Entry) -> str:
    if isinstance(entry.content, Message):
        return _("{who}: “{words}”", who=entry.content.speaker or entry.author, words=entry.content.text[:200])
    # An imported message is a card whose one line is its words.
    lines = entry.content.lines if isinstance(entry.content, Recorded) else []
    words = next((line.text for line in lines if not line.gm_only), "")
    said = entry.fact.recap() if isinstance(entry.fact, Fact) else entry.text
    return f"{said}: {words[:200]}" if words else f"{said.rstrip('.')}."


def rewrite(actor: Actor, night_id: int) -> Entry:
    """Put the draft in the GM's hands."""
    with preparing(actor) as change:
        night = change.load(Night, night_id)
        night.recap = night.recap or draft(night, change.actor)[:LONGEST_RECAP] or str(night)
        change.log(Rewrote(night.number), GM_ONLY, quiet=True)
    return change.entry
