from akkad.rules.bestiary import BESTIARY, Enemy
from akkad.rules.refusal import Refusal
from akkad.rules.terms import name_key
from campaigns.battles.bestiary.met import names_met
from campaigns.battles.models import Foe
from sheets.models import Member

MOST_FOES = 300


def own_foes(member: Member) -> list[Foe]:
    """The campaign's own enemies. A player gets those that the company has met or the GM has shown."""
    foes = list(Foe.objects.filter(campaign=member.party_id).order_by("pk"))
    if member.is_gm:
        return foes
    foes = [foe for foe in foes if not (foe.retired or foe.enemy.flags.hidden)]
    met = names_met(member.party_id) if foes else set()
    return [foe for foe in foes if foe.enemy.shown or name_key(foe.enemy.name) in met]


def enemies_of(member: Member | None) -> dict[str, Enemy]:
    """All that this member may choose from, by key: the campaign's own, then the ready ones."""
    own = {foe.key: foe.enemy for foe in own_foes(member) if not foe.retired} if member else {}
    return own | BESTIARY


def find_enemy(member: Member, key: str) -> Enemy:
    if enemy := enemies_of(member).get(key):
        return enemy
    raise Refusal("That enemy is not in the bestiary. Reload the page and choose another.")
