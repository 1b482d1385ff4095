"""One form for any line. It has a field for every slot, and the kind chosen decides which of them count."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import groupby
from typing import Any

from django import forms

from akkad.rules.battle.ground import LARGEST_SIDE
from akkad.rules.battle.scenario.checks import group_names, scope_of, unit_names
from akkad.rules.battle.scenario.names import Scope
from akkad.rules.battle.scenario.vocabulary import (
    A_FOE,
    ANYONE,
    LONGEST_SPEECH,
    Direction,
    Do,
    Goal,
    Loot,
    Objective,
    Trigger,
    When,
)
from akkad.rules.battle.sides import side_names
from akkad.rules.battle.stances import Stance
from akkad.rules.catalogue import TERRAINS
from akkad.rules.character import MOST_AURUMS
from akkad.rules.refusal import Refusal
from campaigns.battles.character_form import NamesField, known_gear, number
from campaigns.battles.maps.forms import TilesField, tiles_typed
from campaigns.battles.maps.references import Line
from campaigns.battles.maps.scenario.kinds import LOOT, MENUS, LineKind, entry_of
from campaigns.battles.maps.survey import Survey
from sheets.fields import LineField
from sheets.prose.writing import ProseBox

NUMBERS = ("number", "rounds", "least", "sight")
OPTIONAL = {"least", "sight", "leader", *LOOT}
GROUP = "group:"  # marks a group among units
UNIT = "unit:"
NO_NAMES = "Nobody can be chosen yet. Under Paint, place an enemy and give it a name."
NO_GROUPS = "There is no group yet. Give some enemies one, under Paint."
GONE = {"invalid_choice": "That is no longer on the map. Choose another."}


def typed_out(line: Line) -> dict[str, Any]:
    """What the form's fields hold for this line."""
    key = entry_of(line).key
    if isinstance(line, Direction) and line.objective:
        line = line.objective
    values = dict(vars(line)) | {"kind": key, "tiles": tiles_typed(line.tiles)}
    if isinstance(line, Objective):
        values |= vars(line.reward) | {"name": next(iter(line.names), "")}
    elif isinstance(line, Direction):
        values |= vars(line.loot) | {"units": GROUP + line.group if line.group else UNIT + line.name}
    values |= dict.fromkeys(NUMBERS, line.number)
    used = {"kind", *entry_of(line).fields(line.stance if isinstance(line, Direction) else None)}
    return {name: value for name, value in values.items() if value and name in used}


def _pairs(names: Iterable[str], mark: str = "", title: str = "") -> list[tuple[str, str]]:
    return [(mark + name, title + name) for name in dict.fromkeys(names)]


class LineForm(forms.Form):
    kind = forms.ChoiceField()
    who = forms.ChoiceField(label="Who", error_messages=GONE)
    name = forms.ChoiceField(label="Unit", error_messages=GONE)
    names = forms.MultipleChoiceField(label="Units", widget=forms.CheckboxSelectMultiple, error_messages=GONE)
    units = forms.ChoiceField(label="Unit or group", error_messages=GONE)
    group = forms.ChoiceField(label="Group", error_messages=GONE)
    side = forms.ChoiceField(label="Side", error_messages=GONE)
    stance = forms.TypedChoiceField(choices=[(each.value, each.title()) for each in Stance], coerce=Stance)
    leader = forms.ChoiceField(label="Follows", error_messages=GONE)
    terrain = forms.ChoiceField(choices=[(key, each.name) for key, each in TERRAINS.items()])
    text = LineField(
        label="Words",
        max_length=LONGEST_SPEECH,
        widget=ProseBox(attrs={"rows": 4}),
        help_text="It is kept as one line. Type [br] for a line break.",
    )
    sight = forms.TypedChoiceField(
        label="Fog",
        choices=[("", "Off"), *((str(n), f"On, with a sight of {n}") for n in range(1, LARGEST_SIDE + 1))],
        coerce=int,
    )
    tiles = TilesField(label="Tiles", help_text="Tap tiles on the map to add them or take them out.")

    def __init__(self, survey: Survey, noun: str, data: Any = None, line: Line | None = None) -> None:
        self.survey, self.noun, self.held, self.menu = survey, noun, line, MENUS[noun]
        super().__init__(data, initial=typed_out(line) if line else {"kind": next(iter(self.menu))})
        self.fields["number"] = number("Round", 1)
        self.fields["rounds"] = number("Rounds", 1)
        self.fields["least"] = number("At least how many", 1, help_text="Blank for all who are still alive.")
        self.fields["xp"] = number("XP")
        self.fields["aurums"] = number("Aurums", highest=MOST_AURUMS)
        self.fields["gear"] = NamesField("Gear", "gear-names")
        self.fields["kind"].label = {"event": "What sets it off", "action": "What happens"}.get(
            noun, "Objective"
        )
        for name, choices in self._choices().items():
            self.fields[name].choices = choices  # type: ignore[attr-defined]
            if not choices:
                self.fields[name].help_text = NO_GROUPS if name == "group" else NO_NAMES
        for name, field in self.fields.items():
            field.required = name == "kind"

    def _choices(self) -> dict[str, list[Any]]:
        plan, sections = self.survey.plan, groupby(self.menu.values(), lambda each: each.heading)
        placed, groups = list(unit_names(plan)), list(group_names(plan))
        everyone = [*placed, *self.survey.characters]
        offered = {
            "who": [(ANYONE, "Anyone of the company"), (A_FOE, "A foe"), *_pairs(everyone)],
            "name": _pairs(everyone),
            "names": _pairs(placed),
            "units": _pairs(placed, UNIT) + _pairs(groups, GROUP, "Group "),
            "group": _pairs(groups),
            "side": _pairs(side_names(plan.factions)),
            "leader": [("", "The company"), *_pairs(everyone)],
        }
        # A line keeps a name that the map has lost until its author chooses another.
        for name, choices in offered.items():
            held = self.initial.get(name, ())
            for value in [held] if isinstance(held, str) else held:
                if value not in dict(choices):
                    words = value.removeprefix(UNIT).replace(GROUP, "Group ", 1)
                    choices.append((value, f"{words} (not on the map)"))
        kinds: list[Any] = []
        for heading, entries in sections:
            options = [(each.key, each.label) for each in entries]
            kinds += [(heading, options)] if heading else options
        return offered | {"kind": kinds}

    @property
    def entry(self) -> LineKind:
        return self.menu.get(self["kind"].value(), next(iter(self.menu.values())))

    @property
    def in_use(self) -> list[str]:
        stance = self["stance"].value()
        return self.entry.fields(Stance(stance) if stance in list(Stance) else None)

    def _used_by(self, name: str) -> Iterator[str]:
        for entry in self.menu.values():
            if name in entry.fields():
                yield entry.key
            else:
                yield from (f"{entry.key}-{stance}" for stance in Stance if name in entry.fields(stance))

    def slots(self) -> list[tuple[forms.BoundField, str]]:
        """Each field that this menu can need, with the choices that bring it up. The tiles come last."""
        users = ((field, " ".join(self._used_by(field.name))) for field in self)
        return sorted((pair for pair in users if pair[1]), key=lambda pair: pair[0].name == "tiles")

    def clean_gear(self) -> list[str]:
        return known_gear(self.survey.book, self.cleaned_data["gear"])

    def clean_tiles(self) -> Any:
        tiles = self.cleaned_data["tiles"]
        try:
            for tile in tiles:
                self.survey.plan.ground.at(tile)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        if len(tiles) > 1 and self.entry.takes_one_tile:
            raise forms.ValidationError("Choose just one tile.")
        return tiles

    def clean(self) -> None:
        used, given = self.in_use, self.cleaned_data
        for name in set(self.errors) - {"kind", *used}:
            del self.errors[name]
        for name in used:
            if name not in OPTIONAL and name not in self.errors and not given[name]:
                self.add_error(name, "Tap a tile on the map." if name == "tiles" else "This is needed.")
        if "gear" in used and not self.errors and not any(given[name] for name in LOOT if name in used):
            self.add_error("gear", f"Give some {'XP, ' * ('xp' in used)}Aurums or gear.")
        is_placed = given.get("name") in unit_names(self.survey.plan)
        if "name" in used and "name" in given and scope_of(self.entry.kind) is Scope.MAP and not is_placed:
            self.add_error("name", "Choose a unit that is on the map, not a player's character.")

    def line(self) -> Line:
        entry, given = self.entry, {name: self.cleaned_data[name] for name in self.in_use}
        given = {name: value for name, value in given.items() if value}
        given["number"] = next((given[name] for name in NUMBERS if name in given), None)
        if units := given.get("units"):
            given["group" if units.startswith(GROUP) else "name"] = units.partition(":")[2]
        given["loot"] = Loot(given.get("xp", 0), given.get("aurums", 0), tuple(given.get("gear", ())))
        if isinstance(entry.kind, Goal) and entry.role:
            names = tuple(given.get("names") or filter(None, [given.get("name")]))
            tiles = given.get("tiles", ())
            objective = Objective(entry.role, entry.kind, names, tiles, given["number"], given["loot"])
            return Direction(Do.AIM, objective=objective) if self.noun == "action" else objective
        shape: Any = Trigger if isinstance(entry.kind, When) else Direction
        line: Line = shape(
            entry.kind, **{each.name: given[each.name] for each in fields(shape) if each.name in given}
        )
        return line
