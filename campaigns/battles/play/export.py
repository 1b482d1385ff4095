"""A member's view of the battle under way, as plain data for the API."""

from typing import Any

from campaigns.battles.models import Battle
from campaigns.battles.play.objectives import Checklist, stopped_for
from campaigns.battles.play.pictures import picture_path
from campaigns.battles.play.showing import Standing, standings
from campaigns.battles.play.vantage import Vantage
from sheets.models import Member
from sheets.prose.literal import for_programs


def _unit(standing: Standing) -> dict[str, Any]:
    unit, fighter = standing.unit, standing.unit.fighter
    return {
        "id": unit.id,
        "name": unit.name,
        "side": unit.side,
        "presence": unit.presence,
        "tile": str(unit.tile),
        "vit": None if unit.masked else fighter.vit,
        "max_vit": None if unit.masked else standing.most_vit,
        "statuses": [str(status) for status in fighter.statuses],
        "has_acted": unit.done,
    }


def battle_data(member: Member) -> dict[str, Any] | None:
    """None if no battle is under way. `url` and `picture` are paths on this site."""
    battle = Battle.objects.filter(campaign=member.party_id, running=True).first()
    if battle is None:
        return None
    vantage = Vantage(member, battle, member.is_gm)
    state, history = vantage.state, vantage.history
    latest = history.load(history.phases(history.line, vantage.directs)[-1])
    return {
        "name": battle.name,
        "url": vantage.url,
        "picture": picture_path(latest[-1]),
        "objective": state.objective,
        "objectives": Checklist(state).data,
        "outcome": stopped_for(state),
        "round": state.round,
        "phase": state.phase,
        "step": vantage.latest,
        "deadline": battle.deadline and battle.deadline.isoformat(),
        "terrain": list(state.ground.rows),
        "units": [_unit(each) for each in standings(state, vantage.book)],
        "orders": [
            {"unit": each.unit, "sentence": each.sentence, "prose": for_programs(each.prose)[0]}
            for each in vantage.orders
        ],
        "report": [
            {"kind": event.kind, "text": event.text, "arithmetic": list(event.arithmetic)}
            for step in latest
            for event in vantage.events_of(step)
        ],
    }
