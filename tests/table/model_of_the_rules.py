"""A small model of both games, written from the rules pages. It shares no code with the product, and reads raw rows."""

from sheets.knack import models as knack
from sheets.vaesen import models as vaesen

DAY = 24 * 60
PHYSICAL = ("exhausted", "battered", "wounded")
MENTAL = ("angry", "frightened", "hopeless")
SKILLS = {
    "physique": ("agility", "close_combat", "force"),
    "precision": ("medicine", "ranged_combat", "stealth"),
    "logic": ("investigation", "learning", "vigilance"),
    "empathy": ("inspiration", "manipulation", "observation"),
}
ATTRIBUTE_OF = {skill: attribute for attribute, skills in SKILLS.items() for skill in skills}


def one_tap_dice(sheet_id, skill):
    """A player character's pool, or None where a talent or an injury is always on, which this model leaves out."""
    sheet = vaesen.Sheet.objects.values().get(pk=sheet_id)
    own = {"sheet_id": sheet_id, "removed": False}
    things = vaesen.Item.objects.filter(**own, dropped=False)
    if sheet["npc"] or any(rows.filter(always=True) for rows in (things, vaesen.Injury.objects.filter(**own))):
        return None
    attribute = ATTRIBUTE_OF[skill]
    conditions = sum(sheet[name] for name in (PHYSICAL if attribute in ("physique", "precision") else MENTAL))
    armour = sum(things.filter(kind="armour", worn=True).values_list("penalty", flat=True))
    return max(1, sheet[attribute] + sheet[skill] - conditions - (armour if skill == "agility" else 0))


def may_be_pushed(roll_id):
    roll = vaesen.Roll.objects.select_related("campaign").get(pk=roll_id)
    later = vaesen.Roll.objects.filter(sheet_id=roll.sheet_id, pk__gt=roll_id, removed=False, blind=False)
    is_today = roll.day == roll.campaign.clock // DAY + 1
    return is_today and not roll.pushed and not later.exclude(purpose="armour")


def check_vaesen_roll(roll):
    pool = max(1, sum(value for _source, value in roll.terms))
    assert len(roll.faces) == pool
    assert roll.successes == (0 if roll.barred else roll.faces.count(6) + roll.gifts)


def check_knack_roll(roll):
    for chain in roll.faces:
        assert [face == 10 for face in chain] == [True] * (len(chain) - 1) + [False]
    total = sum(map(sum, roll.faces)) + sum(value for _source, value in roll.terms)
    assert (roll.total, roll.passed) == (total, None if roll.resistance is None else total > roll.resistance)
    names = [term.label for term in roll.terms]
    for sheet in knack.Sheet.objects.filter(dead=True):
        assert f"{sheet.short_name} assists" not in names


def check_new_rolls(after):
    """`after` is the newest roll of each game that has been checked already."""
    for model, check in ((vaesen.Roll, check_vaesen_roll), (knack.Roll, check_knack_roll)):
        for roll in model.objects.filter(pk__gt=after.get(model, 0), removed=False).order_by("pk"):
            check(roll)
            after[model] = roll.pk
