"""A file holds only what the site's own forms could have made. A map may still have problems, for Check."""

from collections.abc import Iterable
from typing import Any

from akkad.rules.battle.ground import TERRAIN_OF, check_size
from akkad.rules.battle.map_text import LONGEST_SCENARIO_TEXT, MOST_MARKS, write_plan
from akkad.rules.battle.plan import LONGEST_NAME, MOST_PLACEMENTS, Plan
from akkad.rules.battle.scenario.vocabulary import GOALS, Direction, Do, Objective
from akkad.rules.bestiary import Enemy
from akkad.rules.catalogue import Gear, Scale, Trait
from akkad.rules.character import MOST_AURUMS
from akkad.rules.document import HIGHEST_NUMBER, MOST_PIECES, MOST_TRAITS
from akkad.rules.homebrew import MOST_HOMEBREW, Amendments
from akkad.rules.levels import HIGHEST_LEVEL
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK, Rulebook
from akkad.rules.terms import Stat, name_key
from campaigns.battles.artworks import is_sound
from campaigns.battles.bestiary.naming import LONGEST_ENEMY_NAME
from campaigns.battles.maps.files.parcel import Parcel, belongings
from campaigns.battles.maps.picture.keeping import keys_of
from campaigns.battles.maps.references import check_limits, lines_of, tiles_named
from campaigns.house_rules.homebrew_forms import BLANKS, HomebrewForm
from sheets.merging import untouched
from sheets.sprites.costume import Costume


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise Refusal(fault)


def _within(numbers: Iterable[Any], lowest: int, highest: int) -> bool:
    return all(lowest <= number <= highest for number in numbers)


def _check_plan(plan: Plan) -> None:
    ground = plan.ground
    is_drawn = len(set(map(len, ground.rows))) == 1 and set("".join(ground.rows)) <= TERRAIN_OF.keys()
    _require(is_drawn and ground.width, "its map cannot be drawn")
    check_size(ground.height, ground.width)
    _require(0 < len(plan.name.strip()) <= len(plan.name) <= LONGEST_NAME, "its map has no proper name")
    things: tuple[Any, ...] = (*ground.obstacles, *ground.caches, *ground.mines, *plan.placements)
    marks = [*(thing.tile for thing in things), *ground.roofs, *ground.unbreakable, *plan.deployment]
    _require(len(marks) <= 2 * MOST_MARKS, "too much lies on its map")
    _require(all(tile in ground for tile in (*marks, *tiles_named(plan))), "something lies off its map")
    for line in lines_of(plan):
        is_stray = isinstance(line, Objective) and line.kind not in GOALS[line.role]
        is_empty = isinstance(line, Direction) and line.kind is Do.AIM
        _require(not (is_stray or is_empty), "one of its objectives makes no sense")
    check_limits(plan)
    _require(len(write_plan(plan)) <= LONGEST_SCENARIO_TEXT, "its map is too long")


def _build(gear: Gear) -> tuple[object, ...]:
    """Which numbers it has at all."""
    numbers = (gear.mastery, gear.rank, gear.might, gear.accuracy, gear.defense, gear.power)
    return gear.kind, gear.use, *(number is None for number in numbers)


BUILDS = {_build(each) for each in (*BOOK.gear.values(), *BLANKS.values()) if isinstance(each, Gear)}


def _check_homebrew(entry: Gear | Trait) -> None:
    fault = f"the homebrew “{entry.name[:LONGEST_NAME]}” is not as the site would make it"
    if isinstance(entry, Gear):
        scales = [each for each in vars(entry).values() if isinstance(each, Scale)]
        numbers = [value for name, value in vars(entry).items() if type(value) is int and name != "cost"]
        numbers += [number for each in scales for number in (each.times, each.over, each.plus)]
        _require(_within(numbers, -HIGHEST_NUMBER, HIGHEST_NUMBER), fault)
        _require(
            _build(entry) in BUILDS and all(each.over > 0 for each in scales) and not entry.family, fault
        )
    sent = HomebrewForm(entry, untouched(HomebrewForm(entry, None, is_new=True)), is_new=True)
    _require(sent.is_valid() and name_key(entry.name) and not entry.aliases, fault)


def _check_enemy(enemy: Enemy, book: Rulebook) -> None:
    name, character, flags = enemy.name[:LONGEST_NAME], enemy.character, enemy.flags
    claws = flags.natural_weapon
    counts = [*character.stats.values(), *character.growths.values(), flags.defense, flags.exp_rate]
    counts += [piece.condition for piece in character.gear]
    counts += [claws.might, claws.accuracy, claws.crit, claws.farthest] if claws else []
    sound = (
        0 < len(enemy.name.strip()) <= len(enemy.name) <= LONGEST_ENEMY_NAME,
        character.stats.keys() == character.growths.keys() == set(Stat) and character.stats[Stat.VIT],
        _within(counts, 0, HIGHEST_NUMBER),
        1 <= character.level <= HIGHEST_LEVEL and 0 <= character.aurums <= MOST_AURUMS,
        max(len(character.gear), len(flags.drops)) <= MOST_PIECES and len(character.traits) <= MOST_TRAITS,
        len(enemy.description) <= 2000 and not character.level_ups,
    )
    _require(all(sound), f"the enemy “{name}” is not as the site would make it")
    traits = {held.name for held in character.traits}
    for held in belongings(enemy):
        known = book.traits if held in traits else book.gear
        _require(
            held in known, f"{name} has “{held[:LONGEST_NAME]}”, which is neither in the file nor in the book"
        )


def _check_pictures(parcel: Parcel) -> None:
    plan, kinds = parcel.plan, {key: kind for key, (kind, _) in parcel.pictures.items()}
    _require(bool(plan.tracing) == bool(plan.ground.backdrop), "its map has half a picture")
    _require(keys_of(plan).items() <= kinds.items(), "its map's picture is missing")
    faces = [kinds[key] for key in kinds.keys() - keys_of(plan).keys()]
    is_few = set(faces) <= {"portrait", "sprite"} and len(faces) <= 4 * MOST_PLACEMENTS
    _require(is_few, "it has more pictures than a map can need")
    _require(all(is_sound(*picture) for picture in parcel.pictures.values()), "a picture cannot be read")


def _check_faces(parcel: Parcel) -> None:
    names = {name_key(face.name) for face in parcel.faces} - {""}
    _require(len(names) == len(parcel.faces), "a face has no name, or two share one")
    _require(len(names) <= 3 * MOST_PLACEMENTS, "it has more faces than a map can need")
    kinds = {key: kind for key, (kind, _) in parcel.pictures.items()}
    for face in parcel.faces:
        is_sound_face = len(face.name) <= LONGEST_NAME and (not face.costume or Costume.read(face.costume))
        _require(
            bool(is_sound_face), f"the face of “{face.name[:LONGEST_NAME]}” is not as the site would make it"
        )
        _require(face.pictures.items() <= kinds.items(), f"a picture of {face.name} is missing")


def inspect(parcel: Parcel) -> None:
    _check_plan(parcel.plan)
    _check_pictures(parcel)
    _check_faces(parcel)
    is_few = len(parcel.enemies) <= MOST_PLACEMENTS and len(parcel.homebrew) <= MOST_HOMEBREW
    _require(is_few, "it has more enemies or homebrew than a map can need")
    for named in (parcel.enemies, parcel.homebrew):
        _require(len({name_key(each.name) for each in named}) == len(named), "two things in it share a name")
    amendments = Amendments()
    for entry in parcel.homebrew:
        _check_homebrew(entry)
        amendments = amendments.with_entry(entry)
    book = amendments.as_rulebook()
    for enemy in parcel.enemies:
        _check_enemy(enemy, book)
