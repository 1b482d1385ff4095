"""An open page asks every few seconds whether the battle has changed. Mostly it has not."""

from akkad.web.requests import SignedIn
from campaigns.battles.models import Battle
from campaigns.battles.play.vantage import AS_PLAYER
from sheets.models import Member


def is_unchanged(request: SignedIn, pk: int, number: int) -> bool:
    """It asks with the pulse that it has. One who is no member is left for the view to turn away."""
    if "pulse" not in request.GET:
        return False
    own = Battle.objects.filter(campaign=pk, number=number, campaign__party__members__user=request.user.pk)
    for role, uid, pulse, public in own.values_list(
        "campaign__party__members__role", "uid", "pulse", "public_pulse"
    ):
        directs = role == Member.Role.GM and request.session.get(AS_PLAYER) != uid
        return request.GET["pulse"] == str(pulse if directs else public)
    return False
