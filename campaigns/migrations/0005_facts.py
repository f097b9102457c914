from django.db import migrations, models

import campaigns.fields


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_every_handout_has_a_copy"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="confidants",
            field=models.TextField(blank=True, help_text="The ids of the players who are in on a secret."),
        ),
        migrations.AddField(
            model_name="entry",
            name="content",
            field=models.JSONField(blank=True, editable=False, encoder=campaigns.fields.ReadableEncoder, null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="fact",
            field=models.JSONField(default=dict, editable=False, encoder=campaigns.fields.ReadableEncoder),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="entry",
            name="is_undo",
            field=models.BooleanField(default=False, help_text="It takes another entry back."),
        ),
        migrations.AddField(
            model_name="handout",
            name="put_away",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="handout",
            name="shown",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AlterField(
            model_name="entry",
            name="undo",
            field=models.CharField(
                choices=[("author", "Author"), ("gm", "Gm"), ("nobody", "Nobody"), ("expired", "Expired")],
                default="author",
                max_length=10,
            ),
        ),
    ]
