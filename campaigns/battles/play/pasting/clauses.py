"""A clause: one verb, who does it, and the words that say where, to whom and with what."""

from dataclasses import dataclass, field
from enum import Enum, auto

from akkad.rules.battle.orders import Command
from akkad.rules.battle.state import Unit
from akkad.rules.battle.tiles import Tile
from campaigns.battles.play.pasting import words
from campaigns.battles.play.pasting.tokens import Token
from campaigns.battles.play.pasting.verbs import Needs, Verb
from sheets.forum.reading.notes import excerpt

_NOT_ITS_OBJECT = words.NEAR - {"up"} | {"not", "than", "of", "past", "ignoring", "protect", "help", "save"}


class Branch(Enum):
    TURN = auto()
    FALLBACK = auto()


@dataclass(eq=False)
class Clause:
    verb: Verb
    text: str
    sentence: int
    tokens: list[Token]  # those after the verb
    actor: Unit | None = None
    others_meant: tuple[Unit, ...] = ()  # whom its "she" could also be
    branch: Branch = Branch.TURN
    condition: frozenset[str] = frozenset()  # the words that lead to its branch
    joint: str = ""  # the word that ties it to the clause before
    is_past: bool = False
    is_a_label: bool = False  # "Move: A5"
    corrects: bool = False
    antecedent: Token | None = None  # the foe or ally last named, for a "him"
    in_hand: list[Token] = field(default_factory=list)  # pieces named earlier in its sentence
    unless: str = ""  # a condition on it that an order cannot hold
    inner: "Clause | None" = None  # what is done at the far end of a Blink

    def __str__(self) -> str:
        return excerpt(self.text)

    @property
    def commands(self) -> tuple[Command, ...]:
        return self.verb.commands

    @property
    def is_move(self) -> bool:
        return Command.MOVE in self.commands

    @property
    def ends_the_turn(self) -> bool:
        return not self.commands[0].is_free

    @property
    def is_plain(self) -> bool:
        """Worded as orders are, and not as stories are."""
        return not self.is_past and self.verb.needs in (Needs.NOTHING, Needs.PLACE)

    @property
    def said(self) -> set[str]:
        return {token.word for token in self.tokens}

    @property
    def pieces(self) -> list[Token]:
        return [token for token in self.tokens if token.piece and token.after not in ("not", "than", "of")]

    @property
    def people(self) -> list[Token]:
        """Those that it is done to, and not those that it is done beside."""
        before = {token.start: other for other, token in zip(self.tokens, self.tokens[1:], strict=False)}
        return [
            token
            for token in self.tokens
            if token.is_someone
            and token.after not in _NOT_ITS_OBJECT
            and not (token.after == "to" and (to := before.get(token.start)) and to.after in words.NEAR)
        ]

    @property
    def places(self) -> list[Token]:
        return [
            token
            for token in self.tokens
            if token.tile and token.after not in ("from", "via", "through", "not")
        ]

    def tiles_after(self, *prepositions: str) -> list[Tile]:
        return [token.tile for token in self.tokens if token.tile and token.after in prepositions]

    @property
    def footing(self) -> list[Tile]:
        """Where its doer must stand: "attacks from A5", but also "seizes B8"."""
        if self.commands[0] in (Command.SEIZE, Command.ESCAPE):
            return [token.tile for token in self.tokens if token.tile and token.after not in ("not", "from")][
                ::-1
            ]
        return self.tiles_after("from") if self.ends_the_turn else []

    @property
    def object(self) -> list[Token]:
        """The words straight after the verb or its "at", without the small ones."""
        found: list[Token] = []
        for token in self.tokens:
            is_small = not token.is_a_name and words.is_small(token.word)
            if token.word in ("with", "using", "from", "for", "in") or token.word in words.JOINTS - {
                "-",
                "(",
            }:
                break
            if is_small and found:
                break
            found += [] if is_small else [token]
        return found

    @property
    def aim(self) -> list[Token]:
        """The object or, where that is a piece, the words after "at" or "on"."""
        marks = [
            index for index, token in enumerate(self.tokens) if token.word in words.AIMING | words.TOWARD
        ]
        start = marks[0] if marks else len(self.tokens)
        if self.object and not any(token.piece for token in self.object):
            return self.object
        named = Clause(self.verb, self.text, self.sentence, self.tokens[start:]).object
        return named or [token for token in self.object if not any(each.piece for each in self.object)]

    @property
    def has_a_pronoun(self) -> bool:
        """For someone else: "attacks him", but not "with her sword"."""
        following = [*self.tokens[1:], None]
        return any(
            token.word in words.OBJECTS and (token.word != "her" or not after or words.is_small(after.word))
            for token, after in zip(self.tokens, following, strict=False)
        )
