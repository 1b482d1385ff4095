"""What a program may be written against: routes, commands, settings and the names of the rules."""

import dataclasses
import inspect
import pkgutil
import re
from enum import Enum
from importlib import import_module

from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

from tests.server import CHECKOUT

PACKAGES = ("akkad.rules", "akkad.systems")
APPS = ("akkad", "sheets", "campaigns", "shop")
DEFINED = re.compile(r"^(?:def |class )?([A-Za-z]\w*(?:, \w+)*)(?:\(|\[|:| =)", re.MULTILINE)


def parameters(function):
    """Each as its name, its kind, and whether it may be left out."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        f"{one.name} {one.kind.name.lower()}{' optional' * (one.default is not one.empty)}" for one in found
    ]


def members(kind):
    """Its methods with their parameters, and its fields and properties."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith(APPS)]
    names = {name for base in ours for name in (*vars(base), *vars(base).get("__annotations__", ()))}
    names |= {field.name for field in dataclasses.fields(kind)} if dataclasses.is_dataclass(kind) else set()
    found = {name: getattr(kind, name, None) for name in sorted(names) if not name.startswith("_")}
    return {
        name: parameters(one) if inspect.isfunction(one) or inspect.ismethod(one) else None
        for name, one in found.items()
    }


def described(name, thing):
    if not inspect.isclass(thing):
        return {name: parameters(thing) if callable(thing) and hasattr(thing, "__name__") else None}
    made_with = None if issubclass(thing, Enum) else parameters(thing)
    return {name: made_with} | {f"{name}.{member}": taken for member, taken in members(thing).items()}


def names():
    found = {}
    for package in map(import_module, PACKAGES):
        for info in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            module = import_module(info.name)
            defined = [
                name for line in DEFINED.findall(inspect.getsource(module)) for name in line.split(", ")
            ]
            for name in filter(vars(module).__contains__, defined):
                found |= described(f"{info.name}:{name}", getattr(module, name))
    return found


def routes(resolver=None, path="", space=""):
    """Each route's name by its address, in which only the type of a variable part counts."""
    found = {}
    for route in (resolver or get_resolver()).url_patterns:
        whole = path + re.sub(r":\w+>", ">", str(route.pattern))
        if isinstance(route, URLResolver):
            found |= routes(route, whole, f"{space}{route.namespace}:" if route.namespace else space)
        else:
            found[whole] = f"{space}{route.name}"
    return found


def commands():
    """The flags and positional arguments of each."""
    ours = {name: app for name, app in sorted(get_commands().items()) if app.startswith(APPS)}
    parsers = {name: load_command_class(app, name).create_parser("akkad", name) for name, app in ours.items()}
    return {
        name: [word for action in parser._actions for word in action.option_strings or [action.dest]]
        for name, parser in parsers.items()
    }


def settings():
    """Those that the manual gives, and that the code reads."""
    manual = set(re.findall(r"AKKAD_[A-Z_]+|DATABASE_URL", (CHECKOUT / "docs/hosting.md").read_text()))
    code = "".join(file.read_text() for file in (CHECKOUT / "akkad").rglob("*.py"))
    return sorted(name for name in manual if f'"{name}"' in code)


def interface():
    return {"routes": routes(), "commands": commands(), "settings": settings(), "names": names()}
