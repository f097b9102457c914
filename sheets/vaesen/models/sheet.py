from dataclasses import replace
from functools import cached_property

from django.db import models

from campaigns.fields import line, number, prose
from campaigns.models import Entry
from campaigns.record import Change
from rules.terms import Term
from rules.vaesen import foes, sources
from rules.vaesen.conditions import BROKEN, LABELS, Kind, Marks
from rules.vaesen.house import Rules
from rules.vaesen.pool import ADVANTAGE, ADVANTAGE_DICE, Boost, Stats
from rules.vaesen.skills import ACTIONS, FEAR, RATINGS, Test, as_vaesen
from rules.words import lazy
from sheets.models import Belonging, Carried, Character
from sheets.vaesen.models.group import Upgrade, upgrades_with_dice
from sheets.vaesen.models.injury import Injury, VaesenCondition
from sheets.vaesen.models.item import TALENTS, Item, ItemKind

MOST_RATING = 20  # Well past the rules, which only advise.
WITH_ADVANTAGE = frozenset(ACTIONS | FEAR)


def rating(key: str, default: int = 0) -> models.IntegerField[int, int]:
    return number(RATINGS[key], 0, MOST_RATING, default)


def box(key: str) -> models.BooleanField[bool, bool]:
    return models.BooleanField(LABELS[key], default=False)


class Sheet(Character):
    """A player character, an NPC or a vaesen."""

    STORY = ("advantage", "motivation", "trauma", "dark_secret", "memento", "relationships", "description")
    NUMBERS = ("resources", "capital", "xp", "terrified")  # On the page that edits a player character.
    POWERS = ("might", "body_control", "magic", "manipulation", "fear_first", "fear_later")  # And a vaesen.
    HARM = frozenset({"physical_damage", "mental_damage", "rows_marked", "terrified"})
    EDITABLE = Character.EDITABLE | HARM | {*RATINGS, *STORY, *NUMBERS, *POWERS, "archetype", "age", "advantage_used"}
    EDITABLE |= {"physical_toughness", "mental_toughness", "ritual", "secret", "defends"}
    UNLOGGED = Character.UNLOGGED | {"harm_card_id"}
    SECRET = Character.SECRET | {"dark_secret"}

    character_ptr = models.OneToOneField(Character, models.CASCADE, parent_link=True, related_name="vaesen")

    physique = rating("physique", 2)
    precision = rating("precision", 2)
    logic = rating("logic", 2)
    empathy = rating("empathy", 2)

    agility = rating("agility")
    close_combat = rating("close_combat")
    force = rating("force")
    medicine = rating("medicine")
    ranged_combat = rating("ranged_combat")
    stealth = rating("stealth")
    investigation = rating("investigation")
    learning = rating("learning")
    vigilance = rating("vigilance")
    inspiration = rating("inspiration")
    manipulation = rating("manipulation")
    observation = rating("observation")

    # A column each, so that undoing one Condition never trips over another.
    exhausted = box("exhausted")
    battered = box("battered")
    wounded = box("wounded")
    physically_broken = box("physically_broken")
    angry = box("angry")
    frightened = box("frightened")
    hopeless = box("hopeless")
    mentally_broken = box("mentally_broken")
    terrified = number(lazy("rounds Terrified"), 0, 99)

    held_by = models.ForeignKey(
        "self", models.RESTRICT, null=True, blank=True, related_name="+", verbose_name=lazy("grappled by")
    )
    # Only the latest harm can be swapped, so its card follows the sheet.
    harm_card = models.ForeignKey(Entry, models.SET_NULL, null=True, editable=False, related_name="+")

    archetype = line(lazy("archetype"), 40)
    archetype_key = models.CharField(max_length=32, blank=True, editable=False, help_text="As chosen in the guide.")
    age = line(lazy("age"), 20)
    xp = number(lazy("XP"), 0, 999)
    resources = rating("resources")
    capital = number(lazy("Capital"), 0, 9999)
    advantage = line(lazy("Advantage"), 120, lazy("+2 dice, once a game night, until the mystery ends."))
    advantage_used = models.BooleanField(lazy("Advantage used tonight"), default=False)
    cared_on = models.PositiveIntegerField(lazy("last day of giving care"), null=True, blank=True)
    motivation = prose(lazy("motivation"))
    trauma = prose(lazy("trauma"))
    dark_secret = prose(lazy("dark secret"), help_text=lazy("Only this character’s player and the GM can read this."))
    memento = prose(lazy("memento"))
    relationships = prose(lazy("relationships"))

    physical_toughness = number(lazy("physical Toughness"), 0, MOST_RATING, 1)
    mental_toughness = number(lazy("mental Toughness"), 0, MOST_RATING, 1)
    physical_damage = number(lazy("physical damage"), 0, 99)
    mental_damage = number(lazy("mental damage"), 0, 99)

    defends = models.BooleanField(lazy("dodges attacks"), default=False)

    is_vaesen = models.BooleanField(lazy("vaesen"), default=False)
    might = rating("might")
    body_control = rating("body_control")
    magic = rating("magic")
    fear_first = number(lazy("Fear at first sight"), 0, 10)
    fear_later = number(lazy("Fear later"), 0, 10)
    rows_marked = number(lazy("Conditions marked"), 0, 200)
    ritual = prose(lazy("ritual"))
    secret = prose(lazy("secret"))

    items = Carried(Item)
    injuries = Carried(Injury)
    unordered_rows = Carried(VaesenCondition)

    @property
    def condition_rows(self) -> list[VaesenCondition]:
        return sorted(self.unordered_rows, key=lambda row: row.position)

    @property
    def story(self) -> tuple[str, ...]:
        if self.is_vaesen:
            return ("description", "ritual", "secret")
        return ("description", "motivation", "dark_secret") if self.npc else self.STORY

    def items_of(self, *kinds: str) -> list[Item]:
        return [item for item in self.items if item.kind in kinds]

    def belongings(self) -> list[Belonging]:
        return [*self.items, *self.injuries, *self.condition_rows]

    def redraws(self, field: str) -> str:
        return f"{self.topic}:marks" if field in LABELS else super().redraws(field)

    def cards(self) -> list[int | None]:
        return [*super().cards(), self.harm_card_id]

    def copied_fields(self) -> set[str]:
        return super().copied_fields() | {"is_vaesen"}

    @property
    def marks(self) -> Marks:
        return self.foe_state()[0] if self.npc else frozenset(key for key in LABELS if getattr(self, key))

    @marks.setter
    def marks(self, marks: Marks) -> None:
        for key in LABELS:
            setattr(self, key, key in marks)

    def foe_state(self) -> tuple[Marks, foes.Burdens]:
        if self.is_vaesen:
            return foes.of_vaesen([Term(row.named, row.bonus) for row in self.condition_rows], self.rows_marked)
        damage = {Kind.PHYSICAL: self.physical_damage, Kind.MENTAL: self.mental_damage}
        return foes.of_npc(damage, {Kind.PHYSICAL: self.physical_toughness, Kind.MENTAL: self.mental_toughness})

    @property
    def is_broken(self) -> bool:
        return not self.marks.isdisjoint(BROKEN.values())

    @property
    def is_down(self) -> bool:
        """A mentally Broken player character can still flee, and so keeps a turn."""
        return self.is_broken if self.npc else self.physically_broken

    @property
    def is_hurt(self) -> bool:
        return bool(self.marks or self.physical_damage or self.mental_damage or self.rows_marked)

    @property
    def can_help(self) -> bool:
        return not (self.removed or self.npc or self.is_broken)

    def untreated(self, kind: Kind) -> list[Injury]:
        return [injury for injury in self.injuries if injury.harm == kind and not injury.treated]

    def lingering(self, kind: Kind) -> list[Injury]:
        """The injuries that a recovery roll settles."""
        return [injury for injury in self.injuries if injury.harm == kind and not injury.kept]

    def bonuses(self) -> list[Item]:
        """Gear and talents whose dice count only if switched on."""
        things = self.items_of(ItemKind.GEAR, *TALENTS)
        return [item for item in things if (boost := item.boost()) and item.bonus > 0 and not boost.always]

    def weapons(self) -> list[Item]:
        return [item for item in self.items_of(ItemKind.WEAPON) if item.is_at_hand]

    @property
    def has_advantage(self) -> bool:
        return bool(self.advantage) and not self.advantage_used

    def on_removal(self, change: Change) -> None:
        super().on_removal(change)
        for held in change.all(Sheet.objects.filter(held_by=self)):
            held.held_by = None

    def test_for(self, test: Test) -> Test:
        return as_vaesen(test) if self.is_vaesen else test

    @cached_property
    def upgrades(self) -> list[Upgrade]:
        """Those of the headquarters that offer dice. Sheets that were loaded together ask once."""
        first = self.company[0] if self.company else self
        if first is not self and isinstance(first, Sheet):
            return first.upgrades
        return upgrades_with_dice(self.campaign_id) if self.campaign_id else []

    def stats(self) -> Stats:
        things: list[Item | Injury | Upgrade] = [*self.items, *self.injuries, *([] if self.npc else self.upgrades)]
        boosts = [boost for thing in things if (boost := thing.boost())]
        if self.is_vaesen:
            boosts = [
                replace(boost, tests=frozenset(as_vaesen(ACTIONS[key]).key for key in boost.tests)) for boost in boosts
            ]
        if self.has_advantage:
            boosts.append(Boost(ADVANTAGE, sources.Advantage(self.advantage), ADVANTAGE_DICE, WITH_ADVANTAGE))
        return Stats(
            ratings={key: getattr(self, key) for key in RATINGS},
            marks=self.marks,
            boosts=tuple(boosts),
            conditions_cost_dice=not Rules.of(self.campaign.options).free_conditions,
            burdens=self.foe_state()[1] if self.npc else {},
        )
