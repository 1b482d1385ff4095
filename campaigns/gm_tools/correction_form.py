"""Every value on a sheet, as one form."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from akkad.rules.character import MOST_AURUMS, Character, HeldTrait, Piece
from akkad.rules.document import HIGHEST_NUMBER
from akkad.rules.levels import HIGHEST_LEVEL, XP_PER_LEVEL
from akkad.rules.mastery import THRESHOLDS
from akkad.rules.milestones import PICK_EVERY, SWAP_EVERY
from akkad.rules.terms import Kind, Mastery, Rank, Stat
from campaigns.gm_tools.awards import new_piece
from campaigns.gm_tools.forms import gear_field
from sheets.fields import LineField, SeenForm, WholeNumberField
from sheets.models import Sheet


class CorrectionForm(SeenForm):
    reason = LineField(max_length=500, help_text="The whole company can read it in the log.")

    def __init__(self, sheet: Sheet, data: QueryDict | None) -> None:
        super().__init__(data, initial={"version": sheet.version})
        self._character, self._book = sheet.character, sheet.book
        self.groups: dict[str, list[forms.BoundField]] = {}
        self._add_numbers()
        self._add_masteries()
        self._add_traits()
        self._add_gear()

    def _add(self, group: str, name: str, field: forms.Field) -> None:
        self.fields[name] = field
        self.groups.setdefault(group, []).append(self[name])

    def _number(
        self, group: str, name: str, label: str, now: int, lowest: int = 0, highest: int = HIGHEST_NUMBER
    ) -> None:
        self._add(
            group, name, WholeNumberField(label=label, initial=now, min_value=lowest, max_value=highest)
        )

    def _flag(self, group: str, name: str, label: str, now: bool) -> None:
        self._add(group, name, forms.BooleanField(label=label, initial=now, required=False))

    def _choice(
        self, group: str, name: str, label: str, choices: list[tuple[str, str]], now: Any = ""
    ) -> None:
        self._add(group, name, forms.ChoiceField(label=label, choices=choices, initial=now, required=False))

    def _add_numbers(self) -> None:
        now = self._character
        self._number("Progress", "level", "Level", now.level, 1, HIGHEST_LEVEL)
        self._number("Progress", "xp", "XP", now.xp, 0, XP_PER_LEVEL - 1)
        self._number("Progress", "aurums", "Aurums", now.aurums, 0, MOST_AURUMS)
        for stat in Stat:
            self._number("Stats, before traits", f"stat_{stat}", stat, now.stats[stat], int(stat is Stat.VIT))
            self._number("Growth rates", f"growth_{stat}", f"{stat} growth", now.growths[stat])

    def _add_masteries(self) -> None:
        for mastery in Mastery:
            choices = [("", "Unranked")] * mastery.is_magic + [(rank.value, rank.value) for rank in Rank]
            rank = self._character.ranks.get(mastery, "" if mastery.is_magic else Rank.E)
            self._choice("Ranks", f"rank_{mastery}", f"{mastery.label} rank", choices, rank)
            points = self._character.weapon_xp.get(mastery, 0)
            self._number("Weapon XP", f"wxp_{mastery}", f"{mastery.label} XP", points)

    def _add_traits(self) -> None:
        now = self._character
        for number, held in enumerate(now.traits):
            self._flag("Traits", f"keep_{number}", str(held), True)
        offered = [
            (f"{stat}:{trait.name}", f"{trait.name} ({stat})" if stat else trait.name)
            for trait in sorted(self._book.traits.values(), key=lambda trait: trait.name)
            for stat in (Stat if trait.chooses_stat else [""])
        ]
        self._choice("Traits", "trait", "Add a trait", [("", "None"), *offered])
        for level in range(PICK_EVERY, now.level + 1, PICK_EVERY):
            self._flag("Already settled", f"picked_{level}", f"Level {level} pick", level in now.picks_made)
            if level % SWAP_EVERY == 0:
                self._flag(
                    "Already settled", f"swapped_{level}", f"Level {level} swap", level in now.swaps_made
                )
        for number, (spell, written) in enumerate(now.tomes.items()):
            self._number("Tomes being written", f"tome_{number}", spell, written)

    def _add_gear(self) -> None:
        for piece in self._character.gear:
            full = max(piece.condition, self._book.gear[piece.name].condition)
            self._number(
                "Condition", f"condition_{piece.id}", f"{piece.name} (of {full})", piece.condition, 0, full
            )
            self._flag("Add or remove gear", f"remove_{piece.id}", f"Remove {piece.name}", False)
        self._add("Add or remove gear", "gear", gear_field(self._book, "Add a piece"))

    def clean(self) -> None:
        given = self.cleaned_data
        for mastery in Mastery:
            rank = given.get(f"rank_{mastery}")
            if rank in THRESHOLDS and given.get(f"wxp_{mastery}", 0) >= THRESHOLDS[rank]:
                self.add_error(
                    f"wxp_{mastery}", f"Rank {rank} ends at {THRESHOLDS[rank]}. Raise the rank instead."
                )

    def _traits(self) -> tuple[HeldTrait, ...]:
        given = self.cleaned_data
        kept = [held for number, held in enumerate(self._character.traits) if given[f"keep_{number}"]]
        stat, _, name = given["trait"].partition(":")
        added = [HeldTrait(name, Stat(stat) if stat else None)] if name else []
        return (*(held for held in kept if held.name != name), *added)

    def _gear(self) -> tuple[Piece, ...]:
        given = self.cleaned_data
        kept = (
            replace(piece, condition=given[f"condition_{piece.id}"])
            for piece in self._character.gear
            if not given[f"remove_{piece.id}"]
        )
        unspent = (
            piece for piece in kept if piece.condition or self._book.gear[piece.name].kind is not Kind.ITEM
        )
        return (*unspent, *([new_piece(given["gear"])] if given["gear"] else []))

    def corrected(self) -> Character:
        given, now = self.cleaned_data, self._character
        ranks = {mastery: Rank(given[f"rank_{mastery}"]) for mastery in Mastery if given[f"rank_{mastery}"]}
        reached = range(1, given["level"] + 1)
        return replace(
            now,
            level=given["level"],
            xp=given["xp"],
            aurums=given["aurums"],
            stats={stat: given[f"stat_{stat}"] for stat in Stat},
            growths={stat: given[f"growth_{stat}"] for stat in Stat},
            ranks={mastery: rank for mastery, rank in ranks.items() if mastery.is_magic or rank.step},
            weapon_xp={mastery: given[f"wxp_{mastery}"] for mastery in Mastery if given[f"wxp_{mastery}"]},
            # A rank that the GM sets is a grant, and no longer hangs on a trait.
            schools_by_trait=tuple(
                one for one in now.schools_by_trait if ranks.get(one) == now.ranks.get(one)
            ),
            traits=self._traits(),
            gear=self._gear(),
            level_ups=tuple(rolled for rolled in now.level_ups if rolled.level in reached),
            picks_made=tuple(level for level in reached if given.get(f"picked_{level}")),
            swaps_made=tuple(level for level in reached if given.get(f"swapped_{level}")),
            tomes={spell: given[f"tome_{n}"] for n, spell in enumerate(now.tomes) if given[f"tome_{n}"]},
        )
