"""Biographies, summaries and orders were plain text. A backslash keeps each sign in them from being markup."""

from typing import Any

from django.db import migrations

from sheets.prose.literal import as_prose

WERE_PLAIN = {
    "sheets.Sheet": "biography",
    "campaigns.Chapter": "summary",
    "battles.PostedOrder": "prose",
    "battles.ShelvedOrder": "prose",
    "battles.BattleStep": "prose",
}


def escape(apps: Any, schema_editor: Any) -> None:
    for model, column in WERE_PLAIN.items():
        rows = apps.get_model(model).objects
        for pk, plain in rows.values_list("pk", column).iterator():
            if isinstance(plain, dict):
                prose: Any = {unit: as_prose(text) for unit, text in plain.items()}
            else:
                prose = as_prose(plain)
            if prose != plain:
                rows.filter(pk=pk).update(**{column: prose})


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0009_playtests_and_practice"),
        ("campaigns", "0002_claims_of_proposals"),
        ("sheets", "0005_absence"),
    ]
    operations = [migrations.RunPython(escape)]
