import pytest
from django.urls import reverse

SIZES = {"gear": 110, "spells": 38, "traits": 69, "terrain": 11, "ranks": 6}


@pytest.fixture
def compendium(client):
    """There is no `db` here, so a page that made a query would fail."""

    def get(shelf, **query):
        response = client.get(reverse(f"compendium:{shelf}"), query)
        assert response.status_code == 200
        return response

    return get


@pytest.fixture
def names(compendium):
    return lambda shelf, **query: [entry.name for entry in compendium(shelf, **query).context["found"]]


@pytest.mark.parametrize(("shelf", "size"), SIZES.items())
def test_a_visitor_sees_a_whole_shelf(compendium, shelf, size):
    assert compendium(shelf).text.count("<h3>") == size


def test_the_front_page_links_every_shelf(compendium):
    front = compendium("index").text
    assert all(reverse(f"compendium:{shelf}") in front for shelf in [*SIZES, "formulas"])


def test_a_spell_shows_its_sign_and_numbers(compendium):
    response = compendium("spells", q="slicing wind")
    [entry] = response.context["found"]
    assert "𒍭" in response.text
    assert entry.figures == {
        "Might": "−1",
        "Accuracy": "92",
        "Range": "1–3",
        "Weight": "1",
        "Condition": "35",
        "Cost": "130",
    }


def test_a_rank_table_shows_the_bonuses_and_the_xp_to_rise(compendium):
    [entry] = compendium("ranks", q="bows").context["found"]
    assert entry.table["Hit"] == ["−20", "−10", "+5", "+10", "+20", "+30"]
    assert entry.table["XP to rise"] == ["30", "40", "55", "70", "100", "—"]


def test_the_formulas_cover_creation_combat_and_experience(compendium):
    text = compendium("formulas").text
    assert all(formula in text for formula in ("650 Aurums", "SPD + LUK + SKI/3 − WGT", "damage taken/3 + 1"))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  IRON   throwing knives ", "Iron Throwing Knife"),
        ("silver longbow", "Silver Long Bow"),
        ("bronze long spear", "Bronze Longspear"),
        ("heavy armour", "Heavy Armor"),
        ("thiefs tools", "Thief's Tools"),
        ("Leather & Hide", "Leather & Hide"),
        ("leather and hide", "Leather & Hide"),
        ("parity", "Pairity"),
        ("𒉓", "Flame"),
    ],
)
def test_a_name_is_found_however_it_is_typed(names, typed, name):
    assert names("index", q=typed)[0] == name


def test_one_search_looks_on_every_shelf_and_puts_names_first(names):
    found = names("index", q="forest")
    assert found == ["Forest", "Hunter's Upbringing"]


def test_a_search_reads_what_things_do(names):
    assert names("gear", q="poison") == ["Antitoxin", "Seep"]


def test_filters_narrow_together(names):
    assert names("gear", mastery="Polearms", rank="d", cost=200) == ["Bronze Short Spear", "Bronze Javelin"]
    assert names("spells", school="theurgy", use="attack") == ["Shine"]
    assert len(names("traits", section="battle")) == 35


def test_a_price_limit_leaves_out_what_is_not_sold(names):
    assert names("gear", q="vulnerary", cost=9999) == ["Vulnerary (1)", "Vulnerary (3)"]
    assert names("gear", cost=0) == []


def test_sorting_puts_the_best_first_and_what_has_no_number_last(names):
    by_cost = names("gear", sort="cost")
    assert (by_cost[0], by_cost[-1]) == ("Bronze Throwing Knife", "Vulnerary (10)")
    assert names("gear", sort="might")[0] == "Silver Greataxe"
    assert names("terrain", sort="avoidance")[0] == "Fort"
    assert names("traits", sort="name")[0] == "Alacrity"


def test_a_misspelt_search_suggests_a_name(compendium):
    assert 'Did you mean <a href="?q=Nosferatu">' in compendium("index", q="nosfaratu").text


@pytest.mark.parametrize(
    ("query", "label"),
    [
        ({"cost": "cheap"}, "Costs at most"),
        ({"sort": "move"}, "Sort by"),
        ({"q": "a" * 101}, "Search"),
    ],
)
def test_a_filter_that_cannot_be_read_is_named_and_the_rest_still_apply(compendium, query, label):
    response = compendium("gear", kind="shield", **query)
    assert f"“{label}” was left out" in response.text
    assert len(response.context["found"]) == 4


def test_a_search_stays_text(compendium):
    assert "<b>bold" not in compendium("gear", q='"><b>bold', kind="<b>bold").text
