"""The only cache is `functools`', whose key is all of a function's arguments."""

import ast
import dataclasses
import inspect
import re
from functools import cached_property
from importlib import import_module
from pathlib import Path
from textwrap import dedent

from django.apps import apps

from akkad.rules.frozen import Kept, kept_while

ROOT = Path(__file__).parents[1]


def sources(pattern):
    folders = ("akkad", "campaigns", "sheets", "shop", "templates")
    return {path: path.read_text() for folder in folders for path in (ROOT / folder).rglob(pattern)}


def test_nothing_is_kept_under_a_key_written_by_hand():
    keyed = re.compile(r"django\.core\.cache|\bcache_page\b|{% cache\b")
    assert [path for path, text in (sources("*.py") | sources("*.html")).items() if keyed.search(text)] == []


def test_no_cached_function_takes_a_row():
    """A row is hashed by its id, so the key would stay the same when the row changed."""
    # The rules have classes of their own with some of these names, but cannot import a model.
    models = {model.__name__ for model in apps.get_models()}
    cached = [
        function
        for path, text in sources("*.py").items()
        if re.search(r"@(lru_)?cache\b", text) and not path.is_relative_to(ROOT / "akkad/rules")
        for function in ast.walk(ast.parse(text))
        if any(
            re.match(r"(lru_)?cache\b", ast.unparse(each)) for each in getattr(function, "decorator_list", ())
        )
    ]
    assert cached
    assert [each.name for each in cached if models & set(re.findall(r"\w+", ast.unparse(each.args)))] == []


def fields_read(shape, name):
    """By a member of a dataclass, itself or through the other members."""
    if name in {field.name for field in dataclasses.fields(shape)}:
        return {name}
    match member := inspect.getattr_static(shape, name, None):
        case Kept():
            function = member._work
        case property():
            function = member.fget
        case cached_property():
            function = member.func
        case _ if inspect.isfunction(member):
            function = member
        case _:
            return set()
    nodes = ast.walk(ast.parse(dedent(inspect.getsource(function))))
    read = {
        node.attr for node in nodes if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self"
    }
    return {field for other in read - {name} for field in fields_read(shape, other)}


def unnamed(shape):
    kept = {name: member for name, member in vars(shape).items() if isinstance(member, Kept)}
    return [(name, field) for name in kept for field in fields_read(shape, name) - {*kept[name].sources}]


@dataclasses.dataclass(frozen=True)
class Crate:
    width: int
    depth: int

    @property
    def far(self):
        return self.depth

    @kept_while("width")
    def area(self):
        return self.width * self.far


def test_a_kept_property_names_every_field_that_it_reads():
    assert unnamed(Crate) == [("area", "depth")]
    users = [path for path, text in sources("*.py").items() if "@kept_while" in text]
    modules = [import_module(".".join(path.relative_to(ROOT).with_suffix("").parts)) for path in users]
    shapes = {each for module in modules for each in vars(module).values() if isinstance(each, type)}
    assert {each: unnamed(each) for each in shapes if dataclasses.is_dataclass(each) and unnamed(each)} == {}
