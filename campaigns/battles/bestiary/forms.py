from dataclasses import asdict
from decimal import Decimal
from typing import Any

from django import forms

from akkad.rules.bestiary import Enemy
from akkad.rules.character import MOST_AURUMS
from akkad.rules.combat.fighter import Flags, NaturalWeapon
from akkad.rules.levels import HIGHEST_LEVEL
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Stat
from campaigns.battles.character_form import CharacterForm, NamesField, flag, known_gear, number, typed_out
from sheets.fields import IdField, LineField, ProseField

FLAGS = ("monster", "flier", "swimmer", "boss", "hidden")


class RateField(forms.DecimalField):
    widget = forms.TextInput(attrs={"inputmode": "decimal"})

    def to_python(self, value: Any) -> Any:
        """Reads 1,5 and ×1.5 too."""
        return super().to_python(str(value or "").replace(",", ".").strip(" ×xX"))


class CopyForm(forms.Form):
    level = number("Level", 1, HIGHEST_LEVEL)


class EnemyForm(CharacterForm):
    name = LineField(max_length=60)
    description = ProseField(max_length=2000, required=False, rows=2)
    exp_rate = RateField(label="EXP rate", min_value=0, max_value=100, decimal_places=2, required=False)
    aurums = number("Purse", highest=MOST_AURUMS, help_text="For Proper Incentive.")
    flier = flag("Flier", "Crosses any terrain, and gets nothing from it.")
    swimmer = flag("Swimmer", "Can enter lakes.")
    boss = flag("Boss", "Immune to Silencer.")
    hidden = flag("Hidden stats", "Players see neither this entry nor its numbers in a fight.")
    shown_early = flag(
        "Shown before it is met", "Otherwise players can read this entry once they have seen it in a fight."
    )
    drops = NamesField("Drops", "gear-names", "For whoever fells it, or else the company store.")
    natural_name = LineField(label="Called", max_length=40, required=False)
    natural_might = number("Might")
    natural_accuracy = number("Accuracy")
    natural_crit = number("Crit", highest=100)
    natural_farthest = number("Reach", 1, 10)
    version = IdField(required=False)

    def __init__(self, book: Rulebook, data: Any, enemy: Enemy | None, version: int | None = None) -> None:
        super().__init__(book, data, initial=(_typed_out(enemy) if enemy else BLANK) | {"version": version})
        for stat in Stat:
            self.fields[f"growth_{stat}"] = number(f"{stat} %")

    def growth_fields(self) -> list[forms.BoundField]:
        return [self[f"growth_{stat}"] for stat in Stat]

    def flag_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in (*FLAGS, "shown_early")]

    def natural_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("natural_")]

    def clean_drops(self) -> list[str]:
        return known_gear(self.book, self.cleaned_data["drops"])

    def clean(self) -> None:
        super().clean()
        needed = ("natural_name", "natural_might", "natural_accuracy")
        missing = [name for name in needed if self.cleaned_data.get(name, 0) in (None, "")]
        if len(missing) < len(needed):
            for name in missing:
                self.add_error(name, "A natural weapon needs this.")

    def enemy(self) -> Enemy:
        given, natural = self.cleaned_data, None
        if given["natural_name"]:
            natural = NaturalWeapon(
                given["natural_name"],
                given["natural_might"],
                given["natural_accuracy"],
                given["natural_crit"] or 0,
                given["natural_farthest"] or 1,
            )
        flags = Flags(
            earns_xp=False,
            exp_rate=Decimal(1) if given["exp_rate"] is None else given["exp_rate"],
            defense=given["defense"] or 0,
            drops=tuple(given["drops"]),
            natural_weapon=natural,
            **{name: given[name] for name in FLAGS},
        )
        return Enemy(given["name"], self.character(), flags, given["description"], given["shown_early"])


BLANK: dict[str, Any] = {"level": 1, "exp_rate": 1, "VIT": 20}


def _typed_out(enemy: Enemy) -> dict[str, Any]:
    flags = asdict(enemy.flags)
    return {
        **typed_out(enemy.character),
        **flags,
        **{f"natural_{name}": value for name, value in (flags["natural_weapon"] or {}).items()},
        **{f"growth_{stat}": rate for stat, rate in enemy.character.growths.items()},
        "name": enemy.name,
        "shown_early": enemy.shown,
        "description": enemy.description,
        "aurums": enemy.character.aurums,
    }
