"""A program written against a release keeps working."""

import json
from importlib import import_module

import pytest

from tests.release import interface
from tests.release.test_stored import stored


def read(file):
    return json.loads(file.read_text())


@stored("routes.json")
def test_every_released_route_has_its_address_and_name(file):
    assert read(file).items() - interface.routes().items() == set()


@stored("commands.json")
def test_every_released_command_takes_its_arguments(file):
    now = interface.commands()
    assert [
        (name, word) for name, words in read(file).items() for word in words if word not in now[name]
    ] == []


@stored("settings.json")
def test_every_released_setting_is_read_and_in_the_manual(file):
    assert set(read(file)["settings"]) - set(interface.settings()) == set()


def breaks_calls(was, now):
    """A parameter may become optional, and optional ones may follow the old."""
    if was is None:
        return False
    was, now = ([one.split() for one in parameters or ()] for parameters in (was, now))
    by_name = {name: (place, kind, bool(optional)) for place, (name, kind, *optional) in enumerate(now)}
    for place, (name, kind, *optional) in enumerate(was):
        new_place, new_kind, is_optional = by_name.pop(name, (None, None, False))
        if (
            new_kind != kind
            or (optional and not is_optional)
            or ("positional" in kind and new_place != place)
        ):
            return True
    return any(not (is_optional or kind.startswith("var_")) for _, kind, is_optional in by_name.values())


@pytest.mark.parametrize(
    ("now", "breaks"),
    [
        (lambda a, b=1, c=2: 0, False),
        (lambda a=0, b=1, *, c=2: 0, False),
        (lambda a, b: 0, True),
        (lambda a, c=2, b=1: 0, True),
        (lambda a, b=1, *, c: 0, True),
        (lambda z, b=1: 0, True),
    ],
)
def test_a_change_of_parameters_is_judged_by_the_old_calls(now, breaks):
    assert breaks_calls(interface.parameters(lambda a, b=1: 0), interface.parameters(now)) is breaks


@stored("names.json")
def test_every_released_name_of_the_rules_can_be_imported_and_called_as_before(file):
    released, now = read(file), {}
    for whole in released:
        module, name = whole.split(":")
        if name in vars(import_module(module)):
            now |= interface.described(whole, getattr(import_module(module), name))
    assert [name for name in released if name not in now or breaks_calls(released[name], now[name])] == []
