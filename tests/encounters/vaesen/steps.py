from encounters.vaesen import attacks
from encounters.vaesen.models import Attack, Combatant
from rules.vaesen.pool import Setup
from rules.vaesen.skills import SKILLS
from rules.vaesen.throws import CountedSixes

FORCE, DODGE = Setup(SKILLS["force"], modifier=4), Setup(SKILLS["agility"])


def place(sheet):
    return Combatant.objects.get(character_id=sheet.pk)


def hit(actor, sheet, target, sixes, weapon=None):
    attacks.attack(actor, sheet.pk, weapon and weapon.pk, target.pk, FORCE, CountedSixes(sixes))
    return Attack.objects.latest("pk").pk
