from io import BytesIO
from xml.etree import ElementTree

from PIL import Image

from akkad.rules.battle.ground import SYMBOLS, Ground
from akkad.rules.battle.map_text import EXAMPLE, read_plan
from akkad.rules.battle.muster import begin
from akkad.rules.battle.playtest import ready_company
from akkad.rules.battle.tiles import Tile
from akkad.rules.bestiary import BESTIARY
from akkad.rules.catalogue import TERRAINS
from akkad.rules.rulebook import BOOK
from campaigns.battles.bestiary.faces import Faces
from campaigns.battles.drawing.art import COVERS, TERRAIN
from campaigns.battles.drawing.board import Board
from campaigns.battles.drawing.png import board_png
from campaigns.battles.drawing.shapes_png import picture_of
from campaigns.battles.drawing.svg import board_svg
from campaigns.battles.drawing.tokens import Token
from campaigns.battles.play.showing import board_of
from sheets.sprites.costume import data_address

TOLL_HOUSE = read_plan(EXAMPLE).ground


def drawn(board):
    return ElementTree.fromstring(board_svg(board))


def test_every_terrain_has_a_picture_that_differs_from_the_others_in_shape():
    outlines = {tuple(shape.points for shape in TERRAIN[key]) for key in TERRAINS}
    assert len(outlines) == 11


def test_of_those_awaited_on_one_tile_the_next_to_come_is_on_top():
    lines = "Enemy A-3: Archer, round 2", "Enemy A-3: Lion, round 4", "Enemy A-3: Mystic, group Late, waiting"
    plan = read_plan("\n".join(["@ . .", "Enemy A-2: Bandit", *lines]))
    battle = begin(plan, BOOK, ready_company(1, 1), BESTIARY.values()).battle
    tokens = board_of(battle, BOOK, Faces()).tokens
    assert [each.name for each in tokens if each.tile == (0, 2)] == ["Mystic", "Lion", "Archer"]


def test_neighbouring_marks_are_drawn_as_one_run():
    board = Board(TOLL_HOUSE, marks={"move": [Tile(1, 2), Tile(1, 1), Tile(2, 0)]})
    assert drawn(board).find(".//*[@data-region='move']").get("d") == "M32 32h64v32h-64zM0 64h32v32h-32z"


def test_a_token_tells_all_about_its_unit_and_a_name_stays_text():
    token = Token(Tile(1, 2), "Company", "<b>& Co", vit=7, max_vit=20, statuses=("Poison",), acted=True)
    unit = drawn(Board(TOLL_HOUSE, [token])).find(".//*[@data-tile='B-3']")
    assert unit.find("title").text == "<b>& Co, Company, VIT 7 of 20, Poison, has acted"
    assert [text.text for text in unit.findall("text")] == ["BC", "7", "Po"]


def test_a_token_with_hidden_vit_shows_no_number():
    unit = drawn(Board(TOLL_HOUSE, [Token(Tile(0, 0), "Opposition", "Bandit B")])).find(".//*[@data-tile]")
    assert [text.text for text in unit.findall("text")] == ["BB"]


def test_the_largest_and_most_mixed_map_stays_small():
    symbols = "".join(SYMBOLS.values()) * 8
    assert len(board_svg(Board(Ground(tuple(symbols[row : row + 40] for row in range(40)))))) < 55_000


def test_the_png_has_margins_for_labels_and_shows_a_sprite_on_its_tile():
    sprite = BytesIO()
    Image.new("RGB", (16, 16), "#ff00ff").save(sprite, "PNG")
    board = Board(
        TOLL_HOUSE, [Token(Tile(1, 2), "Company", "Gericht", data_address(sprite.getvalue(), "png"))]
    )
    picture = Image.open(BytesIO(board_png(board)))
    assert picture.size == (6 * 48 + 60, 3 * 48 + 60)
    assert picture.getpixel((30 + 2 * 48 + 24, 30 + 48 + 18)) == (255, 0, 255)


def test_the_wisps_of_fog_do_not_thin_it_in_a_picture():
    thinnest, _ = picture_of(COVERS["fog"][0]).getchannel("A").getextrema()
    assert thinnest == 0x80
