"""Starting a battle, or taking one up again. While it runs, its sheets are engaged."""

import secrets
from collections.abc import Iterable, Mapping

from django.db.models import Max

from akkad.rules.battle.muster import begin
from akkad.rules.battle.plan import Plan
from akkad.rules.battle.tiles import Tile
from akkad.rules.bestiary import Enemy
from akkad.rules.combat.fighter import fresh_fighter
from akkad.rules.refusal import Refusal
from campaigns.battles.bestiary.shelf import enemies_of
from campaigns.battles.field.state import Muster
from campaigns.battles.models import Battle
from campaigns.battles.pace.clock import wind
from campaigns.battles.play.holding import as_they_came, deployed, hold, require_unchanged
from campaigns.battles.play.noticing import announce
from campaigns.battles.play.ordering import propose
from campaigns.battles.play.resolving import rewind
from campaigns.battles.play.table import Table, add_step
from campaigns.chapters.lifecycle import latest_chapter, require_open
from sheets.ledger.writer import Ledger
from sheets.models import Act
from sheets.operations import require_in_play


def _require_peace(ledger: Ledger) -> None:
    if running := Battle.objects.filter(campaign=ledger.party.pk, running=True).first():
        raise Refusal(f"{running} is still under way. End it first.")


def start(
    ledger: Ledger,
    plan: Plan,
    deployment: Mapping[int, Tile | None],
    rested: bool = False,
    enemies: Iterable[Enemy] = (),
) -> Battle:
    """`deployment` is by sheet id. A character with no tile takes the first that is free.

    Unless `rested`, each brings the chapter's wounds. `enemies` stand in for the bestiary's of their names.
    """
    chapter, book = latest_chapter(ledger.party.pk), ledger.book
    if chapter is None or not chapter.is_open:
        raise Refusal("A battle belongs to a chapter. Open one first.")
    _require_peace(ledger)
    sheets = [require_in_play(sheet) for sheet in ledger.sheets(deployment)]
    last = Battle.objects.filter(campaign=ledger.party.pk).aggregate(last=Max("number"))["last"] or 0
    battle = Battle(campaign_id=ledger.party.pk, chapter=chapter, number=last + 1)
    battle.name = (plan.name or chapter.title)[:120]
    company = [fresh_fighter(sheet.uid, str(sheet), sheet.character, book) for sheet in sheets]
    if not rested:
        field = Muster.read(ledger.party, chapter.number).field
        company = [field.deploying(fighter, book) for fighter in company]
    opening = begin(
        plan,
        book,
        company,
        # Of two enemies with one name, the last counts.
        [*reversed(enemies_of(ledger.member).values()), *enemies],
        {sheet.uid: tile for sheet in sheets if (tile := deployment[sheet.pk])},
        key=battle.uid,
        salt=secrets.token_hex(16),
        chest=ledger.store().store.aurums,
    )
    battle.save()
    add_step(battle, opening, opening.battle, 0, {}, book)
    hold(ledger, battle, sheets, running=True)
    propose(table := Table(ledger, battle))
    wind(table)
    announce(ledger, battle, opening.battle)
    ledger.record(Act.Kind.CHAPTER, f"A battle begins: {battle}.")
    return battle


def resume(ledger: Ledger, number: int) -> Battle:
    """One that was abandoned, or whose ending was undone, while its characters are as it found them."""
    battle = Battle.objects.get(campaign=ledger.party.pk, number=number)
    if battle.is_settled:
        raise Refusal(f"{battle} has ended. Undo its ending first.")
    _require_peace(ledger)
    require_open(ledger, battle.chapter.number)
    table = Table(ledger, battle)
    if table.state.verdict and table.state.verdict.confirmed:
        rewind(table, table.head.parent, "Its ending is undone.")
    sheets = deployed(ledger, table.state)
    for fighter in as_they_came(battle, table.state):
        require_unchanged(ledger, sheets[fighter.id], fighter, "the battle began")
    battle.abandoned = False
    hold(ledger, battle, sheets.values(), running=True)
    announce(ledger, battle, table.state, played=table.played)
    ledger.record(Act.Kind.CHAPTER, f"The battle is taken up again: {battle}.")
    return battle
