"""What a result means, and what successes beyond those needed can buy outside a fight."""

from rules.words import _

GIVE, SAVE, SHAKE, EXCEL = "give", "save", "shake", "excel"
LABELS = {
    GIVE: _("Give to a friend"),
    SAVE: _("Save +1 die"),
    SHAKE: _("Give a mental Condition"),
    EXCEL: _("Do even better"),
}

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
    "agility": _("You make it."),
    "close_combat": _("You land the blow."),
    "force": _("It gives way, or you hold out."),
    "medicine": _("You know what ails them, and what to do."),
    "ranged_combat": _("You hit."),
    "stealth": _("Nobody notices."),
    "investigation": _("The GM owes you a clue."),
    "learning": _("The GM tells you what you know of it."),
    "vigilance": _("The GM tells you what is afoot: who leads, who is a threat, what comes next."),
    "inspiration": _("They listen, and take heart."),
    "manipulation": _("They do as you wanted."),
    "observation": _("Ask the GM what they feel, plan or hide. You get true answers."),
    "resources": _("You can get hold of it."),
}
ON_FAILURE = {
    "vigilance": _("You may misread it, be spotted, or seem hostile."),
    "observation": _("You give yourself away: say what you feel and intend."),
    "manipulation": _("They may distrust you or dig in, or you take a Condition."),
    "medicine": _("If this was first aid, something must change before another try."),
    "inspiration": _("If this was first aid, you need another way to reach them."),
}


def meaning(test: str, passed: bool) -> str:
    return (ON_SUCCESS if passed else ON_FAILURE).get(test, "")
