"""The log to read back in: by night, character, kind or words, with no buttons but its pins."""

from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from campaigns import queries
from campaigns.actor import Actor
from campaigns.models import Entry
from campaigns.offers import Button
from rules.words import _
from story import full_text, nights
from story.models import Night
from table.forms.story import ChapterForm
from table.rendering.log import LogItem, log_item, pin_button
from table.rendering.story import Recap, recap
from table.search import index, results, texts
from table.search.texts import Sort
from table.state import Table

PAGE = 30


@dataclass(frozen=True)
class Chapter:
    title: str
    items: list[tuple[int, LogItem, Button]]  # Each with its entry's id, and its pin.


@dataclass(frozen=True)
class ChaptersView:
    form: ChapterForm
    search: str
    recap: Recap | None
    chapters: list[Chapter]
    earlier: str
    latest: str
    is_complete: bool


def chapters(table: Table, asked: dict[str, Any], search: str, viewer: Actor) -> ChaptersView:
    is_complete = index.catch_up(viewer)
    all_nights = nights.all_nights(viewer)
    night = next((each for each in all_nights if each.pk == asked["night"]), None)
    entries = find(asked, search, night, viewer)
    form = ChapterForm(initial=asked, auto_id="chapter-%s")
    form.fields["night"].widget.choices = [("", _("Every night")), *((each.pk, str(each)) for each in all_nights[::-1])]
    form.fields["who"].widget.choices = [("", _("Everyone")), *((sheet.pk, sheet.name) for sheet in table.party)]
    kept = {name: value for name, value in (asked | {"q": search, "until": None}).items() if value}
    return ChaptersView(
        form=form,
        search=search,
        recap=recap(table, night, viewer, _("What happened")) if night else None,
        chapters=by_night(table, entries[:PAGE], all_nights, viewer),
        earlier="?" + urlencode(kept | {"until": entries[PAGE].pk}) if len(entries) > PAGE else "",
        latest="?" + urlencode(kept) if asked["until"] else "",
        is_complete=is_complete,
    )


def find(asked: dict[str, Any], search: str, night: Night | None, viewer: Actor) -> list[Entry]:
    """Newest first, and one more than a page."""
    tags = [asked["kind"], asked["who"] and f"by{asked['who']}"]
    terms = results.wanted(viewer, Sort.ENTRY, results.words_in(search))
    terms += [[texts.tag(viewer.campaign.pk, each)] for each in tags if each]
    first, last = span_of(night, viewer) if night else (0, full_text.LARGEST_ID // texts.SLOTS)
    last = min(last, asked["until"] or last)
    found = full_text.find(terms, PAGE + 1, texts.text_id(Sort.ENTRY, first), texts.text_id(Sort.ENTRY, last))
    entries = queries.entries([texts.sort_and_pk(each)[1] for each in found])
    return sorted((entry for entry in entries if viewer.sees(entry.audience())), key=lambda entry: -entry.pk)


def span_of(night: Night, viewer: Actor) -> tuple[int, int]:
    """The ids of its first and last entries."""
    revisions = (night.began, nights.end_of(night, viewer) - 1)
    ids = nights.log_for(viewer).filter(revision__range=revisions).order_by("revision").values_list("pk", flat=True)
    return ids.first() or 0, ids.last() or 0


def by_night(table: Table, entries: list[Entry], all_nights: list[Night], viewer: Actor) -> list[Chapter]:
    table.expect(entries)
    found: dict[str, Chapter] = {}
    for entry in entries:
        night = next((each for each in reversed(all_nights) if each.began <= entry.revision), None)
        title = str(night) if night else _("Before the first night") if all_nights else ""
        pin = replace(pin_button(entry), style="pin", described=_("Pinned: {what}", what=viewer.read(entry.fact)))
        found.setdefault(title, Chapter(title, [])).items.append((entry.pk, to_read(table, entry, viewer), pin))
    return list(found.values())


def to_read(table: Table, entry: Entry, viewer: Actor) -> LogItem:
    """The live log beside it has the buttons, and the ids."""
    item = log_item(table, entry, viewer)
    item.button = None
    if item.card:
        sections = (each for each in item.card.sections if not each.is_prompt)
        item.card.sections = [replace(each, offers=[], offers_under="", offers_style="", more=[]) for each in sections]
    return item
