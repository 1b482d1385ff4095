import zlib
from contextlib import suppress
from typing import Any

from django.db import migrations, models

from campaigns.battles.annals.annal import annal_of
from campaigns.battles.models import BattleStep
from campaigns.battles.models.battle import unpacked


def write_annals(apps: Any, schema_editor: Any) -> None:
    """The codecs read steps of any age. One that is damaged must not stop an upgrade."""
    steps = apps.get_model("battles", "BattleStep").objects
    for pk, state, events, prose in steps.values_list(
        "pk", "packed_state", "packed_events", "prose"
    ).iterator(50):
        with suppress(ValueError, zlib.error):
            annal = annal_of(unpacked(bytes(state)), BattleStep(packed_events=events).events, prose)
            steps.filter(pk=pk).update(annal=annal)


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0013_bookmarks_and_watch_links"),
    ]

    operations = [
        migrations.AddField(
            model_name="battlestep",
            name="annal",
            field=models.JSONField(null=True),
        ),
        migrations.RunPython(write_annals, migrations.RunPython.noop),
    ]
