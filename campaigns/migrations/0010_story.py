import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import campaigns.fields


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0009_library"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="night",
            field=models.PositiveIntegerField(default=0, editable=False, help_text="How many game nights have begun."),
        ),
        migrations.AddField(
            model_name="entry",
            name="pinned",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="journalpage",
            name="central",
            field=models.BooleanField(default=False, verbose_name="central"),
        ),
        migrations.AddField(
            model_name="journalpage",
            name="kind",
            field=models.CharField(
                choices=[("page", "Page"), ("mystery", "Mystery"), ("place", "Place"), ("clue", "Clue")],
                default="page",
                max_length=10,
                verbose_name="kind",
            ),
        ),
        migrations.AddField(
            model_name="journalpage",
            name="locked",
            field=models.BooleanField(default=False, verbose_name="only the GM writes in it"),
        ),
        migrations.AddField(
            model_name="journalpage",
            name="mystery",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.journalpage",
            ),
        ),
        migrations.AddField(
            model_name="journalpage",
            name="place",
            field=models.ForeignKey(
                blank=True,
                help_text="Of a clue.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.journalpage",
            ),
        ),
        migrations.AddField(
            model_name="journalpage",
            name="skill",
            field=models.CharField(blank=True, max_length=80, verbose_name="found with"),
        ),
        migrations.AlterField(
            model_name="journalpage",
            name="text",
            field=campaigns.fields.ProseField(
                blank=True,
                help_text="Markdown works. Type [[ to link to a page, a person or a thing.",
                validators=[django.core.validators.MaxLengthValidator(100000)],
                verbose_name="text",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("pinned", True)), fields=["campaign", "revision"], name="pinned_entries"
            ),
        ),
        migrations.AddIndex(
            model_name="journalpage",
            index=models.Index(
                fields=["campaign", "removed", "kind", "shared", "mystery", "name"], name="pages_by_kind"
            ),
        ),
    ]
