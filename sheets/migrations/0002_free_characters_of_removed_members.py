from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def free_characters(apps: Any, schema_editor: Any) -> None:
    """A character that was removed before its player was stayed theirs."""
    seats = apps.get_model("campaigns", "Member").objects.filter(
        campaign_id=OuterRef("campaign_id"), user_id=OuterRef("player_id"), removed=False
    )
    apps.get_model("sheets", "Character").objects.filter(~Exists(seats)).exclude(player=None).update(player=None)


class Migration(migrations.Migration):
    dependencies = [("sheets", "0001_initial")]

    operations = [migrations.RunPython(free_characters)]
