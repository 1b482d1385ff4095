import tomllib
from pathlib import Path
from pkgutil import iter_modules

import akkad


def test_every_part_of_the_akkad_package_has_a_layer():
    """import-linter passes over whatever its layers do not name."""
    settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    named = {name for layer in layers for name in layer.split(" | ")}
    assert {part.name for part in iter_modules(akkad.__path__, "akkad.")} - named == set()
