from base64 import b64decode
from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image

from akkad.rules.bestiary import BESTIARY
from akkad.rules.terms import Mastery
from sheets.faces import costume_of
from sheets.models import Sheet
from sheets.sharing import set_shared
from sheets.sprites.casting import CASTS, calling
from sheets.sprites.costume import FIXED, Costume
from sheets.sprites.figures import FIGURES
from tests.company import fresh, press
from tests.sheets.test_sprites import KING, RED, change, upload

ROSE_KING = Costume(**KING)


def picture(costume):
    return Image.open(BytesIO(b64decode(costume.address.partition(",")[2]))).convert("RGBA")


def test_every_figure_is_16_by_16_in_known_slots_and_unlike_the_others():
    for key, figure in FIGURES.items():
        assert [len(row) for row in figure.rows.split()] == [16] * 16, key
        assert set(figure.slots) <= {*".cCtTsShH", *FIXED}, key
        assert Costume.read(str(Costume.usual(key))), key
    assert len({figure.rows for figure in FIGURES.values()}) == len(FIGURES)


def test_every_weapon_class_and_every_ready_enemy_has_a_figure():
    assert set(Mastery) <= CASTS.keys()
    assert {*BESTIARY, *(key for cast in CASTS.values() for key in cast)} <= FIGURES.keys()


def test_a_figure_is_drawn_in_the_chosen_colours_on_nothing():
    rows, drawn = FIGURES["king"].rows.split(), picture(ROSE_KING)
    found = {slot: drawn.getpixel((x, y)) for y, row in enumerate(rows) for x, slot in enumerate(row)}
    assert (found["c"], found["S"], found["."][3]) == ((0xF2, 0x8B, 0xB0, 255), (0x5E, 0x38, 0x26, 255), 0)


@pytest.mark.parametrize("key", BESTIARY)
def test_the_first_six_of_a_kind_differ_in_colour(key):
    assert len({picture(Costume.usual(key).varied(place)).tobytes() for place in range(6)}) == 6


@pytest.mark.parametrize(
    ("ranks", "carried", "called"),
    [
        ({"bows": "C"}, ["Vulnerary (3)", "Bronze Short Sword", "Bronze Long Bow"], "bows"),
        ({"bows": "C"}, ["Bronze Short Sword"], "blades"),
        ({"axes": "D", "theurgy": "C"}, [], "theurgy"),
        ({}, ["Some homebrew"], ""),
    ],
)
def test_the_usual_figure_follows_the_best_weapon_carried(ranks, carried, called):
    assert calling(ranks, carried) == called


def test_a_picked_sprite_stands_in_for_the_portrait_on_every_page(browse, player, campaign, gericht):
    client = browse(player)
    client.get(reverse("campaigns:roster", args=[campaign.pk]))
    assert ROSE_KING.address in change(client, gericht, **KING).text
    set_shared(gericht, True)
    set_shared(campaign.party, True)
    pages = [
        gericht.get_absolute_url(),
        reverse("campaigns:roster", args=[campaign.pk]),
        reverse("campaigns:campaign", args=[campaign.pk]),
        reverse("sheets:shared", args=[fresh(gericht).share_token]),
        reverse("campaigns:shared", args=[fresh(campaign.party).share_token]),
        reverse("battles:forecast"),
    ]
    assert [page for page in pages if ROSE_KING.address not in client.get(page).text] == []


def test_a_pick_can_be_reset_and_a_bad_one_changes_nothing(browse, player, gericht):
    usual = costume_of(gericht)
    change(browse(player), gericht, **KING)
    assert "Choose a figure" in change(browse(player), gericht, **KING | {"cloth": "plaid"}).text
    assert costume_of(fresh(gericht)) == ROSE_KING
    change(browse(player), gericht, **KING, by_weapon="1")
    assert costume_of(fresh(gericht)) == usual


def test_a_copy_of_a_sheet_wears_the_same(browse, player, gericht):
    change(browse(player), gericht, **KING)
    press(browse(player), reverse("sheets:duplicate", args=[gericht.pk]))
    assert costume_of(Sheet.objects.latest("pk")) == ROSE_KING


def test_a_visitor_to_a_shared_sheet_can_fetch_its_uploaded_sprite(browse, player, gericht):
    change(browse(player), gericht, sprite=upload(Image.new("RGBA", (16, 16), RED)))
    set_shared(gericht, True)
    page = reverse("sheets:shared", args=[fresh(gericht).share_token])
    assert f'src="portrait.webp?v={fresh(gericht).sprite}"' in browse().get(page).text
    assert Image.open(BytesIO(browse().get(page + "portrait.webp").content)).getpixel((0, 0)) == RED[:3]
