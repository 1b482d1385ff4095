import re
import tomllib
from pathlib import Path
from pkgutil import iter_modules

import akkad
import campaigns


def test_every_part_of_the_akkad_package_has_a_layer():
    """import-linter passes over whatever its layers do not name."""
    settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    named = {name for layer in layers for name in layer.split(" | ")}
    assert {part.name for part in iter_modules(akkad.__path__, "akkad.")} - named == set()


def test_campaigns_write_to_the_ledger_only_where_notices_follow():
    """import-linter sees modules, and these may still import `Ledger` from the plain writer."""
    plain = re.compile(r"from sheets.ledger.writer import [^\n]*\bwriting\b|\bwriter\.writing\b")
    folder = Path(campaigns.__file__).parent
    users = [path.relative_to(folder) for path in folder.rglob("*.py") if plain.search(path.read_text())]
    assert users == [Path("notices/acts.py")]
