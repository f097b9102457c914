from dataclasses import replace

from django.db import models

from campaigns.fields import SeveralField, number, prose
from rules.vaesen import sources
from rules.vaesen.pool import Boost
from rules.vaesen.skills import ACTIONS, POWERS, SKILLS
from rules.words import _, lazy, listing, ngettext, signed
from sheets.models import Goods, Stock


class ItemKind(models.TextChoices):
    GEAR = "gear", lazy("Gear")
    WEAPON = "weapon", lazy("Weapon")
    ARMOUR = "armour", lazy("Armour")
    TALENT = "talent", lazy("Talent")
    POWER = "power", lazy("Power")
    TAG = "tag", lazy("Tag")
    SAVED = "saved", lazy("Saved die")


EFFECTS = ("bonus", "skills", "always", "damage", "fear", "ignores", "note")
GOODS = ("quantity", "availability")
LIMITED = ("uses", "period", "spent")
# What the editor shows for each kind, after the name.
FIELDS = {
    ItemKind.GEAR: (*EFFECTS, *GOODS, *LIMITED),
    ItemKind.TALENT: (*EFFECTS, *LIMITED),
    ItemKind.POWER: (*EFFECTS, *LIMITED),
    ItemKind.WEAPON: ("skill", "bonus", "damage", "nearest", "farthest", "note", *GOODS),
    ItemKind.ARMOUR: ("protection", "penalty", "worn", "note", *GOODS),
    ItemKind.TAG: ("bonus", "skills", "always", "note"),
    ItemKind.SAVED: (),
}
CARRIED = (ItemKind.GEAR, ItemKind.WEAPON, ItemKind.ARMOUR)
TALENTS = (ItemKind.TALENT, ItemKind.POWER)
PERIODS = {"night": lazy("Game night"), "day": lazy("Day"), "mystery": lazy("Mystery")}
WEAPON_SKILLS = {key: ACTIONS[key].label for key in ("close_combat", "ranged_combat", "force", *POWERS)}
IGNORES = {
    "": lazy("No"),
    "listed": lazy("On these skills"),
    "physical": lazy("All physical ones"),
    "mental": lazy("All mental ones"),
}
EVERY_ACTION = frozenset(ACTIONS)


class Boosting(Stock):
    """Something that can bear on a roll. It may be just a name."""

    sheet = models.ForeignKey("vaesen.Sheet", models.RESTRICT, null=True)
    note = prose(lazy("what it does"), 2000)
    bonus = number(lazy("dice"), -10, 10)
    skills = SeveralField(
        lazy("on these skills"), offered={key: test.label for key, test in SKILLS.items()}, default=list, blank=True
    )
    always = models.BooleanField(
        lazy("always on"), default=False, help_text=lazy("Otherwise it is offered on the roll.")
    )
    damage = number(lazy("damage"), 0, 20)
    fear = number(lazy("dice against Fear"), -10, 10)
    ignores = models.CharField(lazy("ignores Conditions"), max_length=10, choices=IGNORES, blank=True)

    class Meta:
        abstract = True

    @property
    def switch(self) -> str:
        """The value of its switch in a tray."""
        return str(self.pk)

    def boost_on(self, tests: frozenset[str]) -> Boost:
        return Boost(self.switch, self.named, self.bonus, tests, self.always, self.ignores, self.fear, self.damage)

    def dice_effects(self, unlisted: str = "") -> list[str]:
        skills = listing(SKILLS[key].label for key in self.skills) or unlisted or _("no skill chosen")
        parts = [
            f"{skills} {signed(self.bonus)}" if self.bonus else "",
            _("damage {n}", n=signed(self.damage)) if self.damage else "",
            _("Fear {n}", n=signed(self.fear)) if self.fear else "",
            _("ignores Conditions: {which}", which=str(IGNORES[self.ignores]).lower()) if self.ignores else "",
        ]
        return [part for part in parts if part]


class Item(Boosting, Goods):
    """Gear, a weapon, armour, a talent, a tag or a saved die."""

    EDITABLE = frozenset({"name", "dropped", *(name for names in FIELDS.values() for name in names)})
    SHELVED = ~models.Q(kind=ItemKind.SAVED)
    WEAR = frozenset({"dropped", "spent"})
    OWN = Goods.OWN | {"worn"}

    kind = models.CharField(max_length=10, choices=ItemKind)

    skill = models.CharField(lazy("skill"), max_length=20, choices=WEAPON_SKILLS, default="close_combat")
    nearest = number(lazy("range from"), 0, 20)
    farthest = number(lazy("range to"), 0, 20)
    dropped = models.BooleanField(lazy("dropped"), default=False)

    protection = number(lazy("Protection"), 0, 30)
    penalty = number(lazy("Agility penalty"), 0, 10)
    worn = models.BooleanField(lazy("worn"), default=True)
    uses = number(lazy("uses, or 0 for no limit"), 0, 99)
    period = models.CharField(lazy("uses come back each"), max_length=10, choices=PERIODS, default="night")
    spent = number(lazy("uses spent"), 0, 99)

    @property
    def fields(self) -> tuple[str, ...]:
        held = ("dropped",) if self.kind in (ItemKind.WEAPON, ItemKind.GEAR) and self.sheet_id else ()
        return ("name", *FIELDS[ItemKind(self.kind)], *held)

    @property
    def kind_label(self) -> str:
        return ItemKind(self.kind).label

    @property
    def is_shelved_kind(self) -> bool:
        return self.kind != ItemKind.SAVED

    @property
    def can_be_handed(self) -> bool:
        return self.kind in CARRIED

    @property
    def can_be_used(self) -> bool:
        return self.kind in (ItemKind.GEAR, *TALENTS) and self.is_at_hand

    @property
    def is_at_hand(self) -> bool:
        return self.quantity > 0 and not self.dropped and not (self.uses and self.spent >= self.uses)

    def use_once(self) -> None:
        if self.uses:
            self.spent += 1

    def uses_left(self) -> str:
        left = max(0, self.uses - self.spent)
        wordings = {
            "night": _("{left} of {n} left this game night"),
            "day": _("{left} of {n} left today"),
            "mystery": _("{left} of {n} left this mystery"),
        }
        return wordings[self.period].format(left=left, n=self.uses) if self.uses else ""

    @property
    def lacks_numbers(self) -> bool:
        """Whether it is a weapon or armour that is still only a name."""
        has_numbers = self.bonus or self.protection or self.damage > 1
        return self.kind in (ItemKind.WEAPON, ItemKind.ARMOUR) and not has_numbers

    def allows(self, field: str, choice: str) -> bool:
        return field != "skill" or choice in (*SKILLS, self.skill) or bool(self.sheet and self.sheet.is_vaesen)

    def boost(self) -> Boost | None:
        if not self.is_at_hand:
            return None
        if self.kind == ItemKind.WEAPON:
            return Boost(self.switch, self.named, self.bonus, frozenset({self.skill}))
        if self.kind == ItemKind.ARMOUR:
            return Boost(self.switch, self.named, -self.penalty * self.worn, frozenset({"agility"}), always=True)
        if self.kind == ItemKind.SAVED:
            return Boost(self.switch, sources.SavedDie(self.named), 1, EVERY_ACTION)
        boost = self.boost_on(frozenset(self.skills) or (EVERY_ACTION if self.kind == ItemKind.TAG else frozenset()))
        return replace(boost, always=False) if self.uses else boost  # Nobody spends a use unasked.

    def effects(self) -> list[str]:
        if self.kind == ItemKind.WEAPON:
            parts = [f"{WEAPON_SKILLS[self.skill]} {signed(self.bonus)}", _("damage {n}", n=self.damage), self.reach()]
        elif self.kind == ItemKind.ARMOUR:
            penalty = _("Agility {n}", n=signed(-self.penalty)) if self.penalty else ""
            parts = [_("Protection {n}", n=self.protection), penalty, "" if self.worn else _("not worn")]
        elif self.kind == ItemKind.SAVED:
            parts = [_("+1 die, once")]
        elif parts := self.dice_effects(_("all tests") if self.kind == ItemKind.TAG else ""):
            parts.append(_("always on") if self.always and not self.uses else _("offered on the roll"))
        parts += [self.uses_left(), *self.amounts(), _("dropped") if self.dropped else "", self.note]
        return [part for part in parts if part]

    def reach(self) -> str:
        least, most = sorted((self.nearest, self.farthest))
        if least == most:
            return ngettext("{n} zone away", "{n} zones away", most) if most else _("same zone")
        return _("{least} to {most} zones", least=least, most=most)
