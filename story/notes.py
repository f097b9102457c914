"""A player's own notes on a page or a person."""

from django.db.models import QuerySet

from campaigns.actor import Actor
from campaigns.edits import Added
from campaigns.record import record
from rules.refusal import Refusal
from rules.words import _
from sheets.cast import load_seen
from sheets.models import Character
from story import reading
from story.models import Note


def readable(viewer: Actor) -> QuerySet[Note]:
    return Note.objects.controlled_by(viewer).filter(author__removed=False).order_by("pk")


def begin(actor: Actor, page_id: int | None = None, person_id: int | None = None) -> Note:
    """It is kept with the player's first character, so that it travels in an export."""
    with record(actor) as change:
        if page_id is None:
            load_seen(change, Character, person_id or 0)
        else:
            reading.read(change.actor, page_id)
        author = Character.objects.of(change.actor).filter(player=actor.user).order_by("pk").first()
        if author is None:
            raise Refusal(_("Notes are kept with your character. Make one first."))
        about = {"author": author, "page_id": page_id, "person_id": person_id}
        note = Note.objects.of(change.actor).filter(**about).first() or change.add(Note(**about))
        change.log(Added(change.actor.named, note.title), note.audience(), quiet=True)
    return note
