from typing import Any

from django.db import migrations, models

import campaigns.models.campaign

USUAL = "academic, doctor, hunter, occultist, officer, priest, private detective, servant, vagabond, writer"


def key_archetypes(apps: Any, schema_editor: Any) -> None:
    """A sheet knew its archetype by name, and the group's own went before the usual ones."""
    sheets = apps.get_model("vaesen", "Sheet").objects
    for name in USUAL.split(", "):
        sheets.filter(archetype__iexact=name).update(archetype_key=name.replace(" ", "_"))
    for archetype in apps.get_model("vaesen", "Archetype").objects.order_by("pk"):
        archetype.token = campaigns.models.campaign.new_token()
        archetype.save()
        if not archetype.removed:
            named = sheets.filter(campaign_id=archetype.campaign_id, archetype__iexact=archetype.name)
            named.update(archetype_key=archetype.token)


class Migration(migrations.Migration):
    dependencies = [
        ("vaesen", "0004_drop_converted_fields"),
    ]

    operations = [
        migrations.AddField(
            model_name="archetype",
            name="token",
            field=models.CharField(
                default=campaigns.models.campaign.new_token,
                editable=False,
                help_text="It survives an export.",
                max_length=32,
            ),
        ),
        migrations.AddField(
            model_name="sheet",
            name="archetype_key",
            field=models.CharField(blank=True, editable=False, help_text="As chosen in the guide.", max_length=32),
        ),
        migrations.AddField(
            model_name="vaesencondition",
            name="position",
            field=models.PositiveIntegerField(default=200, editable=False, help_text="A new one is last."),
        ),
        migrations.RunPython(key_archetypes),
    ]
