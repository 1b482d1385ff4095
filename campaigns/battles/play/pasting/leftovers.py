"""Doubts about the words that no clause took."""

from collections.abc import Iterator, Sequence

from akkad.rules.battle.orders import Command, Order
from akkad.rules.battle.state import Battle
from akkad.rules.wording import listed
from campaigns.battles.play.pasting import words
from campaigns.battles.play.pasting.clauses import Clause
from campaigns.battles.play.pasting.parsing import Parsed
from campaigns.battles.play.pasting.phrases import Phrase
from sheets.forum.reading.notes import excerpt

_KEPT_FREE = {"free", "open", "clear", "empty"}


def unaccounted(
    parsed: Parsed, own: list[Clause], turn: list[Clause], order: Order, state: Battle
) -> Iterator[str]:
    """A tile, a foe or an unknown verb outside every clause may be the part of the order that was missed."""
    unit = state.unit(order.unit)
    known = {unit.tile, *state.standing, *(token.tile for clause in own for token in clause.tokens)}
    has_a_command = any(
        each.ends_the_turn and (Command.WAIT not in each.commands or each is turn[-1]) for each in turn
    )
    start = turn[0].sentence if turn else 0
    for phrase in parsed.loose:
        if phrase.corrects and any(token.is_a_name for token in phrase.without_subject or phrase.tokens):
            yield f"{excerpt(phrase.text)} seems to change the order, and was not understood."
        tiles = [str(each.tile) for each in phrase.tokens if each.tile and each.tile not in known]
        if tiles and not _KEPT_FREE & {token.word for token in phrase.tokens}:
            yield f"{excerpt(phrase.text)} names {listed(tiles)}, which is not in the order."
    if has_a_command:
        return
    near = [phrase for phrase in parsed.loose if phrase.is_ours and phrase.sentence >= start]
    charged = [token for clause in turn if clause.is_move for token in clause.people]
    for token in (*charged, *(token for phrase in near for token in phrase.tokens)):
        if token.is_stranger or any(state.are_hostile(unit, other) for other in token.units):
            name = token.units[0].name if len(token.units) == 1 else f"the {token.word}"
            yield f"It names {name}, but no command that is known here."
            return
    for phrase in near if turn else reversed(near):
        if not turn or _could_be_a_command(phrase, turn):
            yield f"{excerpt(phrase.text)} is no command that is known here."
            return
    if not turn:
        yield "It gives a fallback, but no order to fall back from."
    elif not any(each.ends_the_turn for each in turn):
        for text in _unread_after(turn[0], parsed):
            yield f"It does not say to wait, and {excerpt(text)} may be a deed that was not understood."


def _unread_after(clause: Clause, parsed: Parsed) -> Iterator[str]:
    end = max((token.end for token in clause.tokens), default=0)
    for phrase in parsed.loose:
        is_later = phrase.sentence == clause.sentence and phrase.tokens[0].start >= end
        if is_later and not phrase.is_subordinate and _tells_a_deed(phrase):
            yield phrase.text
    yield from (text for number, text in parsed.unread.items() if number > clause.sentence)


def _tells_a_deed(phrase: Phrase) -> bool:
    verb = next((token.word for token in phrase.without_subject if not words.is_small(token.word)), "")
    is_a_gesture = verb in words.GESTURES or f"{verb}s" in words.GESTURES or verb.endswith("ing")
    return bool(verb) and not is_a_gesture


def _could_be_a_command(phrase: Phrase, turn: Sequence[Clause]) -> bool:
    if any(token.piece for token in phrase.tokens) or phrase.said.startswith("action :"):
        return not {"none", "nothing"} & {token.word for token in phrase.tokens}
    goes_on = phrase.joint in ("and", "then", "to") or any(
        token.is_someone for token in phrase.without_subject
    )
    return goes_on and _tells_a_deed(phrase)
