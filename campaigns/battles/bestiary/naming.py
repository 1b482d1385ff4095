"""Maps know an enemy by its name, so no two may share one, and a new name must reach the maps."""

from dataclasses import replace
from itertools import count

from akkad.rules.battle.plan import Plan
from akkad.rules.bestiary import BESTIARY, Enemy
from akkad.rules.terms import name_key
from akkad.stored import PLAN
from campaigns.battles.bestiary.likenesses import pass_on
from campaigns.battles.maps.references import with_enemies_renamed
from campaigns.battles.models import Foe, Map, MapRevision

LONGEST_ENEMY_NAME = 60


def christen(foe: Foe, enemy: Enemy) -> Enemy:
    """The enemy under a name of its own, for saving as `foe`. Needs the party's lock."""
    old = foe.enemy.name if foe.pk else ""
    if old and name_key(old) == name_key(enemy.name):
        return enemy
    foes = list(Foe.objects.filter(campaign=foe.campaign_id).order_by("retired", "pk"))
    others = [*BESTIARY.values(), *(other.enemy for other in foes if other != foe)]
    taken = {name_key(other.name) for other in others}
    if name_key(enemy.name) in taken:
        marks = (f" (level {enemy.character.level}{f', {n}' if n > 1 else ''})" for n in count(1))
        names = (enemy.name[: LONGEST_ENEMY_NAME - len(mark)] + mark for mark in marks)
        enemy = replace(enemy, name=next(name for name in names if name_key(name) not in taken))
    # Release 0.1.0 let enemies share a name. Then the maps mean the first of them.
    if old and foe == next(each for each in foes if name_key(each.enemy.name) == name_key(old)):
        _rename_on_maps(foe.campaign_id, old, enemy.name)
        pass_on(foe.campaign_id, old, enemy.name)
    return enemy


def _rename_on_maps(campaign_id: int, old: str, new: str) -> None:
    """In every revision too, so that undoing an edit cannot bring the old name back."""

    def renamed(plan: Plan) -> Plan:
        return with_enemies_renamed(plan, {old: new})

    for row in Map.objects.filter(campaign=campaign_id):
        if (plan := renamed(row.plan)) != row.plan:
            row.show(plan)
            row.version += 1
            row.save(update_fields=["state", "version"])
    for revision in MapRevision.objects.filter(map__campaign=campaign_id).iterator(100):
        if (plan := renamed(before := PLAN.load(revision.state))) != before:
            revision.state = PLAN.dump(plan)
            revision.save(update_fields=["state"])
