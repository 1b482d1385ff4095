"""A sentence cut at its commas, conjunctions and verbs."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from campaigns.battles.play.pasting import words
from campaigns.battles.play.pasting.tokens import Token

_CONDITIONS = ("if", "unless")
_NOT_NAMES = words.SMALL | words.CORRECTIONS | words.UNREAL | words.QUESTIONS
_NOT_NAMES |= {
    "meanwhile",
    "action",
    "order",
    "orders",
    "fallback",
    "backup",
    "ok",
    "okay",
    "tl",
    "dr",
    "let",
}


@dataclass(frozen=True)
class Phrase:
    tokens: list[Token]
    text: str
    sentence: int
    joint: str = ""
    verb: Token | None = None
    is_ours: bool = True  # it is not told of a foe or a stranger
    corrects: bool = False

    @property
    def said(self) -> str:
        return " ".join(token.word for token in self.tokens)

    @cached_property
    def lead(self) -> list[Token]:
        return [token for token in self.tokens if not self.verb or token.start < self.verb.start]

    @cached_property
    def tail(self) -> list[Token]:
        return [token for token in self.tokens if self.verb and token.start > self.verb.start]

    @cached_property
    def subject(self) -> Token | None:
        """A name that opens it, or stands just before its verb. "Move Alicia to B2" has one too."""
        lead = self.lead
        for token in lead:
            opens = token.after in ("", ":", *words.JOINTS) or token.after in _NOT_NAMES - words.PREPOSITIONS
            if token.is_someone and (opens or (token is lead[-1] and self.verb and not token.owns)):
                return None if token.after in words.PREPOSITIONS or self._is_an_object(token) else token
        if self.verb and self.verb.word == "move" and self.tail[:1] and self.tail[0].units:
            return self.tail[0]
        last = lead[-1] if len(lead) == 1 and self.verb else None
        is_a_name = last and last.is_capitalised and not last.piece and last.word not in _NOT_NAMES
        return last if last and is_a_name and not last.word.endswith(("ly", "ing")) else None

    def _is_an_object(self, token: Token) -> bool:
        """As in "she lets Ninsun move"."""
        return any(each.word in words.SUBJECTS and each.start < token.start for each in self.lead)

    @property
    def without_subject(self) -> list[Token]:
        return [token for token in self.tokens if token is not self.subject]

    @property
    def is_a_heading(self) -> bool:
        """A name on its own, or before a colon."""
        return len(self.tokens) == 1 or ":" in [token.word for token in self.tokens[1:3]]

    @property
    def is_labelled(self) -> bool:
        return [token.word for token in (self.tail if self.verb else self.tokens[1:])[:1]] == [":"]

    @property
    def is_subordinate(self) -> bool:
        return self.joint in words.SUBORDINATING | {"while", "after", "before"}

    @property
    def is_a_condition(self) -> bool:
        return _opens_a_condition(self.tokens)

    @property
    def is_a_request(self) -> bool:
        """To another player: "please leave C2 free", "someone heal me"."""
        lead = {token.word for token in self.lead}
        is_for_me = [token.word for token in self.tail[:1]] == ["me"]
        return (
            is_for_me
            or bool(lead & {"someone", "somebody", "anyone", "you"})
            or ("please" in lead and not self.verb)
        )

    @property
    def is_unreal(self) -> bool:
        """Its verb is denied, wished for or over."""
        lead = [token.word for token in self.lead if not token.word.endswith("ly")]
        while lead and lead[-1] in words.HELPERS:
            lead.pop()
        return self.joint == "for" or bool(self.verb and lead and lead[-1] in words.UNREAL)

    @property
    def has_a_tile(self) -> bool:
        return any(token.tile for token in self.tokens)

    @property
    def heads_for_a_tile(self) -> bool:
        """With no verb that is known: "Gericht: A3", or "she saunters to B4"."""
        rest = [token for token in self.without_subject if token.word.isalnum() or token.tile]
        return any(token.tile and token.after in words.TOWARD for token in rest) or (
            bool(rest and rest[-1].tile) and all(token.word in _NOT_NAMES for token in rest[:-1])
            and rest[-1].after not in words.PREPOSITIONS
        )  # fmt: skip

    @property
    def aims_a_piece(self) -> bool:
        """As in "Flame on Bandit A"."""
        rest = [token for token in self.without_subject if token.is_a_name or token.word not in _NOT_NAMES]
        return (
            len(rest) > 1
            and bool(rest[0].piece)
            and rest[1].is_someone
            and rest[1].after in words.AIMING | {"to"}
        )

    def continues(self, openers: Collection[str]) -> bool:
        first = self.tokens[0]
        if first.is_someone:
            return len(self.tokens) == 1 or self.tokens[1].word in words.PREPOSITIONS
        is_listed = (
            first.word in words.ARTICLES | words.OWNERS and len(self.tokens) == 2 and self.tokens[1].is_a_name
        )
        return first.word in openers or first.is_a_name or is_listed

    def leaves_out_a_verb(self, after_a_move: bool) -> bool:
        """Whether it is a deed of its own, as the end of "attacks, then back to B2" is."""
        return self.aims_a_piece or (
            not after_a_move and self.joint in ("then", "and") and self.heads_for_a_tile
        )


def _opens_a_condition(tokens: list[Token]) -> bool:
    said = [token.word for token in tokens[:2]]
    return bool(said) and (said[0] in (*_CONDITIONS, "should") or said == ["in", "case"])


def _holds_a_deed(tokens: list[Token]) -> bool:
    """What an Oracle is asked, or what is to follow a kill, is part of the same clause."""
    said = [token.word for token in tokens[:8]]
    return "oracle" in said or said[:3] == ["on", "a", "kill"]


def _cut(tokens: list[Token]) -> Iterator[tuple[str, list[Token]]]:
    joint, run = "", list[Token]()
    for token in tokens:
        is_joint = token.word in words.JOINTS and not token.is_a_name
        if _holds_a_deed(run) and token.word not in (")", ";", "then"):
            run.append(token)
        elif is_joint:
            if run:
                yield joint, run
            joint, run = token.word if run or token.word.isalpha() or not joint else joint, []
        elif run and token.word in _CONDITIONS:
            yield joint, run
            joint, run = "", [token]
        elif token.verbs and _leaves_it_to_another(run):
            yield joint, run[:-2]
            joint, run = "for", [*run[-2:], token]
        elif token.verbs and (cut := _second_verb_at(run, token)) is not None:
            yield joint, run[:cut]
            joint, run = "and" if cut == len(run) else "to", [*run[cut:], token]
        else:
            run.append(token)
    if run:
        yield joint, run


def _leaves_it_to_another(run: list[Token]) -> bool:
    """As in "waits for the knight to attack" or "tells Ninsun to move"."""
    if len(run) < 3 or run[-1].word != "to" or _opens_a_condition(run):
        return False
    other = run[-2]
    return (other.is_someone or other.word in words.OBJECTS) and other.after not in words.PREPOSITIONS - {
        "for"
    }


def _second_verb_at(run: list[Token], verb: Token) -> int | None:
    """Where the words that lead to this verb start, if the run already has a verb or a condition."""
    if _opens_a_condition(run):
        starts = [at for at, token in enumerate(run) if at > 2 and token.word in words.SUBJECTS]
        has_ended = run[-1].word in (
            "dead",
            "gone",
            "taken",
            "blocked",
            "down",
            "not",
            "fails",
            "dies",
            "falls",
        )
        return starts[-1] if starts else len(run) if has_ended else None
    verbs = [at for at, token in enumerate(run) if token.verbs]
    if not verbs:
        return max((at + 1 for at, token in enumerate(run) if token.tile), default=None)
    cut = len(run)
    while cut > verbs[-1] + 1 and run[cut - 1].word in words.HELPERS | words.UNREAL | words.SUBJECTS:
        cut -= 1
    follows_a_tile = cut > 1 and run[cut - 1].units and run[cut - 2].tile
    return cut - 1 if follows_a_tile else cut


def phrases_of(tokens: list[Token], text: str, sentence: int) -> Iterator[Phrase]:
    for joint, run in _cut(tokens):
        is_detail = run[0].word == "on" or ([each.word for each in run[:2]] == ["target", ":"])
        verb = next((token for token in run if token.verbs), None)
        if is_detail and (_holds_a_deed(run) or run[0].verbs):
            verb = None
        yield Phrase(run, text[run[0].start : run[-1].end], sentence, joint, verb)
