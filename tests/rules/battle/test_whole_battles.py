import random
from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from akkad.rules.battle.events import Step
from akkad.rules.battle.ground import Mine
from akkad.rules.battle.muster import begin
from akkad.rules.battle.orders import Command, Order
from akkad.rules.battle.phases import resolve_phase
from akkad.rules.battle.plan import Stance
from akkad.rules.battle.planning import options, preview, question
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.battle.secrecy import view
from akkad.rules.battle.settling import settle, victor
from akkad.rules.battle.sight import as_seen_by
from akkad.rules.battle.tactics import suggest
from akkad.rules.battle.teamwork import outlook
from akkad.rules.battle.threat import threats
from akkad.rules.bestiary import BESTIARY
from akkad.rules.catalogue import GEAR, TRAITS
from akkad.rules.combat.fighter import max_vit
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from tests.characters import STATS
from tests.rules.battle.field import Field, Seeded, who

STEP = TypeAdapter(Step)
MELEE = """
    . f . 1 # . 2 s
    A . B . + . . 3
    . C . r . 4 f .
    D m E r 5 . o 6
    . F v l . x . .
"""


def anyone(luck):
    kinds = [["spell"], ["spell"], ["weapon"], ["item"], ["armor", "shield", "item", "spell"]]
    pieces = [luck.choice([gear.name for gear in GEAR if gear.kind in kind]) for kind in kinds]
    traits = [f"{each.name} (VIT)" if each.chooses_stat else each.name for each in luck.sample(TRAITS, 9)]
    flags = {"flier": luck.random() < 0.1, "hidden": luck.random() < 0.15, "drops": ("Torch",)}
    stats = {stat: luck.randint(1, 12) for stat in STATS} | {"VIT": luck.randint(8, 30)}
    fighter = who(*pieces[: luck.randint(3, 5)], traits=traits, flags=flags, **stats)
    worn = tuple(
        replace(piece, condition=luck.choice([1, piece.condition])) for piece in fighter.character.gear
    )
    return replace(fighter, character=replace(fighter.character, gear=worn))


def any_order(battle, unit_id, luck):
    """Built a tap at a time, as a player would."""
    order = Order(unit_id)
    for _ in range(4):
        possible = [option.action for option in options(battle, BOOK, order) if option.reason is None]
        if not possible:
            break
        weights = [
            {Command.MOVE: 12, Command.WAIT: 0.1}.get(each.command, 1 if each.command.is_free else 3)
            for each in possible
        ]
        longer = order.then(luck.choices(possible, weights)[0])
        try:
            while asked := question(battle, BOOK, longer):
                longer = longer.picking(luck.choice(asked.choices).value)
        except Refusal:
            continue
        order = longer
    assert preview(battle, BOOK, order).sentence.endswith(".")
    return order


def check_bounds(battle):
    standing = [unit for unit in battle.units if unit.presence == "standing"]
    assert len({unit.tile for unit in standing}) == len(standing)
    carried = sorted(unit.id for unit in battle.units if unit.presence == "carried")
    assert carried == sorted(unit.passenger for unit in battle.units if unit.passenger)
    for unit in battle.units:
        pieces = unit.fighter.character.gear
        assert unit.tile in battle.ground
        assert 0 <= unit.fighter.vit <= max_vit(unit.fighter, BOOK)
        assert (unit.fighter.vit == 0) == (unit.presence == "fallen")
        assert all(0 <= piece.condition <= BOOK.gear[piece.name].condition for piece in pieces)
        assert len({piece.id for piece in pieces}) == len(pieces)


def check_secrets(before, step):
    """No word of a foe that is out of sight before and after, and that no event shows."""
    shown = view(step, BOOK)
    noticed = {unit for event in shown.events for unit in event.units}
    noticed |= {*as_seen_by(before, "Company").by_id, *as_seen_by(step.battle, "Company").by_id}
    text = STEP.dump_json(shown).decode()
    assert [unit.name for unit in step.battle.units if unit.id not in noticed and unit.name in text] == []


@pytest.mark.parametrize("seed", range(8))
def test_random_legal_orders_keep_every_bound_and_rewind_exactly(seed):
    luck, dice = random.Random(seed), Seeded(seed)
    fighters = {name: anyone(luck) for name in [*"ABCDEF", *(f"foe{number}" for number in range(1, 7))]}
    notes = f"Chest A-3: Mine, 50 AU\nVillage E-3: Heal\nFog: {luck.choice([1, 2, 'no'])}"
    opening = Field(MELEE, notes, **fighters).battle
    empty = [tile for tile in opening.ground.terrain if tile not in opening.standing]
    battle = replace(opening, ground=replace(opening.ground, mines=tuple(map(Mine, luck.sample(empty, 3)))))
    while battle.round <= 5 and not victor(battle):
        seen = view(Step(battle), BOOK, battle.phase).battle
        orders = suggest(battle, BOOK) if luck.random() < 0.4 else []
        orders = orders or [any_order(seen, unit.id, luck) for unit in battle.yet_to_act]
        outlook(seen, BOOK, orders)
        threats(seen, BOOK, battle.phase)
        step = resolve_phase(battle, BOOK, orders, dice)
        check_bounds(step.battle)
        check_secrets(battle, step)
        assert STEP.validate_json(STEP.dump_json(step)) == step
        rewound = STEP.validate_json(STEP.dump_json(Step(battle))).battle
        assert resolve_phase(rewound, BOOK, orders, dice) == step
        battle = step.battle
    assert len(settle(opening, battle, BOOK).fates) == 6


@pytest.mark.parametrize("key", READY_MAPS)
def test_a_ready_map_without_its_scenario_is_fought_out_by_suggested_orders(key):
    plan = READY_MAPS[key].plan
    present = tuple(each for each in plan.placements if not each.waiting)
    plan = replace(plan, placements=present, objectives=(), script=())
    hero = who("Iron Battle Axe*", "Bronze Hand Axe", VIT=60, MGT=15, SKI=15, SPD=12)
    company = [replace(hero, id=f"c{number}", name=f"Hero {number}") for number in range(6)]
    battle = begin(plan, BOOK, company, BESTIARY.values()).battle
    for hero in company:
        battle = battle.with_unit(replace(battle.unit(hero.id), stance=Stance.CHARGE))
    while not victor(battle) and battle.round < 30:
        # Players would search the map; the heroes' stand-in is told where to look.
        known = replace(battle, fog=None) if battle.phase == "Company" else battle
        battle = resolve_phase(battle, BOOK, suggest(known, BOOK), Seeded(key)).battle
        check_bounds(battle)
    assert victor(battle) == "Company"
