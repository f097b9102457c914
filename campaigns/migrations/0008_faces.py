import django.db.models.deletion
from django.db import migrations, models

import campaigns.models.campaign


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_drop_converted_fields"),
    ]

    operations = [
        migrations.CreateModel(
            name="TelevisionLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                (
                    "token",
                    models.CharField(
                        default=campaigns.models.campaign.new_token, editable=False, max_length=32, unique=True
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("removed", False)), fields=("campaign",), name="one_television_link"
                    )
                ],
            },
        ),
    ]
