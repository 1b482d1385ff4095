"""Class levels and skill levels."""

from dataclasses import dataclass

from akkad.rules.creation.findings import Budget
from akkad.rules.terms import name_key
from akkad.systems.highrealm.character import Character, Training

TIERS = ("Beginner", "Trained", "Skilled", "Expert", "Master")


@dataclass(frozen=True)
class Ladder:
    noun: str
    per_tier: int
    per_level: int

    @property
    def title(self) -> str:
        return f"{self.noun.title()} points"

    @property
    def point(self) -> str:
        return f"{self.noun} point"

    @property
    def most(self) -> int:
        return self.per_tier * (len(TIERS) - 1)

    def step(self, points: int) -> int:
        return min(points, self.most) // self.per_tier

    def tier(self, points: int) -> str:
        return TIERS[self.step(points)]

    def budget(self, held: tuple[Training, ...], level: int) -> Budget:
        """Level 1 gives its points too, or level 100 would fall short of the book's own example."""
        return Budget(sum(training.points for training in held), self.per_level * level)


CLASSES = Ladder("class", per_tier=10, per_level=1)
SKILLS = Ladder("skill", per_tier=5, per_level=2)


def ladders(character: Character) -> dict[Ladder, tuple[Training, ...]]:
    return {CLASSES: character.classes, SKILLS: character.skills}


def aspects(character: Character, skill: Training) -> list[str]:
    key = name_key(skill.name)
    return [chosen.aspect for chosen in character.specialisations if name_key(chosen.skill) == key]


def aspect_budget(character: Character, skill: Training) -> Budget:
    return Budget(len(aspects(character, skill)), SKILLS.step(skill.points))
