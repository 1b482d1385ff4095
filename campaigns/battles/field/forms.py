from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from django import forms

from akkad.rules.bestiary import Enemy
from akkad.rules.catalogue import Gear
from akkad.rules.character import Piece
from akkad.rules.combat.fighter import Fighter
from akkad.rules.combat.status import earned_statuses
from akkad.rules.document import HIGHEST_NUMBER
from akkad.rules.equipment import carried
from akkad.rules.levels import HIGHEST_LEVEL
from akkad.rules.skirmish.casting import Aim, aim_of, is_cast, may_target
from campaigns.battles.character_form import flag, number
from campaigns.battles.field.state import Muster
from campaigns.battles.forecast.corner import GROUND
from sheets.fields import LineField

GONE = {"invalid_choice": "That choice is no longer open. Reload the page."}


class EnemiesForm(forms.Form):
    prefix = "enemies"
    level = number("Level", 1, HIGHEST_LEVEL)
    how_many = number("How many", 1, 26, initial=1)

    def __init__(self, enemies: Mapping[str, Enemy], data: Any = None) -> None:
        super().__init__(data)
        choices = [(key, f"{enemy.name} (level {enemy.character.level})") for key, enemy in enemies.items()]
        self.fields["enemy"] = forms.ChoiceField(choices=choices, error_messages=GONE)
        self.fields["level"].widget.attrs["placeholder"] = "Its own"


def _standing(muster: Muster) -> list[Fighter]:
    return [fighter for fighter in muster.fighters.values() if fighter.is_alive]


def _units(label: str, fighters: Iterable[Fighter], required: bool = False) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label,
        choices=[(fighter.id, fighter.name) for fighter in fighters],
        required=required,
        widget=forms.CheckboxSelectMultiple,
        error_messages=GONE | {"required": "Tick at least one."},
    )


class CastForm(forms.Form):
    """The page draws the targets of the chosen spell. Release 0.1.0 sent this with the prefix "heal"."""

    def __init__(self, muster: Muster, data: Any = None, prefix: str = "cast") -> None:
        super().__init__(data, prefix=prefix)
        self.muster, self.standing = muster, _standing(muster)
        self.spells = {
            f"{fighter.id} {piece.id}": (fighter, piece, gear)
            for fighter in self.standing
            for piece, gear in carried(fighter.character, muster.book)
            if is_cast(gear)
        }
        choices = [
            (key, f"{fighter.name}: {gear.name} ({piece.condition} left)")
            for key, (fighter, piece, gear) in self.spells.items()
        ]
        self.fields["spell"] = forms.ChoiceField(label="Who casts what", choices=choices, error_messages=GONE)
        self.fields["targets"] = _units("On whom", self.standing)
        for fighter in self.standing:
            attrs = {
                "class": "form-select form-select-sm w-auto",
                "aria-label": f"Where {fighter.name} stands",
            }
            self.fields[f"on-{fighter.id}"] = forms.ChoiceField(
                label=f"Where {fighter.name} stands",
                choices=GROUND,
                required=False,
                widget=forms.Select(attrs),
            )

    @property
    def _chosen(self) -> tuple[Fighter, Piece, Gear]:
        return self.spells.get(self["spell"].value()) or next(iter(self.spells.values()))

    @property
    def gear(self) -> Gear:
        return self._chosen[2]

    @property
    def aim(self) -> Aim:
        return aim_of(self.gear)

    @cached_property
    def rows(self) -> list[tuple[Fighter, forms.BoundField | None]]:
        caster, company, aim = self._chosen[0], self.muster.company, self.aim
        return [
            (each, self[f"on-{each.id}"] if aim.by_terrain else None)
            for each in self.standing
            if may_target(aim, each is caster, (each.id in company) != (caster.id in company))
        ]

    def terrains(self) -> dict[str, str]:
        return {each.id: self.cleaned_data[f"on-{each.id}"] or "clear" for each in self.standing}


class BesideForm(forms.Form):
    def __init__(self, muster: Muster, data: Any = None) -> None:
        super().__init__(data)
        self.fields["beside"] = _units("Also beside the defender", _standing(muster))


class WaitForm(forms.Form):
    prefix = "wait"

    def __init__(self, muster: Muster, data: Any = None) -> None:
        super().__init__(data)
        self.waiters = [each for each in _standing(muster) if earned_statuses(each.character, waited=True)]
        self.fields["units"] = _units("Who waits", self.waiters, required=True)


class VitForm(forms.Form):
    prefix = "vit"
    vit = number("VIT now", -HIGHEST_NUMBER, help_text="Or a change, as in +10 or -4.")
    reason = LineField(max_length=120, required=False, help_text="A Vulnerary, a fort, a mine.")
    cure = flag("Clear its statuses")

    def __init__(self, muster: Muster, data: Any = None) -> None:
        super().__init__(data)
        choices = [(unit, f"{fighter.name} ({fighter.vit} VIT)") for unit, fighter in muster.fighters.items()]
        self.fields["unit"] = forms.ChoiceField(choices=choices, error_messages=GONE)

    def clean(self) -> None:
        given = self.cleaned_data
        given["is_change"] = str(self["vit"].data).lstrip().startswith(tuple("+-−–＋－"))
