from dataclasses import replace

from akkad.rules.bestiary import BESTIARY
from akkad.rules.combat.engagement import Engagement
from akkad.rules.combat.experience import kill_xp, reward
from akkad.rules.combat.fighter import fresh_fighter
from akkad.rules.combat.forecast import forecast
from akkad.rules.combat.healing import heal
from akkad.rules.combat.play import fight
from akkad.rules.combat.situation import Situation
from akkad.rules.combat.telling import tell
from akkad.rules.combat.upkeep import end_phase, start_phase
from akkad.rules.equipment import equip
from akkad.rules.results import Result
from akkad.rules.rulebook import BOOK
from tests.characters import ALICIA, ENHEDU, GERICHT, Scripted, character
from tests.rules.combat.arena import Loaded


def companion(sheet):
    return fresh_fighter(sheet["name"], sheet["name"], character(sheet), BOOK)


def bandit(letter):
    return BESTIARY["bandit"].fighter(BOOK, letter, f"Bandit {letter}")


def clash(attacker, defender, distance, dice):
    outcome = fight(Engagement(attacker, defender, BOOK, Situation(distance)), Loaded(dice))
    return outcome, *(reward(side.fighter, BOOK, side.earned, Scripted())[0] for side in outcome.sides)


def tend(caster, target):
    healing = heal(caster, [target], BOOK, Scripted())
    return healing, reward(healing.caster, BOOK, healing.earned, Scripted())[0], healing.targets[0]


def numbers(outcome):
    return [(strike.odds.hit, strike.blow.damage) for strike in outcome.strikes]


def progress(fighter):
    character = fighter.character
    return character.xp, sum(character.weapon_xp.values()), [piece.condition for piece in character.gear]


def test_the_worked_chapter_comes_out_number_for_number():
    alicia, enhedu, gericht = map(companion, (ALICIA, ENHEDU, GERICHT))

    dice = {"strike 1/hit": 41, "strike 1/status": 30, "strike 1/Quick Learner": 22}
    seep, gericht, b = clash(gericht, bandit("B"), 2, dice)
    assert (numbers(seep), b.vit, b.under("poison")) == ([(97, 5)], 19, True)
    chances = {roll.name: roll.chance for roll in seep.strikes[0].rolls}
    assert (chances["status"], chances["Quick Learner"]) == (55, 39)
    assert seep.attacker.earned == Result(5, {"mysticism": 2})

    duel, alicia, a = clash(alicia, bandit("A"), 1, {"strike 2/hit": 17})
    assert (numbers(duel), alicia.vit, a.vit) == ([(100, 13), (31, 10), (100, 13)], 10, 0)
    assert [part.amount for part in duel.attacker.xp.parts] == [48, 4]

    healing, enhedu, alicia = tend(enhedu, alicia)
    assert (healing.power.value, healing.restored, healing.earned.xp, alicia.vit) == (18, (10,), 20, 20)

    b, _ = start_phase(b, BOOK)
    assert b.vit == 15
    raid, b, gericht = clash(b, gericht, 1, {"strike 1/hit": 48})
    assert (numbers(raid), gericht.vit, b.vit) == ([(52, 11), (97, 5)], 5, 10)
    assert raid.defender.earned == Result(9, {"mysticism": 1})
    b = end_phase(b, BOOK)

    gericht = replace(gericht, character=equip(gericht.character, BOOK, "2"))
    flame, gericht, b = clash(gericht, b, 2, {})
    assert (numbers(flame), b.vit, flame.attacker.earned.xp) == ([(97, 7)], 3, 7)
    healing, enhedu, gericht = tend(enhedu, gericht)
    assert (healing.restored, healing.earned.xp) == ((11,), 21)

    b, [tick] = start_phase(b, BOOK)
    assert (b.vit, tick.source) == (0, "Gericht")
    gericht, _ = reward(gericht, BOOK, Result(kill_xp(24, b.flags.exp_rate)), Scripted())

    assert progress(alicia) == (52, 2, [28, 9, 1])
    assert progress(enhedu) == (41, 2, [18, 20, 10])
    assert progress(gericht) == (69, 4, [8, 19, 9])


def test_alicia_is_sure_to_kill_the_bandit_and_to_live():
    seen = forecast(Engagement(companion(ALICIA), bandit("A"), BOOK, Situation()))
    mine, his = seen.attacker, seen.defender
    assert (mine.odds.hit, mine.odds.damage, mine.odds.crit, mine.strikes, mine.death) == (100, 13, 2, 2, 0)
    assert (his.odds.hit, his.odds.damage, his.odds.crit, his.strikes, his.death) == (31, 10, 0, 1, 1)


def test_a_fight_is_told_strike_by_strike_with_its_arithmetic():
    told = tell(clash(companion(ALICIA), bandit("A"), 1, {"strike 2/hit": 17})[0])
    assert [passage.text for passage in told] == [
        "Alicia attacks Bandit A with Iron Short Sword and hits for 13 (Bandit A: 11 VIT).",
        "Bandit A counters with Bronze Battle Axe and hits for 10 (Alicia: 10 VIT).",
        "Alicia follows up with Iron Short Sword and hits for 13 (Bandit A: 0 VIT). Bandit A falls.",
        "Alicia earns 52 XP.",
    ]
    assert told[1].arithmetic == (
        "Hit 31 = 65 (Bronze Battle Axe) + 6 (ACC) − 10 (Axes rank C) "
        "− 20 (Weapon triangle) − 10 (Foe's AVO)",
        "Damage 10 = 6 (MGT) + 7 (Bronze Battle Axe) + 2 (Axes rank C) − 1 (Weapon triangle) − 4 (Foe's DEF)",
        "Hit roll 17 against 31: succeeds",
    )


def test_a_discreet_telling_gives_away_neither_sums_nor_a_hidden_foes_vit():
    foe = bandit("A")
    outcome = clash(companion(ALICIA), replace(foe, flags=replace(foe.flags, hidden=True)), 1, {})[0]
    told = tell(outcome, discreet=True)
    assert told[0].text == "Alicia attacks Bandit A with Iron Short Sword and hits for 13."
    assert not any(passage.arithmetic for passage in told)
