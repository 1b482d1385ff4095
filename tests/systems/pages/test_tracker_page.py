import pytest

from akkad.systems.highrealm.commands import COMMANDS
from campaigns.systems.battle import Battle
from tests.company import fresh, press
from tests.open_form import OpenForm

FIRST_BOX = {"do=attack": "target", "do=join": "max_hp"}
OGRE = {"name": "Ogre", "max_hp": 60, "initiative": 12, "movement": 3, "max_stamina": 50, "accuracy": 9}


def row(realm):
    return realm.campaign.party.sheets.tracker()


def command(realm, client, key, **fields):
    return press(
        client, f"{realm.url('systems:tracker')}?do={key}", **{"version": row(realm).version, **fields}
    )


def muster(realm, **fields):
    return press(realm.gm, realm.url("systems:muster"), version=row(realm).version, **fields)


@pytest.fixture
def realm(table_of):
    """The Ogre, at count 12, is acting. Rukia is next, at 10."""
    table = table_of("highrealm")
    muster(table, to=table.rukia.pk)
    command(table, table.gm, "join", dodge=10, **OGRE)
    command(table, table.gm, "next")
    return table


def test_a_player_acts_only_in_their_own_turn(realm):
    assert command(realm, realm.player, "next").text.startswith("It is Ogre's turn.")
    command(realm, realm.gm, "next")
    assert command(realm, realm.teammate, "move", spaces=3).text.startswith("It is Rukia's turn.")
    command(realm, realm.player, "move", spaces=3)
    assert (realm.last.sentence, realm.state["stamina_spent"]) == (
        "Rukia moves 3 spaces for 6 stamina (94 left).",
        6,
    )


def test_a_player_delays_only_their_own_character_and_gives_no_gm_command(realm):
    assert "not yours to command" in command(realm, realm.player, "delay", unit="Ogre", count=1).text
    assert command(realm, realm.player, "adjust", unit="Rukia", hp=5).status_code == 403
    command(realm, realm.player, "delay", unit="rukia", count=1)
    assert realm.last.sentence == "Rukia drops to count 1 for this round."


def test_a_blow_comes_off_the_sheet_and_undo_puts_it_back(realm):
    realm.load_dice(f"sheet {row(realm).uid}", "attack 1/hit", 20, 15)
    realm.load_dice(f"sheet {row(realm).uid}", "attack 1/damage", 10, 4)
    command(realm, realm.gm, "attack", target="Rukia")
    assert realm.state["wounds"] == 20 + 4 - 8
    realm.undo()
    assert (realm.state["wounds"], row(realm).state["attacks"]) == (0, 0)


def test_an_award_during_the_battle_is_not_lost(realm):
    realm.award(hp="-30")
    command(realm, realm.gm, "adjust", unit="Rukia", hp=5)
    assert realm.state["wounds"] == 25


def test_the_same_turn_is_not_ended_twice(realm):
    seen = row(realm).version
    command(realm, realm.gm, "next")
    assert "has changed since" in command(realm, realm.gm, "next", version=seen).text
    assert row(realm).state["acting"] == "Rukia"


def test_the_sheets_own_roller_waits_until_the_battle_ends(realm):
    assert "is in the battle" in realm.roll("start-turn").text
    assert realm.roll("free").status_code == 302
    muster(realm, end="1")
    assert realm.roll("start-turn").status_code == 302


def test_the_next_battle_meets_new_dice(realm):
    command(realm, realm.gm, "attack", target="Rukia")
    muster(realm, end="1")
    assert (row(realm).state["units"], row(realm).state["attacks"]) == ([], 1)


def test_two_characters_of_one_name_can_both_fight(realm):
    twin = realm.enlist(realm.teammate, "Rukia")
    muster(realm, to=twin.pk)
    command(realm, realm.gm, "adjust", unit=f"Rukia ({twin.pk})", hp=-7)
    assert (fresh(twin).state["wounds"], realm.state["wounds"]) == (7, 0)


def test_every_command_answers_an_empty_form_without_a_fault_in_battle_and_out(realm):
    for _ in range(2):
        for key in COMMANDS:
            for client in (realm.player, realm.gm):
                assert client.get(f"{realm.url('systems:tracker')}?do={key}").status_code == 200
                assert command(realm, client, f"{key}&preview").status_code == 200
                assert command(realm, client, key).status_code in (302, 403, 409)
        muster(realm, end="1")


def test_the_api_gives_the_tracker_as_the_battle(realm):
    battle = realm.teammate.get(realm.url("api:battle")).json()["battle"]
    ogre, rukia = battle["units"]
    assert (battle["round"], battle["acting"], ogre["sheet"], ogre["count"]) == (1, "Ogre", None, 12)
    assert (rukia["sheet"], rukia["pools"]["HP"]) == (realm.rukia.pk, {"left": 80, "most": 80})


def opened(realm, query, client=None):
    url = realm.url("systems:tracker")
    page = OpenForm(
        client or realm.gm, f"{url}?{query}", having="unit" if "unit=" in query else FIRST_BOX[query]
    )
    page.url = url + page.url
    return page


def unit(realm, name):
    return Battle.read(realm.campaign.party).tracker.unit(name)


def test_setting_one_state_keeps_the_others(realm):
    command(realm, realm.gm, "states", unit="Rukia", guard="Unguarded", furious_at="Ogre")
    page = opened(realm, "do=states&unit=Rukia")
    assert (page.fields["guard"], page.fields["furious_at"]) == (["Unguarded"], ["Ogre"])
    command(realm, realm.gm, "next")
    page.send(senses="Dazed")
    assert unit(realm, "Rukia").states == ["Unguarded", "Dazed", "Furious at Ogre"]


def test_states_sent_before_the_form_has_reopened_do_not_pass_to_another_combatant(realm):
    command(realm, realm.gm, "states", unit="Ogre", guard="Cautious")
    opened(realm, "do=states&unit=Ogre").send(unit="Rukia", senses="Dazed")
    assert unit(realm, "Rukia").states == ["Dazed"]


def attack_the_rat(realm, hp):
    command(realm, realm.gm, "join", **OGRE | {"name": "Rat", "max_hp": hp, "initiative": 1, "dodge": 0})
    realm.load_dice(f"sheet {row(realm).uid}", "attack 1/hit", 20, 15)
    return realm.gm.get(opened(realm, "do=attack").send(target="Rat", force="Magical").url).text


def test_a_second_attack_opens_on_the_same_target_and_kind_and_names_the_target(realm):
    page = attack_the_rat(realm, hp=500)
    assert all(f'<option value="{kept}" selected>' in page for kept in ("Rat", "Magical"))
    assert 'Attack <span data-mirrors="target">Rat</span>' in page


def test_once_its_target_is_out_a_second_attack_has_none(realm):
    page = attack_the_rat(realm, hp=1)
    assert '<option value="" selected>Nobody' in page
    assert "Rat is out of the fight. Choose another target." in page
    assert "Input should" not in page
    preview = realm.gm.post(f"{realm.url('systems:tracker')}?do=attack&preview", {"target": ""})
    assert "Choose a target." in preview.text
    assert command(realm, realm.gm, "attack", target="").text.startswith("Choose ")


def test_a_combatant_is_added_although_a_turn_ended_meanwhile(realm):
    page = opened(realm, "do=join")
    command(realm, realm.gm, "next")
    page.send(**OGRE | {"name": "Ogres", "dodge": 1})
    assert (realm.last.sentence, unit(realm, "Ogres").dodge, unit(realm, "Ogre").dodge) == (
        "Ogres joins the battle.",
        1,
        10,
    )


def test_an_attack_is_made_although_a_foe_joined_meanwhile_but_not_in_another_turn(realm):
    first, second = opened(realm, "do=attack"), opened(realm, "do=attack")
    command(realm, realm.gm, "join", **OGRE | {"name": "Rat", "dodge": 0})
    assert first.send().status_code == 302
    command(realm, realm.gm, "next")
    assert "has moved on since this page was opened, and it is Rat's turn" in second.send().text


@pytest.mark.parametrize(
    ("status", "word"), [("dead", "fallen"), ("benched", "benched"), ("retired", "retired")]
)
def test_whoever_is_not_in_play_neither_acts_nor_rests_nor_is_attacked(realm, status, word):
    command(realm, realm.gm, "next")
    command(realm, realm.player, "move", spaces=3)
    press(realm.gm, realm.sheet_url("campaigns:tools"), status=status)
    assert command(realm, realm.gm, "attack", target="Ogre").text.startswith(
        f"Rukia is {word} and cannot act."
    )
    for _ in range(2):
        command(realm, realm.gm, "next")
    assert (row(realm).content.round, row(realm).content.acting, realm.state["stamina_spent"]) == (
        3,
        "Ogre",
        6,
    )
    assert command(realm, realm.gm, "attack", target="Rukia").text.startswith(f"Rukia is {word}.")
    press(realm.gm, realm.sheet_url("campaigns:tools"), status="active")
    command(realm, realm.gm, "next")
    assert (row(realm).content.acting, realm.state["stamina_spent"]) == ("Rukia", 0)


@pytest.mark.parametrize("name", ["Hisana", "Ogre"])
def test_a_new_name_shows_at_once_and_keeps_the_turn_and_a_foes_fury(realm, name):
    command(realm, realm.gm, "states", unit="Ogre", furious_at="Rukia")
    command(realm, realm.gm, "next")
    press(realm.player, realm.sheet_url("sheets:story"), name=name)
    shown = f"Ogre ({realm.rukia.pk})" if name == "Ogre" else name
    battle = realm.player.get(realm.url("api:battle")).json()["battle"]
    assert (battle["acting"], battle["units"][0]["states"]) == (shown, [f"Furious at {shown}"])
    command(realm, realm.player, "move", spaces=1)
    assert realm.last.sentence.startswith(f"{shown} moves 1 space")


def test_a_gm_alone_sees_and_changes_a_foes_numbers(realm):
    pages = [client.get(realm.url("systems:tracker")).text for client in (realm.gm, realm.player)]
    assert ["<dt>Accuracy</dt><dd>9</dd>" in page for page in pages] == [True, False]
    page = opened(realm, "do=rewrite&unit=Ogre")
    command(realm, realm.gm, "adjust", unit="Ogre", hp=-20, initiative=3)
    page.send(name="Ogre King", defense="5")
    king = unit(realm, "Ogre King")
    assert (king.defense, king.dodge, king.hp.left, king.initiative) == (5, 10, 40, 15)
    assert row(realm).content.acting == "Ogre King"
    assert "come from the sheet" in command(realm, realm.gm, "rewrite", unit="Rukia", dodge=1, **OGRE).text


def test_the_working_tells_a_stat_from_its_bonuses(realm):
    realm.change(realm.gm, "grant", name="Sword", active="on", attack="6")
    command(realm, realm.gm, "next")
    realm.load_dice(f"sheet {row(realm).uid}", "attack 1/hit", 20, 19)
    command(realm, realm.player, "attack", target="Ogre")
    assert any(line.startswith("Damage: Strength 12 + Sword 6 + Base 20") for line in realm.last.details)


def test_the_message_after_a_critical_miss_says_that_it_missed(realm):
    realm.load_dice(f"sheet {row(realm).uid}", "attack 1/hit", 20, 1)
    command(realm, realm.gm, "attack", target="Rukia")
    *_, message = realm.gm.get(realm.url("systems:tracker")).context["messages"]
    assert str(message).endswith("critical miss. The GM says what else goes wrong.")
