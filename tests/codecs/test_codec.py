import copy
import json
from dataclasses import dataclass, field
from typing import Literal

import pytest

from akkad.rules.battle.orders import Action, Command, Order
from akkad.rules.store import Store
from akkad.stored import ORDER, STORE
from akkad.stored.codec import Codec
from akkad.stored.upgrading import added, changed


@dataclass(frozen=True)
class Blade:
    name: str
    edge: int = 9
    kind: Literal["blade"] = "blade"


@dataclass(frozen=True)
class Charm:
    name: str
    kind: Literal["charm"] = "charm"


@dataclass(frozen=True)
class Hero:
    title: str
    held: Blade | None = None
    pack: tuple[Charm | Blade, ...] = ()
    lent: dict[str, Blade] = field(default_factory=dict)


def _name_as_title(old):
    return {"title": old["name"]} | {key: value for key, value in old.items() if key != "name"}


HISTORY = [added(Blade, edge=1), changed(Hero, "name", "title", by=_name_as_title)]
HERO, BLADES, CHARM = Codec(Hero, HISTORY), Codec(tuple[Blade, ...], HISTORY), Codec(Charm, HISTORY)
OLD_BLADE = {"name": "Sickle", "kind": "blade"}
FIRST = {
    "name": "Enhedu",
    "held": OLD_BLADE,
    "pack": [OLD_BLADE, {"name": "Eye", "kind": "charm"}],
    "lent": {"Shala": OLD_BLADE},
}


def test_a_codec_has_the_version_of_the_last_change_to_what_it_holds():
    assert (CHARM.version, BLADES.version, HERO.version) == (1, 2, 3)


def test_a_dump_has_its_version_and_every_field():
    assert HERO.dump(Hero("Ea")) == {"title": "Ea", "held": None, "pack": [], "lent": {}, "format": 3}
    assert BLADES.dump((Blade("Adze"),)) == {
        "items": [{"name": "Adze", "edge": 9, "kind": "blade"}],
        "format": 2,
    }


def test_the_text_says_the_same_as_the_dump():
    store = Store(aurums=5)
    assert json.loads(HERO.dumps(Hero("Ea"))) == HERO.dump(Hero("Ea"))
    assert (json.loads(STORE.dumps(store)), STORE.dumps(store).count(b"format")) == (STORE.dump(store), 1)


def test_an_upgrade_reaches_its_class_wherever_it_is_nested_and_leaves_the_old_json_alone():
    sickle, before = Blade("Sickle", edge=1), copy.deepcopy(FIRST)
    assert HERO.load(FIRST) == Hero("Enhedu", sickle, (sickle, Charm("Eye")), {"Shala": sickle})
    assert before == FIRST


def test_only_the_upgrades_after_its_version_are_applied():
    assert HERO.load({"name": "Ea", "format": 2}) == HERO.load({"title": "Ea", "format": 3}) == Hero("Ea")


def test_a_bare_list_is_version_one():
    assert (
        BLADES.load([OLD_BLADE]) == BLADES.loads(BLADES.dumps((Blade("Sickle", 1),))) == (Blade("Sickle", 1),)
    )


def test_json_of_two_ages_is_equal_once_upgraded():
    today = HERO.dump(HERO.load(FIRST))
    assert HERO.upgraded(FIRST) == today
    assert HERO.upgraded(today) is today


def test_an_order_of_the_first_release_has_its_defaults():
    order = ORDER.loads('{"unit": "a", "actions": [{"command": "wait"}]}')
    assert order == Order("a", (Action(Command.WAIT, piece="", picks=()),), fallback=())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"title": "Ea", "format": 4}, "newer version"),
        ({"title": "Ea", "format": "3"}, "not a version number"),
        ({"held": None}, "form of its version"),
        ({"name": "Ea", "pack": {"a": [1]}, "held": [], "lent": [{}]}, "validation errors"),
        ([1], "validation error"),
    ],
)
def test_what_cannot_be_read_is_a_value_error(data, cause):
    with pytest.raises(ValueError, match=cause):
        HERO.load(data)
