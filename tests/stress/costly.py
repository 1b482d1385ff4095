"""The costliest things that a visitor with no account can ask for, eight at once."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest
from django.urls import reverse

from sheets.models import Sheet
from tests.company import press
from tests.imaging.samples import blank_webp, progressive_jpeg
from tests.rules.combat.test_forecast import CHANCE_TRAITS
from tests.serving.wire import Caller, upload

BRAWLER = {
    "who": "typed",
    "level": 20,
    "VIT": 999,
    **dict.fromkeys(("MGT", "SKI", "SPD", "LUK"), 20),
    "blades": "A",
    "gear": "Iron Short Sword",
    "traits": CHANCE_TRAITS,
}
DUEL = {f"{side}-{name}": value for side in "ad" for name, value in BRAWLER.items()} | {"a-SPD": 30}

pytestmark = pytest.mark.django_db(transaction=True)


def eight_at_once(ask):
    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(lambda _: ask(), range(8)))


def test_pictures_that_are_small_files_and_huge_images(browse, watched):
    press(client := browse(), reverse("sheets:start"))
    path = reverse("sheets:change_portrait", args=[Sheet.objects.get(owner=None, party=None).pk])
    with watched() as url:
        visitor = Caller(url, client.cookies["sessionid"].value)
        jpegs, webps = (
            eight_at_once(lambda data=data: visitor.ask("POST", path, *upload("portrait", data)))
            for data in (progressive_jpeg(13_000), blank_webp(5000))
        )
    assert {(one.status, "25 million pixels" in one.text) for one in jpegs} == {(409, True)}
    assert {one.status for one in webps} == {200}


def test_forecasts_with_999_vit_and_every_trait_of_chance(watched):
    path, answers = f"/forecast/?{urlencode(DUEL, doseq=True)}", []
    with watched() as url:
        while len(answers) < 2_000 and all(one.status == 200 for one in answers):
            answers += eight_at_once(lambda: Caller(url).ask("GET", path))
        assert Caller(url).ask("GET", "/compendium/").status == 200
    assert {one.status for one in answers} == {200, 429}
    assert all("that Defender falls" in one.text for one in answers if one.status == 200)
