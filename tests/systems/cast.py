"""A character in each of the three games, and a way to try every fall of the dice."""

from collections import Counter
from fractions import Fraction

from akkad.systems.entries import read
from akkad.systems.highrealm import character as highrealm
from akkad.systems.kidou import character as kidou
from akkad.systems.roll_under import character as roll_under


def _built(game, defaults, changes):
    """A keyword in capitals sets that stat or skill; any other sets a field."""
    given = {
        name: dict(scores) for name, scores in vars(game.blank_character()).items() if type(scores) is dict
    }
    for name, value in (defaults | changes).items():
        if not name.isupper():
            given[name] = value
        elif name in game.Stat.__members__:
            given["stats"][game.Stat[name]] = value
        else:
            given["skills"][game.Skill[name]] = value
    return read(game.Character, given)


def reaper(**changes):
    """36 HP."""
    return _built(kidou, {"STR": 8, "END": 6, "MND": 6}, changes)


def mage(**changes):
    stats = {"BODY": 4, "COMBAT": 3, "MIND": 6, "SPIRIT": 5, "LUCK": 2}
    return _built(roll_under, stats | {"max_hp": 20, "max_mana": 20}, changes)


def knight(**changes):
    stats = {"INIT": 10, "MOV": 5, "STAM": 50, "SE": 30, "STR": 12, "MP": 4, "DEF": 15, "MDEF": 8}
    return _built(highrealm, stats | {"SKL": 10, "MBL": 9, "CHA": 3, "race": "Elhdes"}, changes)


def messages(findings):
    return [found.message for found in findings]


class _UnscriptedError(Exception):
    pass


class _Path:
    def __init__(self, faces):
        self.faces = list(faces)

    def roll(self, sides, purpose):
        if not self.faces:
            raise _UnscriptedError(sides)
        return self.faces.pop(0)


def every_fall(roll, character):
    """The share of each result, found by making the roll with every sequence of faces."""
    found, paths = Counter(), [((), Fraction(1))]
    while paths:
        faces, share = paths.pop()
        try:
            found[roll.make(character, _Path(faces)).result] += share
        except _UnscriptedError as wanted:
            (sides,) = wanted.args
            paths += [((*faces, face), share / sides) for face in range(1, sides + 1)]
    return dict(found)


class Recording:
    """Every die shows its top face, and what was asked is kept."""

    def __init__(self):
        self.asked = []

    def roll(self, sides, purpose):
        self.asked.append((sides, purpose))
        return sides
