"""A plan as its GM sees it: the board, its problems, and a list of what lies on it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from akkad.rules.battle.plan import Placement, Plan, problems
from akkad.rules.battle.tiles import Tile
from akkad.rules.bestiary import Enemy
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import name_key
from campaigns.battles.drawing.board import Board, Token, emblem_of


@dataclass(frozen=True)
class Marker:
    tile: Tile
    name: str
    details: str
    brush: str  # as JSON, the editor's fields that would place it again


def _entry(tile: Tile, name: str, details: list[str | bool], **brush: Any) -> Marker:
    said = ", ".join(detail for detail in details if isinstance(detail, str) and detail)
    return Marker(tile, name, said, json.dumps(brush | {"tiles": str(tile)}))


@dataclass(frozen=True)
class Survey:
    plan: Plan
    book: Rulebook
    enemies: list[Enemy]  # of two with one name, the first counts

    @cached_property
    def _by_name(self) -> dict[str, Enemy]:
        return {name_key(enemy.name): enemy for enemy in reversed(self.enemies)}

    @property
    def enemy_names(self) -> list[str]:
        return [enemy.name for enemy in self.enemies]

    @cached_property
    def problems(self) -> list[str]:
        return problems(self.plan, self.book, self.enemy_names)

    def _token(self, placed: Placement) -> Token:
        enemy = self._by_name.get(name_key(placed.enemy))
        return Token(
            placed.tile,
            placed.side,
            placed.name or placed.enemy,
            emblem_of(enemy.character, self.book, enemy.flags.monster) if enemy else "unarmed",
            boss=bool(enemy and enemy.flags.boss),
            arrives=placed.arrives,
        )

    @property
    def board(self) -> Board:
        plan = self.plan
        return Board(
            plan.ground,
            [self._token(each) for each in sorted(plan.placements, key=lambda each: -each.arrives)],
            {"deployment": plan.deployment},
            factions=tuple(faction.name for faction in plan.factions),
        )

    def forces(self) -> Iterator[Marker]:
        for each in sorted(self.plan.placements, key=lambda each: (each.arrives, each.side, each.tile)):
            enemy = self._by_name.get(name_key(each.enemy))
            level = each.level or (enemy and enemy.character.level)
            yield _entry(
                each.tile,
                f"{each.name} ({each.enemy})" if each.name else each.enemy,
                [
                    each.side,
                    bool(level) and f"level {level}",
                    each.stance.value,
                    each.arrives > 1 and f"arrives in round {each.arrives}",
                ],
                tool="enemy",
                enemy=enemy.name if enemy else "",
                level=each.level,
                side=each.side,
                stance=each.stance,
                arrives=each.arrives,
                called=each.name,
            )

    def things(self) -> Iterator[Marker]:
        ground = self.plan.ground
        for door in (obstacle for obstacle in ground.obstacles if obstacle.door):
            details: list[str | bool] = [f"{door.vit} VIT", door.sealed and "sealed"]
            yield _entry(door.tile, "Door", details, tool="door", vit=door.vit, sealed=door.sealed)
        for cache in ground.caches:
            held = [*cache.gear, *([f"{cache.aurums:,} Aurums"] if cache.aurums else [])] or ["empty"]
            yield _entry(
                cache.tile,
                cache.kind.title(),
                [*held, cache.sealed and "sealed"],
                tool="chest" if cache.kind == "chest" else "gift",
                gear=", ".join(cache.gear),
                aurums=cache.aurums,
                sealed=cache.sealed,
            )
        for mine in ground.mines:
            yield _entry(mine.tile, "Mine", [mine.side], tool="mine", side=mine.side)
