"""Who may know each field of a battle's state. A field that is not listed here reaches no side.

A side's view is built from the listed fields alone, and the rest take their defaults. A test fails for a
field, or a class within `Battle`, about which this file says nothing.
"""

from functools import cache
from typing import Any, NamedTuple, TypeVar

from akkad.rules.battle.ground import Cache, Ground, Mine, Obstacle
from akkad.rules.battle.looks import Backdrop
from akkad.rules.battle.scenario.progress import Aim, Talk, Verdict
from akkad.rules.battle.scenario.vocabulary import Loot, Objective
from akkad.rules.battle.sides import Faction
from akkad.rules.battle.state import Battle, Omen, Unit, Zone
from akkad.rules.character import Character, Piece
from akkad.rules.combat.fighter import Fighter, Flags, NaturalWeapon
from akkad.rules.combat.status import Status
from akkad.rules.frozen import partial_copy

Thing = TypeVar("Thing")


class Permit(NamedTuple):
    """Each is a list of fields, with spaces between."""

    open: str = ""  # to any side that sees the thing
    stats: str = ""  # likewise, unless the unit's stats are hidden
    own: str = ""  # to the unit's own side
    sifted: str = ""  # `secrecy` works out how much of it to show
    secret: str = ""


PERMITS: dict[type, Permit] = {
    Battle: Permit(
        open="key objective fog round phase chest spoils format takings banners",
        sifted="ground units factions zones omens aims talks verdict",
        secret="memories set_rolls pieces_found salt deployment sightings script fired cancelled latecomers",
    ),
    Ground: Permit(open="rows roofs unbreakable looks", sifted="obstacles caches mines backdrop"),
    Backdrop: Permit(open="picture rows crisp"),
    Obstacle: Permit(open="tile door vit sealed"),
    Cache: Permit(open="tile kind opened", secret="gear aurums sealed"),
    Mine: Permit(open="tile side layer"),
    Zone: Permit(open="kind centre side turns"),
    Omen: Permit(open="attacker target roll dice side round"),
    Aim: Permit(sifted="objective state"),
    Objective: Permit(open="role kind tiles number", sifted="names reward"),
    Loot: Permit(open="xp aurums gear"),
    Talk: Permit(open="speaker listener"),
    Verdict: Permit(open="outcome confirmed round_over"),
    Faction: Permit(open="name", sifted="allies"),
    Unit: Permit(
        open="side tile presence kind passenger done stirred tag",
        own="stance arrives goal leader turned",
        sifted="fighter masked",
        secret="extra_turns unmet called group waiting",
    ),
    Fighter: Permit(open="id name", sifted="character vit flags statuses"),
    Flags: Permit(
        open="monster flier hidden",
        stats="earns_xp exp_rate defense swimmer boss",
        own="drops",
        sifted="natural_weapon",
    ),
    NaturalWeapon: Permit(open="name farthest", stats="might accuracy crit"),
    Status: Permit(
        open="name effect turns fades until_phase fresh harmful from_trait",
        stats="modifiers amount",
        sifted="source",
    ),
}
# Shown whole or not at all, with all that they hold: a sheet, which every member can read, and its gear.
WHOLES = (Character, Piece)


def permitted(thing: Thing, /, *, stats: bool = True, own: bool = False, **sifted: Any) -> Thing:
    """A copy with only what the viewer may know, and the values that were worked out for it."""
    return partial_copy(thing, _readable(PERMITS[type(thing)], stats, own), sifted)


@cache
def _readable(permit: Permit, stats: bool, own: bool) -> list[str]:
    return f"{permit.open} {permit.stats if stats else ''} {permit.own if own else ''}".split()
