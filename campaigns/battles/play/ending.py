"""Settling a battle into the ledger as one act, or walking away from it."""

from collections.abc import Sequence

from akkad.rules.battle.settling import Fate, Settlement, settle
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.wording import listed
from campaigns.battles.field.state import Muster
from campaigns.battles.models import Battle, BattleStep
from campaigns.battles.play.holding import deployed, hold
from campaigns.battles.play.table import Table
from sheets.ledger.writer import Ledger
from sheets.models import Act, Status

ENDS = "The battle ends: "


def settlement_of(battle: Battle, head: BattleStep, book: Rulebook) -> Settlement:
    return settle(battle.steps.get(number=1).state, head.state, book)


def _fate_line(fate: Fate) -> str:
    deeds = [
        *([f"gains {fate.xp:,} XP"] if fate.xp else []),
        *(["is dead" if fate.dead else "retreats"] if fate.fell else []),
    ]
    changes = f" {'; '.join(fate.changes)}." if fate.changes else ""
    return f"{fate.name} {listed(deeds) or 'comes through'}.{changes}"


def outcome_lines(settlement: Settlement) -> list[str]:
    stored = listed(piece.name for piece in settlement.to_store)
    return [*map(_fate_line, settlement.fates), *([f"To the company store: {stored}."] if stored else [])]


def end(table: Table, note: str = "") -> Act:
    ledger, battle = table.ledger, table.battle
    settlement, sheets = settlement_of(battle, table.head, table.book), deployed(ledger, table.state)
    hold(ledger, battle, sheets.values(), running=False)
    for fate in settlement.fates:
        sheets[fate.unit].character = fate.character
        if fate.dead:
            sheets[fate.unit].status = Status.DEAD
    muster = Muster.locked(ledger, battle.chapter.number)
    if muster.sheet:
        muster.sheet.content = muster.field.mended(
            {uid for uid, each in muster.sheets.items() if each.status == Status.ACTIVE}
        )
    store = ledger.store()
    store.store = store.store.with_pieces(settlement.to_store)
    sentence = f"{ENDS}{battle}, in round {table.state.round}."
    act = ledger.record(Act.Kind.RESULT, sentence, list(sheets.values()), outcome_lines(settlement), note)
    ledger.save()
    battle.ending = act
    return act


def require_same_ending(ledger: Ledger, redone: Sequence[Act]) -> None:
    """A battle that was taken up again has an ending of its own, and must not pay twice."""
    for act in redone:
        is_ending = act.kind == Act.Kind.RESULT and act.sentence.startswith(ENDS)
        if is_ending and not Battle.objects.filter(ending=act, running=False, abandoned=False).exists():
            raise Refusal(f"That cannot be redone, because the battle was taken up again: {act}")


def abandon(table: Table) -> Act:
    """No sheet changes. The battle can still be read, and taken up again."""
    ledger, battle = table.ledger, table.battle
    battle.abandoned = True
    hold(ledger, battle, deployed(ledger, table.state).values(), running=False)
    return ledger.record(Act.Kind.CHAPTER, f"The battle is abandoned, and changes no sheet: {battle}.")
