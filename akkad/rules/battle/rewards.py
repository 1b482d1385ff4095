"""XP and loot, handed over as they are won."""

from collections.abc import Iterable
from dataclasses import dataclass

from akkad.rules.battle.facts.gains import LevelReached, Looted, RankReached, SetAside, Tutored
from akkad.rules.battle.facts.story import Banked
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Unit
from akkad.rules.character import MOST_AURUMS, Piece
from akkad.rules.combat.death import picked_up
from akkad.rules.combat.death import with_piece_added as with_piece_added
from akkad.rules.combat.experience import practice, reward
from akkad.rules.combat.fight_facts import Earned
from akkad.rules.combat.luck import RolledLuck
from akkad.rules.combat.workings import Workings
from akkad.rules.commerce import has_room as has_room
from akkad.rules.dice import Dice
from akkad.rules.frozen import replace
from akkad.rules.mastery import rank_in
from akkad.rules.results import Result
from akkad.rules.terms import Mastery
from akkad.rules.totals import Total


@dataclass(frozen=True)
class GrowthDice:
    """A level's dice belong to the character, not to the round in which it was reached."""

    dice: Dice
    unit_id: str

    def roll(self, sides: int, purpose: str) -> int:
        return self.dice.roll(sides, f"growth/{self.unit_id}/{purpose}")


def grant(scene: Scene, unit_id: str, earned: Result) -> None:
    """Add XP that has already been told of, and tell what comes of it."""
    unit, book = scene[unit_id], scene.book
    before = unit.fighter
    if not (before.flags.earns_xp and (earned.xp or earned.weapon_xp)):
        return
    scene.lesson += earned.xp if scene.pupil == unit_id else 0
    after, _ = reward(before, book, earned, GrowthDice(scene.dice, unit_id))
    scene.update(after)
    for level in after.character.level_ups[len(before.character.level_ups) :]:
        scene.record(LevelReached(scene.who(unit), level))
    for mastery in earned.weapon_xp if after.character.ranks is not before.character.ranks else ():
        rank = rank_in(after.character, book, mastery)
        if rank and rank != rank_in(before.character, book, mastery):
            scene.record(RankReached(scene.who(unit), mastery, rank))


def earn(scene: Scene, unit_id: str, xp: Total, practised: Mastery | None = None) -> None:
    """`practised` is the mastery of a hit or cast that earns weapon XP."""
    unit = scene[unit_id]
    if not (unit.fighter.flags.earns_xp and unit.fighter.is_alive):
        return
    luck = RolledLuck(scene.dice_for(unit_id, "practice"), practised or "")
    weapon_xp = practice(unit.fighter, scene.book, practised, luck, bool(unit.passenger))
    if xp.value:
        scene.record(Earned(scene.who(unit), xp.value, workings=Workings({"XP": xp}, tuple(luck.rolls))))
    grant(scene, unit_id, Result(xp.value, weapon_xp))


def end_lesson(scene: Scene) -> None:
    """Tutoring adds half of all that its pupil's command has earned."""
    pupil, scene.pupil = scene.pupil, ""
    if pupil and scene.lesson:
        scene.update(scene[pupil].fighter.without("tutored"))
        scene.record(Tutored(scene.who(scene[pupil]), scene.lesson // 2, scene.lesson))
        grant(scene, pupil, Result(scene.lesson // 2))


def found_piece(scene: Scene, name: str, condition: int) -> Piece:
    scene.alter(pieces_found=scene.battle.pieces_found + 1)
    return Piece(f"{scene.battle.key}-{scene.battle.pieces_found}", name, condition)


def loot(scene: Scene, finder: Unit | None, names: Iterable[str], aurums: int = 0) -> None:
    """A character keeps what it has room for, and the company the rest. Others drop it when they fall."""
    for gear in filter(None, map(scene.book.find_gear, names)):
        fighter = scene[finder.id].fighter if finder else None
        if finder and fighter and not finder.is_character and finder.side != COMPANY:
            scene.update(
                replace(fighter, flags=replace(fighter.flags, drops=(*fighter.flags.drops, gear.name)))
            )
            scene.record(Looted(scene.who(finder), gear.name))
            continue
        piece = found_piece(scene, gear.name, gear.condition)
        if finder and finder.is_character and (laden := picked_up(fighter, scene.book, piece)):
            scene.update(laden)
            scene.record(Looted(scene.who(finder), gear.name))
        else:
            scene.alter(spoils=(*scene.battle.spoils, piece))
            scene.record(SetAside(gear.name))
    if aurums and finder and (finder.is_character or finder.side != COMPANY):
        character = scene[finder.id].fighter.character
        scene.outfit(finder.id, replace(character, aurums=min(MOST_AURUMS, character.aurums + aurums)))
        scene.record(Looted(scene.who(finder), aurums=aurums))
    elif aurums:  # a recruit has no sheet to hold them, and may part from the company
        scene.alter(takings=min(MOST_AURUMS, scene.battle.takings + aurums))
        scene.record(Banked(aurums))
