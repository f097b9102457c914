from functools import partial
from typing import Any

from django.core.management.color import no_style
from django.db import migrations
from django.db.models import Exists, F, OuterRef, Q

from campaigns.migrations._converting import convert, expire, first_roller, mark_voided

PURPOSES = {
    "first_aid": "",
    "starts": "opposed",
    "resists": "opposed",
    "escapes": "escape",
    "flees": "flee",
    "fled": "flee",
    "defence": "attack",
}
REASONS = {"own": "own", "request": "request", "resist": "reply", "approve": "approval"}
NEW_MODELS = {"injury": "Injury", "row": "VaesenCondition"}


def convert_rolls(apps: Any) -> None:
    rolls = apps.get_model("vaesen", "Roll").objects
    rolls.update(purpose=F("role"))
    for role, purpose in PURPOSES.items():
        rolls.filter(role=role).update(purpose=purpose)
    is_second = Exists(rolls.filter(card_id=OuterRef("card_id"), pk__lt=OuterRef("pk")))
    rolls.filter(Q(role__in=["resists", "defence"]) | Q(is_second, role="mutual")).update(is_reply=True)
    rolls.filter(card__content__kind="card.request").update(goal_by_gm=True)
    settled = Q(role__in=["fear", "endure", "recovery"], closed=True) | ~Q(stipulation="")
    rolls.filter(settled | Q(role__in=["first_aid", "fled"])).update(used=True)
    expire(apps, "vaesen.roll", ["role", "stipulation"])
    expire(apps, "vaesen.roll", ["closed"], row__in=rolls.filter(settled).values("pk"), entry__card__isnull=False)


def find_switches(apps: Any, roll: Any) -> None:
    """What was switched on is known only by its name among the terms."""
    names = [label for label, _value in roll.terms]
    items = apps.get_model("vaesen", "Item").objects.filter(sheet_id=roll.sheet_id, removed=False)
    things = items.filter(kind__in=["weapon", "gear", "talent"], always=False, name__in=names)
    roll.switches = sorted(map(str, things.values_list("pk", flat=True)))


def convert_harm(harm: Any) -> None:
    harm.outcome = {"kind": "plain", "text": harm.text}


def split_items(apps: Any, schema_editor: Any) -> None:
    """Each row keeps its id, so that the log still finds it."""
    items = apps.get_model("vaesen", "Item").objects
    diffs = apps.get_model("campaigns", "Diff").objects.filter(model="vaesen.item")
    for kind, name in NEW_MODELS.items():
        model = apps.get_model("vaesen", name)
        columns = [field.attname for field in model._meta.concrete_fields]
        old = items.filter(kind=kind)
        model.objects.bulk_create((model(**values) for values in old.values(*columns)), batch_size=200)
        diffs.filter(row__in=old.values("pk")).update(model=f"vaesen.{name.lower()}")
        old.delete()
        for statement in schema_editor.connection.ops.sequence_reset_sql(no_style(), [model]):
            schema_editor.execute(statement)


def waiting_test(prompt: Any, injuries: set[str]) -> dict[str, Any]:
    setup, stakes = prompt.data["setup"], dict(prompt.data["stakes"])
    switches = [f"injury-{key}" if key in injuries else key for key in setup["switches"]]
    role = stakes.pop("role")
    stakes["purpose"] = PURPOSES.get(role, role)
    stakes["is_reply"] = prompt.kind == "resist"
    stakes["set_by_gm"] = prompt.kind == "request"
    return {"setup": setup | {"switches": switches}, "stakes": stakes}


def question_of(prompt: Any, injuries: set[str]) -> dict[str, Any]:
    match prompt.kind:
        case "stand":
            return {"kind": "vaesen.push_or_accept"}
        case "deal":
            return {"kind": "vaesen.deal_damage"}
        case "injury":
            return {"kind": "vaesen.throw_injury"} | prompt.data
        case "defend":
            return {"kind": "vaesen.defend", "ways": prompt.data["ways"]}
        case "goal":
            return {"kind": "vaesen.approve_goal"} | waiting_test(prompt, injuries)
    return {"kind": "vaesen.throw_test", "reason": REASONS[prompt.kind]} | waiting_test(prompt, injuries)


def convert_prompt(apps: Any, injuries: set[str], prompt: Any) -> None:
    prompt.question = question_of(prompt, injuries)
    if prompt.kind in ("resist", "defend"):
        prompt.about_id = first_roller(apps.get_model("vaesen", "Roll"), prompt.card_id)
    else:
        prompt.about_id = prompt.data.get("proposer") or prompt.data.get("stakes", {}).get("opponent")


def forwards(apps: Any, schema_editor: Any) -> None:
    Harm = apps.get_model("vaesen", "Harm")
    convert_rolls(apps)
    Roll = apps.get_model("vaesen", "Roll")
    latest = Roll.objects.filter(pk=F("sheet__latest_roll"))
    convert(Roll.objects.filter(Q(pk__in=latest) | Q(purpose="attack")), ["switches"], partial(find_switches, apps))
    mark_voided(apps, Roll)
    mark_voided(apps, Harm)
    convert(Harm.objects.all(), ["outcome"], convert_harm)
    expire(apps, "vaesen.harm", ["text"])
    split_items(apps, schema_editor)
    injuries = set(map(str, apps.get_model("vaesen", "Injury").objects.values_list("pk", flat=True)))
    prompts = apps.get_model("sheets", "Prompt").objects.filter(campaign__game="vaesen")
    convert(prompts, ["question", "about"], partial(convert_prompt, apps, injuries))
    expire(apps, "sheets.prompt", ["data", "label"])


class Migration(migrations.Migration):
    dependencies = [("vaesen", "0002_facts"), ("sheets", "0003_facts"), ("campaigns", "0006_convert_version_1")]
    run_before = [("sheets", "0004_drop_converted_fields")]

    operations = [migrations.RunPython(forwards)]
