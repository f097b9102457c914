from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_copy_shown_pages")]

    operations = [
        migrations.AlterField(
            model_name="handout",
            name="copy",
            field=models.ForeignKey(on_delete=models.RESTRICT, related_name="+", to="campaigns.pagecopy"),
        ),
    ]
