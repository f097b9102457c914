"""What a result means, and what successes beyond those needed can buy outside a fight."""

from rules.words import lazy

GIVE = "give"
SAVE = "save"
SHAKE = "shake"
EXCEL = "excel"
LABELS = {
    GIVE: lazy("Give to a friend"),
    SAVE: lazy("Save +1 die"),
    SHAKE: lazy("Give a mental Condition"),
    EXCEL: lazy("Do even better"),
}

INQUIRIES = ("investigation", "learning", "vigilance", "observation")  # The skills that find clues.

OPTIONS = {
    "agility": GIVE,
    "force": GIVE,
    "vigilance": SAVE,
    "observation": SAVE,
    "manipulation": SHAKE,
    "sway": SHAKE,
    "stealth": EXCEL,
    "investigation": EXCEL,
    "learning": EXCEL,
}

ON_SUCCESS = {
    "agility": lazy("You make it."),
    "close_combat": lazy("You land the blow."),
    "force": lazy("It gives way, or you hold out."),
    "medicine": lazy("You know what ails them, and what to do."),
    "ranged_combat": lazy("You hit."),
    "stealth": lazy("Nobody notices."),
    "investigation": lazy("That earns a clue from the GM."),
    "learning": lazy("The GM tells you what you know of it."),
    "vigilance": lazy("The GM tells you what is afoot: who leads, who is a threat, what comes next."),
    "inspiration": lazy("They listen, and take heart."),
    "manipulation": lazy("They do as you wanted."),
    "observation": lazy("Ask the GM what they feel, plan or hide. You get true answers."),
    "resources": lazy("You can get hold of it."),
}
ON_FAILURE = {
    "vigilance": lazy("You may misread it, be spotted, or seem hostile."),
    "observation": lazy("You give yourself away: say what you feel and intend."),
    "manipulation": lazy("They may distrust you or dig in, or you take a Condition."),
    "medicine": lazy("If this was first aid, something must change before another try."),
    "inspiration": lazy("If this was first aid, you need another way to reach them."),
}


def meaning(test: str, passed: bool) -> str:
    return str((ON_SUCCESS if passed else ON_FAILURE).get(test, ""))
