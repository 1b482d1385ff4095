"""Enemies. The book has none, so these templates are the project's own."""

from dataclasses import dataclass, field, replace

from akkad.rules.catalogue import load
from akkad.rules.character import Character
from akkad.rules.combat.fighter import Fighter, Flags, fresh_fighter
from akkad.rules.document import HIGHEST_NUMBER, SheetDocument
from akkad.rules.rulebook import BOOK, Rulebook
from akkad.rules.terms import Stat


@dataclass(frozen=True)
class Enemy:
    name: str
    character: Character
    flags: Flags
    description: str = ""
    shown: bool = False  # players may read its entry before they meet it

    def fighter(self, book: Rulebook, id: str, name: str = "") -> Fighter:
        return fresh_fighter(id, name or self.name, self.character, book, replace(self.flags, earns_xp=False))

    def at_level(self, level: int) -> "Enemy":
        """A copy on average growths, up or down."""
        character = self.character

        def grown(stat: Stat) -> int:
            rate = character.growths[stat]
            change = rate * (level - 1) // 100 - rate * (character.level - 1) // 100
            return min(HIGHEST_NUMBER, max(int(stat is Stat.VIT), character.stats[stat] + change))

        stats = {stat: grown(stat) for stat in Stat}
        return replace(self, character=replace(character, level=level, stats=stats))


@dataclass(frozen=True)
class Template:
    key: str
    description: str
    sheet: SheetDocument
    flags: Flags = field(default_factory=Flags)

    @property
    def enemy(self) -> Enemy:
        character = replace(self.sheet.to_character(BOOK), aurums=0)
        return Enemy(self.sheet.name, character, replace(self.flags, earns_xp=False), self.description)


BESTIARY = {template.key: template.enemy for template in load("bestiary", Template)}
