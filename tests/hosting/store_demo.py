"""`make stored`: backs the demo campaign up into tests/stored/, under this version's number."""

import sys
import tomllib
from tempfile import TemporaryDirectory

from tests.server import CHECKOUT, run

STORED = CHECKOUT / "tests" / "stored"


def store_demo():
    versioning = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["tool"]["hatch"]["version"]
    version = versioning["fallback-version"]
    STORED.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        for words in (["migrate"], ["seed_demo"], ["backup", STORED / f"{version}.zip"]):
            done = run(folder, *words, DJANGO_SETTINGS_MODULE="akkad.demo_settings")
            if done.returncode:
                sys.exit(done.stderr)
    print(done.stdout, end="")


if __name__ == "__main__":
    store_demo()
