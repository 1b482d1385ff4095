from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, OuterRef

import sheets.models.sheet


def part_kind_from_status(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    game = apps.get_model("sheets", "Party").objects.filter(pk=OuterRef("party")).values("system")
    common = apps.get_model("sheets", "Sheet").objects.filter(
        status__in=["store", "country", "field", "tracker"]
    )
    common.update(kind=F("status"), status="", system=game)
    # PostgreSQL alters no table whose foreign keys are waiting to be checked.
    editor.connection.check_constraints(["sheets_sheet"])


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="sheet",
            name="kind",
            field=models.CharField(default="character", max_length=12),
        ),
        migrations.AlterField(
            model_name="sheet",
            name="status",
            field=models.CharField(
                blank=True, choices=sheets.models.sheet.status_choices, default="draft", max_length=12
            ),
        ),
        migrations.RunPython(part_kind_from_status),
        migrations.AddConstraint(
            model_name="sheet",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind", "character"), ("status", ""), _connector="XOR"),
                name="only_characters_have_a_status",
            ),
        ),
    ]
