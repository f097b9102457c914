import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from django.db import models

from campaigns.fields import GameTimeField, line, prose
from rules.knack import modifiers, sources
from rules.knack.house import Rules
from rules.knack.modifiers import HEALTH, Gear, Kind, Rating, Setup, Stats
from rules.knack.wounds import FURTHEST_RISE, Due, Patient, hindrances
from rules.refusal import Refusal
from rules.terms import Term
from rules.words import _, fold, lazy
from sheets.knack.models.belongings import Equipment, Trait, modifier
from sheets.knack.models.wound import Wound
from sheets.models import Belonging, Carried, Character

COMBAT = "Combat"  # A name, like those that players type.
# Skills are free-form, so this only makes the first guess at which one to fight with.
FIGHTING_WORDS = lazy(
    "sword|sabre|saber|rapier|blade|fenc|knife|knives|dagger|axe|spear|lance|pike|halberd|staff|club|mace|hammer|flail|"
    "bow|archer|sling|shoot|marksman|gun|pistol|rifle|musket|firearm|brawl|boxing|punch|fight|combat|melee|wrestl|"
    "unarmed|martial|weapon"
)


def translated(setup: Setup, words: Mapping[str, str], gear: Mapping[str, str]) -> Setup:
    """Swap what a setup picks for other words. A pick that has none is dropped."""
    return replace(
        setup,
        skill=words.get(fold(setup.skill), ""),
        ability=words.get(fold(setup.ability), ""),
        second=words.get(fold(setup.second), ""),
        negatives=[words[fold(each)] for each in setup.negatives if fold(each) in words],
        gear=[gear[each] for each in setup.gear if each in gear],
    )


class Sheet(Character):
    STORY = ("description", "background")
    DETAILS = ("concept", "health")  # On the page that edits the sheet.
    EDITABLE = Character.EDITABLE | {*STORY, *DETAILS, "combat"}
    UNLOGGED = Character.UNLOGGED | {"fights_with", "fights_afar"}

    character_ptr = models.OneToOneField(Character, models.CASCADE, parent_link=True, related_name="knack")

    concept = line(lazy("concept"), 60)
    background = prose(lazy("background"))
    health = modifier(lazy("Health"))
    dead = models.BooleanField(lazy("dead"), default=False)
    healer = models.ForeignKey("self", models.RESTRICT, null=True, blank=True, related_name="+")
    waits = models.BooleanField(lazy("waiting for a better healer"), default=False)
    death_tested_at = GameTimeField(lazy("last daily Death test"), null=True, blank=True)
    fights_with = models.CharField(max_length=80, blank=True, editable=False)  # A skill's token.

    fights_afar = models.BooleanField(default=False, editable=False)
    # A quick NPC has no traits and no wounds: one modifier, and it is up or down.
    quick = models.BooleanField(lazy("quick NPC"), default=False)
    combat = modifier(lazy("combat modifier"))
    down = models.BooleanField(lazy("down"), default=False)

    traits = Carried(Trait)
    equipment = Carried(Equipment)
    wounds = Carried(Wound)

    def check_imported(self, clock: int) -> None:
        if (self.death_tested_at or 0) > clock + FURTHEST_RISE:
            raise Refusal(_("{name}’s last Death test lies ahead of the campaign’s clock.", name=self.name))

    def copied_fields(self) -> set[str]:
        return super().copied_fields() | {"quick", "fights_with"}

    def belongings(self) -> list[Belonging]:
        return [*self.traits, *self.equipment]

    @property
    def rules(self) -> Rules:
        return Rules.of(self.campaign.options)

    @property
    def open_wounds(self) -> list[Wound]:
        return [wound for wound in self.wounds if wound.healed_at is None]

    @property
    def is_down(self) -> bool:
        return self.dead or self.down or bool(self.open_wounds)

    @property
    def is_dead(self) -> bool:
        return self.dead

    @property
    def is_hurt(self) -> bool:
        return bool(self.serious_wounds())

    def serious_wounds(self, now: int | None = None) -> int:
        at = self.campaign.clock if now is None else now
        return sum(wound.state.weighs(at, self.rules) for wound in self.wounds)

    @property
    def felt_wounds(self) -> list[Wound]:
        """Those that are open, or healed and still Serious."""
        now = self.campaign.clock
        return [wound for wound in self.wounds if wound.healed_at is None or wound.state.weighs(now, self.rules)]

    def patient(self) -> Patient:
        wounds = tuple(wound.state.as_of(self.campaign.clock) for wound in self.open_wounds)
        scars = tuple(wound.state for wound in self.felt_wounds if wound.healed_at is not None)
        return Patient(wounds, self.death_tested_at, self.dead, scars)

    def stats(self, now: int | None = None) -> Stats:
        ratings = [Rating(HEALTH, Kind.ABILITY, self.health), *(trait.as_rating() for trait in self.traits)]
        if self.quick:
            ratings.append(Rating(COMBAT, Kind.SKILL, self.combat))
        return Stats(
            {fold(rating.name): rating for rating in ratings},
            [Gear(name, item.bonus, item.damage, item.pk) for item, name in self.gear_names().items()],
            self.serious_wounds(now),
            self.rules,
        )

    def gear_names(self) -> dict[Equipment, str]:
        """What a setup calls each piece. Namesakes that differ in their numbers are told apart."""
        sorts: dict[str, list[tuple[int, int]]] = defaultdict(list)
        names = {}
        for item in sorted(self.equipment, key=lambda item: not (item.bonus or item.damage)):
            if (item.bonus, item.damage) not in sorts[item.name]:
                sorts[item.name].append((item.bonus, item.damage))
            nth = sorts[item.name].index((item.bonus, item.damage)) + 1
            names[item] = f"{item.name} ({nth})" if nth > 1 else item.name
        return names

    def skill(self, name: str) -> Trait | None:
        return next(
            (trait for trait in self.traits if trait.kind == Kind.SKILL and fold(trait.name) == fold(name)), None
        )

    def by_token(self, setup: Setup) -> Setup:
        """A setup as it is stored, so that renaming what it picks changes nothing."""
        tokens = {fold(name): name for name in (HEALTH, COMBAT)} | {fold(each.name): each.token for each in self.traits}
        return translated(setup, tokens, {name: item.token for item, name in self.gear_names().items()})

    def by_name(self, stored: Setup) -> Setup:
        """A stored setup, in the names that its picks have now."""
        names = {fold(name): name for name in (HEALTH, COMBAT)} | {fold(each.token): each.name for each in self.traits}
        return translated(stored, names, {item.token: name for item, name in self.gear_names().items()})

    def usual(self, name: str) -> Setup:
        """A skill with what was last used beside it, an ability or a knack on its own, or an untrained try."""
        stats = self.stats()
        if ability := stats.find(name, Kind.ABILITY):
            return Setup(ability=ability.name)
        if self.quick:
            return Setup(COMBAT, gear=list(self.gear_names().values()))
        if knack := stats.find(name, Kind.KNACK):
            return Setup(second=knack.name, task=knack.name)
        trait = self.skill(name)
        return self.by_name(Setup(trait.token, **trait.usual)) if trait else Setup(task=name)

    def fighting_setup(self) -> Setup:
        """The skill that they last fought with, or until then the best that sounds like fighting and a sole weapon."""
        skills = sorted(self.stats().of(Kind.SKILL), key=lambda rating: -rating.value)
        likely = [rating.name for rating in skills if re.search(str(FIGHTING_WORDS), fold(rating.name))]
        last = self.by_name(Setup(self.fights_with)).skill
        setup = self.usual(next(filter(self.skill, [last, *likely]), ""))
        weapons = [name for item, name in self.gear_names().items() if item.damage]
        return setup if last or setup.gear or len(weapons) != 1 else replace(setup, gear=weapons)

    def answer_to(self, skill: str, combat: bool) -> Setup:
        setup = self.fighting_setup() if combat else Setup()
        return setup if setup.skill else replace(self.usual(skill), task="")

    def health_terms(self) -> list[Term]:
        """A Health test is no action: no skill, no knack and no penalty."""
        return [Term(sources.Health(), self.health)]

    def recovery_terms(self, due: Due | None = None) -> list[Term]:
        """For healing oneself, now or when a test falls due."""
        now = self.campaign.clock
        count = due.serious_wounds if due else hindrances([wound.state for wound in self.wounds], now, self.rules)
        return [*self.health_terms(), *modifiers.wound_terms(count, self.rules)]

    def healing_setup(self) -> Setup | None:
        """Their best skill that treats wounds. A quick NPC has one modifier for this too."""
        if self.quick:
            return Setup(COMBAT)
        skills = [trait for trait in self.traits if trait.heals and trait.kind == Kind.SKILL]
        return self.usual(max(skills, key=lambda trait: trait.rating).name) if skills else None

    def healing_terms(self, now: int | None = None) -> list[Term] | None:
        """What this character brings to someone else's wound, if they are fit to treat it."""
        at = self.campaign.clock if now is None else now
        setup = self.healing_setup()
        is_wounded = any(wound.state.is_open(max(at, self.campaign.clock)) for wound in self.wounds)
        if not setup or self.removed or self.dead or self.down or is_wounded:
            return None
        return modifiers.terms(self.stats(at), setup)
