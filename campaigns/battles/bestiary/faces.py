"""The faces of a campaign's people. It gives one for whoever it is asked about: take units from a vantage."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db import connection

from akkad.rules.battle.state import Unit
from akkad.rules.bestiary import BESTIARY, Enemy
from akkad.rules.character import Character
from akkad.rules.combat.fighter import Fighter
from akkad.rules.terms import name_key
from campaigns.battles import artworks
from sheets.faces import Face, portrait_address
from sheets.models import Party
from sheets.sprites.casting import NOBODY, calling, figure_for
from sheets.sprites.costume import Costume, data_address

LARGEST_SPRITE = 4096  # bytes; ours are under 1,200, but a campaign's file may hold anything
READY = {enemy.name: key for key, enemy in BESTIARY.items()}
LETTERED = re.compile(r"(.+) ([A-Z]{1,2})")
COPIED = re.compile(r" \(level [\d, ]+\)$")

# Every battle page asks this, and the ORM takes longer to word it than the database does to answer.
CHOICES = f"""
    SELECT s.id, s.uid, s.portrait, s.costume, p.data FROM sheets_sheet s
    LEFT JOIN sheets_picture p
        ON p.sheet_id = s.id AND p.kind = 'sprite' AND length(p.data) <= {LARGEST_SPRITE}
    WHERE s.party_id = %s AND s.kind = 'character'
    UNION ALL
    SELECT 0, l.name, l.portrait, l.costume, a.data FROM battles_likeness l
    LEFT JOIN battles_artwork a
        ON a.campaign_id = l.campaign_id AND a.key = l.sprite AND length(a.data) <= {LARGEST_SPRITE}
    WHERE l.campaign_id = %s
"""


class Choice(NamedTuple):
    """What was uploaded or picked for a sheet or a name."""

    sheet: int  # 0 for a name
    portrait: str  # a sheet's digest, or an artwork's key
    costume: str
    upload: bytes | None


class Looks(NamedTuple):
    """What comes of someone's choices."""

    costume: Costume
    upload: bytes | None = None
    portrait: str = ""
    sheet: int = 0

    @property
    def sprite(self) -> str:
        return data_address(self.upload, "webp") if self.upload else self.costume.address


def _looks(choices: list[Choice], usual: Costume, place: int = 0) -> Looks:
    """The first choice gives the portrait, and the first that has one gives the sprite."""
    if not choices:
        return Looks(usual.varied(place))
    portrait, sheet = choices[0].portrait, choices[0].sheet
    for each in choices:
        if each.upload or each.costume:
            return Looks((Costume.read(each.costume) or usual).varied(place), each.upload, portrait, sheet)
    return Looks(usual.varied(place), None, portrait, sheet)


def _figure(character: Character, foe: bool) -> str:
    return figure_for(
        calling(character.ranks, [piece.name for piece in character.gear]), character.is_riding, foe
    )


def _unready(kind: str, foe: Fighter | Enemy) -> Costume:
    """For a campaign's own enemy, from what the viewer can tell of it."""
    flags = foe.flags
    if flags.natural_weapon or flags.monster:
        return Costume.by_lot("anzu" if flags.flier else "gallu" if flags.monster else "lion", kind)
    return Costume.by_lot(_figure(foe.character, foe=True), kind)


@dataclass(frozen=True)
class Faces:
    """Each sprite's address holds the picture itself, so a board makes no request for it."""

    sheets: Mapping[str, Choice] = field(default_factory=dict)  # by uid
    names: Mapping[str, Choice] = field(default_factory=dict)  # by `name_key`
    portraits: bool = True

    def of(self, someone: Unit | Fighter | Enemy, called: str = "") -> Face:
        """`called` is the name that a map gives an enemy."""
        return self._face(self.looks_of(someone, called))

    def of_sheet(self, uid: str) -> Face | None:
        """For want of the character itself, which `of` takes: with no sprite chosen, it has no weapon."""
        choice = self.sheets.get(uid)
        return self._face(_looks([choice], Costume.by_lot(NOBODY, uid))) if choice else None

    def looks_of(self, someone: Unit | Fighter | Enemy, called: str = "") -> Looks:
        if isinstance(someone, Enemy):
            return self._foe(called or someone.name, someone.name, someone)
        if isinstance(someone, Fighter):
            is_character = someone.id in self.sheets or someone.flags.earns_xp
            return self._character(someone) if is_character else self._foe(someone.name, "", someone)
        if someone.is_character:
            return self._character(someone.fighter)
        return self._foe(someone.unmet or someone.name, someone.kind, someone.fighter)

    def _character(self, fighter: Fighter) -> Looks:
        choices = [self.sheets[fighter.id]] if fighter.id in self.sheets else []
        return _looks(choices, Costume.by_lot(_figure(fighter.character, foe=False), fighter.id))

    def _foe(self, name: str, kind: str, foe: Fighter | Enemy) -> Looks:
        lettered = LETTERED.fullmatch(name) if name != kind else None
        plain, place = (lettered[1], ord(lettered[2][-1]) - ord("A")) if lettered else (name, 0)
        kind = kind or plain
        origin = COPIED.sub("", kind)
        usual = Costume.usual(READY[origin]) if origin in READY else _unready(kind, foe)
        keys = map(name_key, dict.fromkeys((name, plain, kind, origin)) if self.names else ())
        return _looks([self.names[key] for key in keys if key in self.names], usual, place)

    def _face(self, looks: Looks) -> Face:
        sprite = looks.sprite
        if not (looks.portrait and self.portraits):
            return Face(sprite)
        if looks.sheet:
            return Face(sprite, portrait_address(looks.sheet, looks.portrait))
        return Face(sprite, artworks.address(looks.portrait))


def faces_of(party: Party, portraits: bool = True) -> Faces:
    """Only members can fetch a sheet's portrait, so a page for anyone else goes without portraits."""
    sheets, names = {}, {}
    with connection.cursor() as cursor:
        cursor.execute(CHOICES, [party.pk, party.pk])
        for sheet, name, portrait, costume, upload in cursor.fetchall():
            choice = Choice(sheet, portrait, costume, upload and bytes(upload))
            if sheet:
                sheets[name] = choice
            else:
                names[name_key(name)] = choice
    return Faces(sheets, names, portraits)
