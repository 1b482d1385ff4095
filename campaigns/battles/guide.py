"""How to play. Its boards and numbers come from the rules themselves, so they cannot go out of date."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from akkad.rules.battle.map_text import read_plan
from akkad.rules.battle.movement import movement_of, reach
from akkad.rules.battle.muster import begin
from akkad.rules.battle.playtest.levelling import ready_fighter
from akkad.rules.battle.regions import tiles_of
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.threat import strike_region
from akkad.rules.battle.tiles import Tile
from akkad.rules.bestiary import BESTIARY
from akkad.rules.catalogue import TERRAINS
from akkad.rules.combat.engagement import Engagement
from akkad.rules.combat.forecast import forecast
from akkad.rules.combat.situation import Situation
from akkad.rules.levels import XP_PER_LEVEL
from akkad.rules.rulebook import BOOK
from akkad.web.requests import Request
from campaigns.battles.bestiary.faces import Faces
from campaigns.battles.drawing.board import Board
from campaigns.battles.drawing.svg import board_svg
from campaigns.battles.drawing.tokens import token_of

LANE = read_plan("""
Name: A lane
    1  2  3  4  5  6  7  8  9
A   f  .  .  .  m  m  .  .  f
B   .  .  .  f  .  .  .  .  .
C   .  @  .  .  .  .  .  .  .
D   @  .  .  r  r  .  f  .  .
E   .  .  f  r  .  .  .  .  .
Enemy C-8: Bandit
""")
CHARGE = tuple(Tile(2, column) for column in range(1, 7))


@login_not_required
@require_safe
def how_to_play(request: Request) -> HttpResponse:
    company = [ready_fighter(key, key, 1) for key in ("swordsman", "theurg")]
    battle = begin(LANE, BOOK, company, BESTIARY.values()).battle
    hero, (foe,) = battle.unit("swordsman"), battle.foes(COMPANY)
    tokens = [token_of(unit, BOOK, Faces()) for unit in battle.units]
    moved = [token._replace(tile=CHARGE[-1]) if token.id == hero.id else token for token in tokens]
    steps = tiles_of(reach(battle, hero, movement_of(hero, BOOK)).ends)
    boards = {
        "move": Board(battle.ground, tokens, {"move": [*steps], "selected": [hero.tile]}),
        "attack": Board(battle.ground, moved, {"target": [foe.tile]}, CHARGE),
        "danger": Board(battle.ground, tokens, {"threat": [*tiles_of(strike_region(battle, foe, BOOK))]}),
    }
    odds = forecast(Engagement(hero.fighter, foe.fighter, BOOK, Situation()), with_xp=False)
    context = {
        "boards": {name: board_svg(board) for name, board in boards.items()},
        "movement": movement_of(hero, BOOK),
        "sides": [(hero.name, odds.attacker), (foe.name, odds.defender)],
        "forest": TERRAINS["forest"],
        "house": BOOK.house,
        "xp_per_level": XP_PER_LEVEL,
    }
    return render(request, "battles/how_to_play.html", context)
