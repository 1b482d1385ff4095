"""What the GM does on the field. Each is one act, which can be undone."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, product
from string import ascii_uppercase

from akkad.rules.bestiary import Enemy
from akkad.rules.combat import healing, upkeep
from akkad.rules.combat.engagement import Engagement
from akkad.rules.combat.experience import kill_xp, restoration_xp
from akkad.rules.combat.fighter import Fighter, max_vit
from akkad.rules.combat.matchup import holding
from akkad.rules.combat.play import fight, without_rewards
from akkad.rules.combat.telling import Passage, summary, tell, tell_healing
from akkad.rules.refusal import Refusal
from akkad.rules.results import Result
from akkad.rules.wording import listed
from campaigns.battles.field.scene import Scene
from sheets.models import Act
from sheets.operations import require_in_play

MOST_ENEMIES = 100
GROUP_SPELLS = ("Fortify", healing.GRADUAL)


def bring_on(scene: Scene, enemy: Enemy, number: int = 1) -> Act:
    """Each is lettered, but for a lone boss."""
    enemies = scene.muster.field.enemies
    if len(enemies) + number > MOST_ENEMIES:
        raise Refusal(f"A chapter's field holds at most {MOST_ENEMIES} enemies, and has {len(enemies)}.")
    taken = {fighter.name for fighter in scene.muster.fighters.values()}
    letters = ("".join(word) for size in count(1) for word in product(ascii_uppercase, repeat=size))
    free = (name for letter in letters if (name := f"{enemy.name} {letter}") not in taken)
    is_unique = enemy.flags.boss and number == 1 and enemy.name not in taken
    names = [enemy.name] if is_unique else [next(free) for _ in range(number)]
    for name in names:
        scene.settle(enemy.fighter(scene.book, f"enemy-{len(enemies) + 1}", name))
    return scene.record(f"{listed(names)} {'takes' if number == 1 else 'take'} the field.")


def attack(scene: Scene, engagement: Engagement) -> Act:
    """The engagement must be between fighters of this scene's muster."""
    outcome = fight(engagement, scene.dice())
    are_allies = len({fighter.id in scene.muster.company for fighter in engagement.fighters}) == 1
    if are_allies:
        outcome = without_rewards(outcome)
    for side in outcome.sides:
        # What a Wait or a death gave is the GM's to tick each time, so it is not kept.
        lasting = tuple(status for status in side.fighter.statuses if not status.from_trait)
        scene.settle(replace(side.fighter, statuses=lasting), side.earned)
    return scene.record(summary(outcome), tell(outcome, discreet=True), tell(outcome))


def heal(scene: Scene, caster_id: str, piece_id: str, target_ids: Sequence[str]) -> Act:
    caster = holding(scene.muster.fighter(caster_id), scene.book, piece_id)
    done = healing.heal(caster, [scene.muster.fighter(unit) for unit in target_ids], scene.book, scene.dice())
    if len(done.targets) > 1 and done.spell.original not in GROUP_SPELLS:
        raise Refusal(f"{done.spell.name} heals one ally at a time. Tick only one.")
    for target in done.targets:
        scene.settle(target)
    scene.settle(done.caster, done.earned)
    return scene.record(f"{caster.name} heals {listed(t.name for t in done.targets)}.", tell_healing(done))


def begin_phase(scene: Scene, of_company: bool) -> Act:
    """Ends the other side's phase, and starts this one's."""
    muster, passages = scene.muster, []
    for unit in list(muster.fighters):
        fighter = muster.fighter(unit)
        if not fighter.is_alive:
            continue
        if (unit in muster.company) != of_company:
            after, ticks = upkeep.end_phase(fighter, scene.book), list[upkeep.Tick]()
        else:
            after, ticks = upkeep.start_phase(fighter, scene.book)
        if after != fighter:
            scene.settle(after)
        for tick in ticks:
            change = f"{'gives' if tick.change > 0 else 'costs'} {after.name} {abs(tick.change)} VIT"
            is_fatal = tick.change < 0 and not after.is_alive
            passages.append(Passage(f"{tick.cause} {change}{', and it is fatal' if is_fatal else ''}."))
            passages += _credit(scene, tick, after)
    return scene.record(f"The {'player' if of_company else 'enemy'} phase begins.", passages)


def _credit(scene: Scene, tick: upkeep.Tick, bearer: Fighter) -> list[Passage]:
    """Regeneration pays its caster, and a death by poison pays the poisoner."""
    source = scene.muster.company.get(tick.source)
    is_kill = not bearer.is_alive and bearer.id not in scene.muster.company
    if not (source and source.is_alive and (tick.change > 0 or is_kill)):
        return []
    if tick.change > 0:
        xp = restoration_xp(tick.change)
    else:
        xp = kill_xp(max_vit(bearer, scene.book), bearer.flags.exp_rate)
    scene.settle(source, Result(xp))
    return [Passage(f"{source.name} earns {xp} XP.")]


def set_vit(
    scene: Scene, unit: str, vit: int | None, cure: bool, reason: str, is_change: bool = False
) -> Act:
    """For all that happens off this page: a Vulnerary, a fort, a mine, splash."""
    fighter, sheet = scene.muster.fighter(unit), scene.muster.sheets.get(unit)
    most = max_vit(fighter, scene.book)
    if sheet:
        require_in_play(sheet)
    if vit is not None and is_change:
        vit = min(most, max(0, fighter.vit + vit))
    if vit is not None and vit > most:
        raise Refusal(f"{fighter.name} has at most {most} VIT.")
    after = replace(
        fighter, vit=fighter.vit if vit is None else vit, statuses=() if cure else fighter.statuses
    )
    if after == fighter:
        raise Refusal(f"That changes nothing about {fighter.name}. Give another VIT, or clear a status.")
    change = after.vit - fighter.vit
    deeds = [
        f"{'regains' if change > 0 else 'loses'} {abs(change)} VIT" if change else "",
        "is rid of every status" if after.statuses != fighter.statuses else "",
    ]
    scene.settle(after)
    return scene.record(f"{fighter.name} {listed(filter(None, deeds))}{f' ({reason})' if reason else ''}.")
