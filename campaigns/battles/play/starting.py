"""Starting a battle, or taking one up again. While it runs, its sheets are engaged."""

import secrets
from collections.abc import Iterable, Mapping

from django.db.models import Max

from akkad.rules.battle.muster import begin
from akkad.rules.battle.plan import Plan
from akkad.rules.battle.tiles import Tile
from akkad.rules.bestiary import Enemy
from akkad.rules.combat.fighter import fresh_fighter
from akkad.rules.equipment import put_away_unusable
from akkad.rules.refusal import Refusal
from campaigns.battles.bestiary.shelf import enemies_of
from campaigns.battles.field.state import Muster
from campaigns.battles.models import Battle
from campaigns.battles.play.ordering import propose
from campaigns.battles.play.rolls import unveil, veil
from campaigns.battles.play.table import Table, add_step
from campaigns.chapters.lifecycle import latest_chapter, require_open
from sheets.ledger.writer import Ledger
from sheets.models import Act, Sheet, Status
from sheets.operations import require_in_play


def hold(ledger: Ledger, battle: Battle, sheets: Iterable[Sheet], running: bool) -> None:
    """Engages the sheets and veils the dice, or lets both go."""
    battle.running, battle.pulse = running, battle.pulse + 1
    battle.public_pulse += 1
    battle.save()
    held = list(sheets)
    for sheet in held:
        sheet.engaged = running
    Sheet.objects.bulk_update(held, ["engaged"])
    if running:
        veil(battle)
    else:
        unveil(battle, held)


def deployed(ledger: Ledger, battle: Battle) -> dict[str, Sheet]:
    uids = [unit.id for unit in battle.steps.get(number=1).state.units if unit.is_character]
    found = ledger.sheets(ledger.party.sheets.filter(uid__in=uids).values_list("pk", flat=True))
    if len(found) < len(uids):
        raise Refusal("A character of that battle is no longer in this campaign.")
    return {sheet.uid: sheet for sheet in found}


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
    propose(Table(ledger, battle))
    ledger.record(Act.Kind.CHAPTER, f"A battle begins: {battle}.")
    return battle


def resume(ledger: Ledger, number: int) -> Battle:
    """One that was abandoned, or whose ending was undone, while its characters are as it found them."""
    battle = Battle.objects.get(campaign=ledger.party.pk, number=number)
    if battle.is_settled:
        raise Refusal(f"{battle} has ended. Undo its ending first.")
    _require_peace(ledger)
    require_open(ledger, battle.chapter.number)
    opening, sheets = battle.steps.get(number=1).state, deployed(ledger, battle)
    for uid, sheet in sheets.items():
        as_found = put_away_unusable(sheet.character, ledger.book) == opening.unit(uid).fighter.character
        if sheet.status != Status.ACTIVE or not as_found:
            raise Refusal(f"{sheet} has changed since the battle began. Undo that in the log, then carry on.")
    battle.abandoned = False
    hold(ledger, battle, sheets.values(), running=True)
    ledger.record(Act.Kind.CHAPTER, f"The battle is taken up again: {battle}.")
    return battle
