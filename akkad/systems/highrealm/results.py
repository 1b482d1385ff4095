"""What a chapter awards, and how the points are spent."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from akkad.rules.refusal import Refusal
from akkad.rules.terms import name_key
from akkad.rules.wording import counted, listed
from akkad.systems.changes import (
    Change,
    afford,
    find,
    namesake,
    pick,
    shifted,
    with_new_row,
    with_row,
    xp_phrase,
)
from akkad.systems.entries import asked, every, number, signed, text
from akkad.systems.highrealm.character import (
    FIXED_STATS,
    HIGHEST_LEVEL,
    Approach,
    Asset,
    Character,
    Focus,
    Name,
    Specialisation,
    Stat,
    Training,
)
from akkad.systems.highrealm.creation import focus_problems
from akkad.systems.highrealm.derived import approach, essence, hp, stamina, xp_to_leave
from akkad.systems.highrealm.training import CLASSES, SKILLS, Ladder, aspect_budget, aspects

Told = tuple[Character, list[str]]
Points = Annotated[int, number("Points", "With 0, a new one is taken up at Beginner.")]


def gain_xp(character: Character, amount: int) -> Told:
    level, xp = character.level, character.xp + amount
    while level < HIGHEST_LEVEL and xp >= xp_to_leave(level):
        level, xp = level + 1, xp - xp_to_leave(level)
    lost = xp if level == HIGHEST_LEVEL else 0
    owed = character.gains_owed + level - character.level
    told = [xp_phrase(amount, "XP", (character.level, level), lost)] if amount else []
    return replace(character, level=level, xp=xp - lost, gains_owed=owed), told


def settled(character: Character) -> Character:
    return gain_xp(character, 0)[0]


def revived(character: Character) -> Told:
    if (meter := hp(character)).left or not meter.allowed:
        return character, []
    return replace(character, wounds=meter.allowed - 1), ["has 1 HP"]


@dataclass(frozen=True)
class Result(Change[Character]):
    title = "Award"
    gm_only = True

    xp: Annotated[int, number("XP", highest=99_999)] = 0
    hp: Annotated[int, signed("HP", "Healed, or with a minus sign lost.")] = 0
    stamina: Annotated[int, signed("Stamina", "Regained, or with a minus sign lost.")] = 0
    essence: Annotated[int, signed("Essence", "Regained, or with a minus sign lost.")] = 0

    def _changed(self, character: Character) -> Told:
        after, gained = gain_xp(character, self.xp)
        wounds, hurt = shifted(hp(after), self.hp, "HP")
        stamina_spent, tired = shifted(stamina(after), self.stamina, "stamina")
        essence_spent, drained = shifted(essence(after), self.essence, "essence")
        after = replace(after, wounds=wounds, stamina_spent=stamina_spent, essence_spent=essence_spent)
        return after, gained + hurt + tired + drained


@dataclass(frozen=True)
class GainStats(Change[Character]):
    title = "Give a level's stat gains"
    gm_only = True

    gains: Annotated[
        dict[Stat, Annotated[int, number("Gain")]],
        asked("Gains", f"Levels never raise {listed(FIXED_STATS, 'or')}."),
        every(Stat),
    ]
    levels: Annotated[int, number("Levels that these cover", lowest=1)] = 1

    def _changed(self, character: Character) -> Told:
        if self.levels > character.gains_owed:
            owed = counted(character.gains_owed, "level")
            raise Refusal(f"Gains are owed for {owed}. Cover no more than that, or award XP first.")
        if fixed := [stat for stat in FIXED_STATS if self.gains[stat]]:
            raise Refusal(f"Levels never raise {listed(fixed, 'or')}. Enter 0 there.")
        stats = {stat: character.stats[stat] + self.gains[stat] for stat in Stat}
        risen = listed(f"{stat} +{gain}" for stat, gain in self.gains.items() if gain) or "no stats"
        after = replace(character, stats=stats, gains_owed=character.gains_owed - self.levels)
        return after, [f"gains {risen} for {counted(self.levels, 'level')}"]


def _require_sound_focus(character: Character) -> None:
    if problems := [found.message for found in focus_problems(character)]:
        raise Refusal(" ".join(problems))


@dataclass(frozen=True)
class SetStat(Change[Character]):
    title = "Change a stat, outside levelling"
    gm_only = True
    subject = "stat"

    stat: Annotated[Stat, asked("Stat")]
    score: Annotated[int, number("Score")]

    @classmethod
    def opening(cls, character: Character, named: str) -> dict[str, Any]:
        return {"score": character.stats[Stat(named)]} if named in character.stats else {}

    def _changed(self, character: Character) -> Told:
        if self.stat is Stat.HP and self.score < 1:
            raise Refusal("Health Points must be at least 1. To put someone out of the fight, take HP away.")
        after = replace(character, stats=character.stats | {self.stat: self.score})
        if self.stat is Stat.CHA:
            _require_sound_focus(after)
        # A pool that shrinks forgets whatever was lost beyond its new size.
        after = replace(
            after,
            wounds=hp(after).spent,
            stamina_spent=stamina(after).spent,
            essence_spent=essence(after).spent,
        )
        return after, [f"goes from {self.stat} {character.stats[self.stat]} to {self.score}"]


def _trained(
    ladder: Ladder, held: tuple[Training, ...], level: int, name: str, points: int
) -> tuple[tuple[Training, ...], str]:
    known = find(held, name)
    if known and not points:
        raise Refusal(f"{known.name} is already on the sheet. Put at least 1 point into it.")
    before = known or Training(name)
    after = replace(before, points=before.points + points)
    if after.points > ladder.most:
        room = counted(max(0, ladder.most - before.points), "more point")
        raise Refusal(f"A {ladder.noun} holds {ladder.most} points. Put at most {room} into {before.name}.")
    afford(ladder.budget(held, level), points, ladder.point)
    reached = f"{after.points}, {ladder.tier(after.points)}"
    told = f"puts {counted(points, ladder.point)} into {after.name} ({reached})"
    return with_row(held, after), told


@dataclass(frozen=True)
class TrainClass(Change[Character]):
    title = "Put points into a class"

    name: Annotated[str, text("Class", "One on the sheet, or a new one.")]
    points: Points = 1

    def _changed(self, character: Character) -> Told:
        classes, told = _trained(CLASSES, character.classes, character.level, self.name, self.points)
        return replace(character, classes=classes), [told]


@dataclass(frozen=True)
class TrainSkill(Change[Character]):
    title = "Put points into a skill"

    name: Annotated[str, text("Skill", "One on the sheet, or a new one.")]
    points: Points = 1

    def _changed(self, character: Character) -> Told:
        skills, told = _trained(SKILLS, character.skills, character.level, self.name, self.points)
        return replace(character, skills=skills), [told]


@dataclass(frozen=True)
class Specialise(Specialisation, Change[Character]):
    title = "Specialise in an aspect of a skill"

    def _changed(self, character: Character) -> Told:
        skill = pick(character.skills, self.skill, "skill")
        if name_key(self.aspect) in ("", *map(name_key, aspects(character, skill))):
            raise Refusal(f"Name an aspect of {skill.name} that is not chosen yet.")
        if (budget := aspect_budget(character, skill)).left < 1:
            advice = "Raise it a tier first." if skill.points < SKILLS.most else "Choose another skill."
            allowed = counted(budget.allowed, "specialisation")
            raise Refusal(f"{skill.name} is at {SKILLS.tier(skill.points)}, which allows {allowed}. {advice}")
        chosen = (*character.specialisations, Specialisation(skill.name, self.aspect))
        return replace(character, specialisations=chosen), [f"specialises in {self.aspect} for {skill.name}"]


@dataclass(frozen=True)
class Refocus(Change[Character]):
    title = "Change the focus of Charisma"
    gm_only = True

    focus: Focus

    @classmethod
    def opening(cls, character: Character, named: str) -> dict[str, Any]:
        return {"focus": character.focus}

    def _changed(self, character: Character) -> Told:
        after = replace(character, focus=self.focus)
        _require_sound_focus(after)
        return after, [f"now has {listed(f'{which} {approach(after, which).value}' for which in Approach)}"]


@dataclass(frozen=True)
class Grant(Asset, Change[Character]):
    title = "Give or rewrite equipment or an ability"
    gm_only = True
    subject = "name"

    @classmethod
    def opening(cls, character: Character, named: str) -> dict[str, Any]:
        asset = namesake(character.assets, named)
        return vars(asset).copy() if asset else {}

    def _changed(self, character: Character) -> Told:
        asset = Asset(**vars(self))
        if namesake(character.assets, self.name):
            return replace(character, assets=with_row(character.assets, asset)), [f"has {self.name} changed"]
        return replace(character, assets=with_new_row(character.assets, asset)), [f"receives {self.name}"]


@dataclass(frozen=True)
class Ready(Change[Character]):
    title = "Use or put away equipment or an ability"
    subject = "name"

    name: Name
    active: Annotated[bool, asked("In use")] = True

    @classmethod
    def opening(cls, character: Character, named: str) -> dict[str, Any]:
        asset = find(character.assets, named)
        return {"active": asset.active} if asset else {}

    def _changed(self, character: Character) -> Told:
        asset = replace(pick(character.assets, self.name, "item or ability"), active=self.active)
        told = f"{'readies' if self.active else 'puts away'} {asset.name}"
        return replace(character, assets=with_row(character.assets, asset)), [told]


@dataclass(frozen=True)
class Discard(Change[Character]):
    title = "Give up equipment or an ability"
    question = "Give it up? Only a GM can bring it back."

    name: Name

    def _changed(self, character: Character) -> Told:
        asset = pick(character.assets, self.name, "item or ability")
        kept = tuple(other for other in character.assets if other is not asset)
        return replace(character, assets=kept), [f"gives up {asset.name}"]
