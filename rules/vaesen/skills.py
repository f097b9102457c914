"""Everything that can be tested: the twelve skills and the bare attributes."""

from dataclasses import dataclass

from rules.vaesen.conditions import Kind
from rules.words import _


@dataclass(frozen=True)
class Test:
    __test__ = False  # A test at the table, which pytest should leave alone.

    key: str
    label: str
    ratings: tuple[str, ...]
    kind: Kind | None  # Which Conditions weigh on it and pay for a push. With none, it cannot be pushed.
    use: str


def attribute(key: str, label: str, kind: Kind, use: str) -> Test:
    return Test(key, label, (key,), kind, use)


def skill(key: str, label: str, base: Test, use: str) -> Test:
    return Test(key, label, (base.key, key), base.kind, use)


def by_key(*tests: Test) -> dict[str, Test]:
    return {test.key: test for test in tests}


PHYSIQUE = attribute("physique", _("Physique"), Kind.PHYSICAL, _("Sheer body, when no skill fits."))
PRECISION = attribute("precision", _("Precision"), Kind.PHYSICAL, _("A steady hand, when no skill fits."))
LOGIC = attribute("logic", _("Logic"), Kind.MENTAL, _("Plain reasoning, when no skill fits."))
EMPATHY = attribute("empathy", _("Empathy"), Kind.MENTAL, _("A feel for people, when no skill fits."))
ATTRIBUTES = by_key(PHYSIQUE, PRECISION, LOGIC, EMPATHY)

SKILLS = by_key(
    skill("agility", _("Agility"), PHYSIQUE, _("Run, climb, leap, or get out of the way.")),
    skill("close_combat", _("Close Combat"), PHYSIQUE, _("Strike or parry with a weapon in hand.")),
    skill("force", _("Force"), PHYSIQUE, _("Heave, wrestle, mend by main strength, or bear hardship.")),
    skill("medicine", _("Medicine"), PRECISION, _("Tend the hurt, or tell what ails a body.")),
    skill("ranged_combat", _("Ranged Combat"), PRECISION, _("Hit something from afar: shot, arrow or blast.")),
    skill("stealth", _("Stealth"), PRECISION, _("Go unseen, open a lock, or palm a card.")),
    skill("investigation", _("Investigation"), LOGIC, _("Comb a place or a corpse for clues.")),
    skill("learning", _("Learning"), LOGIC, _("Recall, translate, or work out how a thing functions.")),
    skill("vigilance", _("Vigilance"), LOGIC, _("Spot a lurker, follow a trail, or read a scene.")),
    skill("inspiration", _("Inspiration"), EMPATHY, _("Move a crowd, steady a friend, or make art.")),
    skill("manipulation", _("Manipulation"), EMPATHY, _("Talk someone round by charm, lies or money.")),
    skill("observation", _("Observation"), EMPATHY, _("Read what someone feels, hides or intends.")),
)
SKILLS_OF = {key: [test for test in SKILLS.values() if test.ratings[0] == key] for key in ATTRIBUTES}

TESTS = ATTRIBUTES | SKILLS
RATINGS = {key: test.label for key, test in TESTS.items()}
