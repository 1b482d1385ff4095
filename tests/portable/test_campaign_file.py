import gzip
import json
from io import BytesIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from akkad.rules.catalogue import Trait
from campaigns.house_rules import amendments
from campaigns.models import Campaign, Claim
from campaigns.portable.packing import pack
from campaigns.portable.versions import VERSION
from sheets.models import Party, Roll, Sheet
from sheets.pictures import set_picture
from shop import counter
from shop.stock import Stock, Terms, set_terms
from tests.battles.maps import toll_house
from tests.characters import ENHEDU
from tests.company import acting, award, draft, fresh, once, press


def packed(campaign):
    file = BytesIO()
    pack(campaign.pk, file)
    return file.getvalue()


@pytest.fixture
def played(gm, player, campaign, gericht, intermission):
    draft(player, ENHEDU, campaign, name="A secret draft")
    set_picture(gericht, "portrait", b"\x00picture\xff")
    award(gm, campaign, gericht, xp=130, note="Línea «uno»\n𒀭")
    with acting(gm, campaign) as ledger:
        set_terms(ledger, {"Torch": Terms(price=5, left=2)})
        amendments.add_homebrew(ledger, Trait("Bronze Skin", "battle", "Hard.", modifiers={"DEF": 2}))
        counter.buy(ledger, gericht.pk, "Torch")
    return campaign


def test_a_campaign_exported_restored_and_exported_again_is_the_same(browse, gm, played, restore):
    first = b"".join(browse(gm).get(reverse("portable:download", args=[played.pk])).streaming_content)
    restore(first)
    copy = Campaign.objects.exclude(pk=played.pk).get()
    assert gzip.decompress(packed(copy)) == gzip.decompress(first)
    assert (Stock(copy.pk).listed["Torch"].left, "Bronze Skin" in copy.party.book.traits) == (1, True)
    assert bytes(copy.party.sheets.get(name="Gericht").pictures.get().data) == b"\x00picture\xff"


def test_the_demo_survives_the_same_trip(settings, restore):
    settings.AKKAD_DEMO = True
    call_command("seed_demo")
    for first in [packed(campaign) for campaign in Campaign.objects.all()]:
        assert restore(first).status_code == 200
        assert packed(Campaign.objects.last()) == first
    assert Campaign.objects.count() == 4


def test_the_file_holds_no_password_link_draft_or_unrevealed_secret(gm, played):
    text, party = gzip.decompress(packed(played)).decode(), fresh(played.party)
    kept_out = [gm.password, party.dice_secret, played.invitations.get().token, "A secret draft"]
    assert [secret for secret in kept_out if secret in text] == []
    assert party.revealed_secrets.get().secret in text


def test_a_player_claims_their_character_once_by_their_link(
    browse, stranger, player, teammate, played, restore
):
    restore(packed(played))
    copy = Campaign.objects.last()
    url = reverse("portable:claim", args=[Claim.objects.get(player="player").token])
    assert url in browse(stranger).get(reverse("portable:unclaimed", args=[copy.pk])).text
    assert "Gericht" in browse().get(url).text
    press(browse(player), url)
    assert press(browse(teammate), url).status_code == 404
    assert [sheet.name for sheet in copy.party.sheets.filter(owner=player)] == ["Gericht"]
    assert browse(player).get(copy.get_absolute_url()).status_code == 200


def test_a_roll_whose_secret_stayed_behind_says_so(browse, stranger, played, restore):
    restore(packed(played))
    roll = Roll.objects.last()
    assert (
        "before this campaign was restored"
        in browse(stranger).get(reverse("campaigns:roll", args=[roll.party_id, roll.ref])).text
    )


def test_the_same_form_sent_twice_restores_once(played, restore):
    form = once()
    for _ in range(2):
        restore(packed(played), **form)
    assert Campaign.objects.count() == 2


def edited(old, new):
    def edit(data):
        text = gzip.decompress(data).decode()
        assert old in text
        return gzip.compress(text.replace(old, new).encode())

    return edit


def without_a_row(data):
    lines = gzip.decompress(data).splitlines(keepends=True)
    return gzip.compress(b"".join(lines[:-3] + lines[-2:]))


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda data: b"", "not a campaign file"),
        (lambda data: json.dumps(ENHEDU).encode(), "not a campaign file"),
        (lambda data: data[:-200], "cut short"),
        (lambda data: data[:-6] + bytes([data[-6] ^ 1]) + data[-5:], "checksum"),
        (lambda data: gzip.compress(gzip.decompress(data) + b" " * 2**22), "too large"),
        (without_a_row, "rows are missing"),
        (edited(f'campaign", "version": {VERSION}', f'campaign", "version": {VERSION + 1}'), "newer version"),
        (edited('"shop_open"', '"weather"'), "a column called weather"),
        (edited('"shop.purchase"', '"shop.loan"'), "a table called shop.loan"),
        (edited('"name": "Gericht", "party": 1', '"name": "Gericht", "party": null'), "not there"),
        (edited('"Seep"', '"Sleep"'), "“Sleep”, which is not in its rules"),
        (edited('"thread_url": ""', '"thread_url": "javascript:alert(1)"'), "valid URL"),
        (edited('"opened_at": ', '"opened_at": 99'), "not there"),
        (edited('"stats": {', '"stats": 7, "was": {'), "damaged"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_whole_with_the_reason(played, restore, damage, reason):
    answer = restore(damage(packed(played)))
    assert (answer.status_code, Party.objects.count()) == (409, 1)
    assert reason in answer.text
    assert Sheet.objects.exclude(party=played.pk).count() == 0


def test_a_map_is_restored_with_its_history_unless_it_cannot_be_drawn(campaign, restore):
    row = toll_house(campaign)
    assert "cannot be drawn" in restore(edited("vss###", "vs?###")(packed(campaign))).text
    restore(packed(campaign))
    copy = Campaign.objects.exclude(pk=campaign.pk).get().maps.get()
    assert (copy.plan, copy.revisions.count()) == (row.plan, 1)
