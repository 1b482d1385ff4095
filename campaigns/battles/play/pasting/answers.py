"""Answering the rules' questions from a clause. Each name in it answers one, and none may be left over."""

from dataclasses import dataclass, field

from akkad.rules.battle.attacking import STEP_IN
from akkad.rules.battle.handling import NOTHING
from akkad.rules.battle.orders import Action, Choice, Command, Question
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tiles import Tile
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import name_key
from akkad.rules.wording import listed
from campaigns.battles.play.pasting import words
from campaigns.battles.play.pasting.clauses import Clause
from campaigns.battles.play.pasting.pieces import fits
from campaigns.battles.play.pasting.tokens import Token
from sheets.forum.reading import markup

MOST_NAMED = 6


@dataclass
class Answers:
    state: Battle
    book: Rulebook
    actor: Unit
    here: Tile
    clause: Clause
    used: set[Token] = field(default_factory=set)

    def to(self, question: Question, action: Action) -> Choice | None:
        """None leaves an optional question alone."""
        choices, values = question.choices, [choice.value for choice in question.choices]
        if any(value in self.state.by_id for value in values) and not self._are_pieces(choices):
            is_a_group = any(" " in value for value in values)
            found = self._group(choices) if is_a_group else self._someone(question, action)
        elif all(choice.tile for choice in choices):
            found = self._tile(choices)
        elif self._are_pieces(choices):
            found = self._piece(choices, action)
        else:
            found = self._by_label(choices)
        if question.optional and not found:
            return STEP_IN if STEP_IN in choices and self.clause.said >= {"kill", "step"} else None
        if len(found) != 1:
            labels = [choice.label for choice in found or choices]
            offer = f" It could be {listed(labels, 'or')}." if len(labels) <= MOST_NAMED else ""
            raise self._open(question, offer)
        return found[0]

    def check_nothing_is_left(self, phrase: str, asked: bool) -> None:
        """`phrase` is the deed as the rules word it."""
        for token in (*self.clause.places, *self.clause.people):
            names = [str(token.tile)] if token.tile else [unit.name for unit in token.units]
            stands_there = self.state.standing.get(token.tile) if token.tile else None
            names += [stands_there.name] if stands_there else []
            is_aside = token.tile == self.here or token.owns or token.after in ("for", "from", "with")
            is_caught = not asked and bool(token.units)  # by a spell that is aimed at nobody
            if not (token in self.used or is_aside or is_caught or any(name in phrase for name in names)):
                name = names[0] if len(names) == 1 or token.tile else token.word
                raise Refusal(f"{self.clause} names {name}, but the order would be: {phrase}")

    def _open(self, question: Question, why: str) -> Refusal:
        return Refusal(f"{self.clause} leaves this open: {question.prompt}{why}")

    def _unused(self, tokens: list[Token]) -> list[Token]:
        return [token for token in tokens if token not in self.used]

    def _someone(self, question: Question, action: Action) -> list[Choice]:
        clause, choices = self.clause, question.choices
        people, places = self._unused(clause.people), self._unused(clause.places)
        if not action.picks and len(people) > 1 and people[0].owns and "counter" in clause.said:
            people.reverse()  # a counter is struck by the one who is attacked
        if question.optional:
            named = [
                each for each in choices if people and each.value in (unit.id for unit in people[0].units)
            ]
            self.used |= {*people[:1]} if named else set()
            return named
        if clause.said & words.SELVES or ("own" in clause.said and not action.picks):
            return [choice for choice in choices if choice.value == self.actor.id]
        self._refuse_strangers(question, has_a_place=bool(places))
        if not people and clause.has_a_pronoun and clause.antecedent and not places:
            is_hostile = self.state.are_hostile
            sides = {
                is_hostile(self.actor, self.state.by_id[each.value])
                for each in choices
                if each.value in self.state.by_id
            }
            if clause.antecedent.is_stranger or is_hostile(self.actor, clause.antecedent.units[0]) in sides:
                people = [clause.antecedent]
        found = list(choices)
        if people:
            self.used.add(people[0])
            found = [choice for choice in found if choice.value in (unit.id for unit in people[0].units)]
            if not found:
                who = listed((unit.name for unit in people[0].units[:MOST_NAMED]), "or") or "That one"
                raise self._open(question, f" {who} is out of reach, or cannot be picked for that.")
        # "At A4" says which one; "to A4" is for the next question.
        for place in [token for token in places if not people or token.after in ("at", "on", "in", "(")][:1]:
            there = [choice for choice in found if choice.tile == place.tile]
            if there or not people:
                self.used.add(place)
                return there
        if not people and action.command is Command.ITEM and not clause.has_a_pronoun:
            return [choice for choice in found if choice.value == self.actor.id] or found
        return [choice for choice in found if self._could_be_meant(choice)] if not people else found

    def _could_be_meant(self, choice: Choice) -> bool:
        """A door is attacked only by name, and is all that its name can mean."""
        is_named = any(token.word in markup.words(choice.label)[1:] for token in self.clause.aim)
        is_general = all(token.word in words.ANY_FOE | words.NEAREST for token in self.clause.aim)
        is_general &= not self.clause.has_a_pronoun  # "him" is someone who was not recognised
        return is_general if choice.value in self.state.by_id else is_named

    def _refuse_strangers(self, question: Question, has_a_place: bool) -> None:
        """Nobody stands in for "the archer", "Bandit C" or "the bandit chief"."""
        aim = [] if "oracle" in self.clause.said else self.clause.aim
        labels = {word for choice in question.choices for word in markup.words(choice.label)}
        known = [token for token in aim if token.units or token.tile]
        odd = [
            token
            for token in aim
            if not (
                token.units
                or token.tile
                or token.piece
                or token.word in labels | words.ANY_FOE | words.NEAREST
            )
        ]
        if known and not any(token.is_stranger for token in odd):
            is_certain = known[0].is_whole_name or bool(known[0].tile) or has_a_place or known[0].owns
            is_lone = len(known[0].units) == 1 and known[0].units[0].is_character
            odd = [
                token
                for token in odd
                if not (
                    is_certain
                    or is_lone
                    or (token.start > known[0].start and token.word.endswith(("ing", "ed")))
                )
            ]
        if odd or any(token.is_stranger for token in self.clause.people):
            raise self._open(question, " Nobody here goes by that name.")

    def _group(self, choices: tuple[Choice, ...]) -> list[Choice]:
        self.used |= {*self.clause.people}
        named = {token.units[0].id if len(token.units) == 1 else "" for token in self.clause.people}
        named |= {self.actor.id} if self.clause.said & words.SELVES else set()
        return [choice for choice in choices if set(choice.value.split()) == named]

    def _tile(self, choices: tuple[Choice, ...]) -> list[Choice]:
        clause = self.clause
        for place in self._unused(clause.places)[:1]:
            self.used.add(place)
            return [choice for choice in choices if choice.tile == place.tile]
        for someone in [
            token for token in self._unused(clause.people) if token.after in words.AIMING | {"around"}
        ][:1]:
            self.used.add(someone)
            at = [unit.tile for unit in someone.units]
            in_line = [
                self.here.toward(tile, 1)
                for tile in at
                if self.here.row == tile.row or self.here.column == tile.column
            ]
            return [each for each in choices if each.tile in at] or [
                each for each in choices if each.tile in in_line
            ]
        locks = clause.said & {"door", "chest"}
        return [choice for choice in choices if not locks or locks & set(markup.words(choice.label))]

    def _are_pieces(self, choices: tuple[Choice, ...]) -> bool:
        return all(
            choice == NOTHING or (not choice.tile and self._name(choice) in self.book.gear)
            for choice in choices
        )

    @staticmethod
    def _name(choice: Choice) -> str:
        return choice.label.rpartition(" (")[0] if choice.label.endswith(" left)") else choice.label

    def _piece(self, choices: tuple[Choice, ...], action: Action) -> list[Choice]:
        clause, named = self.clause, self._unused(self.clause.pieces)
        if action.command is Command.TRADE:
            fors = [token.start for token in clause.tokens if token.word == "for"]
            taken = [
                each
                for each in named
                if clause.verb.receives or each.after == "for" or each.start > min(fors, default=each.start)
            ]
            named = taken if len(action.picks) > 1 else [each for each in named if each not in taken]
            if not named and clause.pieces:
                return [choice for choice in choices if choice == NOTHING]
        pieces = [choice for choice in choices if choice != NOTHING]
        if not named:
            is_unknown = any(not token.is_a_name for token in clause.object)
            return [] if is_unknown else pieces
        self.used.add(named[0])
        fitting = [each for each in pieces if fits(named[0].piece, self.book.gear[self._name(each)])]
        return list({self._name(choice): choice for choice in reversed(fitting)}.values())

    def _by_label(self, choices: tuple[Choice, ...]) -> list[Choice]:
        """Those whose own words are all said. An attack is what is meant where no other blow is named."""
        said = {name_key(word) for word in markup.words(self.clause.text)}
        labels = {choice: {name_key(word) for word in markup.words(choice.label)} for choice in choices}
        shared = set.intersection(*labels.values()) | {"attack", "up"}
        fitting = {choice: len(own - shared) for choice, own in labels.items() if own - shared <= said}
        return [choice for choice, count in fitting.items() if count == max(fitting.values())]
