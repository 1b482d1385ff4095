"""The parts of a scenario's line: names, tiles, stances and loot."""

import re
from itertools import islice

from akkad.rules.battle.ground import Ground, read_tiles
from akkad.rules.battle.scenario.names import Names, Scope, one_of
from akkad.rules.battle.scenario.vocabulary import MOST_TILES, Loot
from akkad.rules.battle.stances import Stance
from akkad.rules.battle.tiles import TILE_NAME, Tile, read_tile
from akkad.rules.refusal import Refusal

QUOTED = r'"(?:[^"]|""){1,200}"|“[^”]{1,200}”'
_CELL = re.compile(rf"(?:{QUOTED}|(?<=\d),(?=\d{{3}}\b)|[^,;])+")
_JOINT = r"[,;&]|\band\b|\bor\b"
MONEY = r"(?:au|aurums?|gold(?: coins?| pieces?)?|coins?|gp)"
_AMOUNT = re.compile(
    rf"(?:(?P<before>e?xp|{MONEY}) ?)?\+?(?P<number>[0-9][0-9,]{{0,11}}) ?(?P<after>e?xp|{MONEY})?",
    re.IGNORECASE,
)
STANCE = re.compile(
    rf"(?:the )?(?:stance )?(?P<word>{'|'.join(Stance)})(?:e?s)?(?: stance)?(?:[ :]+(?P<rest>.*))?",
    re.IGNORECASE,
)


def cells(text: str) -> list[str]:
    """Between commas, but for those in quotes or in a number."""
    return [cell for found in _CELL.findall(text) if (cell := found.strip())]


def unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(QUOTED, text) else text


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if name else ""


def read_name(names: Names, text: str, scope: Scope) -> str:
    return names.unit(unquoted(text), scope, quoted=unquoted(text) != text)


def read_names(names: Names, text: str) -> tuple[str, ...]:
    """Of units on the map."""
    parts = re.findall(
        rf"(?:{QUOTED}|(?![,&]|(?<!\S)and(?!\S)|(?<=\sa)nd\s|(?<=\san)d\s).)+", text, re.IGNORECASE
    )
    found = [text] if names.knows(text) else [part.strip() for part in parts if part.strip()]
    return tuple(dict.fromkeys(read_name(names, each, Scope.MAP) for each in found or [text]))


def _left_over(text: str) -> list[str]:
    return re.sub(rf"\b{TILE_NAME}\b|{_JOINT}|\bto\b", " ", text, flags=re.IGNORECASE).split()


def is_tiles(text: str) -> bool:
    return not _left_over(text) and not amount_of(text)


def read_places(ground: Ground, text: str) -> tuple[Tile, ...]:
    text = re.sub(r"(?<=[A-Za-z]) ?[-‐‑–—−_] ?(?=\d)", "-", text)
    text = re.sub(r"(?i)^(?:(?:at|to|on|by|via|tiles?) (?!\d))+", "", text)
    for word in _left_over(text):
        read_tile(word)
    tiles = tuple(islice(read_tiles(ground, text), MOST_TILES + 1))
    if not 0 < len(tiles) <= MOST_TILES:
        raise Refusal(f"Name 1 to {MOST_TILES:,} tiles, as in “B-8” or “A-1 to C-1”.")
    return tuple(dict.fromkeys(tiles))


def read_stance(ground: Ground, text: str) -> tuple[Stance, tuple[Tile, ...], str]:
    """With its tiles, and the name of its leader as it is written."""
    found = STANCE.fullmatch(text)
    stance = Stance(found["word"].lower() if found else one_of("stance", text, list(Stance)))
    rest = (found and found["rest"]) or ""
    if stance.takes_tiles:
        if not rest:
            raise Refusal(f"Say where to, as in “{stance} A-1”.")
        return stance, read_places(ground, rest), ""
    if rest and stance is not Stance.FOLLOW:
        raise Refusal(f"“{rest[:40]}” means nothing after “{stance}”.")
    return stance, (), "" if rest.lower() in ("company", "the company") else rest


def amount_of(cell: str) -> Loot | None:
    found = _AMOUNT.fullmatch(cell)
    if not found or bool(found["before"]) == bool(found["after"]):
        return None
    number, unit = int(found["number"].replace(",", "")), (found["before"] or found["after"]).lower()
    return Loot(xp=number) if unit.endswith("xp") else Loot(aurums=number)


def read_loot(text: str) -> Loot:
    parted = cells(re.sub(rf"(?i)(xp|au|aurums?|\d ?{MONEY})(?<![a-z]{{3}}au) (?:and|&|\+) ", r"\1, ", text))
    amounts = [amount for cell in parted if (amount := amount_of(cell)) is not None]
    if bare := next((cell for cell in parted if cell.replace(",", "").isdigit()), None):
        raise Refusal(f"Say what {bare[:20]} counts: XP or AU.")
    gear = tuple(unquoted(cell) for cell in parted if amount_of(cell) is None)
    return Loot(sum(each.xp for each in amounts), sum(each.aurums for each in amounts), gear)
