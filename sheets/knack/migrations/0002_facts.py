import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import campaigns.fields
import sheets.knack.models.belongings


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_facts"),
        ("knack", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="advance",
            name="voided",
            field=models.BooleanField(
                default=False, help_text="It was removed with its whole card, which still shows it."
            ),
        ),
        migrations.AddField(
            model_name="equipment",
            name="token",
            field=models.CharField(default=sheets.knack.models.belongings.new_token, editable=False, max_length=80),
        ),
        migrations.AddField(
            model_name="roll",
            name="closed",
            field=models.BooleanField(
                default=False, help_text="The result has been used, so it is past pushing or amending."
            ),
        ),
        migrations.AddField(
            model_name="roll",
            name="covered",
            field=models.BooleanField(default=False, help_text="Not shown until the other side has answered."),
        ),
        migrations.AddField(
            model_name="roll",
            name="goal_by_gm",
            field=models.BooleanField(default=False, help_text="The GM set what it had to reach."),
        ),
        migrations.AddField(
            model_name="roll",
            name="is_reply",
            field=models.BooleanField(default=False, help_text="It answers the other side's roll."),
        ),
        migrations.AddField(
            model_name="roll",
            name="purpose",
            field=models.CharField(blank=True, help_text="What the roll is for.", max_length=10),
        ),
        migrations.AddField(
            model_name="roll",
            name="voided",
            field=models.BooleanField(
                default=False, help_text="It was removed with its whole card, which still shows it."
            ),
        ),
        migrations.AddField(
            model_name="roll",
            name="who_hidden",
            field=models.BooleanField(default=False, help_text="Players could not see who it was."),
        ),
        migrations.AddField(
            model_name="trait",
            name="token",
            field=models.CharField(default=sheets.knack.models.belongings.new_token, editable=False, max_length=80),
        ),
        migrations.AlterField(
            model_name="advance",
            name="report",
            field=models.JSONField(default=list, editable=False, encoder=campaigns.fields.ReadableEncoder),
        ),
        migrations.AlterField(
            model_name="roll",
            name="remarks",
            field=models.JSONField(default=list, editable=False, encoder=campaigns.fields.ReadableEncoder),
        ),
        migrations.AlterField(
            model_name="roll",
            name="task",
            field=models.CharField(blank=True, help_text="The name of what was tested, if it has one.", max_length=80),
        ),
        migrations.AlterField(
            model_name="roll",
            name="terms",
            field=models.JSONField(default=list, editable=False, encoder=campaigns.fields.ReadableEncoder),
        ),
        migrations.AlterField(
            model_name="roll",
            name="weapon",
            field=models.JSONField(editable=False, encoder=campaigns.fields.ReadableEncoder, null=True),
        ),
        migrations.AlterField(
            model_name="roll",
            name="who",
            field=models.CharField(help_text="The character's name at the time.", max_length=60),
        ),
        migrations.AlterField(
            model_name="sheet",
            name="death_tested_at",
            field=campaigns.fields.GameTimeField(blank=True, null=True, verbose_name="last daily Death test"),
        ),
        migrations.AlterField(
            model_name="wound",
            name="asks_at",
            field=campaigns.fields.GameTimeField(verbose_name="next offer of a healing test"),
        ),
        migrations.AlterField(
            model_name="wound",
            name="healed_at",
            field=campaigns.fields.GameTimeField(blank=True, null=True, verbose_name="healed"),
        ),
        migrations.AlterField(
            model_name="wound",
            name="rises_at",
            field=campaigns.fields.GameTimeField(verbose_name="worsens"),
        ),
        migrations.AlterField(
            model_name="wound",
            name="taken_at",
            field=campaigns.fields.GameTimeField(verbose_name="taken"),
        ),
        migrations.AlterField(
            model_name="wound",
            name="try_at",
            field=campaigns.fields.GameTimeField(verbose_name="next healing test"),
        ),
        migrations.CreateModel(
            name="Resistance",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "value",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-1000),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="resistance",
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
                "abstract": False,
            },
        ),
    ]
