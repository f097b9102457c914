"""Everything that can be tested: the twelve skills and the bare attributes."""

from rules.vaesen.conditions import Kind
from rules.words import lazy


class Test:
    """Each exists once, in `TESTS`, and is stored by its key."""

    __test__ = False  # A test at the table, which pytest should leave alone.

    def __init__(self, key: str, label: str, ratings: tuple[str, ...], kind: Kind | None, use: str) -> None:
        self.key = key
        self.label = label
        self.ratings = ratings
        self.kind = kind  # Which Conditions weigh on it and pay for a push. With none, it cannot be pushed.
        self.use = use

    def __str__(self) -> str:
        return str(self.label)

    def to_stored(self) -> str:
        return self.key

    @classmethod
    def from_stored(cls, key: str) -> Test:
        return TESTS[key]


def attribute(key: str, label: str, kind: Kind, use: str) -> Test:
    return Test(key, label, (key,), kind, use)


def skill(key: str, label: str, base: Test, use: str) -> Test:
    return Test(key, label, (base.key, key), base.kind, use)


def by_key(*tests: Test) -> dict[str, Test]:
    return {test.key: test for test in tests}


PHYSIQUE = attribute("physique", lazy("Physique"), Kind.PHYSICAL, lazy("Sheer body, when no skill fits."))
PRECISION = attribute("precision", lazy("Precision"), Kind.PHYSICAL, lazy("A steady hand, when no skill fits."))
LOGIC = attribute("logic", lazy("Logic"), Kind.MENTAL, lazy("Plain reasoning, when no skill fits."))
EMPATHY = attribute("empathy", lazy("Empathy"), Kind.MENTAL, lazy("A feel for people, when no skill fits."))
ATTRIBUTES = by_key(PHYSIQUE, PRECISION, LOGIC, EMPATHY)

SKILLS = by_key(
    skill("agility", lazy("Agility"), PHYSIQUE, lazy("Run, climb, leap, or get out of the way.")),
    skill("close_combat", lazy("Close Combat"), PHYSIQUE, lazy("Strike or parry with a weapon in hand.")),
    skill("force", lazy("Force"), PHYSIQUE, lazy("Heave, wrestle, mend by main strength, or bear hardship.")),
    skill("medicine", lazy("Medicine"), PRECISION, lazy("Tend the hurt, or tell what ails a body.")),
    skill("ranged_combat", lazy("Ranged Combat"), PRECISION, lazy("Hit something from afar: shot, arrow or blast.")),
    skill("stealth", lazy("Stealth"), PRECISION, lazy("Go unseen, open a lock, or palm a card.")),
    skill("investigation", lazy("Investigation"), LOGIC, lazy("Comb a place or a corpse for clues.")),
    skill("learning", lazy("Learning"), LOGIC, lazy("Recall, translate, or work out how a thing functions.")),
    skill("vigilance", lazy("Vigilance"), LOGIC, lazy("Spot a lurker, follow a trail, or read a scene.")),
    skill("inspiration", lazy("Inspiration"), EMPATHY, lazy("Move a crowd, steady a friend, or make art.")),
    skill("manipulation", lazy("Manipulation"), EMPATHY, lazy("Talk someone round by charm, lies or money.")),
    skill("observation", lazy("Observation"), EMPATHY, lazy("Read what someone feels, hides or intends.")),
)
SKILLS_OF = {key: [test for test in SKILLS.values() if test.ratings[0] == key] for key in ATTRIBUTES}

FEAR = by_key(
    Test("fear_logic", lazy("Fear (Logic)"), ("logic",), Kind.MENTAL, lazy("Hold your nerve by reasoning it away.")),
    Test("fear_empathy", lazy("Fear (Empathy)"), ("empathy",), Kind.MENTAL, lazy("Hold your nerve by force of heart.")),
)
RECOVERY = {
    Kind.PHYSICAL: Test(
        "recover_body", lazy("Physical recovery"), ("physique", "precision"), None, lazy("Mend after a mystery.")
    ),
    Kind.MENTAL: Test(
        "recover_mind", lazy("Mental recovery"), ("logic", "empathy"), None, lazy("Mend after a mystery.")
    ),
}
RESOURCES = Test("resources", lazy("Resources"), ("resources",), None, lazy("See what your means can get you."))
ARMOUR = Test("armour", lazy("Armour"), (), None, lazy("Each six stops one damage."))

# A vaesen has no skills: one of these is its whole pool.
POWERS = by_key(
    attribute("might", lazy("Might"), Kind.PHYSICAL, lazy("Its raw strength.")),
    attribute("body_control", lazy("Body Control"), Kind.PHYSICAL, lazy("Its speed and stealth.")),
    attribute("magic", lazy("Magic"), Kind.MENTAL, lazy("Its sorcery.")),
    Test("sway", lazy("Manipulation"), ("manipulation",), Kind.MENTAL, lazy("Its hold over minds.")),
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
