from typing import Any

from django.db import migrations

from campaigns.migrations._converting import convert, expire, mark_voided


def place(combatant: Any) -> None:
    names = [name.strip() for name in combatant.encounter.zones.split(",")]
    combatant.position = names.index(combatant.zone) if combatant.zone in names else 0


def forwards(apps: Any, schema_editor: Any) -> None:
    Attack = apps.get_model("vaesen_fights", "Attack")
    Roll = apps.get_model("vaesen", "Roll")
    deals = apps.get_model("sheets", "Prompt").objects.filter(question__kind="vaesen.deal_damage")
    combatants = apps.get_model("vaesen_fights", "Combatant").objects.select_related("encounter")
    convert(combatants, ["position"], place)
    mark_voided(apps, Attack)
    for attack in Attack.objects.order_by("pk").iterator():
        swing = Roll.objects.filter(card_id=attack.card_id, purpose="attack", is_reply=False)
        swing.update(target_id=attack.target_id, used=attack.dealt)
        deals.filter(card_id=attack.card_id).update(about_id=attack.target_id)
    expire(apps, "vaesen_fights.combatant", ["zone"])
    expire(apps, "vaesen_fights.attack", ["dealt"])


class Migration(migrations.Migration):
    dependencies = [("vaesen_fights", "0002_facts"), ("vaesen", "0003_convert_version_1")]

    operations = [migrations.RunPython(forwards)]
