"""Whether what follows a verb makes it an order."""

from itertools import takewhile

from akkad.rules.battle.orders import Command
from akkad.rules.battle.scenario.cast import talks
from akkad.rules.battle.scenario.vocabulary import Goal
from akkad.rules.battle.state import Battle
from akkad.rules.battle.tiles import Tile
from campaigns.battles.play.pasting import words
from campaigns.battles.play.pasting.clauses import Clause
from campaigns.battles.play.pasting.tokens import Token
from campaigns.battles.play.pasting.verbs import USING, Needs, Verb


def is_met(verb: Verb, clause: Clause, state: Battle) -> bool:
    friends = state.friends(state.phase)
    people = clause.people or ([clause.antecedent] if clause.antecedent and clause.has_a_pronoun else [])
    sides = {unit.side in friends for token in people for unit in token.units}
    aim = clause.aim
    match verb.needs:
        case Needs.PLACE:
            heads_for = any(token.is_someone for token in clause.tokens) or clause.has_a_pronoun
            is_measured = bool(clause.said & words.STEPS and clause.said & {*words.DIRECTIONS})
            is_a_move = clause.text.lower().count("mov") > 0 and not clause.said & {"none", "no", "stay", "n"}
            may_be_vague = Command.MOVE in verb.commands and (heads_for or is_measured or is_a_move)
            return bool(clause.places) or may_be_vague
        case Needs.FOE:
            # "Stabs the archer" is an order though there is none, and "hits his head" is not.
            is_named = bool(aim) and (aim[0].is_capitalised or _follows_the(clause, aim[0].start))
            return (
                False in sides or bool(clause.places) or (is_named and not aim[0].piece and True not in sides)
            )
        case Needs.ALLY:
            return True in sides or (bool(clause.places) and Command.SET_DOWN in verb.commands)
        case Needs.PIECE:
            has_a_partner = bool(people) or Command.TRADE not in verb.commands
            is_the_means = verb.commands == USING and any(
                each.after in ("with", "using") for each in clause.pieces
            )
            return is_the_means or (has_a_partner and any(token.piece for token in _first_words(clause)))
        case Needs.LOCK:
            return bool(clause.said & words.LOCKS or clause.places)
        case Needs.PRIZE:
            return bool(_tiles_to(Goal.SEIZE, state)) and _is_of_a_place(clause, words.PRIZES)
        case Needs.EXIT:
            # "Escapes to B3" is a move, unless that is a way out.
            exits, named = _tiles_to(Goal.ESCAPE, state), {token.tile for token in clause.places}
            return bool(exits) and named <= exits and _is_of_a_place(clause, words.EXITS)
        case Needs.LISTENER:
            # To anyone else it is only talk.
            listeners = {each.listener for each in talks(state)}
            addressed = {unit.id for token in people for unit in token.units}
            return bool(listeners & addressed or (listeners and not people and not clause.object))
    if verb.commands == USING and not verb.means:
        # "Uses Rally" is the next verb's, and "casts a glance" nobody's.
        return bool(clause.pieces or (clause.object and clause.object[0].is_capitalised) or _is_aimed(clause))
    return True


def _tiles_to(goal: Goal, state: Battle) -> set[Tile]:
    return {tile for aim in state.aims if aim.objective.kind is goal for tile in aim.objective.tiles}


def _is_of_a_place(clause: Clause, places: frozenset[str]) -> bool:
    return not clause.object or any(token.tile or token.word in places for token in clause.object)


def _first_words(clause: Clause) -> list[Token]:
    """Up to a preposition, past the name in "hands Ninsun her sword"."""
    return [
        *takewhile(
            lambda token: token.word not in words.PREPOSITIONS - {"up", "out", "over", "of"}, clause.tokens
        )
    ]


def _follows_the(clause: Clause, start: int) -> bool:
    return [token.word for token in clause.tokens if token.start < start][-1:] == ["the"]


def _is_aimed(clause: Clause) -> bool:
    is_a_look = bool(clause.said & {"glance", "look", "eye", "eyes", "gaze", "shadow", "smile"})
    return bool(clause.object) and not is_a_look and not clause.said & {"moment", "chance", "opening", "time"}
