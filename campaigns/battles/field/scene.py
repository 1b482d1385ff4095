"""One act on the field, from loading it to recording it. The rules are in `akkad.rules.skirmish`."""

from dataclasses import asdict

from akkad.rules.combat.field import Field
from akkad.rules.combat.telling import Passage
from akkad.rules.skirmish.state import Skirmish
from campaigns.battles.field.state import Muster, field_uid
from campaigns.battles.models import Telling
from campaigns.chapters.lifecycle import require_open
from sheets.ledger.dice import SealedDice
from sheets.ledger.writer import Ledger
from sheets.models import Act, Sheet, SheetKind
from sheets.operations import fall, level_lines, require_in_play


class Scene:
    def __init__(self, ledger: Ledger, chapter_number: int) -> None:
        require_open(ledger, chapter_number)
        self.ledger, self.number = ledger, chapter_number
        uid = field_uid(chapter_number)
        if (field := ledger.party.sheets.filter(kind=SheetKind.FIELD, uid=uid).first()) is None:
            name = f"The field of chapter {chapter_number}"
            field = Sheet.common(ledger.party, SheetKind.FIELD, name, Field())
            field.uid = uid
            field.save()
        self.muster = muster = Muster.locked(ledger, chapter_number)
        self._sheet = ledger.sheet(field.pk)
        self.skirmish = Skirmish(
            muster.company,
            muster.field.enemies,
            ledger.book,
            lambda unit: ledger.dice(muster.sheets[unit]),
            uid,
        )

    def dice(self) -> SealedDice:
        """An undo takes the count back too, so the same fight gets the same dice."""
        self.muster.field.fights += 1
        scope = f"chapter {self.number} fight {self.muster.field.fights}"
        return SealedDice(self.ledger.cup, scope, scope.capitalize())

    def record(self, sentence: str) -> Act:
        """Writes the skirmish onto the sheets, as one act."""
        skirmish, muster, ledger = self.skirmish, self.muster, self.ledger
        before, about, levels = muster.fighters, [self._sheet], list[Passage]()
        for unit, fighter in skirmish.fighters.items():
            if sheet := muster.sheets.get(unit) if fighter is not before.get(unit) else None:
                about.append(require_in_play(sheet))
                levels += map(Passage, level_lines(before[unit].character, fighter.character))
            if fighter != before.get(unit):
                muster.put(fighter)
        for unit in skirmish.dead:
            fall(ledger, muster.sheets[unit])
        if skirmish.spoils:
            store = ledger.store()
            store.store = store.store.with_pieces(skirmish.spoils)
        self._sheet.content = muster.field
        details = [passage.text for passage in (*skirmish.public, *levels)]
        act = ledger.record(Act.Kind.FIGHT, sentence, about, details)
        if skirmish.full:
            ledger.save()
            passages = [asdict(passage) for passage in (*skirmish.full, *levels)]
            Telling.objects.create(act=act, passages=passages, is_secret=skirmish.full != skirmish.public)
        return act
