"""The starter campaign with one company throughout: `python -m tests.bench.starter [CAMPAIGNS [SIZE...]]`.

It prints the table of docs/starter.md. Between chapters the company pools its Aurums, repairs its gear,
and buys a Vulnerary for whoever has none. A ready build of the chapter's level replaces each who fell.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from statistics import fmean, median_low

from akkad.rules.battle.muster import begin
from akkad.rules.battle.playtest import ready_company, steps
from akkad.rules.battle.playtest.outcome import outcome_of
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.bestiary import BESTIARY
from akkad.rules.character import Piece
from akkad.rules.combat.fighter import fresh_fighter
from akkad.rules.commerce import has_room, repair_price
from akkad.rules.rulebook import BOOK
from akkad.rules.terms import Kind

SALVE = BOOK.gear["Vulnerary (1)"]


def after_shopping(company, aurums, chapter):
    aurums += sum(fighter.character.aurums for fighter in company)
    characters = [replace(fighter.character, aurums=0) for fighter in company]
    for place, character in enumerate(characters):
        for piece in character.gear:
            gear = BOOK.gear[piece.name]
            if (
                gear.kind is not Kind.ITEM
                and gear.cost
                and (price := repair_price(piece, BOOK, gear.cost)) <= aurums
            ):
                mended = replace(piece, condition=gear.condition, equipped=piece.equipped or gear.is_worn)
                characters[place], aurums = characters[place].with_piece(mended), aurums - price
    for place, character in enumerate(characters):
        has_one = any(BOOK.gear[piece.name].family == SALVE.family for piece in character.gear)
        if not has_one and has_room(character, BOOK) and aurums >= SALVE.cost:
            salve = Piece(f"salve-{chapter}", SALVE.name, SALVE.condition)
            characters[place], aurums = replace(character, gear=(*character.gear, salve)), aurums - SALVE.cost
    return [
        fresh_fighter(old.id, old.name, new, BOOK) for old, new in zip(company, characters, strict=True)
    ], aurums


def campaign(size, seed):
    """For each chapter, the company's mean level as it starts, and the run."""
    living, aurums, chapters = {}, 0, []
    for ready in READY_MAPS.values():
        company = [living.get(each.id, each) for each in ready_company(size, ready.level)]
        if chapters:
            company, aurums = after_shopping(company, aurums, ready.key)
        battle = begin(ready.plan, BOOK, company, BESTIARY.values(), key=ready.key).battle
        played = list(steps(battle, BOOK, seed * len(READY_MAPS) + ready.chapter))
        end = played[-1].battle
        living = {unit.id: unit.fighter for unit in end.units if unit.is_character and unit.fighter.is_alive}
        aurums += end.takings
        chapters.append((fmean(each.character.level for each in company), outcome_of(battle, seed, played)))
    return chapters


def main(campaigns=30, *sizes):
    print("| Chapter | Company | Mean level | Won | Usual last round | Someone falls | Falls | XP each |")
    print("|---" * 8 + "|")
    with ProcessPoolExecutor() as pool:
        played = {size: list(pool.map(partial(campaign, size), range(campaigns))) for size in sizes or (4, 6)}
    for chapter in range(len(READY_MAPS)):
        for size, each in played.items():
            levels, runs = zip(*(chapters[chapter] for chapters in each), strict=True)
            cells = (
                chapter + 1,
                size,
                f"{fmean(levels):.1f}",
                f"{fmean(run.ending == 'won' for run in runs):.0%}",
                median_low(run.round for run in runs),
                f"{fmean(bool(run.falls) for run in runs):.0%}",
                f"{fmean(len(run.falls) for run in runs):.2f}",
                f"{fmean(xp for run in runs for xp in run.xp.values()):.0f}",
            )
            print("", *(f" {cell} " for cell in cells), "", sep="|")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
