from dataclasses import replace
from html.parser import HTMLParser

import pytest
from django.urls import reverse

from akkad.stored import COUNTRY
from akkad.systems.grancrest.country import Country, Feature, Holding, Stage
from akkad.systems.grancrest.tables import ARTIFACTS, SUPPORTS, Resource
from campaigns.chapters import lifecycle
from campaigns.country.post import country_post
from sheets.forum.dialects import Dialect
from tests.company import acting, fresh, press
from tests.systems.grancrest.countries import altirk, founded

CAVALRY = "Level 1 Cavalry"
TRUSTED = founded(
    supports={"Artifact Possession": 1, "Resource Exchange": 1, "Symbol of Trust": 1},
    artifacts=(Holding("Mana Potion", "Theo"),) * 2,
)


class Entries(HTMLParser):
    """What a browser would send from a page's inputs and menus, untouched."""

    def __init__(self, html):
        super().__init__()
        self.sent, self.menu = {}, None
        self.feed(html)
        del self.sent["once"]

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "select":
            self.menu = given["name"]
        elif tag == "option" and "selected" in given:
            self.sent[self.menu] = given["value"]
        elif tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.sent[given["name"]] = given.get("value", "on" if "checked" in given else "")


def at(row, page=""):
    return reverse(f"campaigns:country_{page}".rstrip("_"), args=[row.party_id])


def stored(row):
    return COUNTRY.load(fresh(row).state)


def put(row, country):
    row.state = COUNTRY.dump(country)
    row.save(update_fields=["state"])


def opened(client, row):
    return Entries(client.get(at(row, "edit")).text).sent


def edit(client, row, **typed):
    return press(client, at(row, "edit"), **opened(client, row) | typed)


def undo_last(client, campaign):
    act = campaign.party.acts.filter(kind="country", undone=False).latest("pk")
    press(client, reverse("campaigns:undo", args=[campaign.pk]), act=act.pk)
    return act


def test_there_is_no_country_and_no_tab_until_the_gm_switches_it_on(browse, gm, player, campaign):
    page, switch = (
        reverse(f"campaigns:{name}", args=[campaign.pk]) for name in ("country", "country_switch")
    )
    assert browse(player).get(page).status_code == 404
    assert page not in browse(player).get(reverse("campaigns:roster", args=[campaign.pk])).text
    press(browse(gm), switch, rank="Viscount")
    assert page in browse(player).get(reverse("campaigns:roster", args=[campaign.pk])).text
    assert "10,000 of 10,000 left" in browse(player).get(page).text


def test_a_country_that_is_switched_off_takes_no_changes_and_comes_back_as_it_was(
    browse, gm, campaign, country
):
    put(country, TRUSTED)
    press(browse(gm), at(country, "switch"), off=1)
    assert at(country) not in browse(gm).get(campaign.get_absolute_url()).text
    assert "switched off" in press(browse(gm), at(country, "use"), name="Symbol of Trust").text
    press(browse(gm), at(country, "switch"), rank="Duke")
    assert stored(country) == TRUSTED


def test_the_country_is_no_character(browse, gm, country):
    assert browse(gm).get(reverse("sheets:sheet", args=[country.pk])).status_code == 404


def test_the_live_check_names_what_is_wrong_and_saves_nothing(browse, player, country):
    client = browse(player)
    typed = opened(client, country) | {"points-food": "6", "mailcrusher": "1", "mana-potion": "a few"}
    answer = press(client, at(country, "check"), **typed).text
    for words in ("Take back 2", "needs Artifact Possession 3", "Mana Potion: “a few”", "3,100", "Not saved"):
        assert words in answer
    assert stored(country) == Country(level=5, support_count=5000)


def test_saving_an_untouched_form_changes_nothing_and_logs_nothing(browse, player, campaign, country):
    full = founded(
        features=(Feature("Exile", (Resource.HORSES, Resource.FOOD)), Feature("Harbor")),
        supports={"High Quality Arms": 1, "Elite Forces": 1},
        fine_arms=("Theo's sword",),
        elite=(CAVALRY,),
    )
    put(country, full)
    entries = campaign.party.acts.count()
    assert edit(browse(player), country).status_code == 302
    assert (stored(country), campaign.party.acts.count()) == (full, entries)


def test_two_members_who_edit_at_once_keep_each_others_work(browse, player, teammate, country):
    stale = opened(browse(teammate), country)
    edit(browse(player), country, name="  Altirk ", **{"symbol-of-trust": "2", "elite-level-1-militia": "on"})
    press(browse(teammate), at(country, "edit"), **stale | {"lord": "Theo", "points-food": "+4"})
    assert stored(country) == Country(
        name="Altirk",
        lord="Theo",
        level=5,
        support_count=5000,
        points={Resource.FOOD: 4},
        supports={"Symbol of Trust": 2},
        elite=("Level 1 Militia",),
    )


@pytest.mark.parametrize("typed", [{"crestblade": "100"}, {"elite-forces": "6"}, {"then": "submit"}])
def test_a_refused_form_saves_none_of_itself(browse, player, country, typed):
    assert edit(browse(player), country, name="Altirk", **typed).status_code == 409
    assert stored(country).name == ""


def test_undo_never_rerolls_the_characteristics(browse, gm, player, campaign, country):
    edit(browse(player), country, then="roll")
    first = stored(country).features
    act = undo_last(browse(gm), campaign)
    assert (len(first), len(act.rolls), stored(country).features) == (3, 9, ())
    edit(browse(player), country, then="roll")
    assert (stored(country).features, campaign.party.rolls.count()) == (first, 9)


def test_the_gm_sends_it_back_and_then_approves_the_version_that_they_saw(
    browse, gm, player, campaign, country
):
    put(country, altirk())
    edit(browse(player), country, then="submit")
    assert "To review" in browse(gm).get(campaign.get_absolute_url()).text
    assert "Withdraw it" in press(browse(player), at(country, "edit"), name="Other").text
    seen = fresh(country).version
    press(browse(gm), at(country, "answer"), version=seen, comment="Say <i>where</i> it is.")
    assert "Say &lt;i&gt;where" in browse(player).get(at(country)).text
    edit(browse(player), country, location="The north", then="submit")
    assert "has changed" in press(browse(gm), at(country, "answer"), version=seen, approve=1).text
    press(browse(gm), at(country, "answer"), version=fresh(country).version, approve=1)
    assert stored(country) == altirk(location="The north", stage=Stage.FOUNDED)


def test_any_member_may_withdraw_it(browse, teammate, country):
    put(country, altirk(stage=Stage.SUBMITTED))
    press(browse(teammate), at(country, "withdraw"))
    assert stored(country).stage == Stage.DRAFT


def test_the_gm_changes_the_rank_of_a_draft(browse, gm, country):
    press(browse(gm), at(country, "rank"), rank="Count")
    assert (stored(country).level, stored(country).support_count) == (30, 30_000)


def test_the_gm_grows_it_and_players_spend_the_gain_but_take_nothing_back(browse, gm, player, country):
    put(country, TRUSTED)
    press(browse(gm), at(country, "grow"), version=country.version, level="3", support_count="3,000")
    assert "Place 2 free points" in browse(player).get(at(country)).text
    edit(browse(player), country, **{"points-horses": "2"})
    assert "only the GM" in edit(browse(player), country, **{"points-horses": "1"}).text
    assert stored(country) == replace(TRUSTED, level=3, support_count=3000, points={Resource.HORSES: 2})


def spend_everything(client, row):
    return [
        press(client, at(row, "use"), name="Symbol of Trust").status_code,
        press(client, at(row, "use"), name="Mana Potion", carrier="Theo").status_code,
        press(client, at(row, "use"), name="Mana Potion", carrier="Theo").status_code,
        press(client, at(row, "exchange"), Horses="−2", Food="2").status_code,
    ]


def test_what_is_spent_comes_back_when_the_chapter_closes(browse, gm, player, campaign, country, chapter):
    put(country, TRUSTED)
    client = browse(player)
    assert (spend_everything(client, country), spend_everything(client, country)) == ([302] * 4, [409] * 4)
    with acting(gm, campaign) as ledger:
        lifecycle.close_chapter(ledger, 1)
    assert spend_everything(client, country) == [302] * 4
    with acting(gm, campaign) as ledger:
        lifecycle.open_chapter(ledger, "The Second Road")
    assert spend_everything(client, country) == [409] * 4


@pytest.mark.parametrize(("pressed", "support"), [({}, 409), ({"scenario": 1}, 302)])
def test_the_gm_begins_a_session_or_a_scenario(browse, gm, country, pressed, support):
    put(country, TRUSTED)
    spend_everything(browse(gm), country)
    press(browse(gm), at(country, "refresh"), **pressed)
    assert spend_everything(browse(gm), country) == [support, 302, 302, 302]


def test_an_artifact_is_handed_over(browse, player, country):
    put(country, TRUSTED)
    press(browse(player), at(country, "carry"), name="Mana Potion", carrier="Theo", count="1", to="Siluca")
    assert sorted(held.carrier for held in stored(country).artifacts) == ["Siluca", "Theo"]


def test_a_leader_spends_morale_and_the_gm_undoes_it(browse, gm, player, campaign, country):
    put(country, TRUSTED)
    order = {"force": CAVALRY, "leader": "Theo", "morale": 6, "ability": 1, "version": country.version}
    press(browse(player), at(country, "command"), **order)
    assert "Morale 4 of 6" in browse(player).get(at(country, "forces")).text
    assert "has changed" in press(browse(player), at(country, "command"), **order).text
    act = undo_last(browse(gm), campaign)
    assert act.sentence == "Theo uses Mounted Charge, leaving Level 1 Cavalry with 4 morale."
    assert stored(country) == TRUSTED


def test_the_download_reads_back_as_the_same_country(browse, player, country):
    put(country, TRUSTED)
    response = browse(player).get(at(country, "json"))
    assert COUNTRY.loads(response.content) == TRUSTED
    assert "altirk.json" in response["Content-Disposition"]


def test_the_post_gives_the_numbers_the_carriers_and_only_the_forces_that_are_raised():
    [post] = country_post(replace(TRUSTED, elite=(CAVALRY,)), Dialect.PLAIN)
    assert "Support Count: 1,700 of 10,000 spent" in post
    assert "Mana Potion: 2 of 2 left, carried by Theo" in post
    assert "Level 1 Cavalry: elite, morale 6/6, HP +25, power +7, defence 5/3/3/0, Mounted Charge 1" in post
    assert "Level 2 Archers" not in post


def test_the_post_is_in_the_chosen_dialect_and_a_name_stays_text(browse, player, country):
    put(country, altirk(lord="[b]Theo</textarea>"))
    client = browse(player)
    press(client, reverse("sheets:dialect"), dialect="xenforo")
    page = client.get(at(country, "post")).text
    assert "[B]Lord[/B]" in page
    assert "[PLAIN]" in page
    assert page.count("</textarea>") == 1


def test_the_largest_country_is_cut_into_posts_that_discord_takes():
    empire = founded(
        level=300,
        features=(Feature("Glassmaking"),) * 62,
        supports=dict.fromkeys(SUPPORTS, 1),
        artifacts=tuple(Holding(name, "Siluca Meletes") for name in ARTIFACTS),
    )
    posts = country_post(empire, Dialect.DISCORD)
    assert max(map(len, posts)) <= 2000
    assert "".join(posts).count("Glassmaking") == 62


def test_a_country_that_meets_every_rule_is_submitted_from_its_sheet(browse, player, country):
    client = browse(player)
    put(country, replace(founded(), stage=Stage.DRAFT, lord=""))
    assert at(country, "submit") not in client.get(at(country)).text
    assert press(client, at(country, "submit")).status_code == 409
    put(country, replace(founded(), stage=Stage.DRAFT))
    assert at(country, "submit") in client.get(at(country)).text
    press(client, at(country, "submit"))
    assert stored(country).stage == Stage.SUBMITTED
