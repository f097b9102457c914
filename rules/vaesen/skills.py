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

FEAR = by_key(
    Test("fear_logic", _("Fear (Logic)"), ("logic",), Kind.MENTAL, _("Hold your nerve by reasoning it away.")),
    Test("fear_empathy", _("Fear (Empathy)"), ("empathy",), Kind.MENTAL, _("Hold your nerve by force of heart.")),
)
RECOVERY = {
    Kind.PHYSICAL: Test(
        "recover_body", _("Physical recovery"), ("physique", "precision"), None, _("Mend after a mystery.")
    ),
    Kind.MENTAL: Test("recover_mind", _("Mental recovery"), ("logic", "empathy"), None, _("Mend after a mystery.")),
}
RESOURCES = Test("resources", _("Resources"), ("resources",), None, _("See what your means can get you."))
ARMOUR = Test("armour", _("Armour"), (), None, _("Each six stops one damage."))

# A vaesen has no skills: one of these is its whole pool.
POWERS = by_key(
    attribute("might", _("Might"), Kind.PHYSICAL, _("Its raw strength.")),
    attribute("body_control", _("Body Control"), Kind.PHYSICAL, _("Its speed and stealth.")),
    attribute("magic", _("Magic"), Kind.MENTAL, _("Its sorcery.")),
    Test("sway", _("Manipulation"), ("manipulation",), Kind.MENTAL, _("Its hold over minds.")),
)
STANDS_FOR = {
    "agility": "body_control",
    "physique": "might",
    "precision": "body_control",
    "logic": "magic",
    "empathy": "sway",
}

ACTIONS = ATTRIBUTES | SKILLS | POWERS
TESTS = ACTIONS | FEAR | by_key(*RECOVERY.values(), RESOURCES, ARMOUR)
RATINGS = {test.ratings[-1]: test.label for test in (*ACTIONS.values(), RESOURCES)}

COUNTERS = {
    "stealth": "vigilance",
    "vigilance": "stealth",
    "manipulation": "observation",
    "sway": "observation",
    "observation": "manipulation",
    "body_control": "vigilance",
    "might": "force",
}


def counter(test: Test) -> Test:
    """What resists it. Where the game names nothing, like meets like."""
    return TESTS[COUNTERS.get(test.key, test.key)]


def as_vaesen(test: Test) -> Test:
    """What a vaesen rolls where a person would roll this."""
    if test.key in POWERS or test.kind is None:
        return test
    return POWERS[STANDS_FOR.get(test.key) or STANDS_FOR[test.ratings[0]]]
