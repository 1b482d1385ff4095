"""The order that a post gives, with a doubt for whatever in it the order does not account for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from akkad.rules.battle.orders import ATTACKS, Action, Command, Order
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.supposing import supposing
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK, Rulebook
from akkad.rules.wording import listed
from campaigns.battles.play.pasting.clauses import Branch, Clause
from campaigns.battles.play.pasting.leftovers import unaccounted
from campaigns.battles.play.pasting.parsing import Parsed, parse
from campaigns.battles.play.pasting.phrases import Phrase
from campaigns.battles.play.pasting.plans import turn_of
from campaigns.battles.play.pasting.turns import TurnWriter, Unfinished
from sheets.forum.reading.notes import excerpt

MOST_PASSED_OVER = 8
_NO_ORDER = "No order was found. Write it like this: Gericht moves to C-4 and attacks Bandit B."
_TILE_IS_LOST = {"taken", "occupied", "blocked", "free"}


@dataclass(frozen=True)
class Reading:
    order: Order
    doubt: str = ""  # why it stops short, or may not be what was meant
    passed_over: tuple[str, ...] = ()  # speech, talk and story that name a tile or a deed


def whose(post: str, state: Battle, book: Rulebook = BOOK) -> Unit:
    """The first to be given an order, of those who have yet to act if there are any."""
    parsed = parse(post, state, book)
    actors = [actor for clause in parsed.clauses if (actor := _actor(clause, parsed))]
    is_about_something = any(token.is_a_name for each in parsed.loose for token in each.without_subject)
    if not actors and is_about_something:
        actors = parsed.subjects
    if actors:
        plain = [
            actor for clause in parsed.clauses if not clause.is_past and (actor := _actor(clause, parsed))
        ]
        return min([*plain, *actors], key=lambda unit: unit.done)
    if not (parsed.clauses or any(phrase.verb and phrase.has_a_tile for phrase in parsed.loose)):
        raise Refusal(_NO_ORDER)
    waiting = listed((unit.name for unit in state.yet_to_act), "or")
    raise Refusal(f"The order does not say whose it is. Start it with the name: {waiting}.")


def _actor(clause: Clause, parsed: Parsed) -> Unit | None:
    is_alone = len({unit.id for unit in parsed.bystanders}) == 1
    return clause.actor or next(iter(parsed.subjects or parsed.bystanders[:1] * is_alone), None)


def read_post(post: str, state: Battle, book: Rulebook, unit: Unit) -> Reading:
    """With "If he falls, ... Otherwise she attacks him", the attack is the order, and nothing is assumed."""
    reading = _read(parse(post, state, book), state, book, state.unit(unit.id))
    if foes := set(reading.order.assumes):
        plain = _read(parse(post, state, book, may_assume=False), state, book, state.unit(unit.id))
        if not plain.doubt and any(foes.intersection(each.picks) for each in plain.order.actions):
            return plain
    return reading


def _read(parsed: Parsed, state: Battle, book: Rulebook, unit: Unit) -> Reading:
    assumes = tuple(dict.fromkeys(foe.id for foe in parsed.assumes))
    own = [each for each in parsed.clauses if (_actor(each, parsed) or unit).id == unit.id]
    others = [clause for clause in parsed.clauses if clause not in own]
    iffy, own = [each for each in own if each.unless], [each for each in own if not each.unless]
    pieces = [token for phrase in parsed.loose if phrase.is_ours for token in phrase.tokens if token.piece]
    writer, order, dropped = TurnWriter(state, book, unit, pieces), Order(unit.id), list[Clause]()
    try:
        turn, dropped = turn_of([clause for clause in own if clause.branch is Branch.TURN])
        order = replace(writer, state=supposing(state, assumes)).write(turn)
        doubts = [*islice(unaccounted(parsed, own, turn, order, state), 1)]
        if spare := [clause for clause in own if clause.branch is Branch.FALLBACK]:
            order, left_out = _with_fallback(order, writer, turn, spare)
            doubts += left_out
        elif parsed.empty_fallback:
            doubts.append(f"The fallback is left out. {excerpt(parsed.empty_fallback)} was not understood.")
        elif assumes:
            doubts.append(f"It does not say what to do if {parsed.assumes[0].name} stands. Add a fallback.")
    except Refusal as refusal:
        order, doubts = refusal.order if isinstance(refusal, Unfinished) else order, [str(refusal)]
    doubts = [f"{each} depends on {each.unless}, which an order cannot hold." for each in iffy[:1]] or doubts
    doubts = [*_about_the_unit(unit, own, others), *doubts, *parsed.doubts[:1]]
    firsts = list({each.id: each for each in parsed.after if each.id != unit.id}.values())
    if firsts[1:]:
        doubts.append(
            f"It waits for {listed(each.name for each in firsts)}, and an order can wait for only one."
        )
    order = replace(order, assumes=assumes, after=firsts[0].id if firsts else "")
    aside = [
        *parsed.passed_over,
        *(clause.text for clause in (*dropped, *others) if clause.commands != (Command.WAIT,)),
    ]
    aside += [phrase.text for phrase in parsed.loose if _names_a_deed(phrase)]
    shown = [text for text in map(excerpt, dict.fromkeys(aside)) if text not in " ".join(doubts)]
    more = len(shown) - MOST_PASSED_OVER
    return Reading(order, " ".join(doubts), (*shown[:MOST_PASSED_OVER], *[f"{more} more"][: more > 0]))


def _names_a_deed(phrase: Phrase) -> bool:
    return phrase.has_a_tile or (bool(phrase.verb) and any(token.is_a_name for token in phrase.tail))


def _with_fallback(
    order: Order, writer: TurnWriter, turn: list[Clause], spare: list[Clause]
) -> tuple[Order, list[str]]:
    failures = []
    try:
        for clauses in _fallbacks(turn, turn_of(spare)[0]):
            try:
                return replace(order, fallback=writer.write(clauses).actions or (Action(Command.WAIT),)), []
            except Unfinished as failure:
                failures.append(str(failure))
    except Refusal as refusal:
        failures.append(str(refusal))
    return order, [f"The fallback is left out. {failures[0]}"]


def _fallbacks(turn: list[Clause], spare: list[Clause]) -> Iterator[list[Clause]]:
    """A fallback is a whole turn, but people write only what changes."""
    deeds = [clause for clause in turn if clause.ends_the_turn]
    for clause in spare:
        for deed in deeds:
            if ATTACKS & set(clause.commands) and ATTACKS & set(deed.commands):
                clause.in_hand = clause.in_hand or deed.pieces or deed.in_hand
    opening = turn[: turn.index(deeds[0])] if deeds else turn
    if all(clause.is_move for clause in spare):
        yield spare + deeds if spare[0].condition & _TILE_IS_LOST else spare
    elif any(each.is_move or each.footing for each in spare) or Command.WAIT in spare[0].commands:
        yield [*opening, *spare] if "there" in spare[0].said else spare
    else:
        keeps_the_move = bool(spare[0].condition) or "instead" in spare[0].said
        yield from (opening + spare, spare) if keeps_the_move else (spare, opening + spare)


def _about_the_unit(unit: Unit, own: Sequence[Clause], others: Sequence[Clause]) -> Iterator[str]:
    for clause in [each for each in own if each.others_meant][:1]:
        names = listed(dict.fromkeys(each.name for each in (unit, *clause.others_meant)), "or")
        yield f"{clause} could be said of {names}."
    all_past = all(clause.is_past for clause in own)
    ordered = {
        each.actor.name: each
        for each in others
        if each.actor and (all_past or not each.is_past or each.places)
    }
    if ordered:
        first = next(iter(ordered.values()))
        yield f"It also gives an order to {listed(ordered)}: {first}. Paste that part by itself."
