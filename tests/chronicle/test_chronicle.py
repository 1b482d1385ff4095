import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from akkad.accounts.models import User
from campaigns.battles.annals.blows import blow_in
from campaigns.battles.models import BattleStep
from campaigns.chronicle.models import Gloss
from campaigns.chronicle.reckoning import retold
from campaigns.chronicle.record import Luck, _tally_in, growth_of, record_of
from campaigns.portable.personal import delete_account, own_data
from campaigns.review import approval
from sheets.models import Member, Sheet
from sheets.pictures import set_picture
from sheets.sharing import set_shared
from tests.battles.war import begin, desk, give, rule, to, url
from tests.characters import ENHEDU
from tests.chronicle.saga import address, done, fight, key_of, words, write
from tests.company import award, draft, enlist, fresh, log, press, seat
from tests.hosting.host import akkad
from tests.release.store import STORED

SAID = 'He lifts the tablet. "Burn," he says, and the reeds obey.'
GATE = """
Name: The gate
@ . . . .
@ . . . .
Enemy A-5: Bandit, hold, called Lilit
Win: rout
When anyone enters A-2:
  Give: Torch, Door Key (1)
  Lilit joins Company
"""


@pytest.fixture
def battle(browse, gm, player, campaign, chapter, gericht, alicia):
    return fight(browse(gm), browse(player), gm, campaign, gericht, alicia)


def test_a_chapter_tells_prose_speech_and_turning_points_and_no_secret(
    browse, gm, teammate, campaign, battle
):
    for reader in (gm, teammate):
        told = words(browse(reader), address(campaign))
        assert f"Toll Keeper Ten Aurums, each. Gericht {SAID}" in told
        assert re.search(r"On an? \d+% chance, Gericht lands a critical hit on Toll Keeper", told)
        assert "Toll Keeper falls to Gericht." in told
        assert "Gericht and Alicia join the company." in told
        assert ("Lurker" in told, "cannot see me" in told) == (False, False)


def test_it_follows_a_rewind_and_sets_aside_what_was_written_for_later(browse, gm, player, campaign, battle):
    client = browse(gm)
    done(desk(client, battle))
    done(desk(client, battle))
    write(client, campaign, "passage", "battle 1 round 2", "Night falls.")
    assert "Night falls." in words(browse(player), address(campaign))
    done(rule(client, battle, "steps/2/rewind/"))
    told = words(browse(player), address(campaign))
    assert [said in told for said in ("Ten Aurums", SAID, "falls to Gericht", "Night")] == [
        True,
        False,
        False,
        False,
    ]
    assert re.search("Set aside.*Night falls", words(client, address(campaign, "1/?edit")))


def test_narration_waits_for_its_round_to_end(browse, gm, player, campaign, battle):
    done(press(browse(gm), url(battle, "rounds/1/narration/"), text="Mist on the water."))
    assert "Mist" not in words(browse(player), address(campaign))
    done(desk(browse(gm), battle))
    assert "Mist on the water." in words(browse(player), address(campaign))


def test_the_outcome_and_the_record_last_only_while_the_ending_stands(browse, gm, campaign, battle, gericht):
    client = browse(gm)
    done(rule(client, battle, "end/"))
    assert "The fighting ends with round 1" in words(client, address(campaign))
    record = record_of(fresh(gericht))
    assert (len(record.battles), record.kills, record.total.crits) == (1, [("Toll Keeper", 1)], 1)
    assert "Toll Keeper" in words(client, f"/sheets/{gericht.pk}/record/")
    done(press(client, f"/campaigns/{campaign.pk}/log/undo/", act=fresh(battle).ending_id))
    told = words(client, address(campaign))
    assert ("The fighting ends" in told, "Its ending has been taken back." in told) == (False, True)
    assert record_of(fresh(gericht)).battles == []


def test_results_are_told_until_they_are_undone_or_hidden(browse, gm, player, campaign, chapter, gericht):
    act, client = log(gm, chapter, gericht, xp=100), browse(gm)
    award(gm, campaign, gericht, aurums=7, note="A ransom.")
    assert re.search("Gericht reaches level 2.*A ransom", words(browse(player), address(campaign)))
    done(press(client, address(campaign, "1/hide/"), hide=key_of(client, campaign, "A ransom")))
    done(press(client, f"/campaigns/{campaign.pk}/log/undo/", act=act.pk))
    assert not re.search("level 2|ransom", words(browse(player), address(campaign)))


def test_an_award_to_several_says_once_what_it_is_for(browse, gm, campaign, chapter, gericht, alicia):
    client = browse(gm)
    for note in ("Wages.", "A ransom."):
        done(
            press(client, f"/campaigns/{campaign.pk}/award/", to=[gericht.pk, alicia.pk], aurums=7, note=note)
        )
    told = re.findall(r"7 Aurums|Wages|A ransom", words(client, address(campaign)))
    assert told == ["7 Aurums", "7 Aurums", "Wages", "7 Aurums", "7 Aurums", "A ransom"]


@pytest.mark.parametrize(
    ("logged", "told"),
    [
        (
            "Ur gains 210 XP and reaches level 3; wears Axe to 2/30; receives 5 Aurums.",
            "Ur reaches level 3 (VIT\xa0+2, LUK\xa0+1) and receives 5 Aurums.",
        ),
        (
            "Ur gains 9 XP; gains 40 Axes weapon XP and reaches rank C; breaks Axe; uses Torch down to 1.",
            "Ur gains 9 XP, reaches rank C in Axes and breaks Axe.",
        ),
        ("Ur gains 30 XP; falls, leaving all gear to the company store.", "Ur falls."),
        ("Ur gains 1 Theurgy weapon XP; wears Heal to 3/20.", ""),
        ("Rukia loses 5 HP (15/20); earns 1 luck roll.", "Rukia loses 5 HP (15/20) and earns 1 luck roll."),
        ("Ur learns Celerity.", "Ur learns Celerity."),
    ],
)
def test_a_result_is_told_without_its_bookkeeping(logged, told):
    assert retold(logged, ["Level 2: VIT +1, LUK +1", "Level 3: VIT +1"]) == told


def test_an_abandoned_battle_leaves_no_seam(browse, gm, campaign, chapter, gericht):
    log(gm, chapter, gericht, xp=10)
    done(rule(browse(gm), begin(gm, campaign, gericht), "end/", abandon="1"))
    log(gm, chapter, gericht, xp=20)
    assert "The reckoning Gericht gains 10 XP. Gericht gains 20 XP." in words(browse(gm), address(campaign))


def test_a_recruit_an_objective_and_the_spoils_are_told(
    browse, gm, player, campaign, chapter, gericht, alicia
):
    client, battle = browse(gm), begin(gm, campaign, gericht, alicia, text=GATE)
    done(rule(client, battle, "overrule/?kind=vit", unit=alicia.uid, vit=0))
    done(give(browse(player), battle, gericht, to("A-2")))
    done(desk(client, battle))
    done(rule(client, battle, "end/", **{"keep-e1": seat(player, campaign).pk}))
    told = words(client, address(campaign))
    assert "The company has done what it came to do: rout." in told
    assert "Gericht takes Torch and Door Key (1)." in told
    assert "with what the fallen carried: Iron Short Sword" in told
    assert "Lilit joined. Alicia fell." in words(client, address(campaign, ""))


def test_the_gm_hides_adds_and_keeps_notes(browse, gm, player, campaign, battle):
    client, key = browse(gm), key_of(browse(gm), campaign, "Ten Aurums")
    for _ in range(2):
        done(press(client, address(campaign, "1/hide/"), hide=key))
        write(client, campaign, "note", "opening", "The keeper has a brother.")
    write(client, campaign, "passage", "epilogue", "A draft.")
    write(client, campaign, "passage", "epilogue", "They cross at *dawn*.")
    for page in ("1/", "1/?edit", "", "book/"):
        told = words(browse(player), address(campaign, page))
        assert "They cross at dawn." in told
        assert not re.search("Ten Aurums|brother|A draft", told)
    assert words(client, address(campaign)).count("has a brother") == 1
    done(press(client, address(campaign, "1/hide/"), show=key))
    assert "Ten Aurums" in words(browse(player), address(campaign))


def test_only_its_author_mends_a_passage(browse, gm, player, teammate, campaign, battle):
    def links(user, rest="1/"):
        return [
            unescape(link)
            for link in re.findall(
                r'class="mend" href="([^"]+)"', browse(user).get(address(campaign, rest)).text
            )
        ]

    [own], [speech] = links(player), links(gm, "1/?edit")
    assert links(teammate) == []
    refused = [(teammate, own), (gm, own), (player, speech)]
    assert [press(browse(user), link, text="Mine.").status_code for user, link in refused] == [403] * 3
    done(press(browse(player), own, text="He *whispers*."))
    done(press(browse(gm), speech, text="Five Aurums."))
    assert "Five Aurums. Gericht He whispers." in words(browse(teammate), address(campaign))
    assert battle.orders.exclude(prose="").get().prose == "He *whispers*."


def test_the_link_opens_it_only_while_the_gm_says_so(browse, gm, campaign, battle):
    set_shared(campaign.party, True)
    write(browse(gm), campaign, "note", "opening", "The keeper has a brother.")
    link = f"/shared/campaign/{fresh(campaign.party).share_token}/chronicle/"
    assert [browse().get(link + rest).status_code for rest in ("", "1/")] == [404, 404]
    done(press(browse(gm), address(campaign, "publish/"), open="1"))
    assert "The company is fighting The ford." in words(browse(), link)
    told = words(browse(), f"{link}1/")
    assert (SAID in told, "brother" in told, "Mend" in told) == (True, False, False)
    done(press(browse(gm), address(campaign, "publish/"), close="1"))
    assert browse().get(f"{link}1/").status_code == 404


def test_the_book_fetches_nothing(browse, player, campaign, battle, gericht):
    set_picture(gericht, "portrait", b"picture")
    book = browse(player).get(address(campaign, "book/"))
    assert book["Content-Disposition"] == 'attachment; filename="the-hellions-of-gir.html"'
    addresses = re.findall(r'(?:src="|href="|url\(")([^"]*)', book.text)
    assert {each.partition(";")[0] for each in addresses if not each.startswith("#")} >= {
        "data:image/png",
        "data:font/woff2",
    }
    assert "data:image/webp;base64,cGljdHVyZQ==" in addresses
    assert [each for each in addresses if not each.startswith(("#", "data:"))] == []


def test_no_page_takes_more_than_twelve_queries(
    browse, gm, player, campaign, battle, gericht, django_assert_max_num_queries
):
    for client in (browse(gm), browse(player)):
        for page in (address(campaign), address(campaign, ""), f"/sheets/{gericht.pk}/record/"):
            with django_assert_max_num_queries(12):
                done(client.get(page))


def test_a_campaign_file_carries_the_gms_hand(browse, gm, campaign, battle):
    client = browse(gm)
    done(press(client, address(campaign, "1/hide/"), hide=key_of(client, campaign, "Ten Aurums")))
    write(client, campaign, "note", "opening", "The keeper has a brother.")
    file = b"".join(client.get(f"/campaigns/{campaign.pk}/download/"))
    done(press(client, "/campaigns/restore/", file=SimpleUploadedFile("a.akkad", file)))
    assert not BattleStep.objects.filter(annal__isnull=True).exists()
    told = words(client, address(gm.memberships.latest("pk").party))
    assert (SAID in told, "brother" in told, "Ten Aurums" in told) == (True, True, False)


def test_notes_go_with_their_account_and_passages_lose_its_name(browse, gm, player, campaign, chapter):
    write(browse(gm), campaign, "note", "opening", "A brother.")
    write(browse(gm), campaign, "passage", "close", "Dawn.")
    assert ("A brother." in own_data(gm), "A brother." in own_data(player)) == (True, False)
    Member.objects.filter(user=player).update(role="gm")
    delete_account(gm)
    assert list(Gloss.objects.values_list("text", "by")) == [("Dawn.", None)]


def test_the_fallen_have_last_words_and_their_player_a_new_character(
    browse, gm, player, teammate, campaign, chapter, battle, gericht, alicia
):
    done(rule(browse(gm), battle, "end/"))
    log(gm, chapter, alicia, xp=300)
    log(gm, chapter, gericht, died=True)
    memorial = f"/sheets/{gericht.pk}/memorial/"
    assert SAID in words(browse(teammate), f"/sheets/{gericht.pk}/record/")
    assert "new character" not in browse(teammate).get(memorial).text
    assert "at its own level, 4." in browse(player).get(memorial).text
    assert "Gericht fell." in words(browse(teammate), address(campaign, ""))
    assert f"Last words {SAID}" in words(browse(teammate), address(campaign, "book/"))
    done(press(browse(player), f"/sheets/{gericht.pk}/last-words/", text="Keep the tablet dry."))
    assert "Keep the tablet dry." in browse(teammate).get(memorial).text
    assert "Last words Keep the tablet dry." in words(browse(teammate), address(campaign, "book/"))
    heir = approval.submit(seat(player, campaign), draft(player, ENHEDU, campaign).pk, "Please.", True)
    client = browse(gm)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(f"/sheets/{heir.pk}/review/").context["form"]["level"].value() == 4
    assert len(queries) <= 12
    enlist(player, ENHEDU, campaign)
    assert "new character" not in browse(player).get(memorial).text


def test_growth_is_set_against_the_rates_that_were_rolled(gm, chapter, gericht):
    before = gericht.character
    log(gm, chapter, gericht, xp=200)
    expected = {stat: before.stats[stat] + 2 * rate / 100 for stat, rate in before.growths.items()}
    assert {row.stat: row.expected for row in growth_of(fresh(gericht))} == pytest.approx(expected)


def test_a_fight_without_a_map_is_counted_from_its_sentences():
    passages = [
        {"text": "Ur attacks Bandit with Axe and misses.", "arithmetic": ["Hit roll 90 against 80: fails"]},
        {
            "text": "Bandit counters with Club and hits for 9 (Ur: 3 VIT).",
            "arithmetic": ["Hit roll 5 against 50: succeeds"],
        },
        {"text": "Ur follows up with Axe and lands a critical hit for 30 (Bandit: 0 VIT). Bandit falls."},
    ]
    tally = _tally_in(passages, "Ur")
    assert (tally.kills, tally.crits, tally.calls) == (["Bandit"], 1, [(3, "Bandit")])
    assert (Luck.of(tally.struck)[:3], Luck.of(tally.faced)[:3]) == ((1, 0, 0.8), (1, 1, 0.5))


def test_two_dice_hit_more_often_than_their_number_says():
    # Sums of at most 161: all but the 1 + 2 + ... + 39 = 780 pairs that sum to 162 or more.
    sums = ["Hit roll 30 (the average of 20 and 40) against 80: succeeds"]
    assert blow_in("Ur attacks Bandit with Axe and hits for 5.", sums).odds == 0.922


@pytest.mark.django_db(transaction=True)
def test_what_the_first_release_stored_is_told_in_every_game(browse):
    akkad("restore", STORED / "0.1.0" / "site.zip")
    assert not BattleStep.objects.filter(annal__isnull=True).exists()
    gm = User.objects.get(username="gm")
    books = [words(browse(gm), address(seat.party, "book/")) for seat in gm.memberships.order_by("party")]
    assert "Línea «uno» *of* [b]clay[/b] 𒀭 <3" in books[0]
    assert "Alicia attacks Bandit A: Bandit A falls." in books[0]
    assert "Burn." in books[1]
    assert all("Rukia" in book.partition("Chapter 1")[2].rpartition("The company")[0] for book in books[2:])
    # Gericht struck once in each of its two battles.
    assert record_of(Sheet.objects.get(pk=15)).struck[:2] == (2, 2)
