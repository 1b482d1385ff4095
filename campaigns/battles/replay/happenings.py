"""An event as something to show: who does what to whom, and whose VIT it changes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from akkad.rules.battle.events import Event
from akkad.rules.battle.facts.effects import Afflicted, Battered, MineMet, Resisted, VitChanged, Wounded
from akkad.rules.battle.facts.gains import LevelReached
from akkad.rules.battle.facts.rulings import EnemyAdded, PositionSet, VitSet
from akkad.rules.battle.facts.story import Departed, Narrated, Spoke
from akkad.rules.battle.facts.turns import Acted, Moved, Placed
from akkad.rules.battle.orders import Command
from akkad.rules.battle.tiles import Tile
from akkad.rules.combat.fight_facts import Earned, Fell, Healed, Shared, Struck, Uncountered
from akkad.rules.terms import Stat

Kind = Literal[
    "phase", "walk", "place", "arrive", "leave", "miss", "hit", "crit", "harm", "heal", "batter", "status",
    "fall", "xp", "level", "speech", "narration", "prose", "note", "idle",
]  # fmt: skip
STRIKES = ("miss", "hit", "crit")
MOVES = ("walk", "place", "arrive")
Vits = dict[str, int | None]  # by a unit's id; None if it is not known


@dataclass(frozen=True)
class Happening:
    kind: Kind
    text: str
    unit: str = ""  # its id; none for one out of sight
    target: str = ""
    figure: str = ""  # the word or number that sums it up, such as the damage
    vits: Mapping[str, int | None] = field(default_factory=dict)  # afterwards
    gains: Mapping[str, int] = field(default_factory=dict)  # of VIT, where the total is not told
    tiles: tuple[Tile, ...] = ()  # for a walk, as much of its path as is seen
    to: Tile | None = None  # where a move ends, unless that is out of sight
    opens: bool = False  # it is the attack of an engagement, not a counter or a follow-up

    def applied(self, vits: Vits) -> Vits:
        gained = {
            unit: vit + gain for unit, gain in self.gains.items() if (vit := vits.get(unit)) is not None
        }
        return vits | gained | {unit: vit for unit, vit in self.vits.items() if unit and vit is not None}


def happenings(event: Event, names: Mapping[str, str]) -> list[Happening]:
    """Mostly one. `names` are by id, for an event that is only a sentence."""
    unit, target, *_ = (*event.units, "", "")
    plain = Happening(
        "phase" if event.kind == "phase" else "note", event.text, unit, target, tiles=event.tiles
    )
    return [_of_fact(event, plain)] if event.fact else list(_of_sentence(event, plain, names))


def _signed(amount: int | None, sign: str) -> str:
    return "" if amount is None else f"{sign}{amount}"


def _of_fact(event: Event, plain: Happening) -> Happening:
    fact = event.fact
    if (subject := getattr(fact, "unit", None)) is not None:
        plain = replace(plain, unit=subject.id, target="")
    match fact:
        case Struck(unit=unit, target=target):
            vits = {target.id: fact.vit, unit.id: fact.own_vit}
            figure = "Miss" if fact.result == "miss" else str(fact.damage)
            opens = fact.number == 1 and fact.by != "Alacrity"
            return replace(plain, kind=fact.result, target=target.id, figure=figure, vits=vits, opens=opens)
        case Moved():
            return replace(plain, kind="walk", to=fact.to)
        case Placed(how="arrived") | EnemyAdded(arrives=None):
            return replace(plain, kind="arrive", to=fact.to)
        case Placed() | PositionSet():
            return replace(plain, kind="place", to=fact.to)
        case Wounded() | MineMet(result="hit"):
            return replace(plain, kind="harm", figure=str(fact.damage), vits={plain.unit: fact.vit})
        case VitChanged():
            figure = _signed(fact.amount, "+" * fact.gained)
            return replace(
                plain, kind="heal" if fact.gained else "harm", figure=figure, vits={plain.unit: fact.vit}
            )
        case Healed(target=target):
            figure = _signed(fact.restored or None, "+")
            return replace(plain, kind="heal", target=target.id, figure=figure, vits={target.id: fact.vit})
        case Shared():
            return replace(plain, kind="heal", figure=_signed(fact.gain, "+"), vits={plain.unit: fact.vit})
        case VitSet():
            return replace(plain, vits={plain.unit: fact.vit})
        case Battered():
            return replace(plain, kind="batter", figure=str(fact.left or ""))
        case Afflicted():
            return replace(plain, kind="status", figure=fact.name)
        case Resisted():
            return replace(plain, kind="status", figure="Resisted")
        case Fell():
            return replace(plain, kind="fall", vits={plain.unit: 0})
        case Departed():
            return replace(plain, kind="leave")
        case Earned():
            return replace(plain, kind="xp", figure=f"+{fact.xp} XP")
        case LevelReached(level_up=level_up):
            grown = sum(roll.gain for roll in level_up.rolls if roll.stat is Stat.VIT) if level_up else 0
            figure = f"Level {level_up.level if level_up else 'up'}"
            return replace(plain, kind="level", figure=figure, gains={plain.unit: grown})
        case Spoke():
            return replace(plain, kind="speech")
        case Narrated():
            return replace(plain, kind="narration")
        case Acted(command=Command.WAIT) | Uncountered():
            return replace(plain, kind="idle")
        case Acted(targets=(target, *_)):
            return replace(plain, target=target.id)
    return plain


# The sentences of version 0.1.0, which will never change.
_BLOW = r" (?P<verb>attacks|counters|follows up|strikes again) .*?"
_RESULT = (
    r"(?:(?P<miss>and misses|turns it aside)\.|(?P<how>critical hit|hits) for (?P<damage>\d+|no damage))"
)
_OTHERS: dict[Kind, tuple[str, str]] = {
    "level": (r" reaches level (\d+): ", "Level {}"),
    "xp": (r" earns (\d+) XP\.$", "+{} XP"),
    "heal": (r" (?:regains|restores) (\d+) VIT", "+{}"),
    "harm": (r" (?:hits .+ for|loses) (\d+)", "{}"),
    "batter": (r"^The \w+ at \S+ has (\d+) VIT left", "{}"),
    "idle": (r" waits\.$|^No counter", ""),
}


def _told_vits(text: str, named: Mapping[str, str]) -> tuple[Vits, dict[str, int]]:
    vits: Vits = {}
    gains = {}
    for unit, name in named.items():
        if total := re.search(rf"(?:\({name}: |sets {name}'s VIT from \d+ to )(\d+)", text):
            vits[unit] = int(total[1])
        given = re.findall(rf"gives {name} (?:back )?(\d+) VIT", text)
        given += re.findall(rf"^{name} reaches level .*VIT \+(\d+)", text)
        paid = re.findall(rf"It costs {name} (\d+) VIT", text)
        if re.match(name + _BLOW, text):
            paid += re.findall(r"'s Riposte returns (\d+) damage", text)
        gains[unit] = sum(map(int, given)) - sum(map(int, paid))
    return vits, gains


def _strike(plain: Happening, named: Mapping[str, str]) -> Happening | None:
    parties = [unit for unit in (plain.unit, plain.target) if unit]
    for unit, name in (*named.items(), *((unit, ".+?") for unit in parties if unit not in named)):
        if found := re.match(name + _BLOW + _RESULT, plain.text):
            kind: Kind = "miss" if found["miss"] else "hit" if found["how"] == "hits" else "crit"
            figure = "Miss" if found["miss"] else found["damage"].replace("no damage", "0")
            target = next((other for other in parties if other != unit), "")
            return replace(
                plain, kind=kind, unit=unit, target=target, figure=figure, opens=found["verb"] == "attacks"
            )
    return None


def _of_sentence(event: Event, plain: Happening, names: Mapping[str, str]) -> Iterator[Happening]:
    named = {unit: re.escape(names[unit]) for unit in event.units if unit in names}
    vits, gains = _told_vits(event.text, named)
    plain = replace(plain, vits=vits, gains=gains)
    if event.kind == "move":
        kind: Kind = "walk" if len(event.tiles) > 1 else "arrive" if " arrives at " in event.text else "place"
        yield replace(plain, kind=kind, to=event.tiles[-1]) if event.tiles else plain
    elif event.kind == "fall":
        yield replace(plain, kind="fall", vits={plain.unit: 0})
    elif event.kind == "strike" and (strike := _strike(plain, named)):
        # The sentence of a blow ended with whoever fell by it.
        falls = {unit: f"{names[unit]} falls." for unit in named if f". {names[unit]} falls." in event.text}
        text = strike.text
        for fall in falls.values():
            text = text.replace(f" {fall}", "")
        yield replace(strike, text=text)
        yield from (Happening("fall", fall, unit, vits={unit: 0}) for unit, fall in falls.items())
    else:
        yield _other(plain, named) if event.kind != "override" else plain


def _other(plain: Happening, named: Mapping[str, str]) -> Happening:
    for kind, (pattern, figure) in _OTHERS.items():
        if found := re.search(pattern, plain.text):
            plain = replace(plain, kind=kind, figure=figure.format(*found.groups()))
            break
    if plain.kind == "xp":  # it named both fighters, the attacker first
        earner = (unit for unit, name in named.items() if re.match(f"{name} earns ", plain.text))
        return replace(plain, unit=next(earner, plain.unit), target="")
    return plain
