from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("battles", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="battle", name="public_pulse", field=models.PositiveIntegerField(default=0)
        ),
    ]
