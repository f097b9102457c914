import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.fields
import campaigns.models.campaign


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("game", models.CharField(max_length=20)),
                ("revision", models.PositiveIntegerField(default=0, editable=False)),
                ("archived", models.BooleanField(default=False)),
                (
                    "sweep_after",
                    models.DateTimeField(
                        editable=False, help_text="Set while half imported or half deleted.", null=True
                    ),
                ),
                ("hide_chances", models.BooleanField(default=False, verbose_name="hide chances from players")),
                (
                    "clock",
                    models.PositiveIntegerField(
                        default=480, help_text="Game time, in minutes since the first midnight."
                    ),
                ),
                ("options", models.JSONField(blank=True, default=dict, verbose_name="house rules")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.PositiveIntegerField()),
                ("event", models.CharField(max_length=30)),
                ("text", models.TextField()),
                ("reason", models.CharField(blank=True, help_text="Why an admin did it.", max_length=200)),
                ("data", models.JSONField(blank=True, default=dict)),
                ("author", models.CharField(max_length=60)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("public", models.BooleanField(default=True)),
                (
                    "quiet",
                    models.BooleanField(default=False, help_text="Shown in History, but not in the table's log."),
                ),
                (
                    "undo",
                    models.CharField(
                        choices=[("author", "Author"), ("gm", "Gm"), ("nobody", "Nobody")],
                        default="author",
                        max_length=10,
                    ),
                ),
                ("undone", models.BooleanField(default=False)),
                (
                    "key",
                    models.CharField(
                        blank=True, help_text="Lets a request that is sent twice act once.", max_length=32
                    ),
                ),
                ("touched", models.PositiveIntegerField(help_text="The revision at which this card last changed.")),
                ("topics", models.JSONField(blank=True, default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "card",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="campaigns.entry",
                    ),
                ),
                (
                    "confidant",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="Diff",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("model", models.CharField(max_length=40)),
                ("row", models.PositiveBigIntegerField()),
                ("field", models.CharField(max_length=40)),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                (
                    "topic",
                    models.CharField(
                        blank=True, help_text="The campaign's id, a slash, and the row's topic.", max_length=60
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="diffs", to="campaigns.entry"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invite",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                (
                    "token",
                    models.CharField(
                        default=campaigns.models.campaign.new_token, editable=False, max_length=32, unique=True
                    ),
                ),
                ("expires", models.DateTimeField(default=campaigns.models.campaign.invite_expiry, editable=False)),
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
        migrations.CreateModel(
            name="JournalPage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=120, verbose_name="title")),
                (
                    "text",
                    campaigns.fields.ProseField(
                        blank=True,
                        help_text="Markdown works: # heading, **bold**, *italic*, - list, > quote.",
                        validators=[django.core.validators.MaxLengthValidator(100000)],
                        verbose_name="text",
                    ),
                ),
                ("shared", models.BooleanField(default=False, verbose_name="shared")),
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
        migrations.CreateModel(
            name="Handout",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("in_front", models.BooleanField(default=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="handouts",
                        to="campaigns.journalpage",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                (
                    "role",
                    models.CharField(choices=[("gm", "GM"), ("player", "Player")], default="player", max_length=10),
                ),
                ("real_dice", models.BooleanField(default=False, verbose_name="throws real dice")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                (
                    "token",
                    models.CharField(
                        default=campaigns.models.campaign.new_token, max_length=32, primary_key=True, serialize=False
                    ),
                ),
                ("content", models.BinaryField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Illustration",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="illustrations",
                        to="campaigns.journalpage",
                    ),
                ),
                (
                    "picture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="campaigns.picture"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "touched"], name="campaigns_e_campaig_a0dad6_idx"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "key"], name="campaigns_e_campaig_955d46_idx"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("card", None), ("quiet", False)),
                fields=["campaign", "revision"],
                name="entries_in_the_log",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("campaign", "revision"), name="one_entry_per_revision"),
        ),
        migrations.AddIndex(
            model_name="diff",
            index=models.Index(fields=["model", "row", "field"], name="campaigns_d_model_b93a76_idx"),
        ),
        migrations.AddIndex(
            model_name="diff",
            index=models.Index(fields=["topic", "entry"], name="campaigns_d_topic_33bfe9_idx"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                condition=models.Q(("removed", False)), fields=("user", "campaign"), name="one_seat_each"
            ),
        ),
    ]
