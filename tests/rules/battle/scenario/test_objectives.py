from dataclasses import replace

import pytest

from akkad.rules.battle.orders import Command, Order
from akkad.rules.battle.overrides import set_vit
from akkad.rules.battle.planning import options, sentence
from akkad.rules.battle.scenario.checklist import checklist
from akkad.rules.battle.scenario.directing import confirm, enter, play_on
from akkad.rules.battle.settling import settle, victor
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from akkad.stored import BATTLE, EVENTS
from tests.rules.battle.field import Loaded, act, attack, go, who
from tests.rules.battle.scenario.stage import SWORD, Stage

PAIR = {"Ann": who(SWORD), "Bo": who(SWORD)}
FAR = "Enemy A-5: Bandit, hold, called Far"


def test_a_rout_waits_for_foes_due_by_round_but_not_for_those_that_wait():
    lines = "Win: rout / Enemy A-2: Rat, called Nip / Enemy A-3: Rat, group Pack, "
    assert Stage("@ . .", lines + "round 3").hit("Ann", "Nip").outcome is None
    assert Stage("@ . .", lines + "waiting").hit("Ann", "Nip").outcome == "won"


def test_with_no_win_line_a_rout_is_only_a_hint():
    stage = Stage("@ .", "Enemy A-2: Rat / Lose: round 9 ends").hit("Ann", "Rat")
    assert (stage.outcome, victor(stage.battle)) == (None, "Company")


@pytest.mark.parametrize("fate", ["leaves", "joins Company"])
def test_a_unit_is_defeated_by_falling_leaving_or_changing_side(fate):
    lines = f"Enemy A-2: Rat / {FAR} / Win: defeat Rat and Far / When round 2 starts: / Far {fate}"
    stage = Stage("@ . . . .", lines).hit("Ann", "Rat").phases()
    assert (stage.outcome, stage.phases().outcome) == (None, "won")


def test_seizing_stops_the_phase_and_leaves_the_other_orders_unspent():
    stage = Stage("@ @ . . .", f"{FAR} / Win: seize A-3", **PAIR)
    orders = [Order("Bo", (go("A-3"), act("seize"))), Order("Ann", (go("A-2"),))]
    stage.phases(orders=orders)
    assert (stage.outcome, stage.step.resolved, stage.battle.phase) == ("won", ("Bo",), "Company")
    assert (stage["Ann"].done, str(stage["Ann"].tile), stage.heard[1]) == (False, "A-1", "Bo seizes A-3.")
    with pytest.raises(Refusal, match="Play has stopped, because the battle is won"):
        stage.phases()
    stage.gm(play_on, Loaded()).phases(orders=orders[1:])
    assert (stage.listed, str(stage["Ann"].tile)) == ([("Seize A-3", "retired")], "A-2")


def test_standing_on_the_tile_is_not_seizing_it_and_the_planner_says_where():
    stage = Stage("@ . . . .", f"{FAR} / Win: seize A-3")
    offered = {option.action.command: option.reason for option in options(stage.seen, BOOK, Order("Ann"))}
    assert offered[Command.SEIZE] == "To seize, Ann must stand on A-3."
    assert offered.keys().isdisjoint({Command.ESCAPE, Command.TALK})
    order = Order("Ann", (go("A-2"),), fallback=(go("A-3"), act("seize")))
    assert sentence(stage.seen, BOOK, order).endswith("Ann moves two tiles to A-3 and seizes A-3.")
    assert stage.do("Ann", go("A-3")).outcome is None


def test_a_round_limit_stops_play_as_the_round_ends_and_playing_on_starts_the_next():
    stage = Stage("@ . . . .", f"{FAR} / Lose: round 2 ends")
    assert [item.rounds_left for item in checklist(stage.seen)] == [2]
    assert stage.phases(3).outcome is None
    assert (stage.phases().outcome, stage.battle.round) == ("lost", 2)
    stage.gm(play_on, Loaded())
    assert (stage.battle.round, stage.battle.phase, stage.phases(2).outcome) == (3, "Company", None)


def test_a_win_and_a_loss_at_one_check_is_lost_until_the_gm_retires_the_loss():
    stage = Stage("@ . . . .", f"{FAR} / Win: survive 1 round / Lose: round 1 ends").phases(2)
    assert (stage.outcome, [item.decisive for item in checklist(stage.seen)]) == ("lost", [False, True])
    assert (stage.gm(play_on, Loaded()).outcome, stage.battle.round) == ("won", 1)


def test_everyone_alive_must_escape_and_those_who_do_survive():
    stage = Stage("@ @ . . .", f"{FAR} / Win: escape A-1 to A-2", **PAIR).do("Ann", act("escape"))
    assert (stage.outcome, checklist(stage.seen)[0].progress) == (None, "1 of 2 escaped")
    assert stage.gm(set_vit, "Bo", 0, "A rockfall.").outcome == "won"
    fates = settle(stage.opening, stage.battle, BOOK).fates
    assert [(fate.escaped, fate.dead) for fate in fates] == [(True, False), (False, True)]


def test_too_few_escaping_is_a_loss_and_a_passenger_counts():
    lines = f"{FAR} / Win: escape A-1, at least 2"
    assert Stage("@ @ . . .", lines).do("Ann", act("escape")).outcome == "lost"
    stage = Stage("@ @ . . .", lines, Ann=who(traits=["Mounted"]), Bo=who())
    assert stage.do("Ann", act("rescue", "Bo")).phases(2).do("Ann", act("escape")).outcome == "won"


def test_a_characters_fall_loses_in_the_middle_of_the_foes_phase():
    stage = Stage("@ . / @ .", "Enemy A-2, B-2: Bandit / Lose: ann falls", Ann=who(vit=4), Bo=who())
    stage.phases().phases(orders=[Order("e1", (attack("Ann"),)), Order("e2", (attack("Bo"),))])
    assert (stage.outcome, stage["Bo"].fighter.vit) == ("lost", 30)


def test_a_foe_must_end_its_move_on_the_tiles():
    def moved_to(tile):
        return Stage("@ . . . .", f"{FAR} / Lose: foes reach A-3").phases().do("Far", go(tile)).outcome

    assert (moved_to("A-2"), moved_to("A-3")) == (None, "lost")


def test_a_company_with_nobody_standing_has_lost_unless_the_map_has_no_scenario():
    stage = Stage("@ . . . .", f"{FAR} / Win: rout").gm(set_vit, "Ann", 0, "A rockfall.")
    assert (stage.outcome, stage.gm(play_on, Loaded()).phases(2).outcome) == ("lost", None)
    assert Stage("@ . . . .", FAR).gm(set_vit, "Ann", 0, "A rockfall.").phases(2).outcome is None


def test_confirming_fires_the_last_event_and_pays_the_bonuses_once():
    lines = (
        f"{FAR} / Win: survive 2 rounds / Bonus: visit A-2, 20 XP / Bonus: by round 2, 100 AU, Torch / "
        "Bonus: by round 1, 7 XP / Bonus: Bo lives, 7 XP / Bonus: Ann lives, 5 XP / Bonus: rout, 7 XP / "
        "When battle is won: / Narrate: Dawn. / Give: 50 AU / When battle is lost: / Narrate: Dusk."
    )
    stage = (
        Stage("@ v @ . .", lines, **PAIR)
        .do("Ann", act("visit", "A-2"))
        .gm(set_vit, "Bo", 0, "Lost.")
        .phases(4)
    )
    assert [state for _, state in stage.listed] == ["met", "met", "open", "failed", "failed", "open", "open"]
    assert (stage.said, stage.gm(confirm, Loaded()).said) == ([], ["Dawn."])
    assert EVENTS.loads(EVENTS.dumps(records := tuple(each.stored for each in stage.step.events))) == records
    ending = settle(stage.opening, stage.gm(confirm, Loaded()).battle, BOOK)
    assert (ending.outcome, ending.aurums, [fate.xp for fate in ending.fates]) == ("won", 150, [25, 0])
    assert [item.text for item in ending.bonuses] == ["Visit A-2", "By round 2", "Ann lives"]
    assert [piece.name for piece in ending.to_store] == ["Torch", "Bronze Short Sword"]
    assert BATTLE.loads(BATTLE.dumps(stage.battle)) == stage.battle
    with pytest.raises(Refusal, match="already won"):
        stage.gm(play_on, Loaded())


def test_the_gm_may_end_a_battle_that_no_objective_has_stopped():
    stage = Stage("@ . . . .", f"{FAR} / Bonus: by round 9, 5 XP / When battle is lost: / Narrate: Dusk.")
    with pytest.raises(Refusal, match="Say whether"):
        stage.gm(confirm, Loaded())
    assert (stage.gm(confirm, Loaded(), "lost").said, stage.listed) == (["Dusk."], [("By round 9", "failed")])


def test_a_late_character_enters_acts_at_once_and_is_settled():
    stage = Stage("@ . .", "Enemy A-3: Rat / Win: rout")
    late = replace(who(SWORD), id="Cy", name="Cy")
    assert stage.gm(enter, late).heard == ["Cy arrives at A-2."]
    with pytest.raises(Refusal, match="in this battle already"):
        stage.gm(enter, late)
    fate = settle(stage.opening, stage.hit("Cy", "Rat").battle, BOOK).fates[1]
    assert (fate.name, fate.xp, stage.outcome) == ("Cy", stage["Cy"].fighter.character.xp, "won")
    assert fate.xp > 0
