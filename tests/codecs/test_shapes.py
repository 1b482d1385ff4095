import json
from dataclasses import field, make_dataclass
from typing import Literal

import pytest

from akkad.stored.first_defaults import FIRST_DEFAULTS
from akkad.stored.history import UPGRADES
from akkad.stored.upgrading import added, changed, classes_in
from tests.codecs.shapes import RECORDED, SHAPES, places, record, unaccounted


@pytest.mark.parametrize("release", sorted(RECORDED.glob("*/shapes.json")), ids=lambda path: path.parent.name)
def test_every_change_to_a_stored_class_has_its_line_in_the_history(release):
    kept = json.loads(release.read_text())
    missed = unaccounted(kept["places"], SHAPES, UPGRADES[kept["upgrades"] :])
    assert not missed, f"Add a line at the end of akkad/stored/history.py for {missed}"


def test_every_upgrade_is_about_a_class_that_is_stored():
    held = {one for shape in SHAPES.values() for one in classes_in(shape)}
    assert {step.shape for step in [*FIRST_DEFAULTS, *UPGRADES]} <= held


def army(**changes):
    members = {"rank": (Literal["low", "high"], field(default="low")), "vit": (int, field(default=10))}
    soldier = make_dataclass("Soldier", [(name, *one) for name, one in (members | changes).items() if one])
    return soldier, {"army": make_dataclass("Army", [("soldiers", tuple[soldier, ...])])}


@pytest.mark.parametrize(
    ("name", "now"),
    [
        ("morale", (int, field(default=0))),
        ("vit", (int, field(default=11))),
        ("vit", (str, field(default=10))),
        ("vit", None),
        ("rank", (Literal["low"], field(default="low"))),
    ],
    ids=["added", "another default", "another type", "dropped", "a word lost"],
)
def test_a_change_is_noticed_until_an_upgrade_names_it(name, now):
    soldier, shapes = army(**{name: now})
    before = record(army()[1])
    assert unaccounted(before, shapes, [added(soldier, other=1)]) == [f"Soldier.{name}"]
    assert unaccounted(before, shapes, [changed(soldier, name)]) == []


def test_a_new_word_needs_no_upgrade():
    _, shapes = army(rank=(Literal["low", "high", "highest"], field(default="low")))
    assert unaccounted(record(army()[1]), shapes, []) == []


def test_the_first_defaults_are_those_of_the_first_release():
    kept = json.loads((RECORDED / "0.1.0" / "shapes.json").read_text())["places"]
    frozen = {step.shape: step.apply({}) for step in FIRST_DEFAULTS}
    today = (place for name in ("battle", "events", "order") for place in places(SHAPES[name], name))
    for parent, (shape, _) in ((path, owner) for path, owner, described in today if not described):
        own = {path.removeprefix(parent): one for path, one in kept.items() if path.startswith(parent)}
        then = {name: one["default"] for name, one in own.items() if "default" in one and "." not in name}
        then.pop("format", None)
        given = frozen.get(shape, {})
        assert not own or {name: "object" if name == "flags" else given[name] for name in given} == then
