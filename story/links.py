"""`[[Name]]` links. Each reader's link finds what that reader may see, so a hidden target is the same as none."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Q

from accounts.models import User
from campaigns.actor import Actor
from campaigns.models import JournalPage, PageCopy, RollTable, Row
from campaigns.models.row import not_kept_from
from rules import markup
from rules.searching import matcher, searchable
from rules.words import fold
from sheets.models import Character, Stock
from sheets.models.belonging import kinds_of_belonging
from story import reading
from story.models import Mention, Part

TARGETS = (JournalPage, Character, Stock, RollTable)
PAGE = JournalPage._meta.label_lower
PERSON = Character._meta.label_lower
TABLE = RollTable._meta.label_lower
MOST_NAMES = 500  # In one page, that "mentioned in" and a rename know of.
LONGEST_NAME = 360  # Once folded. PostgreSQL cannot index a much longer one.
MOST_MENTIONS = 50


class Target(NamedTuple):
    label: str  # Of its model.
    pk: int
    name: str
    mystery_id: int | None = None

    @property
    def key(self) -> str:
        return f"{self.label}:{self.pk}"


def key_of(row: Row) -> str:
    return f"{PERSON if isinstance(row, Character) else row._meta.label_lower}:{row.pk}"


class Linker:
    """All that one viewer can be sent to. Of namesakes a page comes first, then a person, then a thing."""

    def __init__(self, viewer: Actor) -> None:
        self.viewer = viewer

    @cached_property
    def held(self) -> dict[int, reading.Held]:
        return reading.held(self.viewer)

    @cached_property
    def pages(self) -> dict[int, Target]:
        listed = reading.open_pages(self.viewer).values_list("pk", "name", "mystery_id")
        copies = [Target(PAGE, each.page_id, each.name) for each in self.held.values()]
        return {page.pk: page for page in sorted([*(Target(PAGE, *row) for row in listed), *copies])}

    @cached_property
    def targets(self) -> dict[str, Target]:
        return {target.key: target for target in (*self.pages.values(), *self.people_and_things())}

    def people_and_things(self) -> Iterator[Target]:
        viewer = self.viewer
        people = Character.objects.of(viewer).filter(Character.seen_by(viewer, "name")).order_by("in_bestiary", "pk")
        kinds: list[Any] = [model for model in kinds_of_belonging(viewer.campaign.game) if issubclass(model, Stock)]
        entries = [*(model.objects.filter(sheet=None) for model in kinds), RollTable.objects.all()]
        for rows in (people, *(each.of(viewer).filter(not_kept_from(viewer)).order_by("pk") for each in entries)):
            for pk, name in rows.values_list("pk", "name"):
                yield Target(rows.model._meta.label_lower, pk, name)

    @cached_property
    def namesakes(self) -> dict[str, list[Target]]:
        found = defaultdict(list)
        for target in self.targets.values():
            found[fold(target.name)].append(target)
        return found

    def find(self, page_id: int | None, name: str, renamed: str = "") -> Target | None:
        """What a link on this page leads to. `renamed` is the key of what had that name before."""
        if renamed in self.targets:
            return self.targets[renamed]
        found = self.namesakes.get(fold(name), [])
        page = self.pages.get(page_id or 0) if found[1:] else None
        nearby = (each for each in found if page and self.is_in(each, page.mystery_id or page.pk))
        return next(nearby, found[0] if found else None)

    def is_in(self, target: Target, mystery_id: int) -> bool:
        return target.mystery_id == mystery_id or (mystery_id, target.key) in self.parts

    @cached_property
    def parts(self) -> set[tuple[int, str]]:
        """Each mystery's id with the key of each of its people and tables."""
        rows = Part.objects.of(self.viewer).values_list("page__mystery_id", "page_id", "person_id", "table_id")
        return {
            (mystery_id or page_id, f"{PERSON}:{person_id}" if person_id else f"{TABLE}:{table_id}")
            for mystery_id, page_id, person_id, table_id in rows
        }

    def on_page(self, page_id: int | None, text: str) -> dict[str, Target | None]:
        """By folded name, where each link in this text leads."""
        if not (names := markup.linked_names(text)):
            return {}
        renamed = dict(Mention.objects.filter(page_id=page_id or 0).exclude(target="").values_list("name", "target"))
        return {name: self.find(page_id, name, renamed.get(name, "")) for name in names}

    def with_current_names(self, page_id: int | None, text: str, readers: Linker | None = None) -> str:
        """For an export, in which a link has only its name to go by.

        A player is not given what a label hides. Nor do `readers` learn the new name of what they cannot see.
        """
        targets = self.on_page(page_id, text)

        def current(name: str, label: str) -> str:
            target = targets[fold(name)]
            if target is None:
                return markup.as_link(name, label) if self.viewer.is_gm or not label else label
            if fold(target.name) == fold(name):
                return markup.as_link(name, label)
            is_known = readers is None or target.key in readers.targets
            return markup.as_link(target.name, label or ("" if is_known else name))

        return markup.replace_links(text, current)

    def mentions_of(self, key: str, name: str) -> list[Target]:
        """The pages in which this viewer reads a link to that row."""
        candidates = Mention.objects.filter(Q(name=fold(name)) | Q(target=key), page__campaign=self.viewer.campaign)
        found = {}
        for mention in candidates.order_by("-page_id"):
            page = self.pages.get(mention.page_id)
            target = self.find(mention.page_id, mention.name, mention.target) if page else None
            if page and target and target.key == key != page.key and self.reads(mention):
                found[page.pk] = page
            if len(found) == MOST_MENTIONS:
                break
        return list(found.values())

    def reads(self, mention: Mention) -> bool:
        if copy := self.held.get(mention.page_id):
            return mention.name in markup.linked_names(PageCopy.objects.get(pk=copy.copy_id).text)
        return mention.is_present and (mention.is_open or self.viewer.is_gm)

    def suggestions(self, typed: str, most: int) -> list[Target]:
        """One of each name. Those that start as it was typed come first."""
        is_wanted = matcher(typed)
        start = searchable(typed)
        firsts = (found[0] for found in self.namesakes.values())
        wanted = [each for each in firsts if is_wanted(each.name) and markup.as_link(each.name) != each.name]
        return sorted(wanted, key=lambda each: not searchable(each.name).startswith(start))[:most]


def note_mentions(instance: JournalPage, update_fields: Collection[str] | None, raw: bool, **others: Any) -> None:
    """Keep a page's mentions in step with its text."""
    if raw or not (update_fields is None or "text" in update_fields):
        return
    present = set(sorted(name for name in markup.linked_names(instance.text) if len(name) <= LONGEST_NAME)[:MOST_NAMES])
    in_the_open = markup.linked_names(markup.without_secrets(instance.text))
    known = {mention.name: mention for mention in Mention.objects.filter(page=instance)}
    for name, mention in known.items():
        if (mention.is_present, mention.is_open) != (name in present, name in in_the_open):
            update_mention(mention, name in present, name in in_the_open)
    Mention.objects.bulk_create(
        Mention(page=instance, name=name, is_open=name in in_the_open) for name in present - known.keys()
    )


def update_mention(mention: Mention, is_present: bool, is_open: bool) -> None:
    if is_present or PageCopy.objects.filter(page_id=mention.page_id).exists():
        Mention.objects.filter(pk=mention.pk).update(is_present=is_present, is_open=is_open)
    else:
        mention.delete()


def follow_rename(instance: Any, update_fields: Collection[str] | None, **others: Any) -> None:
    """Before a row takes a new name, the links that find it by its old one are tied to it."""
    if "name" not in (update_fields or ()):
        return
    old_name = type(instance).objects.values_list("name", flat=True).get(pk=instance.pk)
    mentions = Mention.objects.filter(page__campaign_id=instance.campaign_id, name=fold(old_name), target="")
    linker = Linker(Actor(User(pk=0), instance.campaign, is_gm=True))
    key = key_of(instance)
    tied = [each.pk for each in mentions if (target := linker.find(each.page_id, each.name)) and target.key == key]
    Mention.objects.filter(pk__in=tied).update(target=key)
