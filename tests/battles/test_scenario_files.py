import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from akkad.rules.battle.map_text import read_plan, write_plan
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.bestiary import BESTIARY
from akkad.rules.catalogue import GEAR, TRAITS, Trait
from akkad.rules.character import HeldTrait, Piece
from akkad.rules.homebrew import Amendments
from akkad.rules.refusal import Refusal
from campaigns.battles.maps.files.format import LARGEST_FILE, packed, unpacked
from campaigns.battles.maps.files.parcel import Parcel, wrapped
from campaigns.battles.models import Foe, Map
from campaigns.house_rules.homebrew_forms import BLANKS, copy_of
from sheets.models import Party
from tests.battles.foes import own_foe
from tests.battles.maps import salt_gate
from tests.company import fresh, press

SICKLE = replace(BLANKS["weapon"], name="Salt Sickle")
CHARM, UNUSED = replace(BLANKS["item"], name="Charm"), replace(BLANKS["item"], name="Unused")
BRINED = Trait("Brined", "battle", "", modifiers={"DEF": 1})
HOMEBREW = Amendments(gear=(SICKLE, CHARM, UNUSED), traits=(BRINED,))
_BANDIT = BESTIARY["bandit"]
KING = replace(
    _BANDIT,
    name="Salt King",
    character=replace(
        _BANDIT.character, gear=(Piece("1", "Salt Sickle", 30, True),), traits=(HeldTrait("Brined"),)
    ),
    flags=replace(_BANDIT.flags, drops=("Salt Sickle",)),
)
TEXT = """\
Name: The pan
@ . . $
Chest A-4: charm
Enemy A-3: Salt King
Enemy A-2: Archer
Win: defeat Salt King
When Salt King falls:
  Give: Salt Sickle
"""
FILE = packed(wrapped(read_plan(TEXT), [KING, replace(KING, name="Elsewhere")], HOMEBREW))


def altered(change):
    whole = json.loads(FILE)
    change(whole)
    return json.dumps(whole).encode()


def amend(campaign, amendments):
    party = Party.objects.get(pk=campaign.pk)
    party.amendments = amendments
    party.save()


@pytest.fixture
def load(browse, gm, campaign):
    client = browse(gm)

    def send(content=FILE):
        url = reverse("battles:load_map", args=[campaign.pk])
        answer = press(client, url, file=SimpleUploadedFile("pan.json", content))
        return client.get(answer["HX-Redirect"]).text if "HX-Redirect" in answer else answer.text

    return send


def test_a_download_has_only_what_the_map_needs(browse, gm, campaign):
    amend(campaign, HOMEBREW)
    own_foe(campaign), Foe(campaign=campaign, enemy=KING).save()
    answer = browse(gm).get(reverse("battles:map_file", args=[campaign.pk, salt_gate(campaign, TEXT).pk]))
    assert "the-pan-scenario.json" in answer["Content-Disposition"]
    assert unpacked(answer.content) == Parcel(read_plan(TEXT), (KING,), (SICKLE, CHARM, BRINED))


def test_a_file_is_ready_to_play_where_it_is_loaded_and_loading_it_again_adds_nothing(load, campaign):
    page = load()
    assert ("Ready to play" in page, "New in the bestiary: Salt King." in page) == (True, True)
    assert "in the library already" in load()
    assert (campaign.maps.get().plan, campaign.foes.get().enemy) == (read_plan(TEXT), KING)
    assert list(fresh(campaign.party).amendments.entries) == ["Salt Sickle", "Charm", "Brined"]


def test_a_name_that_is_taken_is_never_overwritten(load, campaign):
    ours = Amendments(gear=(replace(SICKLE, might=1), replace(CHARM, cost=1)), traits=(BRINED,))
    amend(campaign, ours)
    king = own_foe(campaign, "salt king")
    page, _ = load(), load()
    assert ("its Salt King is Salt King (imported)" in page, "Ready to play" in page) == (True, True)
    mine, theirs = (foe.enemy for foe in campaign.foes.order_by("pk"))
    assert (mine, theirs.flags.drops) == (king.enemy, ("Salt Sickle (imported)",))
    assert fresh(campaign.party).amendments.gear == (
        *ours.gear,
        replace(SICKLE, name="Salt Sickle (imported)"),
        replace(CHARM, name="Charm (imported)"),
    )
    text = write_plan(campaign.maps.get().plan)
    for line in (
        "Chest A-4: Charm (imported)",
        "called Salt King\n",
        "defeat Salt King\n",
        "Give: Salt Sickle (imp",
    ):
        assert line in text


def test_a_full_library_takes_no_enemy_and_no_homebrew_either(load, campaign):
    state = salt_gate(campaign).state
    Map.objects.bulk_create(Map(campaign=campaign, state=state) for _ in range(99))
    assert "at most 100 maps" in load()
    assert (campaign.foes.count(), fresh(campaign.party).amendments) == (0, Amendments())


def test_a_file_that_is_too_large_is_refused(load):
    assert "at most 12 MB" in load(b" " * (LARGEST_FILE + 1))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_reads_the_same(encoding):
    resaved = json.dumps(json.loads(FILE), indent=2).replace("\n", "\r\n")
    assert unpacked(resaved.encode(encoding)) == unpacked(FILE)


def test_whatever_the_site_can_make_passes_inspection():
    homebrew = [*BLANKS.values(), *map(copy_of, (*GEAR, *TRAITS))]
    homebrew = [replace(entry, name=f"Copy {number}") for number, entry in enumerate(homebrew)]
    for number, ready in enumerate(READY_MAPS.values()):
        parcel = Parcel(ready.plan, tuple(BESTIARY.values()), tuple(homebrew[number :: len(READY_MAPS)]))
        assert unpacked(packed(parcel)) == parcel


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a scenario file"),
        (TEXT.encode(), "A map as text goes under"),
        (b"\x1f\x8b\x08\xff", "not a scenario file"),
        (b'{"format": 1, "system": "akkad"}', "not a scenario file"),
        (b"[" * 100_000, "not a scenario file"),
        (FILE[:-40], "damaged: it is cut short"),
        (altered(lambda file: file.update(version=3, music=[])), "newer version"),
        (altered(lambda file: file["map"].update(format=9999)), "newer version"),
        (altered(lambda file: file.update(version="1")), "its version is not"),
        (altered(lambda file: file.pop("enemies")), "lacks a part called 'enemies'"),
        (altered(lambda file: file.update(pictures=[{"kind": "sprite"}])), "its pictures cannot be read"),
        (
            altered(lambda file: file["pictures"].append({"kind": "sprite", "data": "AAAA"})),
            "a picture cannot",
        ),
        (altered(lambda file: file.update(map=[])), "its map cannot be read"),
        (altered(lambda file: file["map"].update(name="a\0")), "its map cannot be read"),
        (altered(lambda file: file["map"].update(name="\ud800")), "its map cannot be read"),
        (altered(lambda file: file["map"]["ground"].update(rows=["..", "?"])), "cannot be drawn"),
        (altered(lambda file: file["map"].update(deployment=[[9, 9]])), "off its map"),
        (altered(lambda file: file["map"].update(script=file["map"]["script"] * 101)), "at most 100 events"),
        (altered(lambda file: file["enemies"][0]["character"]["stats"].pop("SPD")), "enemy “Salt King”"),
        (altered(lambda file: file["homebrew"][0].update(might=None)), "homebrew “Salt Sickle”"),
        (altered(lambda file: file["homebrew"][0].update(condition=0)), "homebrew “Salt Sickle”"),
        (altered(lambda file: file.update(homebrew=[])), "neither in the file nor in the book"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_newer_or_damaged_file_is_named_as_such(content, cause):
    with pytest.raises(Refusal, match=cause):
        unpacked(content)
