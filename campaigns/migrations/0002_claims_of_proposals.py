import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
        ("sheets", "0003_arriving"),
    ]

    operations = [
        migrations.AddField(
            model_name="claim",
            name="proposal",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="claim",
                to="campaigns.proposal",
            ),
        ),
        migrations.AlterField(
            model_name="claim",
            name="sheet",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="claim",
                to="sheets.sheet",
            ),
        ),
    ]
