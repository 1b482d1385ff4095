"""Each spell and item of the catalogue, from its button to its sentence, and back from that to the order."""

from dataclasses import replace

from akkad.rules.battle.acting import WITH_PIECE
from akkad.rules.battle.planning import sentence
from akkad.rules.rulebook import BOOK
from akkad.rules.terms import Kind
from campaigns.battles.play.pasting import read_post
from tests.battles.war import begin, desk, give, rule, state_of, url
from tests.characters import ALICIA, ENHEDU, character, gear
from tests.company import enlist

YARD = """
Fog: 6
. . . . . . .
. . + . . . .
. . @ @ . . .
. . . . . . .
. . . . . . .
Chest C-3: 10 AU
Enemy D-3: Bandit, hold
Enemy E-3, E-6: Archer, hold
"""
PIECES = [name for name, piece in BOOK.gear.items() if piece.kind in (Kind.SPELL, Kind.ITEM)]
MASTERLY = {"ranks": {"theurgy": "A", "mysticism": "A"}, "stats": {"VIT": 40, "SRT": 12, "MND": 12}}


def carry(battle, hero, name):
    """The battle's latest step, with the hero holding that piece and a spare spell."""
    step = battle.steps.latest("number")
    unit, kit = step.state.unit(hero.uid), character(ENHEDU, gear=gear(name, "Flame"), **MASTERLY)
    step.state = step.state.with_unit(replace(unit, fighter=replace(unit.fighter, character=kit)))
    step.save()
    return step


def finish(client, page):
    """Presses the first piece's button, and gives the first answer to each question."""
    planner = client.get(page, {"order": '{"unit": ""}'}).context["planner"]
    uses = [
        draft
        for each, draft in planner.offers()
        if each.action.piece == "1" and each.action.command in WITH_PIECE
    ]
    draft = next((each for each in uses if each.order.actions[0].command != "club"), None)
    while draft and (planner := client.get(f"{page}?{draft.query}").context["planner"]).question:
        draft = planner.draft.picking(planner.question.choices[0].value)
    return draft and draft.order


def test_each_can_be_ordered_resolved_and_pasted(browse, gm, player, campaign, chapter):
    hero, friend = enlist(player, ENHEDU, campaign, **MASTERLY), enlist(player, ALICIA, campaign)
    battle, client = begin(gm, campaign, hero, friend, text=YARD), browse(gm)
    for unit in (hero.uid, friend.uid):
        rule(client, battle, "overrule/?kind=vit", unit=unit, vit=9)
        rule(client, battle, "overrule/?kind=status", unit=unit, change="+Poisoned")
    unusable, misread, unread = [], [], []
    for name in PIECES:
        before = carry(battle, hero, name)
        if not (order := finish(client, url(battle, f"units/{hero.uid}/"))):
            unusable.append(name)
            continue
        said = sentence(before.state, BOOK, order)
        reading = read_post(said, before.state, BOOK, before.state.unit(hero.uid))
        if reading.doubt:
            unread.append((said, reading.doubt))
        elif sentence(before.state, BOOK, reading.order) != said:
            misread.append(said)
        assert give(client, battle, hero, *order.actions).status_code == 200, name
        desk(client, battle, f"resolve {hero.uid}")
        assert state_of(battle).unit(hero.uid).done, name
        rule(client, battle, f"steps/{before.number}/rewind/")
    assert (unusable, misread, unread) == ([], [], [])
