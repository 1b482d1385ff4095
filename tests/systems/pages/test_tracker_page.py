import pytest

from akkad.systems.highrealm.commands import COMMANDS
from tests.company import fresh, press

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
