import json
import re
from dataclasses import replace
from io import BytesIO
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from akkad.rules.battle.events import Step
from akkad.rules.battle.map_text import write_plan
from akkad.rules.battle.secrecy import view
from akkad.rules.battle.sight import with_ground_reshaped
from akkad.rules.battle.tiles import Tile
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from campaigns.battles.artworks import ROOM, address, backdrop_of, opened
from campaigns.battles.drawing.board import Board
from campaigns.battles.drawing.svg import board_svg
from campaigns.battles.maps.files.format import unpacked
from campaigns.battles.models import Artwork
from campaigns.battles.play.pictures import picture_of
from campaigns.battles.play.starting import start
from campaigns.portable.packing import pack
from campaigns.portable.unpacking import unpack
from tests.battles.maps import toll_house
from tests.battles.tilesets import KEEP, TILES, tiled, upload
from tests.battles.war import rule, state_of
from tests.company import acting, fresh, once, press
from tests.systems.pages.tables import found

GRID = {"tile": 16, "left": 8, "top": 8, "height": 10, "width": 16}


@pytest.fixture
def client(browse, gm):
    return browse(gm)


@pytest.fixture
def make(client, campaign):
    return lambda **fields: press(client, reverse("battles:map_from_picture", args=[campaign.pk]), **fields)


@pytest.fixture
def row(make, campaign):
    make(picture=upload(tiled(margin=8, around="white")))
    return campaign.maps.get()


@pytest.fixture
def send(client, campaign):
    def sending(page="map", **fields):
        row = campaign.maps.get()
        return press(
            client, reverse(f"battles:{page}", args=[campaign.pk, row.pk]), version=row.version, **fields
        )

    return sending


@pytest.fixture
def battle(gm, campaign, chapter, gericht, row, send):
    send(tool="wall", tiles="A-11", alike="on")
    send(tool="door", tiles="D-11")
    send(tool="deployment", tiles="D-1")
    send(tool="enemy", enemy="Bandit", tiles="D-14")
    with acting(gm, campaign) as ledger:
        return start(ledger, replace(fresh(row).plan, fog=2), {gericht.pk: None})


def shown(row):
    return opened(backdrop_of(row.campaign_id, fresh(row).plan.ground))


def inside(battle, row, column):
    """Of a tile in the forum's picture, without the lines of the grid."""
    x, y = 30 + 48 * column, 30 + 48 * row
    return Image.open(BytesIO(picture_of(battle.steps.latest("number")))).crop((x + 3, y + 3, x + 45, y + 45))


def test_an_upload_becomes_a_map_of_its_size_whose_players_get_no_margin(row, browse):
    assert (row.plan.name, row.plan.ground.rows) == ("The keep", ("." * 16,) * 10)
    served = browse().get(address(row.plan.ground.backdrop.picture))
    assert opened(served.content).tobytes() == tiled().tobytes()
    assert browse().get(address(row.plan.tracing.picture)).status_code == 404


def test_an_indexed_picture_keeps_its_holes_and_nothing_that_was_under_them(make, campaign):
    picture = tiled()
    picture.paste((255, 0, 0, 0), (32, 32, 48, 48))
    make(picture=upload(picture.quantize()))
    assert shown(campaign.maps.get()).getpixel((40, 40)) == (0, 0, 0, 0)


def test_an_upload_sent_twice_makes_one_map(make, campaign):
    token = once()
    make(picture=upload(), **token), make(picture=upload(), **token)
    assert (campaign.maps.count(), campaign.artworks.count()) == (1, 2)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (lambda: upload(Image.new("RGB", (4097, 16))), "more than 4,096 pixels across"),
        (lambda: upload(Image.new("RGBA", (32, 32))), "all transparent"),
        (lambda: SimpleUploadedFile("map.tmx", b"<map/>"), "not a picture"),
        (lambda: "", "picture."),
    ],
)
def test_a_picture_that_cannot_be_used_gets_a_sentence_and_leaves_nothing(make, campaign, file, cause):
    assert cause in make(picture=file()).text
    assert (campaign.maps.count(), campaign.artworks.count()) == (0, 0)


def test_a_campaign_with_no_room_for_the_cut_picture_keeps_neither(make, campaign):
    Artwork.objects.create(campaign=campaign, key="full", kind="map", data=bytes(ROOM - 4000))
    assert "holds 16 MB" in make(picture=upload()).text
    assert (campaign.maps.count(), campaign.artworks.count()) == (0, 1)


def test_one_tap_paints_every_tile_that_looks_the_same_and_one_undo_takes_it_back(row, send):
    assert f"Forest on {''.join(KEEP).count('f')} tiles" in send(tool="forest", tiles="A-1", alike="on").text
    assert fresh(row).plan.ground.rows == tuple(re.sub("[^f]", ".", symbols) for symbols in KEEP)
    send(step="undo")
    assert fresh(row).plan == row.plan


def test_the_picture_follows_its_grid_and_the_size_and_outlives_the_text(row, send):
    send("map_grid", **GRID | {"left": 24, "width": 15})
    assert shown(row).tobytes() == tiled([symbols[1:] for symbols in KEEP]).tobytes()
    send("map_settings", name="Keep", height=8, width=16, rows_at="top", columns_at="left")
    send("map_text", text=write_plan(fresh(row).plan) + "Roof A-1")
    assert (shown(row).tobytes(), fresh(row).plan.ground.roofs) == (tiled(KEEP[2:]).tobytes(), ((0, 0),))
    assert "misses the picture" in send("map_grid", **GRID | {"left": 900}).text


def test_a_painted_map_keeps_its_size_and_all_on_it_under_a_picture_and_after_it(campaign, send):
    before = toll_house(campaign).plan
    send("change_map_picture", picture=upload())
    assert write_plan(campaign.maps.get().plan) == write_plan(before)
    assert shown(campaign.maps.get()).size == (6 * 16, 3 * 16)
    send("change_map_picture", remove="1")
    assert campaign.maps.get().plan == before


def test_a_battle_keeps_its_picture_when_the_map_loses_it(battle, row, send, campaign, browse, player):
    kept = row.plan.ground.backdrop.picture
    send("change_map_picture", picture=upload(tiled(KEEP[::-1])))
    send("discard_map")
    send("change_map_picture", tidy="1")
    assert list(campaign.artworks.values_list("key", flat=True)) == [kept]
    assert {fresh(row).plan.tracing, *(each.state["tracing"] for each in row.revisions.all())} == {None}
    page = browse(player).get(battle.get_absolute_url()).text
    assert (address(kept) in page, row.plan.tracing.picture in page) == (True, False)


def test_the_forum_picture_is_crisp_and_shows_changed_terrain(battle, client):
    grass = TILES["."].resize((48, 48), Image.Resampling.NEAREST).crop((3, 3, 45, 45))
    near, door = inside(battle, 3, 1), inside(battle, 3, 10)
    assert near.tobytes() == grass.tobytes()
    rule(client, battle, "overrule/?kind=terrain", tile="D-2", terrain="lake")
    assert inside(battle, 3, 1).getpixel((21, 21)) == (0x35, 0x68, 0x9F)
    assert inside(battle, 3, 10) == door


def test_a_door_opened_in_the_fog_stays_shut_in_the_players_picture(battle):
    shut = state_of(battle)
    door = Tile(3, 10)
    forced = with_ground_reshaped(shut, [door], shut.ground.painted(door, "clear"))
    seen = [board_svg(Board(view(Step(state, ()), BOOK).battle.ground)) for state in (shut, forced)]
    assert seen[0] == seen[1] != board_svg(Board(forced.ground))


def test_an_opened_door_takes_the_floor_beside_it_even_after_the_text_is_rewritten(battle, client):
    text = write_plan(replace(battle.campaign.maps.get().plan, placements=(), deployment=())).replace(
        "+", "."
    )
    rule(client, battle, "overrule/?kind=map", text=text)
    assert state_of(battle).ground.rows[3][10] == "."
    assert inside(battle, 3, 10) == inside(battle, 3, 11)


def test_the_picture_travels_in_scenario_and_campaign_files(battle, row, client, gm, campaign):
    file, other = (
        client.get(reverse("battles:map_file", args=[campaign.pk, row.pk])).content,
        found(gm, "akkad"),
    )
    for _ in range(2):
        press(
            client, reverse("battles:load_map", args=[other.pk]), file=SimpleUploadedFile("keep.json", file)
        )
    pack(campaign.pk, whole := BytesIO())
    for arrived in (other, unpack(gm, uuid4(), whole)):
        assert arrived.maps.get().plan == fresh(row).plan
        assert shown(arrived.maps.get()).tobytes() == tiled().tobytes()
    with pytest.raises(Refusal, match="picture is missing"):
        unpacked(json.dumps(json.loads(file) | {"pictures": []}).encode())


def test_a_scenario_file_of_the_first_version_still_loads(campaign, client):
    row = toll_house(campaign)
    new = client.get(reverse("battles:map_file", args=[campaign.pk, row.pk])).json()
    old = {name: new[name] for name in ("format", "map", "enemies", "homebrew")} | {"version": 1}
    assert unpacked(json.dumps(old).encode()).plan == row.plan


def test_a_file_past_the_limit_is_told_how_to_get_under_it(browse, gm, campaign):
    address, sent = f"/campaigns/{campaign.pk}/maps/from-picture/", {"HX-Request": "true"}
    answer = browse(gm).post(address, CONTENT_LENGTH=str(11 * 2**20), headers=sent)
    assert answer.status_code == 413
    assert answer.text == "That picture is more than 10 MB. Save it smaller, or as a JPEG or WebP."
