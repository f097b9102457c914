from functools import partial
from typing import Any

from django.db import migrations
from django.db.models import Exists, F, Max, OuterRef

from campaigns.migrations._converting import convert, expire, first_roller, mark_voided

PURPOSES = {"attack": "contest", "defence": "contest", "health": "health", "healing": "healing"}
REASONS = {"own": "own", "request": "request", "defence": "reply"}


def convert_rolls(apps: Any) -> None:
    rolls = apps.get_model("knack", "Roll").objects
    for role, purpose in PURPOSES.items():
        rolls.filter(role=role).update(purpose=purpose, closed=True, is_reply=role == "defence")
    rolls.filter(role="health").exclude(task="Health").update(purpose="death")
    rolls.filter(card__content__kind="card.request", resistance__isnull=False).update(goal_by_gm=True)
    replies = rolls.filter(role="defence")
    is_answered = Exists(replies.filter(card_id=OuterRef("card_id"), removed=OuterRef("removed")))
    rolls.filter(~is_answered, role="attack").update(covered=True, closed=False)
    # Undoing a reply alone would have to cover the first side's dice again.
    expire(apps, "knack.roll", ["removed"], row__in=replies.values("pk"), entry__card__isnull=False)


def keep_cementing_open(apps: Any) -> None:
    """Only a character's latest roll can be cemented."""
    characters = apps.get_model("sheets", "Character").objects
    rolls = apps.get_model("knack", "Roll").objects.filter(removed=False, cement_at__isnull=False)
    for sheet_id, latest in rolls.values_list("sheet_id").annotate(latest=Max("pk")):
        characters.filter(pk=sheet_id).update(latest_roll=latest)


def point_at_flaws(apps: Any, roll: Any) -> None:
    """A negative ability that was counted must not be offered again."""
    flaws = apps.get_model("knack", "Trait").objects.filter(sheet_id=roll.sheet_id, rating__lt=0, removed=False)
    named = {name: {"kind": "named", "id": pk, "name": name} for pk, name in flaws.values_list("pk", "name")}
    roll.terms = [[named.get(label, label), value] for label, value in roll.terms]


def find_stand_in(apps: Any, helper: Any) -> None:
    """It was written after the helper's name, in brackets."""
    skills = apps.get_model("knack", "Trait").objects.filter(sheet_id=helper.character_id, kind="skill", removed=False)
    for skill in skills:
        suffix = f" ({skill.name[:27]})"
        if helper.name.endswith(suffix):
            helper.name = helper.name.removesuffix(suffix)
            helper.stand_in = skill.pk


def convert_advance(advance: Any) -> None:
    advance.report = [
        {
            "who": {"kind": "named", "id": part["key"], "name": part["who"]},
            "public": part["public"],
            "standing": part["now"] or None,
            "happenings": part["turns"],
            "tests": [[line, passed, working or None] for line, passed, working in part["tests"]],
            "earlier_tests": part["more"],
        }
        for part in advance.report
    ]


def question_of(prompt: Any) -> dict[str, Any]:
    match prompt.kind:
        case "health":
            return {"kind": "knack.throw_health", "damage": prompt.data["damage"]}
        case "death":
            return {"kind": "knack.face_death"}
        case "day":
            return {"kind": "knack.play_day", "until": prompt.data["until"]}
    stakes = prompt.data["stakes"] | {"is_reply": prompt.kind == "defence", "set_by_gm": prompt.kind == "request"}
    return {"kind": "knack.throw_test", "reason": REASONS[prompt.kind], "setup": prompt.data["setup"], "stakes": stakes}


def convert_prompt(apps: Any, prompt: Any) -> None:
    prompt.question = question_of(prompt)
    if prompt.kind == "defence":
        prompt.about_id = first_roller(apps.get_model("knack", "Roll"), prompt.card_id)
    else:
        prompt.about_id = prompt.data.get("stakes", {}).get("opponent")


def forwards(apps: Any, schema_editor: Any) -> None:
    Advance = apps.get_model("knack", "Advance")
    # What was last used with a skill was kept by name. So that name becomes its token.
    apps.get_model("knack", "Trait").objects.update(token=F("name"))
    apps.get_model("knack", "Equipment").objects.update(token=F("name"))
    convert_rolls(apps)
    keep_cementing_open(apps)
    # A roll whose terms were amended keeps them as the log has them, so that the amendment can be undone.
    amended = apps.get_model("campaigns", "Diff").objects.filter(model="knack.roll", field="terms").values("row")
    open_rolls = apps.get_model("knack", "Roll").objects.filter(closed=False).exclude(pk__in=amended)
    convert(open_rolls, ["terms"], partial(point_at_flaws, apps))
    helpers = apps.get_model("sheets", "Helper").objects.filter(campaign__game="knack", name__endswith=")")
    convert(helpers, ["name", "stand_in"], partial(find_stand_in, apps))
    mark_voided(apps, apps.get_model("knack", "Roll"))
    mark_voided(apps, Advance)
    convert(Advance.objects.all(), ["report"], convert_advance)
    expire(apps, "knack.advance", ["report"])
    prompts = apps.get_model("sheets", "Prompt").objects.filter(campaign__game="knack")
    convert(prompts, ["question", "about"], partial(convert_prompt, apps))


class Migration(migrations.Migration):
    dependencies = [("knack", "0002_facts"), ("sheets", "0003_facts"), ("campaigns", "0006_convert_version_1")]
    run_before = [("sheets", "0004_drop_converted_fields")]

    operations = [migrations.RunPython(forwards)]
