"""Telling the clauses that give orders from the story, speech and talk around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from akkad.rules.battle.state import Battle, Unit
from akkad.rules.rulebook import Rulebook
from campaigns.battles.play.pasting import words
from campaigns.battles.play.pasting.clauses import Branch, Clause
from campaigns.battles.play.pasting.needs import is_met
from campaigns.battles.play.pasting.phrases import Phrase, phrases_of
from campaigns.battles.play.pasting.sentences import Sentence, sentences_of
from campaigns.battles.play.pasting.terms import without_after, without_assumption
from campaigns.battles.play.pasting.tokens import Lexicon, Token
from campaigns.battles.play.pasting.verbs import FORMS, VERBS
from sheets.forum.reading.notes import excerpt

_OTHERWISE = re.compile(
    r"\b(?:failing that|otherwise|or else|^else|if not$|fall ?back ?:|^fallback|backup|plan b)"
)
_HAS_FAILED = re.compile(
    r"\b(?:dead|dies|died|killed|slain|felled|fallen|falls|down|defeated|gone|taken|occupied|blocked|fails|"
    r"someone|somebody|already|"
    r"impossible|out of (?:range|reach)|can t|cannot|(?:not|n t) (?:possible|work|reach|there|free)|first)\b"
)
_STILL_HOLDS = re.compile(r"\b(?:alive|standing|still|possible|can|able|free|in range|so)\b")
_ANOTHER_TURN = re.compile(
    r"\b(?:next|last|previous|following) (?:turn|round|phase|time)\b|\blater\b|\bearlier\b"
)
_THIS_TURN = re.compile(r"\bthis (?:turn|round|phase|time)\b|^now\b")
_DETAILS = ("target", "weapon", "spell", "item", "with", "using")
_CARRIES_ON = words.PREPOSITIONS | {"bringing", "targeting", "aiming", "not", "ending", "stopping", "landing"}
_MOVE, _USE = VERBS[0], FORMS["use",][0][0]


@dataclass
class Parsed:
    clauses: list[Clause] = field(default_factory=list)
    subjects: list[Unit] = field(default_factory=list)  # of the side whose phase it is, in order
    bystanders: list[Unit] = field(default_factory=list)  # the subjects of "as Alicia runs"
    empty_fallback: str = ""  # a sentence that starts a fallback and gives no order
    doubts: list[str] = field(default_factory=list)
    loose: list[Phrase] = field(default_factory=list)  # narration that gave no order
    unread: dict[int, str] = field(default_factory=dict)  # whole sentences of it, by number
    passed_over: dict[str, None] = field(default_factory=dict)  # speech and talk that name something
    after: list[Unit] = field(default_factory=list)
    assumes: list[Unit] = field(default_factory=list)


def parse(post: str, state: Battle, book: Rulebook, may_assume: bool = True) -> Parsed:
    """Without `may_assume`, an opening "if Bandit A falls" starts the fallback, as a later one does."""
    parser = _Parser(state, Lexicon(state, book), may_assume)
    for number, sentence in enumerate(sentences_of(post)):
        parser.read(sentence, number)
    return parser.parsed


@dataclass
class _Parser:
    state: Battle
    lexicon: Lexicon
    may_assume: bool
    parsed: Parsed = field(default_factory=Parsed)
    branch: Branch = Branch.TURN
    condition: frozenset[str] = frozenset()
    actor: Unit | None = None
    is_sure: bool = True  # that "she" is the actor
    named: Token | None = None  # the latest who is not the actor
    corrects: bool = False

    def read(self, sentence: Sentence, number: int) -> None:
        tokens = self.lexicon.tokens(sentence.text)
        opening = next((token.word for token in tokens if token.word not in ("ooc", "(", ":")), "")
        if sentence.is_speech or (sentence.text.rstrip(")]").endswith("?") and opening in words.QUESTIONS):
            self.pass_over(sentence.text, tokens)
            return
        tokens, foes = self._without_terms(tokens)
        self.corrects |= any(token.word in words.CORRECTIONS for token in tokens[:3])
        self.corrects |= sentence.corrects and bool(self.parsed.clauses)
        reader = _SentenceReader(self, number)
        branch, clauses = self.branch, self.parsed.clauses
        count, loose = len(clauses), len(self.parsed.loose)
        for phrase in phrases_of(tokens, sentence.text, number):
            reader.read(phrase)
        reader.close()
        self.parsed.assumes += foes if clauses or not tokens else []
        if not clauses:
            self.branch, self.condition = branch, frozenset()  # an "if" of the story
        elif self.branch is not branch and count == len(clauses):
            self.parsed.empty_fallback = sentence.text
            return
        is_story = not any(token.word == "ooc" for token in tokens[:2])
        is_unread = any(not phrase.is_subordinate for phrase in self.parsed.loose[loose:])
        if is_story and is_unread and count == len(clauses):
            self.parsed.unread[number] = sentence.text

    def _without_terms(self, tokens: list[Token]) -> tuple[list[Token], list[Unit]]:
        tokens, first = without_after(tokens, self.state)
        self.parsed.after += first
        may_assume = self.may_assume and not self.parsed.clauses
        return without_assumption(tokens, self.state) if may_assume else (tokens, [])

    def pass_over(self, text: str, tokens: list[Token]) -> None:
        if any(token.tile for token in tokens) or (
            any(token.is_a_name for token in tokens) and any(token.verbs for token in tokens)
        ):
            self.parsed.passed_over[text.strip('"“”')] = None


@dataclass
class _SentenceReader:
    post: _Parser
    number: int
    unless: str = ""  # a condition that an order cannot hold
    is_ours: bool = True  # its subject is not a foe or a stranger
    has_subject: bool = False
    is_a_name_so_far: bool = False  # the "Alicia" of "Alicia and Ninsun move"
    is_about_now: bool = True
    looks_back: bool = False  # the phrase before told of an earlier turn
    denied: bool = False  # the phrase before was negated
    open: Clause | None = None
    in_hand: list[Token] = field(default_factory=list)
    pending: list[tuple[Clause, Phrase]] = field(default_factory=list)

    def read(self, phrase: Phrase) -> None:
        post = self.post
        if phrase.is_a_condition or _OTHERWISE.search(phrase.said):
            self._branch(phrase)
            if phrase.is_a_condition:
                self._remember(phrase)
                return
        if self._is_of_another_turn(phrase) or phrase.is_a_request:
            self.open = None
            post.pass_over(phrase.text, phrase.tokens)
            return
        if phrase.verb is None and self._carries_on(phrase):
            self._remember(phrase)
            return
        partner = post.actor if phrase.joint == "and" and phrase.subject and self.is_a_name_so_far else None
        self.is_a_name_so_far = len(phrase.tokens) == 1 and bool(phrase.subject)
        self._take_subject(phrase)
        runs_on = phrase.joint == "or" or bool(phrase.verb and phrase.verb.word.endswith("ing"))
        self.denied = phrase.is_unreal or (self.denied and runs_on)
        self.open = None
        if self.denied:
            post.pass_over(phrase.text, phrase.tokens)
        elif self.is_ours and (clause := self._clause(phrase)):
            self.open = clause
            clause.others_meant += (partner,) if partner else ()
            self.pending.append((clause, phrase))
        else:
            post.parsed.loose.append(replace(phrase, is_ours=self.is_ours, corrects=post.corrects))
        self.in_hand += [token for token in phrase.tokens if token.piece and not self.denied and self.is_ours]
        self._remember(phrase)

    def close(self) -> None:
        """Only now is it known what follows each verb, and so whether it is an order."""
        for clause, phrase in self.pending:
            verbs = phrase.verb.verbs if phrase.verb else (clause.verb,)
            if verb := next((verb for verb in verbs if is_met(verb, clause, self.post.state)), None):
                clause.verb = verb
                self.post.parsed.clauses.append(clause)
            else:
                tokens = [*phrase.lead, *filter(None, [phrase.verb]), *clause.tokens]
                self.post.parsed.loose.append(replace(phrase, tokens=tokens, corrects=clause.corrects))

    def _is_of_another_turn(self, phrase: Phrase) -> bool:
        """Such a phrase gives no order, but may say who the "he" of the order is."""
        is_past = bool(phrase.verb and phrase.verb.is_past)
        if _THIS_TURN.search(phrase.said):
            self.is_about_now, self.looks_back = True, False
        goes_on = self.looks_back and is_past and phrase.joint in ("and", "then") and not phrase.subject
        is_another = bool(_ANOTHER_TURN.search(phrase.said)) or goes_on or not self.is_about_now
        self.looks_back = is_another and is_past
        if is_another and not phrase.is_a_request:
            self.is_about_now &= bool(phrase.verb)
            ours = [
                unit for token in phrase.tokens for unit in token.units if unit.side == self.post.state.phase
            ]
            if phrase.subject and any(unit in ours for unit in phrase.subject.units):
                self.post.parsed.bystanders += ours
        return is_another

    def _remember(self, phrase: Phrase) -> None:
        others = [token for token in phrase.tokens if token.is_someone and token.units != (self.post.actor,)]
        self.post.named = others[-1] if others else self.post.named

    def _branch(self, phrase: Phrase) -> None:
        post, said = self.post, phrase.said
        has_a_turn = any(each.branch is Branch.TURN for each in self._so_far())
        if _OTHERWISE.search(said):
            has_a_fallback = any(each.branch is Branch.FALLBACK for each in self._so_far())
            if has_a_turn and has_a_fallback and post.branch is Branch.FALLBACK:
                post.parsed.doubts.append("It gives more than one fallback, and an order has only one.")
            post.branch = Branch.TURN if has_a_fallback and not has_a_turn else Branch.FALLBACK
        elif _HAS_FAILED.search(said):
            post.branch, post.condition = Branch.FALLBACK, frozenset(said.split())
            if (
                self.pending
                and not phrase.joint
                and any(each.branch is Branch.TURN for each in self._so_far(-1))
            ):
                self.pending[-1][0].branch, self.pending[-1][0].condition = post.branch, post.condition
        elif not _STILL_HOLDS.search(said) or (has_a_turn and not self.pending):
            for clause, _ in self.pending[-1:] if not phrase.joint else ():
                clause.unless = excerpt(phrase.text)
            self.unless = excerpt(phrase.text)
        self.open = None

    def _so_far(self, end: int | None = None) -> Iterator[Clause]:
        yield from self.post.parsed.clauses
        yield from (clause for clause, _ in self.pending[:end])

    def _carries_on(self, phrase: Phrase) -> bool:
        """Adds ", with Flame" or a line "Target: Bandit A" to the clause before."""
        first, clause = phrase.tokens[0], self.open or next(reversed(self.post.parsed.clauses), None)
        if clause is None:
            return False
        if first.word in _DETAILS and phrase.is_labelled:
            preposition = Token("at" if first.word == "target" else "with", first.start, first.end)
            clause.tokens += [preposition, *phrase.tokens[2:]]
        elif self.open and phrase.continues(_CARRIES_ON) and not phrase.leaves_out_a_verb(clause.is_move):
            clause.tokens += [Token(phrase.joint, first.start, first.start), *phrase.tokens]
        else:
            return False
        clause.text += (
            f" {phrase.joint} {phrase.text}".replace(" ,", ",").replace("  ", " ").replace("( ", "(")
        )
        return True

    def _take_subject(self, phrase: Phrase) -> None:
        post, subject = self.post, phrase.subject
        if subject is None:
            self.is_ours |= any(token.word in words.SUBJECTS for token in phrase.lead)
            return
        ours = [unit for unit in subject.units if unit.side == post.state.phase]
        self.is_ours = len(ours) == 1
        is_background = phrase.is_subordinate and not phrase.has_a_tile and ours != [post.actor]
        if self.is_ours and not is_background:
            rivals = {unit.id for unit in post.parsed.subjects if not unit.done} - {ours[0].id}
            post.actor, post.is_sure, self.has_subject = ours[0], not rivals or phrase.is_a_heading, True
            post.parsed.subjects.append(ours[0])
        elif self.is_ours:
            post.parsed.bystanders.append(ours[0])
            self.is_ours = False

    def _clause(self, phrase: Phrase) -> Clause | None:
        post = self.post
        if phrase.verb:
            verb, tokens = phrase.verb.verbs[0], phrase.tail
            if self.in_hand and [token.word for token in tokens[:1]] == ["it"]:
                tokens = [replace(self.in_hand[-1], start=tokens[0].start, after=""), *tokens[1:]]
        elif phrase.heads_for_a_tile or phrase.aims_a_piece:
            verb, tokens = _USE if phrase.aims_a_piece else _MOVE, phrase.without_subject
        else:
            return None
        is_sure = post.is_sure or self.has_subject
        post.is_sure |= self.has_subject and phrase.has_a_tile
        rivals = () if is_sure else tuple(unit for unit in post.parsed.subjects if unit != post.actor)
        return Clause(
            verb,
            phrase.text,
            self.number,
            list(tokens),
            post.actor,
            rivals,
            post.branch,
            post.condition,
            phrase.joint,
            is_past=bool(phrase.verb and phrase.verb.is_past),
            is_a_label=phrase.is_labelled,
            corrects=post.corrects,
            antecedent=post.named,
            in_hand=self.in_hand.copy(),
            unless=self.unless,
        )
