"""The site that `make stored` keeps has every kind of thing, and all of it survives both ways of moving."""

import gzip

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.battles.models import Artwork
from campaigns.chronicle.models import Gloss
from campaigns.models import Campaign
from campaigns.portable.tables import tables
from tests.company import press
from tests.hosting.host import akkad, everything
from tests.portable.test_campaign_file import packed
from tests.release.everything import done, play_everything

pytestmark = pytest.mark.django_db(transaction=True)

NOT_OURS = ("auth.", "axes.", "accounts.User_")
BY_OTHER_MEANS = {"background.Heartbeat", "campaigns.Claim"}  # a running worker's, and a restored file's
# What was about to happen when a backup was made.
FORGOTTEN = {"battles.Clock", "notices.Parcel"}


def size_of(campaign):
    return {name: table.rows_of(campaign.pk).count() for name, table in tables().items()}


def test_the_released_forms_make_every_kind_of_thing_and_it_restores_whole(
    settings, tmp_path, browse, gm, player, teammate
):
    settings.AKKAD_DATA = tmp_path
    play_everything(browse, gm, player, teammate)
    before = everything()
    empty = {label for label, rows in before.items() if not rows and not label.startswith(NOT_OURS)}
    assert empty == BY_OTHER_MEANS
    for model in (Artwork, Gloss):
        assert set(model.objects.values_list("kind", flat=True)) == set(model.Kind.values)

    akkad("backup", tmp_path / "site.zip")
    akkad("flush", "--no-input")
    akkad("restore", tmp_path / "site.zip")
    before["notices.Notice"] = [notice | {"due": None} for notice in before["notices.Notice"]]
    assert everything() == before | {label: [] for label in FORGOTTEN}

    for campaign in list(Campaign.objects.filter(party__members__user=gm)):
        file = packed(campaign)
        done(press(browse(gm), "/campaigns/restore/", file=SimpleUploadedFile("a.akkad", file)))
        copy = Campaign.objects.latest("pk")
        assert (copy != campaign, size_of(copy)) == (True, size_of(campaign))
        assert copy.party.name.startswith(f"{campaign} (copy")
        copy.party.name = campaign.party.name
        copy.party.save(update_fields=["name"])
        assert gzip.decompress(packed(copy)) == gzip.decompress(file)
    assert akkad("audit").startswith("No fault")
