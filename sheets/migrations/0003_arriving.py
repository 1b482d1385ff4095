from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0002_sheet_kind"),
    ]

    operations = [
        migrations.AddField(
            model_name="party",
            name="arriving",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="party",
            name="restored_by",
            field=models.UUIDField(null=True),
        ),
    ]
