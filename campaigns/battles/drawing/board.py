"""What there is to draw, and how it breaks down into pictures and words."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from akkad.rules.battle.ground import Ground
from akkad.rules.battle.sides import COMPANY, OPPOSITION
from akkad.rules.battle.tiles import Tile
from akkad.rules.character import Character
from akkad.rules.rulebook import Rulebook
from campaigns.battles.drawing.art import BADGES, COVERS, EMBLEMS, FACTION_COLOURS, GOLD, PLATES, SIGNS
from campaigns.battles.drawing.shapes import INK, PAPER, Art, box

Mark = Literal["deployment", "move", "threat", "target", "selected", "seize", "escape", "defend", "bonus"]
Badge = Literal["quarry", "ward", "talk"]


@dataclass(frozen=True)
class Token:
    tile: Tile
    side: str
    name: str
    emblem: str = "unarmed"  # a Mastery, "monster" or "unarmed": shown if there is no sprite
    vit: int | None = None  # None if it is not known
    max_vit: int | None = None
    statuses: tuple[str, ...] = ()
    acted: bool = False
    sprite: str = ""  # its address
    boss: bool = False
    arrives: int = 1  # a later round is drawn faint, with its number
    badges: tuple[Badge, ...] = ()
    waiting: bool = False  # for an event to call it; drawn faint too

    @property
    def is_awaited(self) -> bool:
        return self.waiting or self.arrives > 1

    @property
    def initials(self) -> str:
        """Gericht is Ge, and Bandit B is BB."""
        first, *others = self.name.split() or ["?"]
        return first[0].upper() + (others[-1][0].upper() if others else first[1:2])

    @property
    def description(self) -> str:
        vit = f"VIT {self.vit}" + (f" of {self.max_vit}" if self.max_vit else "")
        details = (
            self.name,
            self.side,
            self.boss and "boss",
            self.vit is not None and vit,
            *self.statuses,
            self.acted and "has acted",
            "waits for an event" if self.waiting else self.arrives > 1 and f"arrives in round {self.arrives}",
            *(SIGNS[badge].lower() for badge in self.badges),
        )
        return ", ".join(detail for detail in details if detail)


@dataclass(frozen=True)
class Board:
    ground: Ground
    tokens: Collection[Token] = ()
    marks: Mapping[Mark, Collection[Tile]] = field(default_factory=dict)
    path: tuple[Tile, ...] = ()  # from where a move starts to where it ends
    fog: Collection[Tile] = ()
    glyphs: Collection[Tile] = ()
    factions: tuple[str, ...] = ()  # the third sides, in order, so that each keeps its colour

    def covers(self) -> Iterator[tuple[str, Collection[Tile]]]:
        """Each of COVERS that is in use, with its tiles."""
        regions = {"roof": self.ground.roofs, "fog": self.fog} | {str(k): v for k, v in self.marks.items()}
        return ((name, regions[name]) for name in COVERS if regions.get(name))

    @property
    def signs(self) -> list[str]:
        """Those of SIGNS that are in use."""
        used = {name for name, _ in self.covers()} | {badge for each in self.tokens for badge in each.badges}
        return [name for name in SIGNS if name in used]

    def plate(self, side: str) -> str:
        if side in (COMPANY, OPPOSITION):
            return side.lower()
        return f"faction-{self.factions.index(side) % len(FACTION_COLOURS) if side in self.factions else 0}"


class Word(NamedTuple):
    """Small writing on a token, centred on a point."""

    text: str
    x: float
    y: float
    colour: str = PAPER


def emblem_of(character: Character, book: Rulebook, monster: bool = False) -> str:
    """By the first weapon or spell carried."""
    if monster:
        return "monster"
    carried = (book.find_gear(piece.name) for piece in character.gear)
    return next((gear.mastery.value for gear in carried if gear and gear.mastery), "unarmed")


def things_on(ground: Ground) -> Iterator[tuple[str, Tile]]:
    """Each of THINGS that lies on the ground, lowest first."""
    yield from (("door", obstacle.tile) for obstacle in ground.obstacles if obstacle.door)
    yield from (
        (f"opened-{cache.kind}" if cache.opened else cache.kind, cache.tile) for cache in ground.caches
    )
    yield from (("mine", mine.tile) for mine in ground.mines)
    yield from (("seal", obstacle.tile) for obstacle in ground.obstacles if obstacle.sealed)
    yield from (("seal", cache.tile) for cache in ground.caches if cache.sealed and not cache.opened)
    yield from (("unbreakable", tile) for tile in ground.unbreakable)


def figure(board: Board, token: Token) -> dict[str, Art]:
    """The pictures that tokens share, by name: a plate, then an emblem unless there is a sprite."""
    plate, emblem = board.plate(token.side), token.emblem if token.emblem in EMBLEMS else "unarmed"
    return {plate: PLATES[plate]} | ({} if token.sprite else {emblem: EMBLEMS[emblem]})


def trimmings(token: Token) -> tuple[Art, list[Word]]:
    """What is drawn over a token's figure: its initials, VIT, statuses and badges."""
    shapes = [box(0, 0, 12.5, 8, INK)]
    words = [Word(token.initials, 6.25, 4)]
    if token.vit is not None:
        shapes.append(box(0.5, 24.5, 31 if token.max_vit else 12, 7.5, INK))
        words.append(Word(str(token.vit), 6.5, 28.25))
        if token.max_vit:
            share = min(max(token.vit / token.max_vit, 0), 1)
            colour = "#7ddb86" if share > 0.5 else GOLD if share > 0.25 else "#ff7a59"
            shapes += [box(13, 26.5, 17, 3.5, "#6b6052"), box(13, 26.5, round(17 * share, 1), 3.5, colour)]
    if token.is_awaited:
        shapes.append(box(7, 24, 18, 8, PAPER, INK))
        words.append(Word("R?" if token.waiting else f"R{token.arrives}", 16, 28, INK))
    if token.statuses:
        shapes.append(box(20, 0, 12, 8, GOLD))
        first, *others = token.statuses
        words.append(Word(f"{first[:1]}+" if others else first[:2], 26, 4, INK))
    badges = [*["boss"] * token.boss, *["acted"] * token.acted, *token.badges]
    return (*shapes, *(shape for badge in badges for shape in BADGES[badge])), words
