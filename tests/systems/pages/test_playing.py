import csv
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils.html import escape

from campaigns.models import Campaign
from sheets.ledger.audit import faults
from sheets.sharing import set_shared
from sheets.systems.games import GAMES
from tests.company import fresh, once, press
from tests.systems.pages.tables import BUILDS


@pytest.fixture
def kidou(table_of):
    return table_of("kidou")


@pytest.fixture
def under(table_of):
    return table_of("roll-under")


def save_grid(table, cells):
    url = table.url("campaigns:grid", 1)
    preview = press(table.gm, url, **cells).text
    return press(table.gm, url, save=re.search(r'name="save" value="(\d+)"', preview)[1], **cells)


def test_the_grid_previews_then_logs_and_undo_takes_it_back(kidou):
    renji = kidou.enlist(kidou.teammate, "Renji")
    cells = {"all-xp": "130 EXP", f"{renji.pk}-xp": "0", f"{kidou.rukia.pk}-hp": "−8"}
    sentence = "Rukia gains 130 EXP and reaches level 2; loses 8 HP (30/38)."
    assert sentence in press(kidou.gm, kidou.url("campaigns:grid", 1), **cells).text
    assert kidou.state["level"] == 1
    save_grid(kidou, cells)
    assert (kidou.last.sentence, kidou.state["xp"], fresh(renji).state["xp"]) == (sentence, 30, 0)
    kidou.undo()
    assert kidou.state == kidou.rukia.state


def test_a_bad_cell_is_named_and_nothing_can_be_saved(table):
    page = press(table.gm, table.url("campaigns:grid", 1), **{f"{table.rukia.pk}-hp": "some"}).text
    assert "Rukia, HP: “some” is not a whole number." in page
    assert 'name="save"' not in page


def test_the_fallen_of_a_grid_can_be_revived_benched_and_killed(table):
    save_grid(table, {f"{table.rukia.pk}-died": "on"})
    assert (table.last.sentence, fresh(table.rukia).status) == ("Rukia falls.", "dead")
    assert "is not in play (fallen)" in table.roll("free").text
    for status in ("active", "benched", "retired", "dead"):
        press(table.gm, table.sheet_url("campaigns:tools"), status=status)
        assert fresh(table.rukia).status == status


def test_a_player_spends_only_the_points_that_a_level_gave(kidou):
    assert "with 0 left" in kidou.change(kidou.player, "raise-stat", stat="Mind", points="2").text
    kidou.award(xp="100")
    kidou.change(kidou.player, "raise-stat", stat="Mind", points="2")
    assert (kidou.last.sentence, kidou.state["stats"]["Mind"]) == ("Rukia spends 2 LP to raise Mind to 7.", 7)


def test_only_a_gm_enters_what_the_book_leaves_to_the_gm(under):
    assert under.change(under.player, "set-stat", stat="Body", score="9").status_code == 403
    assert under.state["stats"]["Body"] == 4
    under.change(under.gm, "set-stat", stat="Body", score="9")
    assert under.state["stats"]["Body"] == 9


def test_a_change_that_is_the_gms_is_shown_to_a_player_with_the_reason(kidou):
    page = kidou.player.get(f"{kidou.sheet_url('systems:change')}?do=learn").text
    assert "Learn a spell or ability (GM)" in page
    assert "The book leaves this to the GM." in page


def test_every_roll_and_change_answers_an_empty_form_without_a_fault(table):
    game = GAMES[table.rukia.system].game
    for route, options in (("systems:roll", game.rolls), ("systems:change", game.changes)):
        for key, option in options.items():
            url = f"{table.sheet_url(route)}?do={key}"
            assert f'<h2 id="chosen">{escape(option.title)}</h2>' in table.gm.get(url).text
            assert press(table.gm, f"{url}&preview").status_code == 200
            assert press(table.gm, url).status_code in (302, 409)


def test_an_empty_award_is_refused(table):
    assert "That award is empty." in table.award().text


def test_a_correction_lists_what_it_set_and_refuses_what_cannot_be_played(kidou):
    url = kidou.sheet_url("campaigns:correct")
    sent = BUILDS["kidou"] | {"version": kidou.rukia.version, "reason": "A slip.", "condition": "Conscious"}
    assert "You have no HP." in press(kidou.gm, url, **sent | {"stats-1": "0", "stats-2": "0"}).text
    press(kidou.gm, url, **sent | {"level": "3", "xp": "77"})
    assert (kidou.last.details, kidou.last.aside) == (["Level: 1 → 3"], "EXP: 0 → 77")
    assert "has changed since" in press(kidou.gm, url, **sent).text


def test_a_private_award_is_read_by_the_player_and_the_gm_alone(kidou):
    kidou.award(xp="73", note="For the betrayal", private="on")
    set_shared(kidou.rukia, True)
    sheet = kidou.rukia.get_absolute_url()
    for insider in (kidou.player, kidou.gm):
        assert "Rukia gains 73 EXP. For the betrayal" in insider.get(sheet).text
    own_data = reverse("portable:own_data")
    assert "For the betrayal" in kidou.player.get(own_data).json()["in_private"][0]["aside"]
    assert kidou.teammate.get(own_data).json()["in_private"] == []
    assert "Rukia receives a private award." in kidou.teammate.get(kidou.url("campaigns:log")).text
    urls = [sheet, reverse("sheets:shared", args=[fresh(kidou.rukia).share_token])]
    urls += map(kidou.sheet_url, ["campaigns:history", "sheets:json"])
    urls += (
        kidou.url(f"campaigns:{page}") for page in ("log", "log_csv", "roster", "roster_csv", "campaign")
    )
    for url in urls:
        response = kidou.teammate.get(url)
        assert response.status_code == 200
        assert not re.search(r'betrayal|EXP|73/100|"xp"|,73,', response.text), url


def test_the_odds_come_first_and_throw_no_die(under):
    page = press(under.player, f"{under.sheet_url('systems:roll')}?do=task&preview", stat="Body").text
    # Body 4 on a d12: one face crits, three succeed, seven fail and one fumbles.
    assert re.findall(r"<span>([\d.]+%)</span>", page) == ["8.3%", "25%", "58.3%", "8.3%"]
    assert not under.campaign.party.rolls.exists()


def test_a_spell_is_paid_for_and_its_die_is_in_the_log(under):
    under.load_dice(f"sheet {under.rukia.uid} roll 1", "spell", 12, 6)
    under.roll("spell")
    assert under.last.sentence == "Rukia, Spell: Success (41.7% likely) for 7 damage."
    assert ([roll["result"] for roll in under.last.rolls], under.state["mana_spent"]) == ([6], 3)


def test_each_roll_has_dice_of_its_own_and_undo_never_rerolls(table):
    def thrown():
        table.roll("free", sides="1000", count="3")
        return table.last.rolls

    first, second = thrown(), thrown()
    table.undo()
    assert thrown() == second
    assert not {roll["ref"] for roll in first} & {roll["ref"] for roll in second}
    assert list(faults(fresh(table.campaign.party))) == []


def test_a_roll_sent_twice_is_made_once(under):
    url, form = f"{under.sheet_url('systems:roll')}?do=free", once()
    for _ in range(2):
        under.player.post(url, form)
    assert under.campaign.party.rolls.count() == 1


def test_dodge_is_rolled_once_a_turn(kidou):
    assert kidou.roll("dodge").status_code == 302
    assert "once a turn" in kidou.roll("dodge").text
    kidou.roll("pass-turns")
    assert kidou.roll("dodge").status_code == 302
    assert kidou.campaign.party.rolls.count() == 2


def test_a_sheet_leaves_as_json_a_post_and_a_row_of_csv(kidou):
    document = json.loads(kidou.player.get(kidou.sheet_url("sheets:json")).text)
    assert (document["system"], document["name"], document["character"]) == ("kidou", "Rukia", kidou.state)
    assert "[b]Max HP[/b]: 38" in kidou.player.get(kidou.rukia.get_absolute_url()).text
    [row] = csv.DictReader(kidou.gm.get(kidou.url("campaigns:roster_csv")).text.splitlines())
    assert (row["Endurance"], row["Evade"], row["Max HP"], row["EXP"]) == ("7", "1", "38", "0")


def test_the_whole_campaign_is_downloaded_and_restored(table):
    table.award(hp="-3")
    saved = table.gm.get(table.url("portable:download")).getvalue()
    press(table.gm, reverse("portable:restore"), file=SimpleUploadedFile("campaign.gz", saved))
    restored = Campaign.objects.exclude(pk=table.campaign.pk).get().party
    assert (restored.system, restored.sheets.get(name="Rukia").state) == (table.rukia.system, table.state)


def test_the_api_answers_json_in_every_game(table):
    replies = [table.teammate.get(table.url(f"api:{route}")) for route in ("campaign", "log", "battle")]
    replies.append(table.teammate.get(table.sheet_url("api:sheet")))
    whole, log, battle, sheet = (reply.json() for reply in replies)
    assert (whole["sheets"][0]["name"], sheet["name"], battle) == ("Rukia", "Rukia", {"battle": None})
    assert log["entries"][-1]["sentence"] == "Chapter 1 opens: The Zagros Road"


def test_the_log_offers_no_company_store_to_filter_by(table):
    choices = table.player.get(table.url("campaigns:log")).context["form"].fields["character"].choices
    assert [name for _, name in choices] == ["Everyone", "Rukia"]


@pytest.mark.parametrize(
    ("typed", "sentence", "working"),
    [
        ({}, "Rolled 7", "2d6 (3, 4) = 7."),
        ({"bonus": "-2"}, "Rolled 5", "2d6 (3, 4) 7 − Bonus 2 = 5."),
        # 21 of the 36 throws make 7 or more.
        ({"to_beat": "6"}, "Higher (58.3% likely) with 7", "2d6 (3, 4) = 7, which is higher than 6."),
    ],
)
def test_a_free_roll_says_what_was_rolled(under, typed, sentence, working):
    for die, face in ((1, 3), (2, 4)):
        under.load_dice(f"sheet {under.rukia.uid} roll 1", f"free roll/die {die}", 6, face)
    under.roll("free", count="2", sides="6", **typed)
    assert (under.last.sentence, under.last.details) == (f"Rukia, Free roll: {sentence}.", [working])


@pytest.mark.parametrize(
    ("key", "typed", "sides", "face", "sentence"),
    [
        # 1 + (Body 4 − 2) / 2 = 2, and doubled.
        ("melee", {}, 6, 1, "Melee attack: Critical success (16.7% likely) for 4 damage"),
        ("melee", {}, 6, 4, "Melee attack: Failure (33.3% likely)"),
        # 10 + 2 × 2.
        ("spell", {"aim": "Healing", "boost": 2}, 12, 6, "Spell: Success (41.7% likely) for 14 healing"),
        ("summon", {"boost": 2}, 12, 5, "Summon: Success (33.3% likely) for 3 summoned"),
    ],
)
def test_a_roll_says_how_much_it_did(under, key, typed, sides, face, sentence):
    under.load_dice(f"sheet {under.rukia.uid} roll 1", key, sides, face)
    under.roll(key, **typed)
    assert under.last.sentence == f"Rukia, {sentence}."


def test_wounds_and_healing_say_what_is_left(kidou):
    kidou.roll("take-wounds", wounds=10, def_roll=3)
    assert kidou.last.sentence == "Rukia, Take wounds: Wounded with 28 HP left."
    kidou.roll("heal", amount=4)
    assert kidou.last.sentence == "Rukia, Be healed: Healed and has 32 HP."


def test_the_chronicle_tells_a_private_awards_level_and_no_more(kidou):
    def story():
        return kidou.teammate.get(kidou.url("chronicle:chapter", 1)).text

    kidou.award(xp="73", note="Rukia gains 1 EXP and reaches level 9.", private="on")
    assert "The reckoning" not in story()
    kidou.award(xp="41", hp="-7", note="For the betrayal", private="on")  # 73 + 41 passes 100
    assert "Rukia reaches level 2." in story()
    assert not re.search("betrayal|EXP|private|7 HP|level 9", story())
    kidou.undo()
    assert "level 2" not in story()
