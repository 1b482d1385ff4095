"""The code knows traits, spells and items by name, so a slip in one would switch its rule off in silence."""

import ast
from pathlib import Path

import pytest

from akkad.rules.catalogue import GEAR, TRAITS
from akkad.rules.terms import Kind

ROOT = Path(__file__).parents[2]
SOURCES = [
    path
    for package in ("akkad", "sheets", "campaigns", "shop")
    for path in (ROOT / package).rglob("*.py")
    if "systems" not in path.parts[len(ROOT.parts) :]
]
SPECIAL = {trait.name for trait in TRAITS} | {gear.name for gear in GEAR if gear.kind is Kind.SPELL}
KNOWN = SPECIAL | {name for gear in GEAR for name in (gear.name, gear.family)}
LABELS = {"Blinded", "Gericht"}  # no rule goes by these, though they stand beside a trait in a table
ASKING = {"has", "fires", "is_unused"}  # functions that take a trait's name
NAMING = {"original", "family"}  # what a piece's effect goes by


def strings(node):
    """Those that an expression is, or lists."""
    if isinstance(node, ast.Tuple | ast.List | ast.Set):
        return [each for element in node.elts for each in strings(element)]
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return [node.value] if is_text and not node.value.endswith(".") else []  # a sentence is no name


def columns(node):
    """A table's keys, its values, its members and the heads of its rows."""
    if isinstance(node, ast.Dict):
        cells = [node.keys, node.values]
    else:
        cells = [node.elts] if isinstance(node, ast.Tuple | ast.List | ast.Set) else []
    for column in cells:
        heads = (cell.elts[0] if isinstance(cell, ast.Tuple) and cell.elts else cell for cell in column)
        yield [name for head in heads for name in strings(head)]


def names_in(source):
    tree = ast.parse(source)
    constants = {
        target.id: node.value
        for node in tree.body
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Name)
    }

    def meant(nodes):
        return [name for node in nodes for name in strings(constants.get(getattr(node, "id", ""), node))]

    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "attr", getattr(node.func, "id", "")) in ASKING:
            yield from meant(node.args)
        if isinstance(node, ast.Compare) and getattr(node.left, "attr", "") in NAMING:
            yield from meant(node.comparators)
        if isinstance(node, ast.FunctionDef):
            yielded = [each.value for each in ast.walk(node) if isinstance(each, ast.Yield) and each.value]
            node = ast.List(yielded)
        for column in columns(node):
            if len(column) > 1 and 2 * sum(name in SPECIAL for name in column) >= len(column):
                yield from column


def test_every_trait_and_spell_that_the_code_names_is_in_the_catalogue():
    named = {(name, path.name) for path in SOURCES for name in names_in(path.read_text(encoding="utf-8"))}
    assert {(name, file) for name, file in named if name not in KNOWN | LABELS} == set()
    assert len({name for name, _ in named}) > 80


@pytest.mark.parametrize(
    "source",
    [
        'unit.has("Slip")',
        'fires("Slip")',
        'spell.original == "Slip"',
        'NAME = "Slip"\nspell.original in ("Blink", NAME) or spell.original != NAME',
        '{"Bulwark": 2, "Slip": 3}',
        '{Command.STEAL: "Burglary", Command.SMITE: "Slip"}',
        '(("Chivalry", True, {}), ("Slip", False, {}))',
        'def reasons():\n yield "Chivalry", "It suits."\n yield "Slip", "So does this."',
    ],
)
def test_a_slip_is_found_in_each_way_that_the_code_names_things(source):
    assert "Slip" in set(names_in(source))
