"""0.1.0 stored plain text. Its biography has asterisks, brackets and a blank line.

Its backup is restored in tests/chronicle.
"""

import gzip

from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.battles.models import BattleStep, PostedOrder
from campaigns.models import Chapter
from sheets.models import Sheet
from sheets.prose.html import prose
from tests.company import press
from tests.release.store import STORED

OLD = STORED / "0.1.0"
AS_IT_WAS = "<p>Línea «uno» *of* [b]clay[/b]</p><p>𒀭 &lt;3</p>"


def biography(client):
    return client.get(Sheet.objects.characters().exclude(biography="").earliest("pk").get_absolute_url()).text


def test_a_sheet_files_biography_looks_as_it_did(browse, player):
    client = browse(player)
    press(client, "/build/import/", file=SimpleUploadedFile("a.json", (OLD / "sheet.json").read_bytes()))
    assert AS_IT_WAS in biography(client)


def test_a_campaign_files_biography_summary_and_orders_look_as_they_did(browse, gm):
    text = gzip.decompress((OLD / "2-akkad.akkad").read_bytes())
    text = text.replace(b'"Burn."', b'"*Burn.*"').replace(
        b'"summary": ""', b'"summary": "# Bandits close the pass."', 1
    )
    text = text.replace(b'"biography": ""', '"biography": "Línea «uno» *of* [b]clay[/b]\\n\\n𒀭 <3"'.encode())
    client = browse(gm)
    press(client, "/campaigns/restore/", file=SimpleUploadedFile("a.akkad", gzip.compress(text)))
    assert AS_IT_WAS in biography(client)
    assert "<p># Bandits close the pass.</p>" in prose(
        Chapter.objects.get(summary__contains="Bandits").summary
    )
    told = [text for step in BattleStep.objects.all() for text in step.prose.values() if "Burn" in text]
    told += PostedOrder.objects.filter(prose__contains="Burn").values_list("prose", flat=True)
    assert {prose(text) for text in told} == {'<div class="prose formatted"><p>*Burn.*</p></div>'}
