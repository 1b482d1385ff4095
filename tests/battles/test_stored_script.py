import zlib

from campaigns.battles.models import Battle
from tests.battles.war import ROAD, begin, desk, state_of

SPEECH = "The tin road is shut."


def test_a_script_is_stored_once_and_plays_from_any_step(browse, gm, campaign, chapter, gericht):
    battle = begin(gm, campaign, gericht, text=f"{ROAD}When round 2 starts:\n  Narrate: {SPEECH}")
    for _ in range(2):
        desk(browse(gm), battle)
    battle = Battle.objects.get(pk=battle.pk)
    steps = list(battle.steps.order_by("number"))
    assert [SPEECH.encode() in zlib.decompress(step.packed_state) for step in steps] == [False] * 3
    assert [step.state.fired for step in steps] == [(), (), (0,)]
    assert (state_of(battle).script[0].actions[0].text, steps[-1].events[-1].text) == (SPEECH, SPEECH)
