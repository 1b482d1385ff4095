"""A scenario begun from its text. Units go by their names, and every enemy is a blank fighter."""

from dataclasses import replace

from akkad.rules.battle.events import Step
from akkad.rules.battle.map_text import read_plan
from akkad.rules.battle.muster import begin
from akkad.rules.battle.orders import Order
from akkad.rules.battle.phases import resolve_order, resolve_phase
from akkad.rules.battle.scenario.checklist import checklist
from akkad.rules.battle.secrecy import events_for, view
from akkad.rules.bestiary import Enemy
from akkad.rules.rulebook import BOOK
from tests.rules.battle.field import Loaded, act, attack, who

SWORD = "Bronze Short Sword*"  # a blank fighter hits a blank fighter with it for 4
KINDS = {"Bandit": who(SWORD), "Rat": who(VIT=4), "Imp": who(SWORD, VIT=12, flags={"hidden": True})}
ENEMIES = [Enemy(name, fighter.character, fighter.flags) for name, fighter in KINDS.items()]


class Stage:
    def __init__(self, grid, lines, **company):
        company = company or {"Ann": who(SWORD)}
        plan = read_plan(f"{grid}\n{lines}".replace(" / ", "\n"), company)
        fighters = [replace(fighter, id=name, name=name) for name, fighter in company.items()]
        self.take(begin(plan, BOOK, fighters, ENEMIES, salt="salt"))
        self.opening = self.battle

    def take(self, step):
        self.step, self.battle = step, step.battle
        return self

    def __getitem__(self, name):
        return self.battle.named(name)

    def do(self, name, *actions):
        return self.take(resolve_order(self.battle, BOOK, Order(self[name].id, actions), Loaded()))

    def hit(self, name, target):
        return self.do(name, attack(self[target].id, piece=self[name].fighter.character.gear[0].id))

    def talk(self, name, listener):
        return self.do(name, act("talk", self[listener].id))

    def phases(self, count=1, orders=()):
        for _ in range(count):
            self.take(resolve_phase(self.battle, BOOK, orders, Loaded()))
        return self

    def gm(self, function, *arguments, **keywords):
        return self.take(function(self.battle, BOOK, *arguments, **keywords))

    @property
    def outcome(self):
        return self.battle.verdict and self.battle.verdict.outcome

    @property
    def told(self):
        return [event.text for event in self.step.events]

    @property
    def heard(self):
        return [event.text for event in events_for(self.step.events)]

    @property
    def said(self):
        return [event.text for event in events_for(self.step.events) if event.kind in ("speech", "narration")]

    @property
    def seen(self):
        return view(Step(self.battle), BOOK).battle

    @property
    def listed(self):
        return [(item.text, item.state) for item in checklist(self.seen)]
