"""Every kind of thing that can happen in a battle. `akkad.rules.combat.fact` says how one is written.

A new kind is a class in one of these modules, and a name in the union at that module's foot. `what` is the
name under which it is stored, and never changes.
"""

from akkad.rules.battle.facts.effects import EffectFact
from akkad.rules.battle.facts.gains import GainFact
from akkad.rules.battle.facts.rulings import RulingFact
from akkad.rules.battle.facts.story import StoryFact
from akkad.rules.battle.facts.turns import TurnFact
from akkad.rules.combat.fight_facts import FightFact

BattleFact = TurnFact | FightFact | EffectFact | GainFact | RulingFact | StoryFact
