"""Actors and items from Foundry VTT's Vaesen system, old and new. They are told apart by shape, not by version."""

import re
from collections.abc import Iterator
from copy import copy
from typing import Any

from campaigns.models import Campaign, JournalPage, Row
from rules.refusal import Refusal
from rules.vaesen import pool
from rules.vaesen.conditions import BROKEN, CONDITIONS, LABELS
from rules.vaesen.skills import ATTRIBUTES, POWERS, SKILLS
from rules.words import _, lazy
from sheets.importing.foundry_text import MOST_TAGS, Prose, dig, integer, is_yes, keep_within_limits, says_more, words
from sheets.importing.parcel import Parcel, UnknownDocument
from sheets.models import Belonging
from sheets.models.belonging import MOST_BELONGINGS, SHEET_IS_FULL
from sheets.vaesen.models import Headquarters, Injury, Item, ItemKind, Sheet, Upgrade, VaesenCondition
from table.vaesen.importing.foundry_items import ITEMS, MODELS, THEIRS, listed, says_nothing


def system_of(thing: Any) -> dict[str, Any]:
    system = dig(thing, "system") or dig(thing, "data")
    return system if isinstance(system, dict) else {}


def read(document: Any) -> Parcel:
    origin = words(dig(document, "_stats.exportSource.systemId") or dig(document, "flags.exportSource.system"))
    kind = words(dig(document, "type"))
    if origin not in ("", "vaesen"):
        raise Refusal(_("This is from Foundry’s {system} system, not from Vaesen.", system=origin[:40]))
    has_system = isinstance(dig(document, "system") or dig(document, "data"), dict) or dig(document, "system") == {}
    if not (has_system and kind):
        raise UnknownDocument(_("This is neither an Inkhorn export nor a document from Foundry that Inkhorn reads."))
    if not words(document.get("name")):
        raise Refusal(_("This Foundry actor or item has no name. Give it one, and export it again."))
    if len(listed(document.get("items"))) > MOST_BELONGINGS:
        raise Refusal(SHEET_IS_FULL.format(most=MOST_BELONGINGS))
    reader = Reader(document)
    if kind in READERS:
        reader.run()
    else:
        reader.run_item()
    return reader.parcel


class Reader:
    def __init__(self, actor: dict[str, Any]) -> None:
        self.actor = actor
        self.system = system_of(actor)
        self.parcel = Parcel(" ".join(words(actor["name"]).split()), "vaesen", words(actor["type"]))
        self.private: list[str] = []  # Secret blocks, and whatever else the party should not read.
        self.tags = 0

    def run(self) -> None:
        owner = READERS[self.parcel.what](self)
        owner.name = self.parcel.name
        self.parcel.rows.append(owner)
        for item in listed(self.actor.get("items")):
            self.take(owner, words(dig(item, "name")) or _("Unnamed"), words(dig(item, "type")), system_of(item))
        notes = "\n\n".join(filter(None, self.private))
        self.parcel.page = "library" if isinstance(owner, Sheet) else "vaesen:headquarters"
        if isinstance(owner, Sheet):
            owner.notes = notes
        elif notes:
            self.parcel.rows.append(JournalPage(name=_("Secrets of {name}", name=owner.name), text=notes))
        keep_within_limits(self.parcel)
        if isinstance(owner, Sheet):
            self.parcel.facts = facts(owner, [row for row in self.parcel.rows if isinstance(row, Belonging)])

    def run_item(self) -> None:
        """An item on its own is for the library."""
        parcel = self.parcel
        if parcel.what == "upgrade":
            parcel.rows.append(self.upgrade(None, parcel.name, self.system))
        elif parcel.what in ITEMS and parcel.what != "condition":
            parcel.rows.append(self.thing(None, parcel.name, parcel.what, self.system).unused_copy())
        else:
            self.skip(parcel.name, parcel.what)
        if any(self.private):
            parcel.skipped.append(_("{name}: a secret block, which the library has no place for", name=parcel.name))
        keep_within_limits(parcel)
        parcel.facts = {"things": {str(row): row.effects() for row in parcel.rows if isinstance(row, Belonging)}}

    def thing(self, sheet: Sheet | None, name: str, kind: str, data: dict[str, Any]) -> Belonging:
        return MODELS.get(kind, Item)(sheet=sheet, name=name, note=self.note(data), **ITEMS[kind](data))

    def skip(self, name: str, kind: str) -> None:
        why = _("{thing}: Inkhorn has no place for its type, {kind}", thing=name[:80], kind=kind[:40] or "?")
        self.parcel.skipped.append(why)

    def prose(self, *values: Any) -> str:
        texts = [value for value in values if isinstance(value, str)]
        self.tags += sum(text.count("<") for text in texts)
        if self.tags > MOST_TAGS:
            raise Refusal(_("Its notes hold more than {most:,} HTML tags.", most=MOST_TAGS))
        parsed = [Prose(text) for text in texts]
        self.private += [each.text(secret=True) for each in parsed]
        return "\n".join(filter(None, (each.text(secret=False) for each in parsed)))

    def numbers(self, **paths: str) -> dict[str, Any]:
        return {name: integer(dig(self.system, path)) for name, path in paths.items()}

    def person(self) -> Sheet:
        paths = {key: f"attribute.{key}.value" for key in (*ATTRIBUTES, "magic")}
        paths |= {key: f"skill.{THEIRS.get(key, key)}.value" for key in SKILLS}
        self.private.append(self.prose(self.system.get("note")))
        return Sheet(**self.numbers(**paths))

    def player(self) -> Sheet:
        sheet = self.person()
        texts = {"dark_secret": "bio.darkSecret", "advantage": "advantage", "memento": "memento"}
        texts |= {name: f"bio.{name}" for name in ("archetype", "age", "motivation", "trauma")}
        values = {name: words(dig(self.system, path)) for name, path in texts.items()}
        for name, value in (values | self.numbers(xp="experience", resources="resources", capital="capital")).items():
            setattr(sheet, name, value)
        sheet.marks = frozenset(self.marked())
        return sheet

    def marked(self) -> Iterator[str]:
        """By checkbox or by effect. Names and labels are translated, so only ids count."""
        effects = [effect for effect in listed(self.actor.get("effects")) if not is_yes(dig(effect, "disabled"))]
        named = {
            words(status)
            for effect in effects
            for status in (*listed(dig(effect, "statuses")), dig(effect, "flags.core.statusId"))
        }
        changes = [
            change
            for effect in effects
            for path in ("changes", "system.changes")
            for change in listed(dig(effect, path))
        ]
        named |= {words(dig(change, "key")).partition(".")[2] for change in changes}
        for kind, keys in CONDITIONS.items():
            boxes = {key: (key, f"condition.{kind}.states.{key}.isChecked") for key in keys}
            for ours, (status, path) in (boxes | {BROKEN[kind]: (str(kind), f"condition.{kind}.isBroken")}).items():
                if is_yes(dig(self.system, path)) or {status, path} & named:
                    yield ours

    def npc(self) -> Sheet:
        sheet = self.person()
        sheet.npc = True
        self.private.append(self.prose(self.system.get("information")))
        for kind in CONDITIONS:
            tough = self.numbers(most=f"condition.{kind}.max", left=f"condition.{kind}.value")
            setattr(sheet, f"{kind}_toughness", tough["most"])
            setattr(sheet, f"{kind}_damage", max(0, tough["most"] - tough["left"]))
        return sheet

    def vaesen(self) -> Sheet:
        paths = {
            key: f"attribute.{THEIRS.get(key, key)}.value" for key in ("might", "body_control", "magic", "manipulation")
        }
        sheet = Sheet(
            npc=True, is_vaesen=True, **self.numbers(fear_first="fear.initial", fear_later="fear.subsequent", **paths)
        )
        sheet.ritual, sheet.secret = (
            self.prose(self.system.get(key) or dig(self.system, f"ritual.{key}")) for key in ("known", "secret")
        )
        self.private.append(self.prose(self.system.get("note")))
        return sheet

    def headquarter(self) -> Headquarters:
        def either(new: str, old: str) -> Any:
            value = dig(self.system, f"bio.{new}")
            return self.system.get(old) if value in (None, "") else value

        place = ", ".join(filter(None, (words(either(key, key)) for key in ("building", "location"))))
        return Headquarters(
            place=place, points=integer(either("point", "points")), history=self.prose(self.system.get("note"))
        )

    def take(self, owner: Row, name: str, kind: str, data: dict[str, Any]) -> None:
        if isinstance(owner, Headquarters) and kind == "upgrade":
            self.parcel.rows.append(self.upgrade(owner, name, data))
        elif isinstance(owner, Sheet) and kind == "relationship":
            about = self.prose(data.get("description"), data.get("notes")).replace("\n", ". ").replace("..", ".")
            owner.relationships = f"{owner.relationships}\n{name}: {about}".strip(": \n")
        elif isinstance(owner, Sheet) and kind in ITEMS:
            self.parcel.rows.append(self.thing(owner, name, kind, data))
            if kind == "condition" and is_yes(data.get("active")):
                owner.rows_marked = sum(isinstance(row, VaesenCondition) for row in self.parcel.rows)
        else:
            self.skip(name, kind)

    def note(self, data: dict[str, Any]) -> str:
        """Its own words, and any number that says more than a number can."""
        extra = [
            f"{key.capitalize()}: {words(data[key])}"
            for key in ("bonus", "damage", "protection", "agility", "cost")
            if says_more(data.get(key))
        ]
        extra += [f"{title}: {words(data[key])}" for key, title in ASIDES.items() if not says_nothing(data.get(key))]
        if re.search(r"[^\d\s\-–]", words(data.get("range"))):
            extra.append(_("Range: {range}", range=words(data["range"])))
        if recovery := RECOVERIES.get(words(data.get("bonusType"))):
            extra.append(f"{recovery} {integer(data.get('bonus')):+d}")
        return "\n".join(
            filter(None, [self.prose(*(data.get(key) for key in ("function", "effect", "description"))), *extra])
        )

    def upgrade(self, home: Headquarters | None, name: str, data: dict[str, Any]) -> Upgrade:
        category = words(data.get("category"))
        upgrade = Upgrade(
            headquarters=home, name=name, cost=integer(data.get("cost")), effect=self.note(data), built=bool(home)
        )
        upgrade.category = category if category in Upgrade.CATEGORIES else "facility"
        return upgrade


READERS: dict[str, Any] = {
    "player": Reader.player,
    "npc": Reader.npc,
    "vaesen": Reader.vaesen,
    "headquarter": Reader.headquarter,
}
ASIDES = {
    "risk": lazy("Risk"),
    "asset": lazy("Asset"),
    "prerequisite": lazy("Needs"),
    "timeLimit": lazy("Time limit"),
    "fatal": lazy("Fatal"),
    "permanent": lazy("Permanent"),
}
RECOVERIES = {"bonusPhysicalRecovery": lazy("Physical recovery"), "bonusMentalRecovery": lazy("Mental recovery")}


def facts(sheet: Sheet, things: list[Belonging]) -> dict[str, Any]:
    items = [thing for thing in things if isinstance(thing, Item)]
    # Foundry counts only the worst armour's penalty, where two worn at once would add up here.
    armours = [item for item in items if item.kind == ItemKind.ARMOUR]
    for spare in sorted(armours, key=lambda item: (item.penalty, item.protection))[:-1]:
        spare.worn = False
    unsaved = copy(sheet)
    unsaved.campaign = Campaign()
    unsaved.items = items
    unsaved.injuries = [thing for thing in things if isinstance(thing, Injury)]
    unsaved.unordered_rows = [thing for thing in things if isinstance(thing, VaesenCondition)]
    stats = unsaved.stats()
    return {
        "conditions": [LABELS[key] for keys in CONDITIONS.values() for key in keys if key in stats.marks],
        "broken": [str(kind) for kind, key in BROKEN.items() if key in stats.marks],
        "pools": {
            test.label: pool.size(pool.terms(stats, pool.Setup(test)))
            for test in (POWERS if sheet.is_vaesen else SKILLS).values()
        },
        "things": {thing.name: thing.effects() for thing in things},
    }
