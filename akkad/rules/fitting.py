"""What a piece would do to a character's numbers, before it is paid for."""

from dataclasses import dataclass, replace

from akkad.rules.attacks import Attack, main_use
from akkad.rules.catalogue import Gear
from akkad.rules.character import Character, Piece
from akkad.rules.derived import derive
from akkad.rules.equipment import make_room_and_equip
from akkad.rules.rulebook import Rulebook


@dataclass(frozen=True)
class Shift:
    label: str
    before: int | None
    after: int | None

    @property
    def by(self) -> int:
        return 0 if self.before is None or self.after is None else self.after - self.before


def _numbers(character: Character, book: Rulebook) -> dict[str, int | None]:
    derived = derive(character, book)
    weapon = derived.loadout.weapon
    attack = main_use(character, book, derived, weapon) if weapon else Attack()
    totals = {
        "Hit": attack.hit,
        "Damage": attack.damage,
        "Crit": attack.crit,
        "Heals": attack.healing,
        "Atk speed": derived.attack_speed,
        "AVO": derived.avoidance,
        "DEF": derived.defense,
        "MVT": derived.movement,
    }
    return {label: total.value if total else None for label, total in totals.items()}


def try_on(character: Character, book: Rulebook, gear: Gear) -> list[Shift]:
    """As if it could be used, so that a player can see what to work toward."""
    holding = replace(character, gear=(*character.gear, Piece("", gear.name, gear.condition, permitted=True)))
    before, after = _numbers(character, book), _numbers(make_room_and_equip(holding, book, ""), book)
    return [
        Shift(label, before[label], after[label])
        for label in before
        if {before[label], after[label]} != {None}
    ]
