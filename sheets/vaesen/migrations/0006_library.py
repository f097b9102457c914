import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0009_library"),
        ("vaesen", "0005_faces"),
    ]

    operations = [
        migrations.AddField(
            model_name="archetype",
            name="hidden",
            field=models.BooleanField(default=False, verbose_name="kept from players"),
        ),
        migrations.AddField(
            model_name="injury",
            name="customised",
            field=models.JSONField(default=list, editable=False, help_text="The fields that were edited on this copy."),
        ),
        migrations.AddField(
            model_name="injury",
            name="hidden",
            field=models.BooleanField(default=False, verbose_name="kept from players"),
        ),
        migrations.AddField(
            model_name="injury",
            name="source",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="vaesen.injury",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="availability",
            field=models.IntegerField(
                default=0,
                validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(20)],
                verbose_name="availability",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="customised",
            field=models.JSONField(default=list, editable=False, help_text="The fields that were edited on this copy."),
        ),
        migrations.AddField(
            model_name="item",
            name="hidden",
            field=models.BooleanField(default=False, verbose_name="kept from players"),
        ),
        migrations.AddField(
            model_name="item",
            name="period",
            field=models.CharField(
                choices=[("night", "Game night"), ("day", "Day"), ("mystery", "Mystery")],
                default="night",
                max_length=10,
                verbose_name="uses come back each",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="quantity",
            field=models.IntegerField(
                default=1,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(9999),
                ],
                verbose_name="quantity",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="source",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="vaesen.item",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="spent",
            field=models.IntegerField(
                default=0,
                validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(99)],
                verbose_name="uses spent",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="uses",
            field=models.IntegerField(
                default=0,
                validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(99)],
                verbose_name="uses, or 0 for no limit",
            ),
        ),
        migrations.AddField(
            model_name="upgrade",
            name="hidden",
            field=models.BooleanField(default=False, verbose_name="kept from players"),
        ),
        migrations.AddField(
            model_name="upgrade",
            name="source",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="vaesen.upgrade",
            ),
        ),
        migrations.AlterField(
            model_name="item",
            name="kind",
            field=models.CharField(
                choices=[
                    ("gear", "Gear"),
                    ("weapon", "Weapon"),
                    ("armour", "Armour"),
                    ("talent", "Talent"),
                    ("power", "Power"),
                    ("tag", "Tag"),
                    ("saved", "Saved die"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="upgrade",
            name="category",
            field=models.CharField(
                choices=[("facility", "Facility"), ("contact", "Contact"), ("personnel", "Personnel")],
                default="facility",
                max_length=10,
                verbose_name="kind",
            ),
        ),
        migrations.AlterField(
            model_name="upgrade",
            name="headquarters",
            field=models.ForeignKey(
                help_text="None: in the library.",
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                to="vaesen.headquarters",
            ),
        ),
        migrations.CreateModel(
            name="StartingThing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("archetype", models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, to="vaesen.archetype")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="vaesen.item"),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
