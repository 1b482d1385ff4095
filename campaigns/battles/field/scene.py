"""One act on the field, from loading it to recording it."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from akkad.rules.character import Piece
from akkad.rules.combat.experience import reward
from akkad.rules.combat.field import Field
from akkad.rules.combat.fighter import Fighter
from akkad.rules.combat.telling import Passage
from akkad.rules.results import Result
from akkad.rules.wording import listed
from campaigns.battles.field.state import Muster, field_uid, sheets_on
from campaigns.battles.models import Telling
from campaigns.chapters.lifecycle import require_open
from sheets.ledger.dice import SealedDice
from sheets.ledger.writer import Ledger
from sheets.models import Act, Sheet, SheetKind
from sheets.operations import fall, level_lines


class Scene:
    def __init__(self, ledger: Ledger, chapter_number: int) -> None:
        require_open(ledger, chapter_number)
        self.ledger, self.number, self.book = ledger, chapter_number, ledger.book
        sheets = ledger.party.sheets
        uid = field_uid(chapter_number)
        if (field := sheets.filter(kind=SheetKind.FIELD, uid=uid).first()) is None:
            name = f"The field of chapter {chapter_number}"
            field = Sheet.common(ledger.party, SheetKind.FIELD, name, Field())
            field.uid = uid
            field.save()
        loaded = ledger.sheets(sheets.filter(sheets_on(chapter_number)).values_list("pk", flat=True))
        self.muster, self._sheet = Muster(loaded, self.book), ledger.sheet(field.pk)
        self._involved: set[str] = set()
        self._consequences: list[str] = []

    def dice(self) -> SealedDice:
        """An undo takes the count back too, so the same fight gets the same dice."""
        self.muster.field.fights += 1
        scope = f"chapter {self.number} fight {self.muster.field.fights}"
        return SealedDice(self.ledger.cup, scope, scope.capitalize())

    def settle(self, fighter: Fighter, earned: Result | None = None) -> None:
        """Put a fighter back, with what it earned and whatever follows from its fall."""
        before, sheet = self.muster.fighters.get(fighter.id), self.muster.sheets.get(fighter.id)
        if sheet and earned:
            grown, told = reward(fighter, self.book, earned, self.ledger.dice(sheet))
            told = [phrase for phrase in told if phrase != f"gains {earned.xp:,} XP"]  # the story says so
            self._consequences += [f"{fighter.name} {'; '.join(told)}."] if told else []
            self._consequences += level_lines(fighter.character, grown.character)
            fighter = grown
        self.muster.put(fighter)
        self._involved.add(fighter.id)
        if fighter.is_alive or not (before and before.is_alive):
            return
        if sheet is None:
            self._drop(fighter)
        elif self.book.house.retreat:
            self._consequences.append(f"{fighter.name} retreats from the chapter.")
        else:
            fall(self.ledger, sheet)
            self._consequences.append(f"{fighter.name} is dead. Any gear goes to the company store.")

    def record(self, sentence: str, public: Sequence[Passage] = (), full: Sequence[Passage] = ()) -> Act:
        """`full` is the story as the GM may read it, where that is more than `public`."""
        self._sheet.content = self.muster.field
        about = [self._sheet, *(sheet for uid, sheet in self.muster.sheets.items() if uid in self._involved)]
        details = [*(passage.text for passage in public), *self._consequences]
        act = self.ledger.record(Act.Kind.FIGHT, sentence, about, details)
        if public:
            self.ledger.save()
            passages = [asdict(passage) for passage in (*(full or public), *map(Passage, self._consequences))]
            Telling.objects.create(act=act, passages=passages, is_secret=bool(full) and full != public)
        return act

    def _drop(self, enemy: Fighter) -> None:
        names = [name for name in enemy.flags.drops if name in self.book.gear]
        if not names:
            return
        store = self.ledger.store()
        loot = (
            Piece(f"{self._sheet.uid}-{enemy.id}-{place}", name, self.book.gear[name].condition)
            for place, name in enumerate(names, 1)
        )
        store.store = replace(store.store, gear=(*store.store.gear, *loot))
        # Brought back by the GM and felled again, it has nothing left to drop.
        self.muster.put(replace(enemy, flags=replace(enemy.flags, drops=())))
        self._consequences.append(f"{enemy.name} drops {listed(names)}, for the company store.")
