"""One battle of the season. The playtests' stand-in thinks for the players, and each posts their own order.

The dice are sealed, so the GM makes the outcome certain: whoever of the company falls gets up again, a defeat
is played on from, and a battle that lasts too long is decided by a ruling.
"""

from contextlib import suppress
from dataclasses import replace

from akkad.rules.battle.facts.gains import Looted
from akkad.rules.battle.orders import Action, Command, Order
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.tactics.company import StandIn
from akkad.rules.battle.teamwork import outlook
from akkad.rules.combat.fighter import max_vit
from campaigns.battles.models import Battle, Clock
from campaigns.battles.play.drafting import Draft
from campaigns.battles.play.history import History
from tests.season.person import RefusedError
from tests.season.purses import CHEST

WAIT = (Action(Command.WAIT),)


class Fight:
    def __init__(self, season, url):
        self.season, self.url, self.chapter = season, url, season.chapter
        self.stand_in, self.called_for, self.prose = StandIn(), 0, {}
        self.look()
        self.name = self.row.name

    def look(self):
        self.season.site.settle()
        with self.season.site.looking():
            self.row = Battle.objects.get(campaign=self.season.campaign, running=True)
            self.state, self.book = self.row.steps.latest("number").state, self.row.campaign.party.book
            self.is_stopped = Clock.objects.filter(battle=self.row).exclude(stop="").exists()
            waiting = self.row.orders.filter(round=self.state.round, resolved_in=None).order_by("place")
            self.posted = [row.order for row in waiting]

    def unit(self, name):
        return next(unit for unit in self.state.units if name in (unit.name, unit.called))

    @property
    def is_won(self):
        return bool(self.state.verdict) and self.state.verdict.outcome == "won"

    def overrule(self, kind, name, **typed):
        fields = {"unit": self.unit(name).id, "reason": "The gods will it."} | typed
        self.season.gm.send(f"{self.url}overrule/?kind={kind}", "head", **fields)
        self.look()

    def see_to_it(self):
        """What the GM does until the company's orders are wanted, or the battle is won."""
        for _ in range(40):
            self.look()
            ours = (unit for unit in self.state.units if unit.side == COMPANY)
            fallen = [unit for unit in ours if unit.presence == "fallen" and unit.name != self.season.dead]
            if fallen:
                self.season.tally["falls"] += 1
                self.overrule("vit", fallen[0].name, vit=max_vit(fallen[0].fighter, self.book))
            elif self.is_won:
                return
            elif self.state.verdict:
                self.season.tally["defeats"] += 1
                self.season.gm.send(self.url, "play-on/")
            elif self.is_stopped:
                self.season.gm.send(self.url, "clock/", do="carry on")
            else:
                assert self.state.phase == COMPANY, "the worker has not played the other sides"
                return
        raise AssertionError("play does not go on")

    def owing(self):
        """The units whose orders are wanted from someone."""
        posted = {order.unit for order in self.posted}
        idle = (unit for unit in self.state.yet_to_act if unit.id not in posted)
        return [unit for unit in idle if self.season.voice_of(unit.name)]

    def call_for(self, name):
        call = f"{name}'s order for round {self.state.round} of {self.name} is wanted."
        player = self.season.players[name]
        return call if self.season.voice_of(name) is player else f"{call} You stand in for {player.name}."

    def await_calls(self):
        if self.called_for != self.state.round:
            self.called_for = self.state.round
            for unit in self.owing():
                self.season.postbag.owe(self.call_for(unit.name), self.season.voice_of(unit.name))
        self.season.postbag.wait()

    def words_for(self, name):
        words = f"So {name} fared at hour {self.state.round} of day {self.chapter}."
        self.prose[name, self.state.round] = words
        return words

    def act_at_once(self, name, *actions):
        self.post_order(Order(unit := self.unit(name).id, actions))
        self.season.gm.send(self.url, "desk/", do=f"resolve {unit}")
        self.look()

    def post_order(self, order):
        """The stand-in may count on a kill that the page does not, and then takes its second choice."""
        name = self.state.unit(order.unit).name
        for choice in (order, Order(order.unit, order.fallback or WAIT), Order(order.unit, WAIT)):
            page, words = f"{self.url}units/{order.unit}/", self.words_for(name)
            with suppress(RefusedError):
                self.season.voice_of(name).send(page, "order/", order=Draft(choice).text, prose=words)
                self.season.tally["orders" if choice is order else "second choices"] += 1
                return
        raise AssertionError(f"{name} cannot even wait")

    def post_all(self):
        self.await_calls()
        wanted = {unit.id for unit in self.owing()}
        ahead = outlook(self.state, self.book, self.posted).battle
        for unit in ahead.yet_to_act:
            ahead = ahead if unit.id in wanted else ahead.with_unit(replace(unit, done=True))
        for order in self.stand_in(ahead, self.book):
            self.post_order(order)

    def play_round(self):
        """The last order sets the worker off, and it plays every side's phase."""
        round = self.state.round
        self.post_all()
        self.see_to_it()
        assert self.is_won or self.state.round == round + 1

    def fight_on(self):
        """Says whether that has won it."""
        for _ in range(self.season.rounds):
            if not self.is_won:
                self.play_round()
        self.season.tally["battles cut short"] += not self.is_won
        return self.is_won

    def strike_down(self, *names):
        for name in names:
            if self.unit(name).presence != "fallen":
                self.overrule("vit", name, vit=0)
        self.see_to_it()

    def has_opened(self, tile):
        return any(str(cache.tile) == tile and cache.opened for cache in self.state.ground.caches)

    def reckon(self, finds=(), bonuses=()):
        """Before the ending. The map's `finds` are their finders', or else the chest's, like the bonuses."""
        with self.season.site.looking():
            steps = list(self.row.steps.filter(number__in=History(self.row).line))
            played = set(self.row.orders.exclude(resolved_in=None).values_list("unit", "round"))
        finds, purses = list(finds), self.season.purses
        for fact in (event.fact for step in steps for event in step.events):
            if isinstance(fact, Looted) and fact.aurums:
                finds.remove(fact.aurums)
                purses.move(fact.aurums, taker=fact.unit.name)
        purses.move(sum(finds) + sum(bonuses), taker=CHEST)
        # A victory ends a phase, and the orders after it are never carried out.
        for (name, round), words in self.prose.items():
            if round < self.state.round or (self.unit(name).id, round) in played:
                self.season.annalist.note(self.chapter, words)
        self.season.annalist.note(self.chapter, f"Victory in round {self.state.round}")
        self.season.tally[f"rounds of {self.name}"] = self.state.round

    def end(self):
        self.season.gm.send(f"{self.url}end/?outcome=won", "head")
