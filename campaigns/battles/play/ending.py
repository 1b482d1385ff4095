"""Settling a battle into the ledger as one act, or walking away from it."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace

from akkad.rules.battle.events import Event, Step
from akkad.rules.battle.scenario import directing
from akkad.rules.battle.scenario.progress import Outcome
from akkad.rules.battle.secrecy import view
from akkad.rules.battle.settling import Fate, Settlement, settle
from akkad.rules.battle.state import Battle as State
from akkad.rules.character import MOST_AURUMS
from akkad.rules.dice import BlankDice
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.wording import listed
from campaigns.battles.field.state import Muster
from campaigns.battles.models import Battle
from campaigns.battles.play.guests import sheetless
from campaigns.battles.play.holding import as_they_came, deployed, hold
from campaigns.battles.play.keeping import keep, lent_to
from campaigns.battles.play.objectives import Checklist, stopped_for
from campaigns.battles.play.reports import words_in
from campaigns.battles.play.table import Table
from sheets.ledger.writer import Ledger
from sheets.models import Act, Status

ENDS = "The battle ends: "


@dataclass(frozen=True)
class Ending:
    state: State
    settlement: Settlement
    objectives: list[str]
    words: Sequence[Event] = ()  # spoken as it is won or lost

    @property
    def stored(self) -> str:
        aurums = [f"{self.settlement.aurums:,} Aurums"] if self.settlement.aurums else []
        return listed([*aurums, *(piece.name for piece in self.settlement.to_store)])


def _ending(battle: Battle, state: State, book: Rulebook) -> Ending:
    """The log is for everyone, so its objectives are those that the company knows."""
    settlement = settle(battle.steps.get(number=1).state, state, book)
    return Ending(state, settlement, Checklist(view(Step(state), book).battle).summary)


def preview(battle: Battle, state: State, book: Rulebook, outcome: Outcome | None) -> Ending:
    """It rolls no dice, so a level that a bonus brings is named without its gains."""
    so_far = _ending(battle, state, book)
    if outcome is None:
        return so_far
    step = directing.confirm(state, book, BlankDice(), outcome)
    ending, before = _ending(battle, step.battle, book), {each.unit: each for each in so_far.settlement.fates}
    fates = tuple(
        replace(fate, changes=(*was.changes, f"Reaches level {level}, to be rolled as the battle ends"))
        if (level := fate.character.level) > (was := before[fate.unit]).character.level
        else fate
        for fate in ending.settlement.fates
    )
    return replace(ending, settlement=replace(ending.settlement, fates=fates), words=words_in(step.events))


def _fate_line(fate: Fate) -> str:
    deeds = [
        *([f"gains {fate.xp:,} XP"] if fate.xp else []),
        *(["is dead" if fate.dead else "retreats"] if fate.fell else []),
        *(["escapes"] if fate.escaped else []),
    ]
    changes = f" {'; '.join(fate.changes)}." if fate.changes else ""
    return f"{fate.name} {listed(deeds) or 'comes through'}.{changes}"


def _leave(table: Table, kept: Container[str]) -> Ending:
    """Gear that was lent to a recruit who does not stay comes back."""
    ending = _ending(table.battle, table.state, table.book)
    parting = (unit for unit in sheetless(table.state) if unit.id not in kept)
    to_store = (*ending.settlement.to_store, *lent_to(parting, as_they_came(table.battle, table.state)))
    return replace(ending, settlement=replace(ending.settlement, to_store=to_store))


def end(table: Table, note: str = "", outcome: Outcome | None = None, kept: Mapping[str, int] = {}) -> Act:
    """The `outcome` is by default that for which play stopped. `kept` has a member's id for each recruit."""
    if outcome or table.state.verdict:
        table.push(directing.confirm(table.state, table.book, table.dice, outcome))
    ledger, battle, state = table.ledger, table.battle, table.state
    ending, sheets, result = _leave(table, kept), deployed(ledger, state), stopped_for(state)
    battle.result, settlement = result or "", ending.settlement
    # Before the battle's dice are unveiled.
    staying = keep(ledger, state, settlement.recruits, kept, table.dice)
    hold(ledger, battle, sheets.values(), running=False)
    ledger.followed |= {sheet.pk for sheet in sheets.values()}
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
    aurums = min(MOST_AURUMS, store.store.aurums + settlement.aurums)
    store.store = replace(store.store.with_pieces(settlement.to_store), aurums=aurums)
    lines = [*ending.objectives, *map(_fate_line, settlement.fates), *staying]
    lines += [f"To the company store: {ending.stored}."] if ending.stored else []
    sentence = f"{ENDS}{battle}, in round {state.round}." + (f" {result.label}." if result else "")
    act = ledger.record(Act.Kind.RESULT, sentence, list(sheets.values()), lines, note)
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
