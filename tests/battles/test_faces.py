from dataclasses import replace
from io import BytesIO
from urllib.parse import urlencode
from uuid import uuid4

import pytest
from django.urls import reverse
from PIL import Image

from akkad.rules.battle.map_text import read_plan
from akkad.rules.bestiary import BESTIARY
from akkad.rules.refusal import Refusal
from campaigns.battles.bestiary.faces import Faces, faces_of
from campaigns.battles.bestiary.naming import christen
from campaigns.battles.drawing.tokens_art import PLATES
from campaigns.battles.maps.files.format import packed, unpacked
from campaigns.battles.maps.files.loading import load
from campaigns.battles.maps.files.parcel import Parcel, Portrayal
from campaigns.battles.models import Artwork, Likeness
from sheets.faces import costume_of, face_of
from sheets.sprites.costume import Costume
from tests.battles.foes import own_foe
from tests.battles.gate import GATE, recruit
from tests.battles.maps import salt_gate
from tests.battles.test_recruits import end, restored
from tests.battles.war import begin, state_of, url
from tests.company import fresh, press, seat
from tests.sheets.test_sprites import KING, RED, change, upload

AMBUSH = """
Name: The ambush
Fog: 3
@ . . . . . . . . . . .
@ . . . . . . . . . . .
Enemy A-3, B-3: Bandit, hold
Enemy B-2: Bandit, hold, called Naram
Enemy A-12: Warlord, hold
"""
KINGLY = Costume(**KING).address


def page(campaign, name):
    return f"{reverse('battles:face', args=[campaign.pk])}?{urlencode({'name': name})}"


def photo(colour="navy"):
    return upload(Image.new("RGB", (40, 40), colour))


@pytest.fixture
def give(browse, gm, campaign):
    return lambda name, **fields: press(browse(gm), page(campaign, name), **fields)


def faces_in(battle):
    faces = faces_of(battle.campaign.party)
    return {unit.name: faces.of(unit) for unit in state_of(battle).units}


@pytest.mark.parametrize(
    ("like", "name", "figure"),
    [
        ("guard", "Temple Guard", "guard"),
        ("guard", "Temple Guard (level 5)", "guard"),
        ("guard", "Gate Warden", "spearman"),
        ("rider", "Outrider", "lance-rider"),
        ("anzu", "Storm Bird", "anzu"),
        ("lion", "Wolf", "lion"),
    ],
)
def test_an_enemy_with_no_face_looks_like_what_it_fights_with(like, name, figure):
    assert Faces().looks_of(replace(BESTIARY[like], name=name)).costume.figure == figure


def test_no_two_sides_have_a_plate_of_one_shape():
    assert len({plate.art[-1].points for plate in PLATES.values()}) == 2 + 6


def test_a_character_looks_the_same_on_the_map_as_on_its_sheet(gm, campaign, chapter, gericht, alicia):
    shown = faces_in(begin(gm, campaign, gericht, alicia))
    assert [shown["Gericht"], shown["Alicia"]] == [face_of(gericht), face_of(alicia)]


def test_a_named_unit_has_its_own_face_and_the_rest_that_of_their_kind(give, gm, campaign, chapter, gericht):
    battle = begin(gm, campaign, gericht, text=AMBUSH)
    give("bandits", portrait=photo())
    assert faces_in(battle)["Naram"].portrait == faces_in(battle)["Bandit B"].portrait != ""
    give(" NARAM ", **KING)
    shown = faces_in(battle)
    assert shown["Naram"] == (KINGLY, "")
    assert shown["Bandit A"].sprite == Costume.usual("bandit").address != shown["Bandit B"].sprite


def test_the_face_of_an_unmet_foe_reaches_only_the_gm(give, browse, gm, player, campaign, chapter, gericht):
    battle = begin(gm, campaign, gericht, text=AMBUSH)
    own_foe(campaign)
    give("Ur-Lugal", **KING)
    assert KINGLY not in browse(player).get(reverse("battles:bestiary", args=[campaign.pk])).text
    give("Warlord", **KING)
    assert [KINGLY in browse(who).get(url(battle)).text for who in (gm, player)] == [True, False]


def test_uploaded_sprites_travel_in_the_page(give, browse, gm, player, campaign, chapter, gericht):
    change(browse(player), gericht, sprite=upload(Image.new("RGBA", (16, 16), RED)))
    give("Bandit", sprite=upload(Image.new("RGB", (16, 16), "teal")))
    text = browse(player).get(url(begin(gm, campaign, gericht))).text
    assert text.count(' href="data:image/webp;base64,') == 2


def test_a_portrait_is_served_until_no_name_has_it(give, browse, campaign):
    give("Bandit", portrait=photo())
    give("Archer", portrait=photo())
    address = faces_of(campaign.party).of(BESTIARY["bandit"]).portrait
    give("Bandit", remove_portrait="1")
    assert Image.open(BytesIO(browse().get(address).content)).size == (256, 256)
    give("Archer", remove_portrait="1")
    assert (Artwork.objects.count(), Likeness.objects.count()) == (0, 0)


def test_a_bad_name_or_picture_is_refused_with_its_cause(give):
    assert "a letter or a digit" in give("?!", **KING).text
    assert "16 by 16" in give("Naram", sprite=upload(Image.new("RGB", (513, 40)))).text
    assert not Likeness.objects.exists()


def test_a_renamed_enemy_keeps_its_face(give, campaign):
    foe = own_foe(campaign)
    give("Ur-Lugal", **KING)
    renamed = christen(foe, replace(foe.enemy, name="Lugal the Elder"))
    assert faces_of(campaign.party).of(renamed).sprite == KINGLY


def test_the_gm_finds_each_unit_that_a_map_names(browse, gm, campaign):
    salt_gate(campaign, AMBUSH)
    assert "?name=Naram" in browse(gm).get(reverse("battles:faces", args=[campaign.pk])).text


def test_a_recruit_who_is_kept_keeps_her_face(give, browse, gm, player, campaign, chapter, alicia):
    battle, master = begin(gm, campaign, alicia, text=GATE), browse(gm)
    give("Lilit", portrait=photo(), **KING)
    recruit(master, battle, alicia)
    end(master, battle, keeper=player)
    lilit = campaign.party.sheets.get(name="Lilit")
    assert (costume_of(lilit), lilit.pictures.get().kind) == (Costume(**KING), "portrait")


def test_faces_travel_in_a_campaign_file(give, browse, gm, player, campaign, gericht):
    give("Bandit", portrait=photo(), **KING)
    change(browse(player), gericht, **KING)
    party = fresh(restored(campaign, gm).party)
    assert party != campaign.party
    assert faces_of(party).of(BESTIARY["bandit"]) == faces_of(campaign.party).of(BESTIARY["bandit"])
    assert face_of(party.sheets.get(name="Gericht")).sprite == KINGLY


def scenario_file(client, campaign):
    return client.get(reverse("battles:map_file", args=[campaign.pk, salt_gate(campaign, AMBUSH).pk])).content


def test_a_scenario_file_brings_its_faces_and_replaces_none(give, browse, gm, campaign):
    master = browse(gm)
    give("Naram", portrait=photo(), **KING)
    give("Warlord", portrait=photo("red"))
    give("Archer", **KING)
    file = scenario_file(master, campaign)
    Likeness.objects.all().delete()
    Artwork.objects.all().delete()
    give("Warlord", **KING)
    _, said = load(seat(gm, campaign), uuid4(), unpacked(file))
    assert said.endswith("New faces, on every map: Naram. You keep your own face for Warlord.")
    assert dict(Likeness.objects.values_list("name", "portrait")) == {
        "Warlord": "",
        "Naram": Artwork.objects.get().key,
    }


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"portrait": "0" * 32}, "a picture of Naram is missing"),
        ({"costume": "king"}, "not as the site would make it"),
        ({"name": 7}, "faces cannot be read"),
        ({"name": "?"}, "a face has no name"),
    ],
)
def test_a_scenario_file_with_a_damaged_face_is_refused(fault, cause):
    face = Portrayal("Naram", "", "", "")._replace(**fault)
    with pytest.raises(Refusal, match=cause):
        unpacked(packed(Parcel(read_plan(AMBUSH), faces=(face,))))
