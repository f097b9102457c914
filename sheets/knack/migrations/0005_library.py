import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("knack", "0004_drop_converted_fields"),
    ]

    operations = [
        migrations.AddField(
            model_name="equipment",
            name="availability",
            field=models.IntegerField(
                default=0,
                validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(20)],
                verbose_name="availability",
            ),
        ),
        migrations.AddField(
            model_name="equipment",
            name="customised",
            field=models.JSONField(default=list, editable=False, help_text="The fields that were edited on this copy."),
        ),
        migrations.AddField(
            model_name="equipment",
            name="hidden",
            field=models.BooleanField(default=False, verbose_name="kept from players"),
        ),
        migrations.AddField(
            model_name="equipment",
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
            model_name="equipment",
            name="source",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="knack.equipment",
            ),
        ),
    ]
