"""Which clauses make the turn. A post often tells a deed as a story, and again as an order."""

from collections.abc import Sequence
from dataclasses import replace

from akkad.rules.battle.orders import MOST_ACTIONS, Command
from akkad.rules.refusal import Refusal
from campaigns.battles.play.pasting.clauses import Clause
from campaigns.battles.play.pasting.verbs import NO_MORE, USING

MOST_CLAUSES = 4 * MOST_ACTIONS


def turn_of(clauses: Sequence[Clause]) -> tuple[list[Clause], list[Clause]]:
    """Each deed once, in the order of doing; and the clauses that gave way to plainer ones."""
    if len(clauses) > MOST_CLAUSES:
        raise Refusal(f"An order holds at most {MOST_ACTIONS} actions.")
    turn: list[Clause] = []
    dropped: list[Clause] = []
    for clause in _with_blinks_whole(clauses):
        rivals = [each for each in turn if _are_rivals(each, clause, turn)]
        if not rivals:
            turn.insert(_place_of(clause, turn), clause)
            continue
        rival = rivals[-1]
        if _agree(rival, clause):
            kept = _merged(rival, clause)
        else:
            kept = _prevailing(rival, clause)
            dropped.append(rival if kept is clause else clause)
        # A Wait holds no place: in "stays put, draws and attacks" the attack is still last.
        gives_way = Command.WAIT in rival.commands and Command.WAIT not in kept.commands
        if not gives_way and (kept.sentence == rival.sentence or clause.corrects):
            turn[turn.index(rival)] = kept
        else:
            turn.remove(rival)
            turn.insert(_place_of(kept, turn), kept)
    return turn, dropped


def _with_blinks_whole(clauses: Sequence[Clause]) -> list[Clause]:
    whole: list[Clause] = []
    for clause in clauses:
        last = whole[-1] if whole else None
        blinks = last and (
            last.verb.means == ("Blink",) or any(each.piece == ("blink",) for each in last.pieces)
        )
        if last and blinks and clause.is_move and not last.places:
            whole[-1] = replace(last, tokens=last.tokens + clause.tokens)
        elif last and blinks and not last.inner and clause.ends_the_turn and clause.verb.means != ("Blink",):
            whole[-1] = replace(last, inner=clause)
        else:
            whole.append(clause)
    return whole


def _are_rivals(one: Clause, other: Clause, turn: list[Clause]) -> bool:
    """Whether the later tells the same step of the turn again, and not the next one."""
    if not (one.is_move and other.is_move):
        is_same_trade = one.commands == other.commands and (
            Command.TRADE in one.commands or _agree(one, other)
        )
        return (one.ends_the_turn and other.ends_the_turn) or is_same_trade
    goes_on = other.joint in ("then", "before") or one.sentence == other.sentence
    is_after_a_deed = any(not each.is_move for each in turn[turn.index(one) :])
    return other.corrects or not goes_on or (_agree(one, other) and not is_after_a_deed)


def _place_of(clause: Clause, turn: list[Clause]) -> int:
    """A move goes last, unless it was only written last."""
    commands = [index for index, each in enumerate(turn) if each.ends_the_turn]
    if not (clause.is_move and commands):
        return len(turn)
    is_a_form = clause.is_a_label and not any(each.is_move for each in turn)
    return commands[0] if clause.joint == "after" or is_a_form else len(turn)


def _agree(one: Clause, other: Clause) -> bool:
    gambles = {*one.commands, *other.commands} >= {Command.GAMBLE, Command.ATTACK}
    if not (gambles or set(one.commands) & set(other.commands)):
        return False
    if one.commands != other.commands and not all(map(_could_be_an_attack, (one, other))):
        return False
    tiles = [[token.tile for token in each.places][-1:] for each in (one, other)]
    if one.is_move:
        return not all(tiles) or tiles[0] == tiles[1]
    people = [{unit.id for token in each.people for unit in token.units} for each in (one, other)]
    pieces = [{key for token in each.pieces for key in token.piece} for each in (one, other)]
    return (
        (not all(tiles) or tiles[0] == tiles[1])
        and (not all(people) or bool(people[0] & people[1]))
        and (not all(pieces) or bool(pieces[0] & pieces[1]) or Command.TRADE in one.commands)
        and not (one.verb.means and other.verb.means and not set(one.verb.means) & set(other.verb.means))
    )


def _could_be_an_attack(clause: Clause) -> bool:
    return clause.commands != USING or (
        not clause.verb.means and all(each.is_a_weapon for each in clause.pieces)
    )


def _detail(clause: Clause) -> tuple[bool, ...]:
    is_exact = any(len(token.units) == 1 or token.is_stranger for token in clause.people)
    return (
        bool(clause.places) and clause.is_move,
        is_exact,
        bool(clause.people or clause.aim),
        clause.is_plain,
    )


def _merged(one: Clause, other: Clause) -> Clause:
    lesser, fuller = sorted((one, other), key=_detail)
    if fuller.is_move:
        return fuller
    if Command.TRADE in fuller.commands and one.verb.receives != other.verb.receives:
        taking, giving = (one, other) if one.verb.receives else (other, one)
        taken = [replace(token, after="for") for token in taking.pieces]
        return replace(giving, tokens=giving.tokens + taken + ([] if giving.people else taking.people))
    verb = next((each.verb for each in (one, other) if Command.GAMBLE in each.commands), fuller.verb)
    verb = lesser.verb if verb.commands == USING and lesser.verb.means else verb
    in_hand = [*fuller.in_hand, *lesser.in_hand]
    added = [] if fuller.pieces else lesser.pieces
    return replace(
        fuller, verb=verb, tokens=fuller.tokens + added, in_hand=in_hand, inner=one.inner or other.inner
    )


def _prevailing(one: Clause, other: Clause) -> Clause:
    if other.corrects and not one.corrects:
        return other
    for kept, lost in ((one, other), (other, one)):
        is_story = lost.is_past and not kept.is_past and lost is one
        is_a_flourish = kept.is_plain and not (lost.is_plain or lost.people or lost.pieces or lost.places)
        # "Waits for an opening, then strikes" and "attacks and waits" are attacks.
        is_idle = Command.WAIT in lost.commands and (
            lost is one or kept.is_plain or lost.sentence == kept.sentence
        )
        if is_idle or lost.verb is NO_MORE or (kept.verb is not NO_MORE and (is_story or is_a_flourish)):
            return kept
    raise Refusal(f"It says both {one} and {other}, and a turn has room for only one of them.")
