"""Whatever happens in whatever order, the books balance."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from akkad.rules.milestones import Choice
from akkad.rules.refusal import Refusal
from akkad.rules.results import Result
from akkad.rules.rulebook import BOOK
from akkad.rules.terms import Mastery, Stat
from akkad.systems.entries import read
from campaigns.chapters.results import Row, log_results
from campaigns.gm_tools.awards import Award, give_award
from campaigns.gm_tools.corrections import correct, reroll
from campaigns.gm_tools.standing import set_standing
from campaigns.intermission.milestones import pick_trait
from campaigns.systems import play
from sheets.ledger import undo
from sheets.ledger.audit import faults
from sheets.models import Act, Change, Status
from sheets.operations import set_equipped
from sheets.systems.games import GAMES
from shop import counter, trades
from tests.company import acting, fresh
from tests.systems.pages.tables import set_table

WARES = ["Torch", "Flame", "Bronze Short Spear", "Buckler", "Vulnerary (3)"]
CLIMBED = {"E": 0, "D": 30, "C": 70, "B": 125, "A": 195, "S": 295}


class History:
    """Random entries, undos and redos. `sums` gives a stored state's additive values."""

    def __init__(self, gm, campaign, seed, sums):
        self.gm, self.campaign, self.random, self.sums = gm, campaign, Random(seed), sums
        self.party, self.done = campaign.party, Counter()
        self.first, self.start = Act.objects.latest("pk").pk, self.snapshots()

    def snapshots(self):
        return {sheet.pk: sheet.snapshot for sheet in self.party.sheets.all()}

    def standing(self):
        return self.party.acts.filter(pk__gt=self.first, undone=False).exclude(kind="undo").order_by("pk")

    def attempt(self, operation, *given):
        with suppress(Refusal), acting(self.gm, self.campaign) as ledger:
            operation(ledger, *given)
            self.done[operation.__name__] += 1

    def totals(self, snapshots):
        found = Counter()
        for pk, snapshot in snapshots.items():
            found.update(self.sums(pk, snapshot["state"]))
        return found

    def check_sums(self):
        expected = self.totals(self.start)
        for change in Change.objects.filter(act__in=self.standing()):
            expected.update(self.totals({change.sheet_id: change.after}))
            expected.subtract(self.totals({change.sheet_id: change.before}))
        assert self.totals(self.snapshots()) == expected
        assert min(expected.values()) >= 0

    def undo_one(self):
        if not (acts := list(self.standing())):
            return
        act, before = self.random.choice(acts), self.snapshots()
        ids = [one.pk for one in (act, *undo.in_the_way(self.party, [act]))]
        with acting(self.gm, self.campaign) as ledger:
            undo.undo(ledger, ids)
        self.done["undo under later entries"] += len(ids) == 1 and act != acts[-1]
        self.check_sums()
        if self.random.random() < 0.5:
            with acting(self.gm, self.campaign) as ledger:
                undo.redo(ledger, act.pk)
            assert self.snapshots() == before

    def redo_one(self):
        if undone := list(self.party.acts.filter(undone=True).order_by("pk")):
            self.attempt(undo.redo, self.random.choice(undone).pk)
            self.check_sums()

    def play(self, move, steps):
        for _ in range(steps):
            self.random.choices([move, self.undo_one, self.redo_one], [14, 4, 1])[0]()
        assert list(faults(fresh(self.party))) == []
        assert self.done["undo under later entries"]
        with acting(self.gm, self.campaign) as ledger:
            undo.undo(ledger, [act.pk for act in self.standing()])
        assert self.totals(self.snapshots()) == self.totals(self.start)


def akkad_sums(pk, state):
    found = {(pk, "aurums"): state["aurums"]}
    for piece in state["gear"]:
        found[piece["id"]] = piece["condition"]
        found[piece["id"], "exists"] = int(BOOK.gear[piece["name"]].kind != "item")
    if "level" in state:
        assert len(state["gear"]) <= 5
        assert max(state["picks_made"], default=1) <= state["level"]
        assert [rolled["level"] for rolled in state["level_ups"]] == list(range(2, state["level"] + 1))
        found[pk, "xp"] = 100 * state["level"] + state["xp"]
        found[pk, "axes"] = CLIMBED[state["ranks"].get("axes", "E")] + state["weapon_xp"].get("axes", 0)
        for place, stat in enumerate(Stat):
            gains = sum(up["dice"][place] <= up["rates"][place] for up in state["level_ups"])
            found[pk, stat] = state["stats"][stat] - gains
    return found


@pytest.mark.parametrize("seed", range(4))
def test_any_history_of_akkad_adds_up(gm, campaign, gericht, alicia, chapter, seed):
    history = History(gm, campaign, seed, akkad_sums)
    pick, amount = history.random.choice, history.random.randrange

    def move():
        sheets = list(campaign.party.sheets.order_by("pk"))
        one, giver, taker = (
            pick([sheet for sheet in sheets if sheet.is_character]),
            pick(sheets),
            pick(sheets),
        )
        held, given = (pick([piece.id for piece in of.content.gear] or [""]) for of in (one, giver))
        result = Result(amount(150), {Mastery.AXES: amount(1, 15)}, {held: 1}, amount(300))
        change = pick([{"aurums": 90}, {"xp": 5}, {"stats": one.character.stats | {Stat.SPD: 12}}])
        moves = [
            (
                give_award,
                [giver.pk],
                Award(amount(150), amount(-200, 500), BOOK.gear.get(pick([*WARES, ""]))),
            ),
            *[(log_results, 1, {one.pk: Row(result, died=amount(12) == 0)})] * 3,
            (counter.buy, one.pk, pick(WARES), amount(4) == 0),
            (counter.sell, one.pk, held),
            (counter.repair, one.pk, [held]),
            (trades.move_piece, giver.pk, taker.pk, given),
            (trades.move_aurums, giver.pk, taker.pk, amount(1, 300)),
            (set_equipped, one.pk, held, True),
            (set_standing, one.pk, Status.ACTIVE),
            (pick_trait, one.pk, 5, Choice("Celerity")),
            (reroll, one.pk, one.version, amount(2, 5), "Empty."),
            (correct, one.pk, one.version, replace(one.character, **change), "A slip."),
        ]
        history.attempt(*pick(moves))

    history.play(move, 80)
    assert history.done.keys() >= {"give_award", "log_results"}


def game_sums(pk, state):
    if "stats" not in state:
        return {}
    pools = ("wounds", "mana_spent", "stamina_spent", "luck_rolls")
    found = {name: state[name] for name in pools if name in state}
    if "techniques" in state:
        found |= {"xp": 100 * state["level"] + state["xp"], "Mind": state["stats"]["Mind"]}
    if "classes" in state:
        found["xp"] = 5 * state["level"] * (state["level"] - 1) + state["xp"]
        found["points"] = sum(row["points"] for row in state["classes"])
        assert state["gains_owed"] == state["level"] - 1 >= found["points"] - 1
    return found


MOVES = {
    "kidou": [("xp", 0, 90), ("hp", -15, 9), ("raise-stat", {"stat": "Mind"})],
    "roll-under": [("hp", -9, 6), ("mana", -5, 4), ("victories", 0, 2), ("contract", {"contract": True})],
    "highrealm": [
        ("xp", 0, 25),
        ("hp", -30, 20),
        ("stamina", -30, 20),
        ("train-class", {"name": "Knight"}),
        ("train-class", {"name": "Mage"}),
    ],
}


@pytest.mark.parametrize("system", MOVES)
def test_any_history_of_another_game_adds_up(browse, gm, player, teammate, system):
    table, game = set_table(system, browse, gm, player, teammate), GAMES[system].game
    history = History(gm, table.campaign, 1, game_sums)

    def move():
        match history.random.choice(MOVES[system]):
            case name, lowest, highest:
                given = read(game.result, {name: history.random.randint(lowest, highest)})
                history.attempt(play.give_award, [table.rukia.pk], given)
            case key, given:
                history.attempt(play.make_change, table.rukia.pk, read(game.changes[key], given))

    history.play(move, 40)
    assert history.done.keys() >= {"give_award", "make_change"}
