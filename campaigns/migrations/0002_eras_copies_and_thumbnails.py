import django.db.models.deletion
from django.db import migrations, models

import campaigns.models.campaign


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="PageCopy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=120)),
                ("text", models.TextField(blank=True)),
                ("pictures", models.JSONField(default=list, help_text="Their tokens, in order.")),
            ],
            options={
                "verbose_name_plural": "page copies",
            },
        ),
        migrations.CreateModel(
            name="Thumbnail",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("size", models.CharField(max_length=10)),
                ("content", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="era",
            field=models.CharField(default=campaigns.models.campaign.new_token, editable=False, max_length=32),
        ),
        migrations.AddField(
            model_name="campaign",
            name="era_began",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="campaign",
            name="key",
            field=models.CharField(blank=True, editable=False, help_text="Of the request that made it.", max_length=32),
        ),
        migrations.AddField(
            model_name="campaign",
            name="last_era",
            field=models.CharField(blank=True, editable=False, max_length=32),
        ),
        migrations.AddField(
            model_name="picture",
            name="checksum",
            field=models.PositiveBigIntegerField(default=0, editable=False, help_text="CRC-32, for checking backups."),
        ),
        migrations.AddConstraint(
            model_name="campaign",
            constraint=models.UniqueConstraint(
                condition=models.Q(("key", ""), _negated=True), fields=("key",), name="one_campaign_per_key"
            ),
        ),
        migrations.AddField(
            model_name="pagecopy",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
            ),
        ),
        migrations.AddField(
            model_name="pagecopy",
            name="page",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="campaigns.journalpage"
            ),
        ),
        migrations.AddField(
            model_name="handout",
            name="copy",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="campaigns.pagecopy"
            ),
        ),
        migrations.AddField(
            model_name="thumbnail",
            name="picture",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="thumbnails", to="campaigns.picture"
            ),
        ),
        migrations.AddConstraint(
            model_name="thumbnail",
            constraint=models.UniqueConstraint(fields=("picture", "size"), name="one_thumbnail_per_size"),
        ),
    ]
