from django.db import models

from campaigns.fields import SeveralField, number, prose
from rules.vaesen.pool import Boost
from rules.vaesen.skills import ACTIONS, POWERS, SKILLS
from rules.words import _, listing, ngettext, signed
from sheets.models import Belonging


class ItemKind(models.TextChoices):
    GEAR = "gear", _("Gear")
    WEAPON = "weapon", _("Weapon")
    ARMOUR = "armour", _("Armour")
    TALENT = "talent", _("Talent")
    INJURY = "injury", _("Critical injury")
    TAG = "tag", _("Tag")
    SAVED = "saved", _("Saved die")
    ROW = "row", _("Vaesen’s Condition")


EFFECTS = ("bonus", "skills", "always", "damage", "fear", "ignores", "note")
# What the editor shows for each kind, after the name.
FIELDS = {
    ItemKind.GEAR: EFFECTS,
    ItemKind.TALENT: EFFECTS,
    ItemKind.WEAPON: ("skill", "bonus", "damage", "nearest", "farthest", "note"),
    ItemKind.ARMOUR: ("protection", "penalty", "worn", "note"),
    ItemKind.INJURY: ("harm", "bonus", "skills", "fear", "deadline", "unit", "d66", "note"),
    ItemKind.TAG: ("bonus", "skills", "always", "note"),
    ItemKind.SAVED: (),
    ItemKind.ROW: ("bonus", "note"),
}
UNSHELVED = (ItemKind.SAVED, ItemKind.ROW)
INJURY_STATE = ("treated", "used", "kept")
WEAPON_SKILLS = {key: ACTIONS[key].label for key in ("close_combat", "ranged_combat", "force", *POWERS)}
IGNORES = {
    "": _("No"),
    "listed": _("On these skills"),
    "physical": _("All physical ones"),
    "mental": _("All mental ones"),
}
HARMS = {"physical": _("Physical"), "mental": _("Mental")}
UNITS = {"": _("No deadline"), "rounds": _("Rounds"), "days": _("Days"), "other": _("When the GM calls it")}
EVERY_ACTION = frozenset(ACTIONS)


class Item(Belonging):
    """Anything on a sheet that can bear on a roll. It may be just a name."""

    EDITABLE = frozenset({"name", "dropped", *INJURY_STATE, *(name for names in FIELDS.values() for name in names)})
    SHELVED = ~models.Q(kind__in=UNSHELVED)
    WEAR = frozenset({*INJURY_STATE, "elapsed", "dropped"})

    sheet = models.ForeignKey("vaesen.Sheet", models.RESTRICT, null=True)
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
    dropped = models.BooleanField(_("dropped"), default=False)

    protection = number(_("Protection"), 0, 30)
    penalty = number(_("Agility penalty"), 0, 10)
    worn = models.BooleanField(_("worn"), default=True)

    harm = models.CharField(_("kind of injury"), max_length=10, choices=HARMS, default="physical")
    d66 = number(_("d66 result in the group’s table"), 0, 66)
    deadline = number(_("must be treated within"), 0, 99)
    unit = models.CharField(_("counted in"), max_length=10, choices=UNITS, blank=True)
    elapsed = number(_("time gone"), 0, 99)
    treated = models.BooleanField(_("treated"), default=False)
    used = models.BooleanField(_("has come up this game night"), default=False)
    kept = models.BooleanField(_("insight kept for good"), default=False)

    @property
    def fields(self) -> tuple[str, ...]:
        state = INJURY_STATE if self.kind == ItemKind.INJURY and self.sheet_id else ()
        held = ("dropped",) if self.kind in (ItemKind.WEAPON, ItemKind.GEAR) and self.sheet_id else ()
        return ("name", *FIELDS[ItemKind(self.kind)], *state, *held)

    @property
    def is_shelved_kind(self) -> bool:
        return self.kind not in UNSHELVED

    @property
    def can_be_handed(self) -> bool:
        return self.kind in (ItemKind.GEAR, ItemKind.WEAPON, ItemKind.ARMOUR)

    @property
    def lacks_numbers(self) -> bool:
        """A weapon or armour that is still only a name."""
        return self.kind in (ItemKind.WEAPON, ItemKind.ARMOUR) and not (
            self.bonus or self.protection or self.damage > 1
        )

    def offers(self, field: str, choice: str) -> bool:
        return field != "skill" or choice in (*SKILLS, self.skill) or bool(self.sheet and self.sheet.is_vaesen)

    @property
    def is_insight(self) -> bool:
        return self.bonus + self.fear > 0

    @property
    def counts_down(self) -> bool:
        return self.kind == ItemKind.INJURY and not self.treated and self.elapsed < self.deadline

    def boost(self) -> Boost | None:
        key = str(self.pk)
        if self.used or self.dropped or self.kind == ItemKind.ROW:
            return None
        if self.kind == ItemKind.WEAPON:
            return Boost(key, self.name, self.bonus, frozenset({self.skill}))
        if self.kind == ItemKind.ARMOUR:
            return Boost(key, self.name, -self.penalty * self.worn, frozenset({"agility"}), always=True)
        if self.kind == ItemKind.SAVED:
            return Boost(key, _("Saved: {note}", note=self.name), 1, EVERY_ACTION)
        tests = frozenset(self.skills) or (EVERY_ACTION if self.kind == ItemKind.TAG else frozenset())
        return Boost(key, self.name, self.bonus, tests, self.always, self.ignores, self.fear, self.damage)

    def effects(self) -> list[str]:
        """What it does, in a few words each."""
        if self.kind == ItemKind.WEAPON:
            parts = [f"{WEAPON_SKILLS[self.skill]} {signed(self.bonus)}", _("damage {n}", n=self.damage), self.reach()]
        elif self.kind == ItemKind.ARMOUR:
            penalty = _("Agility {n}", n=signed(-self.penalty)) if self.penalty else ""
            parts = [_("Protection {n}", n=self.protection), penalty, "" if self.worn else _("not worn")]
        elif self.kind == ItemKind.INJURY:
            parts = [HARMS[self.harm], *self.dice_effects(), self.injury_use(), self.urgency()]
        elif self.kind in (ItemKind.SAVED, ItemKind.ROW):
            parts = [signed(self.bonus) if self.kind == ItemKind.ROW else _("+1 die, once")]
        elif parts := self.dice_effects():
            parts.append(_("always on") if self.always else _("offered on the roll"))
        return [part for part in (*parts, _("dropped") if self.dropped else "", self.note) if part]

    def reach(self) -> str:
        least, most = sorted((self.nearest, self.farthest))
        if least == most:
            return ngettext("{n} zone away", "{n} zones away", most) if most else _("same zone")
        return _("{least} to {most} zones", least=least, most=most)

    def dice_effects(self) -> list[str]:
        unlisted = _("all tests") if self.kind == ItemKind.TAG else _("no skill chosen")
        skills = listing(SKILLS[key].label for key in self.skills) or unlisted
        parts = [
            f"{skills} {signed(self.bonus)}" if self.bonus else "",
            _("damage {n}", n=signed(self.damage)) if self.damage else "",
            _("Fear {n}", n=signed(self.fear)) if self.fear else "",
            _("ignores Conditions: {which}", which=IGNORES[self.ignores].lower()) if self.ignores else "",
        ]
        return [part for part in parts if part]

    def injury_use(self) -> str:
        if not (self.bonus or self.fear):
            return ""
        return _("has come up tonight") if self.used else _("once a game night")

    def urgency(self) -> str:
        left = self.deadline - self.elapsed
        if self.treated or not self.unit:
            return _("treated") if self.treated else ""
        if self.unit == "other":
            return _("must be treated in time")
        if left <= 0:
            return _("its deadline has passed")
        if self.unit == "days":
            return ngettext("treat within {n} day", "treat within {n} days", left)
        return ngettext("treat within {n} round", "treat within {n} rounds", left)
