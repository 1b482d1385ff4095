"""The command's arguments, and what it prints."""

import argparse
import signal
import sys

from akkad.interpreter import collect_seldom
from akkad.playtesting.cores import playtest, usable_cores
from akkad.playtesting.files import opening
from akkad.playtesting.report import as_json, as_text
from akkad.rules.battle.playtest import MOST_RUNS, USUAL_RUNS, seeds
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.refusal import Refusal

PURPOSE = "play a map many times, to learn how hard it is"
INTERRUPTED = 130


def _add_arguments(command: argparse.ArgumentParser) -> None:
    command.add_argument("map", metavar="MAP", help=f"a file of map text, or one of: {', '.join(READY_MAPS)}")
    command.add_argument("sheets", metavar="SHEET", nargs="+", help="a character's JSON file")
    command.add_argument(
        "--runs", type=int, default=USUAL_RUNS, help=f"1 to {MOST_RUNS:,}; default: %(default)s"
    )
    command.add_argument("--seed", metavar="N", type=int, default=0, help="default: %(default)s")
    command.add_argument("--json", action="store_true", help="print the figures for a program")


def obey(arguments: list[str]) -> None:
    """Flags may stand anywhere among the files."""
    parser = argparse.ArgumentParser(prog="akkad playtest", description=PURPOSE)
    _add_arguments(parser)
    given = parser.parse_intermixed_args(arguments)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the other processes are stopped too
    collect_seldom()
    try:
        runs = seeds(given.seed, given.runs)
        battle = opening(given.map, given.sheets, lambda warning: print(warning, file=sys.stderr))
        found = playtest(battle, runs, usable_cores())
    except Refusal as refusal:
        sys.exit(str(refusal))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    print(as_json(found) if given.json else "\n".join(as_text(found)))
