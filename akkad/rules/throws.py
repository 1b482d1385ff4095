"""Plain dice as people write them: 2d6+1."""

import re
import unicodedata
from dataclasses import dataclass

from akkad.rules.dice import Dice
from akkad.rules.refusal import Refusal

MOST_DICE, MOST_SIDES = 50, 1000
TERM = r"(?:(\d{0,6})d(\d{1,6}|%)|(\d{1,6}))"


@dataclass(frozen=True)
class Throw:
    formula: str
    working: str
    total: int


def throw(typed: str, dice: Dice) -> Throw:
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", typed)).lower().strip()
    formula = re.sub(r"\s*([-+d])\s*", r"\1", text).removeprefix("+")
    if "d" not in formula or not re.fullmatch(rf"-?{TERM}(?:[-+]{TERM})*", formula):
        raise Refusal(f"“{typed[:30]}” is not a roll. Write it like d20, 2d6+1 or 3d8-1d4.")
    total, working, thrown = 0, "", 0
    for sign, count, sides, flat in re.findall(rf"([-+]?){TERM}", formula):
        faces = [int(flat)] if flat else []
        if not flat:
            count, sides = int(count or 1), 100 if sides == "%" else int(sides)
            if not (2 <= sides <= MOST_SIDES and 1 <= count <= MOST_DICE - thrown):
                raise Refusal(f"Roll 1 to {MOST_DICE} dice, each with 2 to {MOST_SIDES:,} sides.")
            faces = [dice.roll(sides, f"die {thrown + die}") for die in range(1, count + 1)]
            thrown += count
        total += -sum(faces) if sign == "-" else sum(faces)
        working += f" {sign.replace('-', '−')} {flat or faces}"
    return Throw(formula, working.strip(), total)
