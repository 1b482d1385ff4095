from io import BytesIO
from unittest.mock import patch

from PIL import Image

from akkad.rules.battle.events import Event, Record
from akkad.rules.battle.facts.effects import VitChanged, Wounded
from akkad.rules.battle.facts.turns import Moved
from akkad.rules.battle.ground import Ground
from akkad.rules.battle.tiles import Tile, read_tile
from akkad.rules.combat.fact import UNSEEN, Who
from akkad.rules.combat.fight_facts import Fell
from akkad.rules.rulebook import BOOK
from campaigns.battles.drawing.board import Board
from campaigns.battles.drawing.png import board_png
from campaigns.battles.drawing.tokens import Token
from campaigns.battles.drawing.traces import Arrow, Traces, traces_of
from campaigns.battles.play import pictures as forum_pictures
from campaigns.battles.play.pictures import board_after, picture_path
from sheets.models import Sheet
from sheets.sprites.casting import NOBODY
from sheets.sprites.costume import Costume
from tests.battles.war import attack, begin, desk, give, load_dice, state_of, to, url

KAEL, BANDIT = Who("k", "Kael", "Company"), Who("e1", "Bandit", "Opposition")
MARCH = """
Fog: 3
@ . . . . . . . . . . .
. . . . . . . . . . . .
Enemy A-4: Bandit, hold
Enemy B-12: Archer, go to B-8
"""


def tiles(names):
    return tuple(map(read_tile, names.split()))


def left_by(*facts, bodies=None):
    return traces_of("", [Event.of(Record(fact)) for fact in facts], bodies or {})


def test_no_arrow_crosses_tiles_that_were_not_seen():
    arrows = left_by(Moved(BANDIT, tiles("A-1 A-2 A-5 A-6 B-6 D-6"))).arrows
    assert [arrow.tiles for arrow in arrows] == [tiles("A-1 A-2"), tiles("A-5 A-6 B-6")]


def test_wounds_add_up_apart_from_healing_and_a_hidden_amount_shows_nothing():
    traces = left_by(
        Wounded(KAEL, "Poison", 3),
        VitChanged(KAEL, "Fort", True, 5),
        Wounded(KAEL, "Meteor", 4),
        VitChanged(BANDIT, "Fort", True),
        Wounded(UNSEEN, "Meteor", 9),
    )
    assert (traces.lost, traces.gained) == ({"k": 7}, {"k": 5})


def test_only_a_witnessed_fall_is_marked():
    assert left_by(Fell(BANDIT), bodies={"e1": Tile(0, 1), "e2": Tile(0, 2)}).falls == [Tile(0, 1)]


def test_the_picture_shows_an_arrow_and_a_wound_and_has_a_key_to_them():
    token = Token(Tile(0, 3), "Company", "Kael", id="k")
    traces = Traces("Round 1", [Arrow("Company", tiles("A-1 A-2 A-3 A-4"))], {"k": 7})
    picture = Image.open(BytesIO(board_png(Board(Ground(("." * 10,)), [token], traces=traces))))
    assert picture.getpixel((30 + 72, 30 + 19)) == (0x23, 0x44, 0x8F)
    assert (0xD0, 0x1F, 0x10) in [picture.getpixel((30 + 3 * 48 + x, 30 + 8)) for x in range(12)]
    assert picture.height == 48 + 60 + 30


def test_a_picture_tells_of_its_phase_or_its_round_and_never_of_the_unseen(
    browse, gm, player, campaign, chapter, gericht
):
    battle, master = begin(gm, campaign, gericht, text=MARCH), browse(gm)
    load_dice(battle, gericht.uid)
    give(browse(player), battle, gericht, to("A-3"), attack(gericht, "e1"))
    desk(master, battle)
    bandit = state_of(battle).unit("e1")
    first = board_after(battle.steps.latest("number"), BOOK).traces
    assert (first.arrows, first.lost["e1"]) == ([("Company", tiles("A-1 A-2 A-3"))], 24 - bandit.fighter.vit)

    desk(master, battle, "suggest")
    desk(master, battle)
    last = battle.steps.latest("number")
    assert str(state_of(battle).units[-1].tile) == "B-8"
    assert board_after(last, BOOK).traces.arrows == []
    assert board_after(last, BOOK, whole_round=True).traces.arrows == first.arrows
    assert picture_path(last, whole_round=True) in browse(player).get(url(battle, "rounds/1/")).text
    pictures = [browse().get(picture_path(last, whole)) for whole in (False, True)]
    assert [each["Content-Type"] for each in pictures] == ["image/png"] * 2
    assert pictures[0].content != pictures[1].content


def test_a_picture_is_drawn_once_and_again_when_a_face_on_it_changes(browse, gm, campaign, chapter, gericht):
    path = picture_path(begin(gm, campaign, gericht, text=MARCH).steps.get())
    before = browse().get(path).content
    with patch.object(forum_pictures, "board_png", wraps=board_png) as drawing:
        assert (browse().get(path).content, drawing.call_count) == (before, 0)
    Sheet.objects.filter(pk=gericht.pk).update(costume=str(Costume.by_lot(NOBODY, "another")))
    assert browse().get(path).content != before
