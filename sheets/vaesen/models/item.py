from django.db import models

from campaigns.fields import SeveralField, number, prose
from rules.vaesen.pool import Boost
from rules.vaesen.skills import SKILLS
from rules.words import _, listing, ngettext, signed
from sheets.models import Belonging


class ItemKind(models.TextChoices):
    GEAR = "gear", _("Gear")
    WEAPON = "weapon", _("Weapon")
    ARMOUR = "armour", _("Armour")
    TALENT = "talent", _("Talent")


EFFECTS = ("bonus", "skills", "always", "damage", "fear", "ignores")
# What the editor shows for each kind, after the name.
FIELDS = {
    ItemKind.GEAR: (*EFFECTS, "note"),
    ItemKind.TALENT: (*EFFECTS, "note"),
    ItemKind.WEAPON: ("skill", "bonus", "damage", "nearest", "farthest", "note"),
    ItemKind.ARMOUR: ("protection", "penalty", "worn", "note"),
}
WEAPON_SKILLS = {key: SKILLS[key].label for key in ("close_combat", "ranged_combat", "force")}
IGNORES = {
    "": _("No"),
    "listed": _("On these skills"),
    "physical": _("All physical ones"),
    "mental": _("All mental ones"),
}


class Item(Belonging):
    """Anything on a sheet that can bear on a roll. It may be just a name."""

    EDITABLE = frozenset({"name", *(name for names in FIELDS.values() for name in names)})

    sheet = models.ForeignKey("vaesen.Sheet", models.RESTRICT)
    kind = models.CharField(max_length=10, choices=ItemKind)
    note = prose(_("what it does"), 2000)
    bonus = number(_("dice"), -10, 10)
    skills = SeveralField(
        _("on these skills"), offered={key: test.label for key, test in SKILLS.items()}, default=list, blank=True
    )
    always = models.BooleanField(_("always on"), default=False, help_text=_("Otherwise it is offered on the roll."))
    damage = number(_("damage"), 0, 20)
    fear = number(_("dice against Fear"), -10, 10)
    ignores = models.CharField(_("ignores Conditions"), max_length=10, choices=IGNORES, blank=True)
    skill = models.CharField(_("skill"), max_length=20, choices=WEAPON_SKILLS, default="close_combat")
    nearest = number(_("range from"), 0, 20)
    farthest = number(_("range to"), 0, 20)
    protection = number(_("Protection"), 0, 30)
    penalty = number(_("Agility penalty"), 0, 10)
    worn = models.BooleanField(_("worn"), default=True)

    @property
    def fields(self) -> tuple[str, ...]:
        return ("name", *FIELDS[ItemKind(self.kind)])

    def boost(self) -> Boost:
        key = str(self.pk)
        if self.kind == ItemKind.WEAPON:
            return Boost(key, self.name, self.bonus, frozenset({self.skill}))
        if self.kind == ItemKind.ARMOUR:
            return Boost(key, self.name, -self.penalty * self.worn, frozenset({"agility"}), always=True)
        return Boost(key, self.name, self.bonus, frozenset(self.skills), self.always, self.ignores)

    def effects(self) -> list[str]:
        """What it does, in a few words each."""
        if self.kind == ItemKind.WEAPON:
            skill = f"{WEAPON_SKILLS[self.skill]} {signed(self.bonus)}"
            parts = [skill, _("damage {n}", n=self.damage), self.reach()]
        elif self.kind == ItemKind.ARMOUR:
            penalty = _("Agility {n}", n=signed(-self.penalty)) if self.penalty else ""
            parts = [_("Protection {n}", n=self.protection), penalty, "" if self.worn else _("not worn")]
        else:
            parts = self.boost_effects()
        return [part for part in (*parts, self.note) if part]

    def reach(self) -> str:
        least, most = sorted((self.nearest, self.farthest))
        if least == most:
            return ngettext("{n} zone away", "{n} zones away", most) if most else _("same zone")
        return _("{least} to {most} zones", least=least, most=most)

    def boost_effects(self) -> list[str]:
        skills = listing(SKILLS[key].label for key in self.skills)
        parts = [
            f"{skills or _('no skill chosen')} {signed(self.bonus)}" if self.bonus else "",
            _("damage {n}", n=signed(self.damage)) if self.damage else "",
            _("Fear {n}", n=signed(self.fear)) if self.fear else "",
            _("ignores Conditions: {which}", which=IGNORES[self.ignores].lower()) if self.ignores else "",
        ]
        return [*parts, _("always on") if self.always else _("offered on the roll")] if any(parts) else []
