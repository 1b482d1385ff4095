"""Putting clauses to the rules, one action at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from akkad.rules.battle import planning
from akkad.rules.battle.orders import ATTACKS, Command, Order
from akkad.rules.battle.planning import Option
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.catalogue import Gear
from akkad.rules.equipment import carried
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.wording import listed
from campaigns.battles.play.pasting import words
from campaigns.battles.play.pasting.answers import Answers
from campaigns.battles.play.pasting.clauses import Clause
from campaigns.battles.play.pasting.moves import moved, position, stepped
from campaigns.battles.play.pasting.pieces import attacks, fits, is_one_of
from campaigns.battles.play.pasting.tokens import Token
from campaigns.battles.play.pasting.verbs import USING


class Unfinished(Refusal):
    """With as much of the order as was plain."""

    def __init__(self, why: Refusal, order: Order) -> None:
        super().__init__(str(why))
        self.order = order


@dataclass
class TurnWriter:
    state: Battle
    book: Rulebook
    unit: Unit
    mentioned: Sequence[Token] = ()  # the pieces that the story names

    def write(self, clauses: Sequence[Clause]) -> Order:
        """Raises `Unfinished` at the first clause that is unclear or not possible."""
        order = Order(self.unit.id)
        for index, clause in enumerate(clauses):
            try:
                if clause.is_move:
                    order = moved(self.state, self.book, order, clause)
                elif not self._goes_without_saying(clause, clauses[index + 1 :]):
                    for tile in clause.footing[:1]:
                        order = stepped(self.state, self.book, order, tile)
                    order = self._deed(order, clause)
            except Unfinished:
                raise
            except Refusal as refusal:
                raise Unfinished(refusal, order) from refusal
        return order

    @property
    def _gear(self) -> dict[str, Gear]:
        fighter = self.unit.fighter
        claws = {"": fighter.flags.natural_weapon.gear} if fighter.flags.natural_weapon else {}
        return {piece.id: gear for piece, gear in carried(fighter.character, self.book)} | claws

    @property
    def _equipped(self) -> set[str]:
        return {piece.id for piece in self.unit.fighter.character.gear if piece.equipped}

    def _fitting(self, tokens: Sequence[Token]) -> set[str]:
        return {key for key, gear in self._gear.items() if any(fits(token.piece, gear) for token in tokens)}

    def _goes_without_saying(self, clause: Clause, later: Sequence[Clause]) -> bool:
        """An attack takes up its own weapon, and what is in hand need not be drawn."""
        if Command.WAIT in clause.commands:
            return bool(later)
        drawn = self._fitting(clause.pieces) if Command.EQUIP in clause.commands else set()
        for attack in [each for each in later if ATTACKS & set(each.commands)]:
            if drawn and all(self._gear[key].is_wielded for key in drawn):
                attack.in_hand = list(clause.pieces)
                return True
        return bool(drawn) and drawn <= self._equipped

    def _deed(self, order: Order, clause: Clause) -> Order:
        """Where several pieces fit the words, the one that can do what is asked is meant."""
        options = self._options(order, clause)
        possible = [option for option in options if not option.reason]
        if not possible:
            raise Refusal(
                next((each.reason for each in options if each.reason), f"{clause} is not possible.")
            )
        done: dict[str, Order] = {}
        failures = []
        possible.sort(
            key=lambda each: (each.action.command is Command.CLUB, each.action.piece not in self._equipped)
        )
        for option in possible:
            if done and option.action.command is Command.CLUB:
                break
            try:
                done.setdefault(option.label, self._answered(order.then(option.action), clause))
            except Unfinished as failure:
                failures.append(failure)
            if done and option.action.piece in self._equipped and option.action.command in ATTACKS:
                break
        if len(done) > 1:
            raise Refusal(f"{clause} could mean: {listed(done, 'or')}.")
        if not done:
            raise failures[0]
        return next(iter(done.values()))

    def _options(self, order: Order, clause: Clause) -> list[Option]:
        options = [
            each
            for each in planning.options(self.state, self.book, order)
            if each.action.command in clause.commands
        ]
        if clause.verb.means:
            gear = self._gear
            options = [
                each
                for each in options
                if not each.action.piece or is_one_of(gear[each.action.piece], clause.verb.means)
            ]
        takes_a_piece = clause.commands == USING or any(each.action.piece for each in options)
        if not takes_a_piece or (named := self._pieces(clause)) is None:
            return options
        if not named:
            raise Refusal(f"{clause} names nothing that is carried.")
        fitting = [option for option in options if option.action.piece in named]
        return [each for each in fitting if each.action.command is not Command.CLUB] or fitting

    def _pieces(self, clause: Clause) -> set[str] | None:
        """The ids of those that it may be done with, or None if it does not say."""
        pieces = [token for token in clause.pieces if not self._is_a_foes(token, clause)]
        if clause.verb.means == ("Blink",):
            return None
        if pieces:
            return self._fitting(pieces[:1])
        if self._names_a_strange_piece(clause):
            return set()
        if not ATTACKS & set(clause.commands) or clause.verb.means:
            return None
        weapons = {key for key, gear in self._gear.items() if attacks(gear)}
        if in_hand := self._fitting(clause.in_hand[-1:]) & weapons:
            return in_hand
        spare = self._fitting(self.mentioned) & weapons
        if spare and not spare & self._equipped:
            names = listed(sorted({self._gear[key].name for key in spare}), "or")
            raise Refusal(f"{clause} does not say whether it is with {names}, which the post names.")
        return None

    @staticmethod
    def _is_a_foes(piece: Token, clause: Clause) -> bool:
        """As in "the bandit's axe"."""
        return any(token.owns and 0 < piece.start - token.end < 3 for token in clause.tokens)

    @staticmethod
    def _names_a_strange_piece(clause: Clause) -> bool:
        starts = [index for index, token in enumerate(clause.tokens) if token.word in ("with", "using")]
        means = replace(clause, tokens=clause.tokens[starts[0] + 1 :]).object if starts else []
        if clause.commands == USING or Command.EQUIP in clause.commands:
            is_a_patient = "Heal" in clause.verb.means
            means = means or ([] if is_a_patient else clause.object)
        return bool(means) and not any(token.is_a_name or token.word in words.MANNERS for token in means)

    def _answered(self, order: Order, clause: Clause) -> Order:
        state, book = self.state, self.book
        before = replace(order, actions=order.actions[:-1])
        here = position(state, book, before)
        outer = Answers(state, book, self.unit, here, clause)
        inner = Answers(state, book, self.unit, here, clause.inner) if clause.inner else outer
        outer.used |= (
            {*clause.pieces[:1]} if order.actions[-1].piece and clause.verb.means != ("Blink",) else set()
        )
        question = None
        try:
            while question := planning.question(state, book, order):
                action = order.actions[-1]
                # A Blink asks what to use, then where to go, then whatever that use asks.
                if not (choice := (outer if len(action.picks) == 1 else inner).to(question, action)):
                    break
                order, question = order.picking(choice.value), None
            phrase, action, question = planning.sentence(state, book, order), order.actions[-1], None
            inner.check_nothing_is_left(phrase, asked=bool(action.picks) or action.command is Command.ITEM)
        except Refusal as refusal:
            # An action is kept only while it has a question open, so that a wrong one cannot be posted.
            raise Unfinished(refusal, order if question else before) from refusal
        return order
