from django.db import migrations, models

from akkad.stored.text import Decoder, Encoder


class Migration(migrations.Migration):
    """No column changes, though SQLite would copy each table as if one did."""

    dependencies = [("sheets", "0007_faces")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(model, name, models.JSONField(encoder=Encoder, decoder=Decoder))
                for model, name in (("sheet", "state"), ("change", "before"), ("change", "after"))
            ]
        )
    ]
