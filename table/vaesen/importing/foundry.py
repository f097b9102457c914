"""Actors from Foundry VTT's Vaesen system, old and new. They are told apart by shape, not by version."""

import re
from collections.abc import Iterator
from copy import copy
from typing import Any

from campaigns.fields import label, limits_of
from campaigns.models import Campaign, JournalPage, Row
from rules.refusal import Refusal
from rules.vaesen import pool
from rules.vaesen.conditions import BROKEN, CONDITIONS, LABELS
from rules.vaesen.skills import ATTRIBUTES, POWERS, SKILLS
from rules.words import _, lazy
from sheets.importing.parcel import Parcel
from sheets.models import Belonging
from sheets.models.character import MOST_BELONGINGS, SHEET_IS_FULL
from sheets.vaesen.models import Headquarters, Injury, Item, ItemKind, Sheet, Upgrade, VaesenCondition
from table.vaesen.importing.foundry_text import Prose, dig, integer, is_yes, says_more, words

MOST_TAGS = 50_000
MOST_LISTED = 1000
OURS = {"closeCombat": "close_combat", "rangedCombat": "ranged_combat", "bodyControl": "body_control"}
THEIRS = {ours: theirs for theirs, ours in OURS.items()}
IGNORING = {"ignoreConditionSkill": "listed", "ignoreConditionPhysical": "physical", "ignoreConditionMental": "mental"}


def system_of(thing: Any) -> dict[str, Any]:
    system = dig(thing, "system") or dig(thing, "data")
    return system if isinstance(system, dict) else {}


def listed(value: Any) -> list[Any]:
    return value[:MOST_LISTED] if isinstance(value, list) else [value] if value else []


def read(actor: Any) -> Parcel:
    origin = words(dig(actor, "_stats.exportSource.systemId") or dig(actor, "flags.exportSource.system"))
    if origin not in ("", "vaesen"):
        raise Refusal(_("This actor is from Foundry’s {system} system, not from Vaesen.", system=origin[:40]))
    if system_of(actor) and not words(actor.get("name")):
        raise Refusal(_("This Foundry actor has no name. Give it one, and export it again."))
    if not (system_of(actor) and words(actor.get("type")) in READERS):
        raise Refusal(_("This is neither an Inkhorn export nor a Foundry Vaesen player, npc, vaesen or headquarter."))
    if len(listed(actor.get("items"))) > MOST_BELONGINGS:
        raise Refusal(SHEET_IS_FULL.format(most=MOST_BELONGINGS))
    reader = Reader(actor)
    reader.run()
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
        for row in self.parcel.rows:
            self.keep_within_limits(row)
        if isinstance(owner, Sheet):
            self.parcel.facts = facts(owner, [row for row in self.parcel.rows if isinstance(row, Belonging)])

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
            self.parcel.rows.append(
                MODELS.get(kind, Item)(sheet=owner, name=name, note=self.note(data), **ITEMS[kind](data))
            )
            if kind == "condition" and is_yes(data.get("active")):
                owner.rows_marked = sum(isinstance(row, VaesenCondition) for row in self.parcel.rows)
        else:
            self.parcel.skipped.append(
                _("{thing}: Inkhorn has no place for its type, {kind}", thing=name[:80], kind=kind[:40] or "?")
            )

    def note(self, data: dict[str, Any]) -> str:
        """Its own words, and any number that says more than a number can."""
        extra = [
            f"{key.capitalize()}: {words(data[key])}"
            for key in ("bonus", "damage", "protection", "agility", "cost")
            if says_more(data.get(key))
        ]
        extra += [
            f"{title}: {words(data[key])}"
            for key, title in ASIDES.items()
            if words(data.get(key)).lower() not in ("", "-", "no", "0")
        ]
        if re.search(r"[^\d\s\-–]", words(data.get("range"))):
            extra.append(_("Range: {range}", range=words(data["range"])))
        if recovery := RECOVERIES.get(words(data.get("bonusType"))):
            extra.append(f"{recovery} {integer(data.get('bonus')):+d}")
        return "\n".join(
            filter(None, [self.prose(*(data.get(key) for key in ("function", "effect", "description"))), *extra])
        )

    def upgrade(self, home: Headquarters, name: str, data: dict[str, Any]) -> Upgrade:
        category = words(data.get("category"))
        upgrade = Upgrade(
            headquarters=home, name=name, cost=integer(data.get("cost")), effect=self.note(data), built=True
        )
        upgrade.category = category if category in Upgrade.CATEGORIES else "facility"
        return upgrade

    def keep_within_limits(self, row: Row) -> None:
        for field in row._meta.concrete_fields:
            value = row.__dict__[field.attname]
            limits = limits_of(field)
            kept = value
            if isinstance(value, str) and "max_length" in limits:
                kept = value[: limits["max_length"]]
            elif isinstance(value, int) and "max_value" in limits:
                kept = max(limits["min_value"], min(value, limits["max_value"]))
            if kept != value:
                setattr(row, field.attname, kept)
                limit = (
                    _("cut to {n} characters", n=len(kept))
                    if isinstance(kept, str)
                    else _("{old} became {new}", old=value, new=kept)
                )
                self.parcel.skipped.append(f"{str(row)[:80]}, {label(field)}: {limit}")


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


def skills_of(data: dict[str, Any]) -> list[str]:
    named = (OURS.get(words(skill), words(skill)) for skill in listed(data.get("skill")))
    return list(dict.fromkeys(skill for skill in named if skill in SKILLS))


def weapon(data: dict[str, Any]) -> dict[str, Any]:
    zones = [int(zone) for zone in re.findall("[0-9]{1,3}", words(data.get("range")))] or [0]
    power = words(data.get("attribute")).replace("manipulation", "sway")
    skill = next(
        (key for key in skills_of(data) if key in ("close_combat", "ranged_combat", "force")), OURS.get(power, power)
    )
    known = skill in SKILLS or skill in POWERS
    numbers = {key: integer(data.get(key)) for key in ("bonus", "damage")}
    fallback = "ranged_combat" if min(zones) else "close_combat"
    return {
        "kind": ItemKind.WEAPON,
        "skill": skill if known else fallback,
        "nearest": min(zones),
        "farthest": max(zones),
    } | numbers


def talent(data: dict[str, Any]) -> dict[str, Any]:
    effect = words(data.get("bonusType"))
    number = {"skill": "bonus", "damage": "damage", "fear": "fear"}.get(effect)
    fields = {"kind": ItemKind.TALENT, "skills": skills_of(data), "ignores": IGNORING.get(effect, "")}
    return fields | ({number: integer(data.get("bonus"))} if number else {})


def injury(data: dict[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {"skills": skills_of(data), "treated": is_yes(data.get("healed"))}
    fields |= {"fear" if data.get("skill") == "fear" else "bonus": integer(data.get("bonus"))}
    fields |= {"kept": is_yes(data.get("permanent")) and integer(data.get("bonus")) > 0}
    urgent = words(data.get("timeLimit")) not in ("", "-")
    return fields | {
        "harm": "mental" if data.get("type") == "mental" else "physical",
        "unit": "other" if urgent else "",
    }


MODELS: dict[str, Any] = {"criticalInjury": Injury, "condition": VaesenCondition}  # Any other type is an item.
ITEMS = {
    "weapon": weapon,
    "attack": weapon,
    "talent": talent,
    "magic": talent,
    "criticalInjury": injury,
    "armor": lambda data: {
        "kind": ItemKind.ARMOUR,
        "protection": integer(data.get("protection")),
        "penalty": abs(integer(data.get("agility"))),
    },
    "gear": lambda data: {"kind": ItemKind.GEAR, "bonus": integer(data.get("bonus")), "skills": skills_of(data)},
    "condition": lambda data: {"bonus": integer(data.get("bonus"))},
}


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
