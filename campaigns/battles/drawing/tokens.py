"""A unit as it is drawn, and the parts that both SVG and PNG make it of."""

from collections.abc import Collection, Iterable, Sequence
from typing import Literal, NamedTuple

from akkad.rules.battle.sides import COMPANY, OPPOSITION
from akkad.rules.battle.state import Battle as State
from akkad.rules.battle.state import Unit
from akkad.rules.battle.tags import tags_for
from akkad.rules.battle.tiles import Tile
from akkad.rules.combat.fighter import max_vit
from akkad.rules.rulebook import Rulebook
from campaigns.battles.bestiary.faces import Faces
from campaigns.battles.drawing.shapes import GOLD
from campaigns.battles.drawing.tokens_art import BAR, FACTION_PLATES

Badge = Literal["quarry", "ward", "talk"]
BADGE_NAMES = {"quarry": "To be defeated", "ward": "Must live", "talk": "Will talk"}


class Token(NamedTuple):
    tile: Tile
    side: str
    name: str
    sprite: str = ""  # a `Face.sprite`
    vit: int | None = None  # None if it is not known
    max_vit: int | None = None
    statuses: tuple[str, ...] = ()
    acted: bool = False
    boss: bool = False
    arrives: int = 1  # a later round is drawn faint, with its number
    badges: tuple[Badge, ...] = ()
    waiting: bool = False  # for an event to call it; drawn faint too
    id: str = ""  # of its unit
    tag: str = ""  # see `tagged`

    @property
    def is_awaited(self) -> bool:
        return self.waiting or self.arrives > 1

    @property
    def worn(self) -> list[str]:
        """Its BADGES."""
        return [*["boss"] * self.boss, *["acted"] * self.acted, *self.badges]

    @property
    def description(self) -> str:
        details = [self.name, self.side, "boss" * self.boss]
        if self.vit is not None:
            details.append(f"VIT {self.vit} of {self.max_vit}" if self.max_vit else f"VIT {self.vit}")
        details += *self.statuses, "has acted" * self.acted
        if self.is_awaited:
            details.append("waits for an event" if self.waiting else f"arrives in round {self.arrives}")
        for badge in self.badges:
            details.append(BADGE_NAMES[badge].lower())
        return ", ".join(filter(None, details))


def token_of(unit: Unit, book: Rulebook, faces: Faces, badges: tuple[Badge, ...] = ()) -> Token:
    fighter, is_awaited = unit.fighter, unit.presence == "awaited"
    is_gauged = not (unit.masked or is_awaited)
    statuses = tuple(status.name for status in fighter.statuses) if fighter.statuses else ()
    return Token(
        unit.tile,
        unit.side,
        fighter.name,
        faces.looks_of(unit).sprite,
        vit=fighter.vit if is_gauged else None,
        max_vit=max_vit(fighter, book) if is_gauged else None,
        statuses=(*statuses, "Carrying") if unit.passenger else statuses,
        acted=unit.done,
        boss=fighter.flags.boss,
        arrives=unit.arrives if is_awaited else 1,
        badges=badges,
        waiting=is_awaited and unit.waiting,
        id=fighter.id,
        tag=unit.tag,
    )


def tagged(tokens: Collection[Token]) -> list[Token]:
    """Each with a tag, though it be unmet or from a battle of 0.1.0. On a plan, those of a name share one."""
    bare = {token.id or token.name: token.name for token in tokens if not token.tag}
    if not bare:
        return list(tokens)
    tags = dict(zip(bare, tags_for(list(bare.values()), (token.tag for token in tokens)), strict=True))
    return [token if token.tag else token._replace(tag=tags[token.id or token.name]) for token in tokens]


def stacked(tokens: Iterable[Token]) -> list[Token]:
    """Lowest first: of those awaited on one tile, the next to come is on top."""
    return sorted(tokens, key=lambda token: (not token.waiting, -token.arrives))


def factions_of(state: State) -> tuple[str, ...]:
    """In the order that gives them their plates, which does not change as they go in and out of sight."""
    return tuple(dict.fromkeys([*state.banners, *(faction.name for faction in state.factions)]))


def plate_of(side: str, factions: Sequence[str]) -> str:
    """Its name among PLATES."""
    if side in (COMPANY, OPPOSITION):
        return side.lower()
    return f"faction-{factions.index(side) % FACTION_PLATES if side in factions else 0}"


def labels(token: Token) -> list[tuple[str, str]]:
    """Each of LABELS that it has besides its tag, with the text."""
    found = []
    if token.is_awaited:
        found.append(("due", "R?" if token.waiting else f"R{token.arrives}"))
    elif token.vit is not None:
        found.append(("vit", str(token.vit)))
    if token.statuses:
        first, *others = token.statuses
        found.append(("status", f"{first[:1]}+" if others else first[:2]))
    return found


def bar(token: Token) -> tuple[float, str] | None:
    """The length and colour of its bar of VIT."""
    if token.vit is None or not token.max_vit:
        return None
    share = min(max(token.vit / token.max_vit, 0), 1)
    return round(BAR * share, 1), "#5fe070" if share > 0.5 else GOLD if share > 0.25 else "#ff6a45"
