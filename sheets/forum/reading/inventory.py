"""The pieces that a post lists. One that it names twice is still one piece."""

from dataclasses import dataclass, field, replace

from akkad.rules.character import Character
from akkad.rules.document import MOST_PIECES, PieceDocument
from akkad.rules.equipment import carried, loadout
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Kind
from sheets.forum.reading.marks import Marks
from sheets.forum.reading.markup import Line
from sheets.forum.reading.notes import Notes


@dataclass
class Slot:
    name: str
    full: int
    line: Line
    heading: int  # which of the post's lists it is in
    wear: int | None = None
    equipped: bool = False
    put_away: bool = False
    in_a_stat_block: bool = False
    named_twice: bool = False

    def could_be_at(self, wear: int | None) -> bool:
        return None in (wear, self.wear) or wear == self.wear


@dataclass
class Inventory:
    notes: Notes
    slots: list[Slot] = field(default_factory=list)
    says_what_is_equipped: bool = False

    @property
    def pieces(self) -> list[PieceDocument]:
        return [
            PieceDocument(
                name=slot.name,
                equipped=slot.equipped,
                condition=slot.full if slot.wear is None else slot.wear,
            )
            for slot in self.slots
        ]

    def add(
        self, name: str, full: int, count: int, marks: Marks, heading: int, in_a_stat_block: bool
    ) -> None:
        line = marks.line
        new = Slot(name, full, line, heading, marks.wear(name, full), marks.equipped(name), marks.is_put_away)
        new.in_a_stat_block = in_a_stat_block
        self.says_what_is_equipped |= new.equipped
        alike = [slot for slot in self.slots if slot.name == name and slot.could_be_at(new.wear)]
        twins = [slot for slot in alike if slot.in_a_stat_block != in_a_stat_block and not slot.named_twice]
        if twins and count == 1:
            self._name_again(twins[0], new.wear, new.equipped)
            twins[0].named_twice = True
            self.notes.on(line, f"{name} was taken to be the one on line {twins[0].line.number}.")
            return
        if alike and alike[-1].heading != heading:
            self.notes.on(line, f"{name} is on line {alike[-1].line.number} too, and was counted as another.")
        self.slots += [replace(new) for _ in range(min(count, MOST_PIECES + 1))]

    def equip(self, names: set[str], marks: Marks) -> bool:
        """False if no one piece of these names is listed."""
        held = [slot for slot in self.slots if slot.name in names]
        if len({slot.name for slot in held}) != 1:
            return False
        name, wear = held[0].name, marks.wear(held[0].name, held[0].full)
        fitting = [slot for slot in held if wear is not None and slot.wear == wear] or [
            slot for slot in held if slot.could_be_at(wear)
        ]
        chosen = max(fitting or held, key=lambda slot: slot.equipped)
        if not fitting:
            place = f"line {chosen.line.number}"
            self.notes.on(
                marks.line, f"{name} is at {wear} here but {chosen.wear} on {place}, which was kept."
            )
        elif not chosen.equipped and len({slot.wear for slot in fitting}) > 1:
            self.notes.on(marks.line, f"there is more than one {name}, so the first was equipped.")
        self._name_again(chosen, wear, equipped=True)
        return True

    @staticmethod
    def _name_again(slot: Slot, wear: int | None, equipped: bool) -> None:
        slot.wear = wear if slot.wear is None else slot.wear
        slot.equipped |= equipped

    def first_usable(self, character: Character, book: Rulebook) -> list[int]:
        """The slots, from 0, of the first usable weapon or spell and the first usable armour or shield."""
        chosen = []
        for kinds in ((Kind.WEAPON, Kind.SPELL), (Kind.ARMOR, Kind.SHIELD)):
            for piece, gear in carried(character, book):
                trying = character.with_piece(replace(piece, equipped=True))
                slot = character.gear.index(piece)
                if gear.kind in kinds and not self.slots[slot].put_away and not loadout(trying, book).faults:
                    chosen.append(slot)
                    character = trying
                    break
        return chosen
