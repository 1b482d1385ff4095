"""The words that name gear, and which carried pieces they fit."""

import re
from collections.abc import Sequence
from functools import lru_cache

from akkad.rules.battle.orders import Command
from akkad.rules.battle.spells import command_for
from akkad.rules.battle.state import Battle
from akkad.rules.catalogue import Gear
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Kind, Mastery, name_key

_KINDS = {"weapon": Kind.WEAPON, "spell": Kind.SPELL, "magic": Kind.SPELL, "tome": Kind.SPELL}
_KINDS |= {"staff": Kind.SPELL, "armor": Kind.ARMOR, "shield": Kind.SHIELD}
_MASTERIES = {"blade": Mastery.BLADES, "polearm": Mastery.POLEARMS}
_OTHER_WORDS = {"potion": "vulnerary", "vuln": "vulnerary", "fireball": "flame", "lockpick": "tool"}
_OTHER_WORDS |= {"dagger": "knife", "antidote": "antitoxin", "fire": "flame"}
# Known, so that they raise a doubt and are not passed over for what is equipped.
_OTHER_METALS = {"steel", "golden", "copper", "killer", "brave"}
_OTHER_WEAPONS = {"mace", "hammer", "halberd", "pike", "rapier", "scimitar", "flail", "scythe", "longsword"}


@lru_cache(maxsize=1024)
def _keys(name: str) -> tuple[str, ...]:
    return tuple(filter(None, map(name_key, re.findall(r"[^\W_]+", name))))


class GearWords:
    def __init__(self, state: Battle, book: Rulebook) -> None:
        claws = [weapon.name for unit in state.units if (weapon := unit.fighter.flags.natural_weapon)]
        carried = {piece.name for unit in state.units for piece in unit.fighter.character.gear}
        names = [[key for key in _keys(name) if not key.isdigit()] for name in (*book.gear, *claws)]
        self._whole = {"".join(name): tuple(name) for name in names if name}
        self._whole |= {"".join(name[1:]): tuple(name[1:]) for name in names if len(name) > 2}
        self._nouns = {name[-1] for name in names if name} | {
            *_KINDS,
            *_MASTERIES,
            *_OTHER_WEAPONS,
            "leather",
        }
        self._nouns -= {"door"}  # alone, it is the one on the map
        self.known = {key for name in names for key in name} - {"of"} | self._nouns | _OTHER_METALS
        self._weapons = [gear for gear in book.gear.values() if attacks(gear)]
        self.carried = {key for name in carried for key in _keys(name)}

    def could_attack(self, said: Sequence[str]) -> bool:
        return any(fits(said, gear) for gear in self._weapons)

    def at(self, said: Sequence[str]) -> tuple[tuple[str, ...], int]:
        """The piece that these words start with, as the keys of its words, and how many it takes."""
        keys = [_OTHER_WORDS.get(key, key) for key in map(name_key, said)]
        found: tuple[tuple[str, ...], int] = (), 0
        for size in range(1, len(keys) + 1 if keys[0] else 0):
            run = keys[:size]
            if run[-1] and (whole := self._whole.get("".join(key for key in run if key != "and"))):
                found = (whole, size) if run[-1] != "and" != run[0] else found
            elif run[-1] in self._nouns and all(key in self.known for key in run):
                found = tuple(run), size
        piece, size = found
        if piece and said[size : size + 3 : 2] == ("(", ")") and said[size + 1].isdigit():
            return (*piece, said[size + 1]), size + 3
        return found


def attacks(gear: Gear) -> bool:
    return command_for(gear) is Command.ATTACK


def fits(said: Sequence[str], gear: Gear) -> bool:
    """Every word must be true of it, so an iron axe is never a bronze one."""
    own = _keys(gear.name)
    return all(
        key in own
        or (key.isdigit() and not any(each.isdigit() for each in own))
        or (key in _KINDS and gear.kind is _KINDS[key])
        or (key in _MASTERIES and gear.mastery is _MASTERIES[key])
        or (key in ("bow", "axe", "spear") and own[-1].endswith(key))
        for key in said
    )


def is_one_of(gear: Gear, names: Sequence[str]) -> bool:
    """By the name of the book's piece that it is, or was copied from."""
    return any(set(_keys(name)) <= set(_keys(gear.original)) for name in names)
