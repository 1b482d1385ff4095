"""Reading an order from a player's post. What is not plain is left open for the GM, and never guessed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from akkad.rules.battle import planning
from akkad.rules.battle.orders import MOST_ACTIONS, Action, Choice, Command, Order, move_to
from akkad.rules.battle.planning import Option
from akkad.rules.battle.state import Battle as State
from akkad.rules.battle.state import Unit
from akkad.rules.battle.tiles import read_tile
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.wording import listed
from sheets.forum.reading.markup import lines_of, simplified

STRIKING = (Command.ATTACK, Command.CLUB)
USING = (Command.ITEM, Command.ASSIST, Command.ATTACK)
# The stems of the verbs, and the commands that each may mean.
VERBS: dict[str, tuple[Command, ...]] = {
    "mov|go|walk|run|ride|step|head|advanc|retreat|dash|fall back|falls back": (Command.MOVE,),
    "attack|strik|hit|shoot|stab|slash|swing|fir|throw": STRIKING,
    "gambl(?:es on an attack)?": (Command.GAMBLE,),
    "club": (Command.CLUB,),
    "cast|us|heal|drink|eat|lay|bar|darken|warp|scatter|light": USING,
    "open|unlock|pick": (Command.ITEM, Command.PICK_LOCK),
    "equip|ready|readi|wield": (Command.EQUIP,),
    "unequip|puts? away": (Command.UNEQUIP,),
    "mount": (Command.MOUNT,),
    "dismount": (Command.DISMOUNT,),
    "trad|giv|tak": (Command.TRADE,),
    "set|drop": (Command.SET_DOWN,),
    "reposition": (Command.REPOSITION,),
    "tag": (Command.TAG_IN,),
    "draws? back": (Command.DRAW_BACK,),
    "rescu": (Command.RESCUE,),
    "steal": (Command.STEAL,),
    "visit": (Command.VISIT,),
    "smit": (Command.SMITE,),
    "rally|ralli": (Command.RALLY,),
    "tutor": (Command.TUTOR,),
    "wait|stay|hold": (Command.WAIT,),
}
VERB = re.compile(
    r"\b(?:" + "|".join(f"({stems})" for stems in VERBS) + r")(?:e|es|s|ed|ing)?\b(?! an attack)"
)
FALLBACK = re.compile(r"\b(?:failing that|otherwise|or else|if not|if that fails|fallback)\b")
TILE = re.compile(r"\b[a-z]{1,2} ?[0-9]{1,2}\b(?! (?:tile|square|space|step))")
SEQUEL = re.compile(rf"(?:then|and|he|she|they|i)\b|{FALLBACK.pattern}|{VERB.pattern}")


@dataclass(frozen=True)
class Reading:
    order: Order
    doubt: str = ""  # why it stops short


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", simplified(text)))


def _where(name: str, text: str) -> int | None:
    found = re.search(rf"\b{re.escape(_plain(name))}s?\b", text) if _plain(name) else None
    return found.start() if found else None


def _tiles(text: str, state: State) -> list[str]:
    named = (read_tile(name) for name in TILE.findall(text) if not re.fullmatch(r"\D+ ?0+", name))
    return [str(tile) for tile in named if tile in state.ground]


def _sentences(post: str) -> list[str]:
    """Quotations of other posts are left out, and so is what an order says in brackets of a second blow."""
    lines = (re.sub(r"\(on a kill[^()]*\)", "", line.text) for line in lines_of(post) if not line.cited)
    return [plain for line in lines for part in re.split(r"(?<=[.!?])\s", line) if (plain := _plain(part))]


def prose_of(post: str) -> str:
    """The player's own words, without the forum's markup."""
    return "\n".join(line.text for line in lines_of(post) if not line.cited).strip()


def _order_text(sentences: Sequence[str], state: State) -> str:
    """The last sentence that gives a tile or, failing that, a command; with those that run on from it."""
    verbal = [
        index
        for index, each in enumerate(sentences)
        if (VERB.search(each) or _tiles(each, state)) and not FALLBACK.match(each)
    ]
    if not verbal:
        raise Refusal("No order was found. Write it like this: Gericht moves to C-4 and attacks Bandit B.")
    start = ([index for index in verbal if _tiles(sentences[index], state)] or verbal)[-1]
    while start - 1 in verbal and sentences[start].startswith(("then ", "and ")):
        start -= 1
    end = start + 1
    while end < len(sentences) and SEQUEL.match(sentences[end]) and VERB.search(sentences[end]):
        end += 1
    return " ".join(sentences[start:end])


def _first_named(units: Sequence[Unit], text: str) -> Unit | None:
    """By its whole name, or by a first name that nobody shares."""
    firsts = [unit.name.split()[0] for unit in units]
    names = [(unit.name, unit) for unit in units]
    names += [(first, unit) for first, unit in zip(firsts, units, strict=True) if firsts.count(first) == 1]
    found = [(at, -len(name), unit) for name, unit in names if (at := _where(name, text)) is not None]
    return min(found, key=lambda each: each[:2])[2] if found else None


def whose(post: str, state: State) -> Unit:
    """The one named before the order's first verb or, for a “she”, earlier in the post."""
    sentences = _sentences(post)
    text = _order_text(sentences, state)
    side = [unit for unit in state.standing.values() if unit.side == state.phase]
    subject = VERB.split(text, maxsplit=1)[0]
    earlier = " ".join(sentences).partition(text)[0]
    if unit := _first_named(side, subject) or _first_named(side, earlier):
        return unit
    waiting = listed((unit.name for unit in state.yet_to_act), "or")
    raise Refusal(f"The order does not say whose it is. Start it with the name: {waiting}.")


def _clauses(text: str, names: Sequence[str]) -> Iterator[tuple[tuple[Command, ...], str]]:
    """A word inside a name, as in “casts Heal”, is no verb unless the clause starts with it."""
    spans = [found.span() for name in names for found in re.finditer(rf"\b{re.escape(_plain(name))}\b", text)]
    verbs = [
        verb
        for verb in VERB.finditer(text)
        if not any(start <= verb.start() < end for start, end in spans)
        or text[: verb.start()].endswith((" and ", " then "))
    ] or list(VERB.finditer(text))[:1]
    meanings = list(VERBS.values())
    for verb, following in zip(verbs, [*verbs[1:], None], strict=False):
        yield meanings[(verb.lastindex or 1) - 1], text[verb.start() : following and following.start()]


def _named(names: Mapping[str, str], clause: str) -> list[str]:
    """The keys whose names the clause gives: those that it gives most words of."""
    said = set(clause.split())
    said |= {word.removesuffix("s") for word in said}
    scores = {
        key: 100 * len(name)
        if _where(name, clause) is not None
        else sum(word in said for word in _long_words(name))
        for key, name in names.items()
    }
    return [key for key, score in scores.items() if score and score == max(scores.values())]


def _long_words(name: str) -> list[str]:
    return [word for word in _plain(name).split() if len(word) > 3]


def _option(state: State, book: Rulebook, order: Order, commands: Sequence[Command], clause: str) -> Option:
    fitting = [each for each in planning.options(state, book, order) if each.action.command in commands]
    gear = state.unit(order.unit).fighter.character.gear
    named = _named({piece.id: piece.name for piece in gear}, clause)
    if any(option.action.piece for option in fitting) and named:
        fitting = [each for each in fitting if each.action.piece in named]
    elif any(option.action.piece for option in fitting) and " with " in clause:
        raise Refusal(f"“{clause.strip()[:80]}” names nothing that is carried.")
    possible = [option for option in fitting if not option.reason]
    if commands == STRIKING:
        held = {piece.id for piece in gear if piece.equipped}
        possible = [option for option in possible if option.action.piece in held] or possible
    if len({option.label for option in possible}) == 1:
        return possible[0]
    if possible:
        raise Refusal(
            f"“{clause.strip()[:80]}” could mean: {listed((each.label for each in possible), 'or')}."
        )
    raise Refusal(
        next((each.reason for each in fitting if each.reason), f"“{clause.strip()[:80]}” is not possible.")
    )


def _answer(state: State, order: Order, choices: Sequence[Choice], clause: str) -> Choice | None:
    """If the clause names no unit or tile, the user of an item or an only choice is taken."""
    tiles = _tiles(clause, state)
    labels = {choice.value: choice.label for choice in choices if choice.value != str(choice.tile)}
    others = {each.id: each.name for each in state.units} if labels.keys() & state.by_id.keys() else {}
    named = _named(others | labels, clause)
    found = [choice for choice in choices if choice.value in named]
    found = [choice for choice in found or choices if str(choice.tile) in tiles] or found
    if not found and not named and not tiles:
        user = order.unit if order.actions[-1].command is Command.ITEM else None
        found = [choice for choice in choices if choice.value == user] or list(choices)
    return found[0] if len(found) == 1 else None


def _spelled_out(text: str, state: State, unit: Unit) -> str:
    """Gives “A3, Flame on Bandit A” the verbs that it leaves out."""
    text = re.sub(r"steps? through a (?=dimension door)", "casts ", text)
    if _tiles(VERB.split(text, maxsplit=1)[0], state):
        text = f"moves {text}"
    pieces = "|".join(re.escape(_plain(piece.name)) for piece in unit.fighter.character.gear)
    return re.sub(rf"(?<=[0-9] )(?:and |then )?(?=(?:{pieces})s? (?:on|at)\b)", "uses ", text)


def _turn(state: State, book: Rulebook, unit: Unit, text: str) -> Reading:
    order = Order(unit.id)
    names = [*(each.name for each in state.units), *(piece.name for piece in unit.fighter.character.gear)]
    if re.search(r"\bblinks? to\b", text):
        return Reading(order, "A Blink holds a second deed, which has to be chosen here.")
    try:
        for commands, clause in list(_clauses(_spelled_out(text, state, unit), names))[:MOST_ACTIONS]:
            if commands == (Command.MOVE,):
                if not (tiles := _tiles(clause, state)):
                    raise Refusal(f"“{clause.strip()[:80]}” names no tile of this map.")
                planning.question(state, book, order.then(move_to(read_tile(tiles[-1]))))
                order = order.then(move_to(read_tile(tiles[-1])))
            elif not (commands == (Command.WAIT,) and clause.startswith(("stay", "hold"))):
                order = order.then(_option(state, book, order, commands, clause).action)
            while (asked := planning.question(state, book, order)) and not asked.optional:
                if not (choice := _answer(state, order, asked.choices, clause)):
                    raise Refusal(f"“{clause.strip()[:80]}” leaves this open: {asked.prompt}")
                order = order.picking(choice.value)
    except Refusal as refusal:
        return Reading(order, str(refusal))
    foe = _first_named(state.foes(unit.side), text)
    if foe and "wait" not in text and all(action.command.is_free for action in order.actions):
        return Reading(order, f"It names {foe.name}, but no command that is known here.")
    return Reading(order)


def read_post(post: str, state: State, book: Rulebook, unit: Unit) -> Reading:
    first, *others = FALLBACK.split(_order_text(_sentences(post), state), maxsplit=1)
    reading = _turn(state, book, unit, first)
    if reading.doubt or not others:
        return reading
    fallback = _turn(state, book, unit, others[0])
    if fallback.doubt:
        return replace(reading, doubt=f"The fallback is left out. {fallback.doubt}")
    return Reading(replace(reading.order, fallback=fallback.order.actions or (Action(Command.WAIT),)))
