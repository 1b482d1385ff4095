"""The GM's word over the rules: a form for each kind of override, which knows how to make it."""

from dataclasses import replace
from typing import Any, ClassVar

from django import forms

from akkad.rules.battle import overrides
from akkad.rules.battle.events import Step
from akkad.rules.battle.map_text import LONGEST_TEXT, read_plan, read_tiles, write_plan
from akkad.rules.battle.plan import Placement, Plan, Stance
from akkad.rules.battle.sides import OPPOSITION
from akkad.rules.battle.tiles import read_tile
from akkad.rules.catalogue import TERRAINS
from akkad.rules.levels import HIGHEST_LEVEL
from akkad.rules.refusal import Refusal
from campaigns.battles.bestiary.shelf import enemies_of, find_enemy
from campaigns.battles.play.table import Table
from campaigns.battles.play.vantage import Vantage
from sheets.fields import IdField, LineField, ProseField, WholeNumberField

STANCES = [(stance, f"{stance.title()}: {stance.description}") for stance in Stance]


def _tile_field(label: str = "Tile", help_text: str = "Tap the map, or type it, as in D-12.") -> LineField:
    return LineField(label=label, max_length=200, help_text=help_text)


class Override(forms.Form):
    title: ClassVar[str]
    head = IdField()
    reason = LineField(max_length=300, help_text="It goes in the report.")

    def __init__(self, vantage: Vantage, data: Any, initial: dict[str, str]) -> None:
        super().__init__(data, initial={**initial, "head": vantage.battle.head})
        self.vantage = vantage
        self.fields["reason"] = self.fields.pop("reason")
        self.offer()

    def offer(self) -> None:
        """Fills in what depends on the battle."""

    def _choices(self, name: str, choices: list[tuple[str, str]]) -> None:
        self.fields[name] = forms.ChoiceField(choices=choices)

    def step(self, table: Table, **given: Any) -> Step:
        raise NotImplementedError


class UnitOverride(Override):
    unit = forms.ChoiceField()

    def offer(self) -> None:
        self._choices("unit", [(unit.id, unit.name) for unit in self.vantage.state.units])


class Position(UnitOverride):
    title = "Position"
    tile = _tile_field()

    def step(self, table: Table, **given: Any) -> Step:
        tile = read_tile(given["tile"])
        return overrides.set_position(table.state, table.book, given["unit"], tile, given["reason"])


class Vitality(UnitOverride):
    title = "VIT"
    vit = WholeNumberField(
        label="VIT", min_value=0, help_text="At 0 it falls. Above 0, a fallen unit gets up."
    )

    def step(self, table: Table, **given: Any) -> Step:
        return overrides.set_vit(table.state, table.book, given["unit"], given["vit"], given["reason"])


class Affliction(UnitOverride):
    title = "Status"
    change = forms.ChoiceField()

    def offer(self) -> None:
        super().offer()
        borne = {status.name for unit in self.vantage.state.units for status in unit.fighter.statuses}
        removals = [(f"-{name}", f"Remove {name}") for name in sorted(borne)]
        additions = [(f"+{name}", f"Add {status}") for name, status in overrides.READY_STATUSES.items()]
        self._choices("change", removals + additions)

    def step(self, table: Table, **given: Any) -> Step:
        unit, name, reason = given["unit"], given["change"][1:], given["reason"]
        if given["change"].startswith("-"):
            return overrides.remove_status(table.state, table.book, unit, name, reason)
        return overrides.add_status(table.state, table.book, unit, overrides.READY_STATUSES[name], reason)


class Turn(UnitOverride):
    title = "Turn"
    change = forms.ChoiceField(choices=[("again", "Give it another turn"), ("done", "End its turn")])

    def step(self, table: Table, **given: Any) -> Step:
        is_done = given["change"] == "done"
        return overrides.set_done(table.state, table.book, given["unit"], is_done, given["reason"])


class Bearing(UnitOverride):
    title = "Stance"
    stance = forms.TypedChoiceField(choices=STANCES, coerce=Stance)

    def offer(self) -> None:
        self._choices("unit", [(unit.id, unit.name) for unit in self.vantage.state.units if unit.stance])

    def step(self, table: Table, **given: Any) -> Step:
        return overrides.set_stance(table.state, given["unit"], given["stance"], given["reason"])


class Reinforcement(Override):
    title = "New enemy"
    enemy = forms.ChoiceField()
    tile = _tile_field()
    level = WholeNumberField(
        min_value=1, max_value=HIGHEST_LEVEL, required=False, help_text="Blank for its own."
    )
    side = forms.ChoiceField()
    stance = forms.TypedChoiceField(choices=STANCES, coerce=Stance, initial=Stance.CHARGE)
    arrives = WholeNumberField(label="Round", min_value=1, required=False, help_text="Blank for at once.")

    def offer(self) -> None:
        self._choices("enemy", [(key, enemy.name) for key, enemy in enemies_of(self.vantage.member).items()])
        self._choices("side", [(side, side) for side in self.vantage.state.sides])
        self.initial["side"] = OPPOSITION

    def step(self, table: Table, **given: Any) -> Step:
        enemy, tile = find_enemy(self.vantage.member, given["enemy"]), read_tile(given["tile"])
        placed = Placement(
            tile, enemy.name, given["level"], given["side"], given["stance"], given["arrives"] or 1
        )
        return overrides.add_enemy(table.state, table.book, placed, enemy, given["reason"])


class Terrain(Override):
    title = "Terrain"
    tile = _tile_field("Tiles", "Tap the map, or type several, as in “D-4, F-2 to G-6”.")
    terrain = forms.ChoiceField(choices=[(key, terrain.name) for key, terrain in TERRAINS.items()])

    def step(self, table: Table, **given: Any) -> Step:
        ground = table.state.ground
        tiles = set(read_tiles(ground, given["tile"].lower())) or {read_tile(given["tile"])}
        for tile in tiles:
            ground = ground.painted(tile, given["terrain"])
        return overrides.change_map(table.state, table.book, ground, table.state.fog, given["reason"])


class MapText(Override):
    title = "Map and fog"
    text = ProseField(
        rows=16,
        label="The map as text",
        max_length=LONGEST_TEXT,
        help_text="Terrain, doors, chests, mines and roofs. A line such as “Fog: 3” sets the fog.",
    )

    def offer(self) -> None:
        state = self.vantage.state
        ground = replace(state.ground, caches=tuple(each for each in state.ground.caches if not each.opened))
        self.initial["text"] = write_plan(Plan(ground, fog=state.fog))
        self.fields["text"].widget.attrs |= {"class": "font-monospace small", "wrap": "off"}

    def step(self, table: Table, **given: Any) -> Step:
        plan, old = read_plan(given["text"]), table.state.ground
        if plan.placements or plan.factions:
            raise Refusal("Take out the lines of enemies and factions. Add an enemy under “New enemy”.")
        # The text cannot say who laid a mine, or that a chest stands open.
        laid = {(mine.tile, mine.side): mine for mine in old.mines}
        opened = [
            c for c in old.caches if c.opened and c.tile in plan.ground and not plan.ground.cache_at(c.tile)
        ]
        ground = replace(
            plan.ground,
            mines=tuple(laid.get((mine.tile, mine.side), mine) for mine in plan.ground.mines),
            caches=(*plan.ground.caches, *opened),
        )
        return overrides.change_map(table.state, table.book, ground, plan.fog, given["reason"])


OVERRIDES: dict[str, type[Override]] = {
    "position": Position,
    "vit": Vitality,
    "status": Affliction,
    "turn": Turn,
    "stance": Bearing,
    "enemy": Reinforcement,
    "terrain": Terrain,
    "map": MapText,
}
