"""The terms of an order, lifted out of a sentence: "after Mira" and "if Bandit A falls"."""

import re
from collections.abc import Sequence

from akkad.rules.battle.state import Battle, Unit
from campaigns.battles.play.pasting.tokens import Token

# Each token is one word: OURS is one who has yet to act, FOE a foe, and NAME any other name.
_HER_TURN = r"(?:(?:has|is) )?(?:acts|acted|moves|moved|goes|gone|done|attacks|attacked|strikes|turn|order)"
_AFTER = re.compile(
    rf"(?:^|(?<=[,(:;] )|(?<=NAME )|(?<=FOE )|(?<=waits ))(?:only |going |acting )?after OURS "
    rf"(?:{_HER_TURN} (?:(?:the )?FOE )?)?(?:[,:)] |$|(?=if |OURS |I |i ))"
)
_IF_IT_FALLS = re.compile(
    r"^(?:if|once|assuming|assume|provided) (?:that )?(?:(?:the )?FOE (?:, |and )*)+(?:both |all )?"
    r"(?:falls?|dies?|(?:is|are) (?:dead|down|killed|slain)|goe?s? down|(?:has|have) fallen) "
    r"(?:[,:] )?(?:then )?"
)


def _kind(token: Token, state: Battle) -> str:
    if len(token.units) == 1 and token.units[0].presence == "standing":
        if token.units[0] in state.yet_to_act:
            return "OURS"
        if token.units[0].side not in state.friends(state.phase):
            return "FOE"
    return "NAME" if token.is_a_name else token.word


def _lifted(
    tokens: Sequence[Token], state: Battle, term: re.Pattern[str], kind: str
) -> tuple[list[Token], list[Unit]]:
    kinds = [_kind(token, state) for token in tokens]
    said = "".join(f"{each} " for each in kinds)
    if not (found := term.search(said)):
        return list(tokens), []
    start, end = (said.count(" ", 0, place) for place in found.span())
    units = [tokens[place].units[0] for place in range(start, end) if kinds[place] == kind]
    while not tokens[end:] and start and kinds[start - 1] in ",(:;":
        start -= 1
    return [*tokens[:start], *tokens[end:]], units


def without_after(tokens: Sequence[Token], state: Battle) -> tuple[list[Token], list[Unit]]:
    """Not the "after" of "runs after Mira"."""
    return _lifted(tokens, state, _AFTER, "OURS")


def without_assumption(tokens: Sequence[Token], state: Battle) -> tuple[list[Token], list[Unit]]:
    """Only one that opens the sentence."""
    return _lifted(tokens, state, _IF_IT_FALLS, "FOE")
