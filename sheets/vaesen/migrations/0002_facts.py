import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import campaigns.fields


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_facts"),
        ("vaesen", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="harm",
            name="outcome",
            field=models.JSONField(default=dict, editable=False, encoder=campaigns.fields.ReadableEncoder),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="harm",
            name="voided",
            field=models.BooleanField(
                default=False, help_text="It was removed with its whole card, which still shows it."
            ),
        ),
        migrations.AddField(
            model_name="roll",
            name="despite_broken",
            field=models.BooleanField(default=False, help_text="It counts, although the roller is Broken."),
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
            name="switches",
            field=models.JSONField(default=list, help_text="What was switched on for it."),
        ),
        migrations.AddField(
            model_name="roll",
            name="target",
            field=models.ForeignKey(
                help_text="Of an attack.",
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="vaesen.sheet",
            ),
        ),
        migrations.AddField(
            model_name="roll",
            name="used",
            field=models.BooleanField(
                default=False, help_text="Its one use, such as first aid or getting away, is made."
            ),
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
        migrations.AlterField(
            model_name="item",
            name="kind",
            field=models.CharField(
                choices=[
                    ("gear", "Gear"),
                    ("weapon", "Weapon"),
                    ("armour", "Armour"),
                    ("talent", "Talent"),
                    ("tag", "Tag"),
                    ("saved", "Saved die"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="roll",
            name="day",
            field=models.PositiveIntegerField(default=1, help_text="The game day, with which its offers end."),
        ),
        migrations.AlterField(
            model_name="roll",
            name="remarks",
            field=models.JSONField(default=list, editable=False, encoder=campaigns.fields.ReadableEncoder),
        ),
        migrations.AlterField(
            model_name="roll",
            name="terms",
            field=models.JSONField(default=list, editable=False, encoder=campaigns.fields.ReadableEncoder),
        ),
        migrations.AlterField(
            model_name="roll",
            name="who",
            field=models.CharField(help_text="The character's name at the time.", max_length=60),
        ),
        migrations.CreateModel(
            name="Injury",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "note",
                    campaigns.fields.ProseField(
                        blank=True,
                        validators=[django.core.validators.MaxLengthValidator(2000)],
                        verbose_name="what it does",
                    ),
                ),
                (
                    "bonus",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-10),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="dice",
                    ),
                ),
                ("skills", campaigns.fields.SeveralField(blank=True, default=list, verbose_name="on these skills")),
                (
                    "always",
                    models.BooleanField(
                        default=False, help_text="Otherwise it is offered on the roll.", verbose_name="always on"
                    ),
                ),
                (
                    "damage",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="damage",
                    ),
                ),
                (
                    "fear",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-10),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="dice against Fear",
                    ),
                ),
                (
                    "ignores",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "No"),
                            ("listed", "On these skills"),
                            ("physical", "All physical ones"),
                            ("mental", "All mental ones"),
                        ],
                        max_length=10,
                        verbose_name="ignores Conditions",
                    ),
                ),
                (
                    "harm",
                    models.CharField(
                        choices=[("physical", "Physical"), ("mental", "Mental")],
                        default="physical",
                        max_length=10,
                        verbose_name="kind of injury",
                    ),
                ),
                (
                    "d66",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(66),
                        ],
                        verbose_name="d66 result in the group’s table",
                    ),
                ),
                (
                    "deadline",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="must be treated within",
                    ),
                ),
                (
                    "unit",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "No deadline"),
                            ("rounds", "Rounds"),
                            ("days", "Days"),
                            ("other", "When the GM calls it"),
                        ],
                        max_length=10,
                        verbose_name="counted in",
                    ),
                ),
                (
                    "elapsed",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="time gone",
                    ),
                ),
                ("treated", models.BooleanField(default=False, verbose_name="treated")),
                ("used", models.BooleanField(default=False, verbose_name="has come up this game night")),
                ("kept", models.BooleanField(default=False, verbose_name="insight kept for good")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, to="vaesen.sheet"),
                ),
            ],
            options={
                "verbose_name_plural": "injuries",
            },
        ),
        migrations.CreateModel(
            name="VaesenCondition",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "bonus",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-10),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="dice",
                    ),
                ),
                (
                    "note",
                    campaigns.fields.ProseField(
                        blank=True,
                        validators=[django.core.validators.MaxLengthValidator(2000)],
                        verbose_name="what it does",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, to="vaesen.sheet"),
                ),
            ],
            options={
                "verbose_name": "vaesen’s Condition",
            },
        ),
    ]
