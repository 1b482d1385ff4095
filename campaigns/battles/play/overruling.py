"""The GM's word over the rules: a form for each kind of override, which knows how to make it."""

from dataclasses import replace
from typing import Any, ClassVar

from django import forms

from akkad.rules.battle import overrides
from akkad.rules.battle.events import Step
from akkad.rules.battle.ground import Ground
from akkad.rules.battle.map_text import LONGEST_TEXT, read_plan, read_tiles, write_plan
from akkad.rules.battle.plan import Placement, Plan, Stance
from akkad.rules.battle.scenario import directing
from akkad.rules.battle.sides import OPPOSITION
from akkad.rules.battle.tiles import Tile, read_tile
from akkad.rules.catalogue import TERRAINS
from akkad.rules.combat.fighter import fresh_fighter
from akkad.rules.levels import HIGHEST_LEVEL
from akkad.rules.refusal import Refusal
from campaigns.battles.bestiary.shelf import enemies_of, find_enemy
from campaigns.battles.field.state import Muster
from campaigns.battles.play.table import Table
from campaigns.battles.play.vantage import Vantage
from sheets.fields import IdField, LineField, ProseField, WholeNumberField
from sheets.models import Status

STANCES = [(stance, f"{stance.title()}: {stance.description}") for stance in Stance]
GOAL: dict[str, Any] = {
    "label": "Where to",
    "help_text": "For Flee and Go: one tile, or several, as in “A-1 to A-3”.",
}


def _tiles(ground: Ground, text: str) -> list[Tile]:
    return list(dict.fromkeys(read_tiles(ground, text.lower()))) or [read_tile(text)]


def _goal(ground: Ground, stance: Stance, text: str) -> tuple[Tile, ...]:
    if stance.takes_tiles and not text:
        raise Refusal(f"Say where it is to {stance}, as in D-12.")
    return tuple(_tiles(ground, text)) if stance.takes_tiles else ()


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
    tile = LineField(max_length=200, required=False, **GOAL)
    leader = forms.ChoiceField()

    def offer(self) -> None:
        units = self.vantage.state.units
        self._choices("unit", [(unit.id, unit.name) for unit in units if not unit.is_character])
        known = [(unit.called or unit.name, unit.name) for unit in units if unit.called or not unit.unmet]
        self.fields["leader"] = forms.ChoiceField(
            label="Whom it follows",
            choices=[("", "The company"), *known],
            required=False,
            help_text="For Follow.",
        )

    def step(self, table: Table, **given: Any) -> Step:
        stance = given["stance"]
        goal, leader = (
            _goal(table.state.ground, stance, given["tile"]),
            given["leader"] * (stance is Stance.FOLLOW),
        )
        return overrides.set_stance(table.state, given["unit"], stance, given["reason"], goal, leader)


class Reinforcement(Override):
    title = "New enemy"
    enemy = forms.ChoiceField()
    tile = _tile_field()
    level = WholeNumberField(
        min_value=1, max_value=HIGHEST_LEVEL, required=False, help_text="Blank for its own."
    )
    side = forms.ChoiceField()
    stance = forms.TypedChoiceField(choices=STANCES, coerce=Stance, initial=Stance.CHARGE)
    goal = LineField(max_length=200, required=False, **GOAL)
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
        placed = replace(placed, goal=_goal(table.state.ground, placed.stance, given["goal"]))
        return overrides.add_enemy(table.state, table.book, placed, enemy, given["reason"])


class Latecomer(Override):
    title = "Late character"
    character = forms.ChoiceField()
    tile = LineField(
        max_length=200, required=False, help_text="Tap the map, or leave it blank for a deployment tile."
    )
    rested = forms.BooleanField(label="Rested: without the wounds of this chapter", required=False)

    def offer(self) -> None:
        del self.fields["reason"]
        waiting = self.vantage.member.party.sheets.in_play().exclude(uid__in=self.vantage.state.by_id)
        choices = list(waiting.order_by("name").values_list("uid", "name"))
        self.fields["character"] = forms.ChoiceField(
            choices=choices,
            help_text=""
            if choices
            else "Everyone in play is here. Approve a sheet, or bring one off the bench.",
            error_messages={"invalid_choice": "That character is in the battle already, or not in play."},
        )

    def step(self, table: Table, **given: Any) -> Step:
        muster = Muster.read(table.ledger.party, table.battle.chapter.number)
        sheet = muster.sheets.get(given["character"])
        if sheet is None or sheet.status != Status.ACTIVE:
            raise Refusal("That character is no longer in play.")
        fighter = fresh_fighter(sheet.uid, str(sheet), sheet.character, table.book)
        fighter = fighter if given["rested"] else muster.field.deploying(fighter, table.book)
        return directing.enter(
            table.state, table.book, fighter, read_tile(given["tile"]) if given["tile"] else None
        )


class Terrain(Override):
    title = "Terrain"
    tile = _tile_field("Tiles", "Tap the map, or type several, as in “D-4, F-2 to G-6”.")
    terrain = forms.ChoiceField(choices=[(key, terrain.name) for key, terrain in TERRAINS.items()])

    def step(self, table: Table, **given: Any) -> Step:
        ground = table.state.ground
        for tile in _tiles(ground, given["tile"]):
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
        if plan.objectives or plan.script:
            raise Refusal("Take out the objectives and events. A battle keeps those that it began with.")
        # The text cannot say who laid a mine, or that a chest stands open.
        laid = {(mine.tile, mine.side): mine for mine in old.mines}
        opened = [
            c for c in old.caches if c.opened and c.tile in plan.ground and not plan.ground.cache_at(c.tile)
        ]
        ground = replace(
            plan.ground,
            mines=tuple(laid.get((mine.tile, mine.side), mine) for mine in plan.ground.mines),
            caches=(*plan.ground.caches, *opened),
            backdrop=old.backdrop,
        )
        return overrides.change_map(table.state, table.book, ground, plan.fog, given["reason"])


OVERRIDES: dict[str, type[Override]] = {
    "position": Position,
    "vit": Vitality,
    "status": Affliction,
    "turn": Turn,
    "stance": Bearing,
    "enemy": Reinforcement,
    "character": Latecomer,
    "terrain": Terrain,
    "map": MapText,
}
