import pytest

from akkad.rules.battle.orders import Command, Order
from akkad.rules.battle.overrides import set_vit
from akkad.rules.battle.planning import options
from akkad.rules.battle.scenario.cast import pending
from akkad.rules.battle.scenario.directing import cancel, fire, narrate, speak
from akkad.rules.battle.secrecy import view
from akkad.rules.battle.settling import settle
from akkad.rules.battle.tiles import read_tile
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from tests.rules.battle.field import act, attack, cast, go, use, who
from tests.rules.battle.scenario.stage import SWORD, Stage

LINE = "@ . . . . . ."
FAR = "Enemy A-7: Bandit, hold, called Far"


def test_events_fire_once_in_the_order_written():
    stage = Stage(
        LINE,
        f"{FAR} / When anyone enters A-3: / Narrate: One. / When round 1 starts: / Narrate: Early. / "
        "When Ann enters A-2: / Narrate: Two. / When a foe enters A-2: / Narrate: Never. / "
        "When battle starts: / Narrate: Late. / When round 2 starts: / Far says: Again?",
    )
    assert (stage.said, stage.do("Ann", go("A-3")).said) == (["Early.", "Late."], ["One.", "Two."])
    assert (stage.phases(2).said, stage.do("Ann", go("A-2")).said) == (["Far says: Again?"], [])


def test_a_boss_speaks_before_the_first_strike_at_below_half_and_as_it_falls():
    stage = Stage(
        "@ .",
        "Enemy A-2: Imp / When Imp is first fought: / Imp says: Ha! / "
        "When Imp is below half: / Imp says: Ow! / "
        "When Imp falls: / Imp says: Oh. / Give: Torch, 5 AU / When round 4 starts: / Imp says: Boo.",
    )
    assert [event.kind for event in stage.hit("Ann", "Imp").step.events][:4] == [
        "command",
        "story",
        "speech",
        "strike",
    ]
    assert (stage.said, stage["Imp"].fighter.vit) == (["Imp says: Ha!"], 8)
    assert stage.phases(2).hit("Ann", "Imp").said == ["Imp says: Ow!"]
    assert stage.phases(2).hit("Ann", "Imp").heard[-3:] == [
        "Imp says: Oh.",
        "Ann takes Torch.",
        "Ann takes 5 Aurums.",
    ]
    assert (stage.phases().said, stage.told[-1].endswith("Imp has fallen.")) == ([], True)


def test_exactly_half_is_not_below_half():
    stage = Stage(LINE, f"{FAR} / When Far is below half: / Narrate: Now.")
    assert [stage.gm(set_vit, stage["Far"].id, vit, "A test.").said for vit in (15, 14)] == [[], ["Now."]]


@pytest.mark.parametrize("action", ["Rat leaves", "Rat joins Company", "A-2 becomes wall"])
def test_an_event_before_the_first_strike_can_part_the_fighters(action):
    stage = Stage("@ . .", f"Enemy A-2: Rat / When Rat is first fought: / {action}").hit("Ann", "Rat")
    assert (stage["Rat"].fighter.vit, stage["Ann"].done) == (4, True)


def test_a_gift_before_the_first_strike_outlasts_the_fight():
    stage = Stage("@ .", "Enemy A-2: Bandit / When Bandit is first fought: / Give: Torch").hit(
        "Ann", "Bandit"
    )
    assert [piece.name for piece in stage["Ann"].fighter.character.gear] == ["Bronze Short Sword", "Torch"]


def test_a_recruit_is_talked_round_acts_at_once_and_can_become_a_sheet():
    stage = Stage(
        "@ . . / . . .",
        "Enemy A-2: Imp, called Lilit / Enemy A-3: Rat / Enemy B-1: Bandit, side Company, called Guide / "
        "When anyone talks to Lilit: / Lilit joins Company",
    )
    [talk] = [each for each in options(stage.seen, BOOK, Order("Ann")) if each.action.command is Command.TALK]
    assert [choice.label for choice in talk.question.choices] == ["Lilit"]
    assert stage.talk("Ann", "Lilit").heard == ["Ann talks to Lilit.", "Lilit joins the Company."]
    assert (stage.seen.talks, stage.hit("Lilit", "Rat")["Rat"].presence) == ((), "fallen")
    recruits = settle(stage.opening, stage.battle, BOOK).recruits
    assert [(each.name, each.guest) for each in recruits] == [("Lilit", False), ("Guide", True)]
    assert len({piece.id for each in recruits for piece in each.character.gear} - {"1"}) == 2


def test_only_the_one_who_is_named_can_talk():
    stage = Stage("@ . @", "Enemy A-2: Rat / When Bo talks to Rat: / Rat leaves", Ann=who(), Bo=who())
    with pytest.raises(Refusal, match="Nobody adjacent has anything to talk about"):
        stage.talk("Ann", "Rat")
    assert [unit.name for unit in stage.talk("Bo", "Rat").seen.units] == ["Ann", "Bo"]


def test_a_chain_runs_to_its_end_and_a_taken_tile_moves_the_arrival_aside():
    stage = Stage(
        LINE,
        "Enemy A-3: Rat, group Pack, waiting / "
        "When a foe enters A-1 to A-7: / Group Pack arrives / Narrate: Rats! / "
        "When anyone enters A-3: / Group Pack arrives",
    )
    assert stage.phases(3)["Rat"].presence == "awaited"
    assert stage.do("Ann", go("A-3")).heard[2:] == ["Rat arrives at A-2.", "Rats!"]


def test_visiting_unlocking_and_battering_set_events_off():
    lines = (
        "Door B-2: 1 VIT / When A-2 is visited: / Narrate: Hi. / "
        "When B-1 is opened: / Narrate: Click. / When B-2 is opened: / Narrate: Crash."
    )
    stage = Stage("@ v / + +", lines, Ann=who("Door Key", SWORD))
    assert stage.do("Ann", act("visit", "A-2")).said == ["Hi."]
    assert stage.phases().do("Ann", use("B-1")).said == ["Click."]
    assert stage.phases().do("Ann", go("B-1"), attack("B-2", piece="2")).said == ["Crash."]


def test_an_event_replaces_the_objectives_of_its_kind_before_they_are_checked():
    stage = Stage(
        "@ . .",
        "Enemy A-2: Rat / Win: rout / Lose: round 9 ends / "
        "When Rat falls: / Win: seize A-3 / Win: escape A-1",
    ).hit("Ann", "Rat")
    assert (stage.outcome, [text for text, _ in stage.listed]) == (
        None,
        ["Seize A-3", "Escape A-1", "Round 9 ends"],
    )


def test_a_fleeing_unit_leaves_on_its_tiles_and_one_that_goes_stays():
    stage = Stage(LINE, "Enemy A-4: Rat, flee A-7 / Enemy A-3: Bandit, go A-2").phases()
    assert stage.do("Rat", go("A-7")).heard[-1] == "Rat flees the field."
    assert stage.do("Bandit", go("A-2"))["Bandit"].presence == "standing"


def test_a_raider_spoils_the_village_that_it_ends_on():
    stage = Stage("@ . v .", "Village A-3: Torch / Enemy A-4: Rat, raid / Bonus: visit A-3, 5 XP").phases()
    assert stage.do("Rat", go("A-3")).heard[-1] == "Rat spoils the village at A-3."
    assert (stage.listed, stage["Rat"].fighter.flags.drops) == ([("Visit A-3", "failed")], ())


@pytest.mark.parametrize(
    ("hero", "deed"), [(who(SWORD), attack), (who("Slumber*", ranks={"mysticism": "S"}, SRT=20), cast)]
)
def test_when_one_guard_is_attacked_its_whole_group_charges(hero, deed):
    stage = Stage(LINE, "Enemy A-2, A-6: Bandit, group Gate / Enemy A-7: Bandit, group Keep", Ann=hero)
    stage.do("Ann", deed("e1"))
    assert [unit.stance for unit in stage.battle.units[1:]] == ["charge", "charge", "guard"]
    assert not any("charge" in text for text in stage.heard)


def test_the_gm_fires_cancels_speaks_and_narrates():
    stage = Stage(
        LINE,
        f"{FAR} / When round 2 starts: / Narrate: Rain. / When Far falls: / Far takes flee A-1 / Give: Torch",
    )
    assert (stage.gm(cancel, 0).heard, list(pending(stage.battle)), stage.phases(2).said) == ([], [1], [])
    assert stage.gm(fire, 1).heard == ["Torch is set aside for the company store."]
    assert (stage["Far"].stance, stage["Far"].goal) == ("flee", (read_tile("A-1"),))
    assert stage.gm(speak, stage["Far"].id, " Run! ").said + stage.gm(narrate, "He runs.").said == [
        "Far says: Run!",
        "He runs.",
    ]
    for refused, cause in (
        ((fire, 1), "not pending"),
        ((narrate, " "), "Give the words"),
        ((narrate, "a" * 2001), "2,000"),
    ):
        with pytest.raises(Refusal, match=cause):
            stage.gm(*refused)


def test_what_an_event_does_in_the_fog_changes_nothing_that_the_company_knows():
    def known(secrets):
        stage = Stage(LINE, f"Fog: 2 / Faction: Wolves / Win: defeat Far / {secrets}")
        steps = [stage.step, stage.do("Ann", go("A-2")).step, *(stage.phases().step for _ in range(4))]
        return [view(step, BOOK) for step in steps]

    plot = (
        f"{FAR} / Enemy A-6: Rat, group Pack, waiting / Enemy A-5: Imp, side Wolves, group Late, waiting / "
        "When anyone enters A-2: / Far says: I see you. / Group Pack arrives / A-5 becomes forest / "
        "Far takes raid / "
        "When round 2 starts: / Group Pack leaves / When anyone talks to Far: / Group Late arrives"
    )
    assert known(plot) == known(FAR)


def test_an_objective_names_a_foe_only_once_it_is_met():
    lines = (
        f"Fog: 2 / {FAR} / Enemy A-6: Rat / Win: defeat Far and Rat / "
        "When round 2 starts: / A-3 to A-5 becomes forest / Fog: off"
    )
    stage = Stage(LINE, lines)
    assert stage.listed == [("Defeat someone not yet seen", "open")]
    assert stage.phases(2).heard[1:] == ["The ground at A-3 is now forest.", "The fog lifts."]
    assert (stage.listed, stage.seen.ground.rows) == ([("Defeat Far and Rat", "open")], ("..fff..",))
