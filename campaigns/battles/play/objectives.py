"""How a battle stands with its objectives, as pages, posts and the API tell it."""

from akkad.rules.battle.state import Battle as State
from akkad.rules.refusal import Refusal
from campaigns.battles.models import Battle

RESULTS = {"won": Battle.Result.VICTORY, "lost": Battle.Result.DEFEAT}


def stopped_for(state: State) -> Battle.Result | None:
    """The result that waits for the GM's word, if play is stopped for an objective. It serves any view."""
    return RESULTS[state.verdict.outcome] if state.verdict else None


def require_play(state: State) -> None:
    if result := stopped_for(state):
        raise Refusal(f"Play has stopped, until the GM confirms the {result} or plays on.")
