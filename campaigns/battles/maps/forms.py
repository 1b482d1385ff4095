import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from django import forms

from akkad.rules.battle.ground import LARGEST_SIDE, OBSTACLE_VIT, blank_ground
from akkad.rules.battle.looks import LONGEST_PICTURE, LOOKS, SMALLEST_TILE
from akkad.rules.battle.map_text import LONGEST_SCENARIO_TEXT, read_plan, write_plan
from akkad.rules.battle.plan import LONGEST_NAME, USUAL_SIGHT, Plan, Stance
from akkad.rules.battle.sides import OPPOSITION, side_names
from akkad.rules.battle.tiles import TILE_NAME, Tile, read_tile, spans_text
from akkad.rules.catalogue import TERRAINS
from akkad.rules.character import MOST_AURUMS
from akkad.rules.document import HIGHEST_NUMBER
from akkad.rules.levels import HIGHEST_LEVEL
from akkad.rules.refusal import Refusal
from campaigns.battles.character_form import flag, number
from campaigns.battles.maps.edits import Brush, is_untouched, resized
from sheets.fields import IdField, LineField, ProseField, WholeNumberField

LOOK_TOOLS = {name: name.title() for name in LOOKS} | {"bare": "No look"}
TOOLS = {
    **{key: terrain.name for key, terrain in TERRAINS.items()},
    **LOOK_TOOLS,
    "enemy": "Enemy",
    "deployment": "Deploy",
    "door": "Door",
    "chest": "Chest",
    "gift": "Village gift",
    "roof": "Roof",
    "mine": "Mine",
    "unbreakable": "Unbreakable",
    "erase": "Erase",
}
# The tools that each field of the brush belongs to. Some belong to a tool only in one stance.
USED_BY = {
    "enemy": "enemy",
    "level": "enemy",
    "arrives": "enemy",
    "side": "enemy mine",
    "stance": "enemy",
    "goal": " ".join(f"enemy-{stance}" for stance in Stance if stance.takes_tiles),
    "leader": f"enemy-{Stance.FOLLOW}",
    "called": "enemy",
    "group": "enemy",
    "waiting": "enemy",
    "vit": "door obstacle",
    "gear": "chest gift",
    "aurums": "chest gift",
    "sealed": "door chest",
    "usual": " ".join(name for name, look in LOOKS.items() if look.usual),
    "alike": " ".join([*TERRAINS, "door", "chest", "gift", "roof", "unbreakable"]),
}
MOST_TILES = 4 * LARGEST_SIDE**2  # in one stroke, repeats included
MOST_LISTED = 40
SPAN = re.compile(rf"(?P<first>{TILE_NAME})(?:\s*(?:to|:)\s*(?P<last>{TILE_NAME}))?\b", re.IGNORECASE)


def _choices(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in dict.fromkeys(names)]


def _side_length(label: str, initial: int | None = None) -> WholeNumberField:
    return WholeNumberField(label=label, min_value=1, max_value=LARGEST_SIDE, initial=initial)


def read_tiles(text: str) -> tuple[Tile, ...]:
    """Reads "B-2, c4" and the rectangle "B-2 to D-5", in the order given."""
    if stray := re.sub(r"(?i)\band\b|[,;]", " ", SPAN.sub(" ", text)).split():
        read_tile(stray[0])
    tiles: list[Tile] = []
    for span in SPAN.finditer(text):
        corners = read_tile(span["first"]), read_tile(span["last"] or span["first"])
        rows, columns = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
        if len(tiles) + len(rows) * len(columns) > MOST_TILES:
            raise Refusal("That is more tiles than a map has. Name fewer.")
        tiles += [Tile(row, column) for row in rows for column in columns]
    if not tiles:
        raise Refusal("Name a tile, as in D-12, or a rectangle, as in B-2 to D-5.")
    return tuple(dict.fromkeys(tiles))


def tiles_typed(tiles: Sequence[Tile]) -> str:
    """One by one while they are few, so that a tap can take any of them out."""
    return spans_text(tiles) if len(tiles) > MOST_LISTED else ", ".join(map(str, tiles))


class TilesField(forms.Field):
    widget = forms.TextInput(attrs={"autocomplete": "off"})

    def to_python(self, value: Any) -> tuple[Tile, ...]:
        try:
            if len(text := (value or "").strip()) > 7 * MOST_TILES:
                raise Refusal("That is more tiles than a map has. Name fewer.")
            return read_tiles(text) if text else ()
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class BrushForm(forms.Form):
    tool = forms.ChoiceField(
        choices=TOOLS.items(),
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose one first."),
    )
    tiles = LineField(max_length=7 * MOST_TILES, required=False)
    level = number("Level", 1, HIGHEST_LEVEL, help_text="Blank for its own.")
    arrives = number("Arrives in round", 1, HIGHEST_NUMBER, initial=1, help_text="After 1, a reinforcement.")
    stance = forms.TypedChoiceField(
        choices=[(stance.value, stance.title()) for stance in Stance],
        coerce=Stance,
        required=False,
        initial=Stance.GUARD.value,
    )
    called = LineField(label="Name, if it has one", max_length=LONGEST_NAME, required=False)
    goal = TilesField(label="Makes for", error_messages={"required": "Choose the tiles that it makes for."})
    leader = LineField(label="Follows", max_length=LONGEST_NAME, required=False, widget=forms.Select)
    group = LineField(
        label="Group, if it has one",
        max_length=LONGEST_NAME,
        required=False,
        widget=forms.TextInput(attrs={"list": "group-names"}),
    )
    waiting = flag("Waits for an event", "It stays off the map until an event brings its group.")
    replaces = forms.CharField(required=False, widget=forms.HiddenInput)
    vit = number("VIT", 1, HIGHEST_NUMBER, initial=OBSTACLE_VIT)
    gear = LineField(
        label="Gear inside, separated by commas",
        max_length=1000,
        required=False,
        widget=forms.TextInput(attrs={"list": "gear-names"}),
    )
    aurums = number("Aurums", highest=MOST_AURUMS)
    sealed = flag("Sealed by magic", "No key or Locksmith opens it.")
    usual = forms.BooleanField(
        label="With its usual terrain",
        required=False,
        initial=True,
        help_text="A bridge is Clear Path, a pillar Forest, and a throne a Fort.",
    )
    alike = forms.BooleanField(label="Paint every tile that looks the same", required=False, initial=True)

    def __init__(self, plan: Plan, enemies: Iterable[str], data: Any = None) -> None:
        super().__init__(data)
        self.fields["enemy"] = forms.ChoiceField(choices=_choices(enemies))
        self.fields["side"] = forms.ChoiceField(
            choices=_choices(side_names(plan.factions)), required=False, initial=OPPOSITION
        )
        # A slip in the hidden field of another tool must not stop this one.
        chosen = {data.get("tool"), f"{data.get('tool')}-{data.get('stance')}"} if data else set()
        for name, tools in USED_BY.items():
            if data is not None and chosen.isdisjoint(tools.split()):
                del self.fields[name]
        if plan.ground.backdrop is None:
            self.fields.pop("alike", None)

    def options(self) -> list[tuple[forms.BoundField, str]]:
        return [(self[name], tools) for name, tools in USED_BY.items() if name in self.fields]

    def clean_gear(self) -> tuple[str, ...]:
        return tuple(name.strip() for name in re.split("[,;]", self.cleaned_data["gear"]) if name.strip())

    def clean(self) -> None:
        if self.cleaned_data.get("waiting"):
            self.cleaned_data["arrives"] = 1
            if self.cleaned_data.get("group") == "":
                self.add_error("group", "An event calls an enemy by its group, so give it one.")

    def brush(self) -> Brush:
        given = self.cleaned_data.items()
        return Brush(**{name: value for name, value in given if value and name not in ("tiles", "alike")})


class StepForm(forms.Form):
    version = IdField()


class NewMapForm(forms.Form):
    name = LineField(max_length=LONGEST_NAME, required=False)
    height = _side_length("Rows", 12)
    width = _side_length("Columns", 12)
    text = ProseField(
        label="Or paste a map as text", max_length=LONGEST_SCENARIO_TEXT, required=False, rows=3, strip=False
    )

    def plan(self, characters: Sequence[str]) -> Plan:
        given = self.cleaned_data
        is_pasted = given["text"].strip()
        blank = Plan(blank_ground(given["height"], given["width"]))
        plan = read_plan(given["text"], characters) if is_pasted else blank
        return replace(plan, name=given["name"] or plan.name or "Unnamed map")


class TextForm(StepForm):
    text = ProseField(label="The map as text", max_length=LONGEST_SCENARIO_TEXT, rows=20, strip=False)

    @staticmethod
    def typed_out(plan: Plan, characters: Sequence[str]) -> dict[str, Any]:
        return {"text": write_plan(plan, characters)}

    def change(self, plan: Plan, characters: Sequence[str]) -> Plan:
        read = read_plan(self.cleaned_data["text"], characters)
        return replace(read, name=read.name or plan.name, tracing=plan.tracing)


class SettingsForm(StepForm):
    name = LineField(max_length=LONGEST_NAME)
    objective = LineField(
        max_length=500, required=False, help_text="In your own words. The site checks those under Scenario."
    )
    fog = flag("Fog of war", "Players see only the enemies that one of them has in sight.")
    sight = number("Sight in fog, in tiles", 1, LARGEST_SIDE)
    height = _side_length("Rows")
    width = _side_length("Columns")
    rows_at = forms.ChoiceField(label="Add or cut rows at the", choices=_choices(["bottom", "top"]))
    columns_at = forms.ChoiceField(label="Add or cut columns at the", choices=_choices(["right", "left"]))

    @staticmethod
    def typed_out(plan: Plan, characters: Sequence[str]) -> dict[str, Any]:
        return {
            "name": plan.name,
            "objective": plan.objective,
            "fog": plan.fog is not None,
            "sight": plan.fog or USUAL_SIGHT,
            "height": plan.ground.height,
            "width": plan.ground.width,
        }

    def change(self, plan: Plan, characters: Sequence[str]) -> Plan:
        given = self.cleaned_data
        edges = given["rows_at"] == "top", given["columns_at"] == "left"
        return replace(
            resized(plan, given["height"], given["width"], *edges),
            name=given["name"],
            objective=given["objective"],
            fog=(given["sight"] or USUAL_SIGHT) if given["fog"] else None,
        )


def _pixels(label: str, least: int) -> forms.FloatField:
    errors = WholeNumberField.default_error_messages
    return forms.FloatField(label=label, min_value=least, max_value=LONGEST_PICTURE, error_messages=errors)


class GridForm(StepForm):
    tile = _pixels("Tile size", SMALLEST_TILE)
    left = _pixels("From left", -LONGEST_PICTURE)
    top = _pixels("From top", -LONGEST_PICTURE)
    height = forms.IntegerField(label="Rows", min_value=1, max_value=LARGEST_SIDE)
    width = forms.IntegerField(label="Columns", min_value=1, max_value=LARGEST_SIDE)

    @staticmethod
    def typed_out(plan: Plan, characters: Sequence[str]) -> dict[str, Any]:
        size = {"height": plan.ground.height, "width": plan.ground.width, "is_untouched": is_untouched(plan)}
        if not (at := plan.tracing):
            return size
        return size | {"tile": f"{at.tile:g}", "left": f"{at.left:g}", "top": f"{at.top:g}"}

    def change(self, plan: Plan, characters: Sequence[str]) -> Plan:
        if plan.tracing is None:
            raise Refusal("This map no longer has a picture. Reload the page to give it one.")
        given = self.cleaned_data
        grid = {name: round(given[name], 2) for name in ("tile", "left", "top")}
        return replace(resized(plan, given["height"], given["width"]), tracing=replace(plan.tracing, **grid))


class FactionForm(forms.Form):
    faction = LineField(label="Faction's name", max_length=LONGEST_NAME)

    def __init__(self, plan: Plan, data: Any = None) -> None:
        super().__init__(data)
        self.fields["allies"] = forms.MultipleChoiceField(
            label="Allied with",
            choices=_choices(side_names(plan.factions)),
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
