"""Healing spells."""

from collections.abc import Sequence
from dataclasses import dataclass

from akkad.rules.attacks import main_use
from akkad.rules.catalogue import Gear
from akkad.rules.combat.experience import healing_xp, weapon_xp_for
from akkad.rules.combat.fighter import Fighter, current, equipped_piece, healed, max_vit, spend_use
from akkad.rules.combat.luck import Roll, RolledLuck
from akkad.rules.combat.status import Status
from akkad.rules.dice import Dice
from akkad.rules.refusal import Refusal
from akkad.rules.results import Result
from akkad.rules.rulebook import Rulebook
from akkad.rules.totals import Total
from akkad.rules.wording import listed

GRADUAL = "Invigoration"
GRADUAL_TURNS = 3


@dataclass(frozen=True)
class Healing:
    spell: Gear
    power: Total
    caster: Fighter  # with the cast paid for; XP is for `reward` to add
    targets: tuple[Fighter, ...]
    restored: tuple[int, ...]
    shared: int  # what Communal Healing gave the caster
    earned: Result
    rolls: tuple[Roll, ...]


def communal_share(healer: Fighter, restored: int) -> int:
    return restored // 4 if healer.character.has("Communal Healing") else 0


def heal(
    caster: Fighter, targets: Sequence[Fighter], book: Rulebook, dice: Dice, carrying: bool = False
) -> Healing:
    """Cast the equipped healing spell on allies whom the caller has found to be in range."""
    numbers = current(caster, book)
    spell = numbers.loadout.weapon
    power = main_use(caster.character, book, numbers, spell).healing if spell else None
    piece = equipped_piece(caster.character, spell) if spell else None
    if not (spell and spell.mastery and power and piece):
        raise Refusal(f"{caster.name} has no healing spell equipped.")
    _check(caster, targets, book, spell)
    if spell.original == GRADUAL:
        status = Status(
            GRADUAL, effect="regeneration", amount=power.value, turns=GRADUAL_TURNS, source=caster.id
        )
        after = tuple(target.with_status(status) for target in targets)
    else:
        after = tuple(healed(target, book, max(0, power.value)) for target in targets)
    restored = tuple(new.vit - old.vit for old, new in zip(targets, after, strict=True))
    paid = spend_use(caster, book, piece.id)
    refreshed = healed(paid, book, communal_share(caster, sum(restored)))
    luck, earned = RolledLuck(dice, "cast"), Result()
    if caster.flags.earns_xp:
        xp = healing_xp(spell.xp or 0, sum(restored), caster.character.level)
        earned = Result(xp, {spell.mastery: weapon_xp_for(caster, book, luck, carrying)})
    return Healing(
        spell, power, refreshed, after, restored, refreshed.vit - paid.vit, earned, tuple(luck.rolls)
    )


def _check(caster: Fighter, targets: Sequence[Fighter], book: Rulebook, spell: Gear) -> None:
    if not caster.is_alive or caster.under("sleep"):
        raise Refusal(f"{caster.name} is {'asleep' if caster.is_alive else 'down'} and cannot cast.")
    if not targets or any(target.id == caster.id for target in targets):
        raise Refusal(f"{spell.name} is for allies. Choose someone other than the caster.")
    if fallen := [target.name for target in targets if not target.is_alive]:
        raise Refusal(f"{spell.name} cannot bring back {listed(fallen)} from 0 VIT.")
    if spell.original != GRADUAL and all(target.vit >= max_vit(target, book) for target in targets):
        raise Refusal(
            f"{spell.name} needs a wounded target, and {listed(t.name for t in targets)} lacks no VIT."
        )
