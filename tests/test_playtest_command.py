"""`akkad playtest`."""

import json

import pytest

from akkad.playtesting.cores import playtest
from akkad.playtesting.files import opening
from akkad.playtesting.report import as_json, as_text
from akkad.rules.battle.playtest import seeds
from akkad.rules.refusal import Refusal
from tests.characters import ALICIA, ENHEDU, GERICHT
from tests.rules.battle.scenario.salt_gate import SALT_GATE
from tests.server import run


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, sheet in {"a.json": ALICIA, "e.json": ENHEDU, "g.json": GERICHT}.items():
        (tmp_path / name).write_text(json.dumps(sheet))
    (tmp_path / "gate.txt").write_text(SALT_GATE)
    return tmp_path


def test_it_needs_no_database_and_answers_alike_on_any_cores_and_hash_seed(files):
    words = "playtest", "gate.txt", "a.json", "--runs", "6", "e.json", "g.json", "--seed", "4", "--json"
    done = run(files / "data", *words, PYTHONHASHSEED="1", DATABASE_URL="no such thing")
    assert (done.returncode, (files / "data").exists()) == (0, False), done.stderr
    alone = playtest(opening("gate.txt", ["a.json", "e.json", "g.json"], print), seeds(4, 6), cores=1)
    assert done.stdout == f"{as_json(alone)}\n"
    answer = json.loads(done.stdout)
    assert list(answer) == ["runs", "won", "lost", "undecided", "rounds", "characters", "events"]
    assert answer["won"] + answer["lost"] + answer["undecided"] == pytest.approx(1)
    assert list(answer["rounds"]) == ["least", "median", "most"]
    assert [list(each) for each in answer["characters"]] == [["name", "fell", "xp"]] * 3
    assert answer["events"][0] == {"when": "battle starts", "fired": 1}


def test_with_nothing_decided_there_are_no_rounds(files):
    (files / "wall.txt").write_text("@ # # # # .\nEnemy A-6: Bandit, hold\nWhen Bandit falls:\nNarrate: Oh.")
    found = playtest(opening("wall.txt", ["g.json"], print), seeds(0, 1), cores=1)
    assert json.loads(as_json(found))["rounds"] is None
    assert "Undecided 100%" in (text := "\n".join(as_text(found)))
    assert "Never fired\n  When Bandit falls" in text


def test_runs_that_all_end_in_one_round_are_given_no_range(files):
    (files / "seat.txt").write_text("@ . .\nWin: seize A-3")
    found = playtest(opening("seat.txt", ["g.json"], print), seeds(0, 2), cores=1)
    assert "It ended in round 1 every time." in as_text(found)


def test_sheets_are_deployed_in_reading_order_and_what_is_not_read_is_named(files):
    (files / "map.txt").write_text(". . .\n. . .\nDeploy B-1, A-3", encoding="utf-8-sig")
    (files / "Odd one.json").write_text(
        json.dumps(GERICHT | {"name": "", "vit": 3, "gears": [], "title": "Sir"})
    )
    warnings = []
    first, second = opening("map.txt", ["Odd one.json", "a.json"], warnings.append).units
    assert (first.name, first.fighter.vit, str(first.tile), str(second.tile)) == ("Odd one", 3, "A-3", "B-1")
    assert warnings == ["Odd one.json: The field “gears” was not read."]


@pytest.mark.parametrize(
    ("map_name", "sheet", "message"),
    [
        ("frod", GERICHT, "frod: There is no such file or ready map. The ready maps are ford, "),
        ("Ford", None, "x.json: It cannot be read: No such file"),
        (".", GERICHT, ".: It cannot be read: Is a directory"),
        ("a.json", SALT_GATE, "x.json: It is not JSON. Name the map first"),
        ("ford", "{", "x.json: That JSON cannot be read: EOF"),
        ("ford", "{}".encode("utf-16"), "x.json: It is not UTF-8 text"),
        ("ford", {"name": "Gericht"}, "x.json: That JSON is not a sheet. stats: Field required."),
        ("ford", GERICHT | {"system": "grancrest"}, "x.json: That sheet is of another game"),
        (
            "ford",
            GERICHT | {"gear": ["Flaem"]},
            "x.json: There is no gear called “Flaem”. Did you mean Flame?",
        ),
        ("ford", GERICHT | {"vit": 0}, "x.json: Its current VIT must be from 1 to"),
        ("bad.txt", GERICHT, "bad.txt: Line 2"),
    ],
)
def test_bad_input_is_refused_by_its_file(files, map_name, sheet, message):
    (files / "bad.txt").write_text("@ . .\nWin: defeat Nobody")
    if sheet:
        text = json.dumps(sheet) if isinstance(sheet, dict) else sheet
        (files / "x.json").write_bytes(text.encode() if isinstance(text, str) else text)
    with pytest.raises(Refusal) as refusal:
        opening(map_name, ["x.json"], print)
    assert str(refusal.value).startswith(message)
