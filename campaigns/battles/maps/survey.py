"""A plan as its GM sees it: the board, its problems, and a list of what lies on it."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from akkad.rules.battle.looks import LOOKS
from akkad.rules.battle.plan import Placement, Plan, problems
from akkad.rules.battle.scenario.advice import warnings
from akkad.rules.battle.scenario.checks import group_names, unit_names
from akkad.rules.battle.scenario.vocabulary import When, spelling_key
from akkad.rules.battle.stances import stance_text
from akkad.rules.battle.tiles import Tile
from akkad.rules.bestiary import Enemy
from akkad.rules.catalogue import TERRAINS
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import name_key
from campaigns.battles.bestiary.faces import Faces
from campaigns.battles.drawing.board import Board
from campaigns.battles.drawing.marking import marked_names, marked_tiles
from campaigns.battles.drawing.tokens import Badge, Token, stacked
from campaigns.battles.maps.edits import berth
from campaigns.battles.maps.forms import tiles_typed
from campaigns.battles.maps.references import tiles_named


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
    characters: Sequence[str] = ()  # the names of the company
    faces: Faces = field(default_factory=Faces)

    @cached_property
    def _by_name(self) -> dict[str, Enemy]:
        return {name_key(enemy.name): enemy for enemy in reversed(self.enemies)}

    @property
    def enemy_names(self) -> list[str]:
        return [enemy.name for enemy in self.enemies]

    @cached_property
    def problems(self) -> list[str]:
        return problems(self.plan, self.book, self.enemy_names)

    @cached_property
    def warnings(self) -> list[str]:
        return [*warnings(self.plan, self.book, self.enemies, self.characters), *self._hidden_looks()]

    def _hidden_looks(self) -> Iterator[str]:
        """Floors run under walls as a matter of course, and an event may uncover a bridge."""
        ground, hidden = self.plan.ground, defaultdict(list)
        for tile, name in ground.look.items():
            if LOOKS[name].usual and ground.at(tile).key not in LOOKS[name].shows_on:
                hidden[name].append(tile)
        changing = set(tiles_named(self.plan)) if hidden else set()
        for name, tiles in hidden.items():
            if stuck := [tile for tile in tiles if tile not in changing]:
                yield (
                    f"The {name} at {stuck[0]} is not drawn, since that tile is {ground.at(stuck[0]).name}. "
                    f"A look changes no terrain: paint {TERRAINS[LOOKS[name].usual].name} there."
                )

    @property
    def leaders(self) -> list[str]:
        """Whom an enemy may follow."""
        followed = (each.leader for each in self.plan.placements if each.leader)
        return list(dict.fromkeys([*unit_names(self.plan), *self.characters, *followed]))

    @cached_property
    def groups(self) -> dict[str, list[Placement]]:
        placements = self.plan.placements
        return {
            group: [each for each in placements if spelling_key(each.group) == spelling_key(group)]
            for group in group_names(self.plan)
        }

    @cached_property
    def _badges(self) -> list[tuple[str, Badge]]:
        talks = (cue.when.name for cue in self.plan.script if cue.when.kind is When.TALKS)
        return [*marked_names(self.plan.objectives).items(), *((name, "talk") for name in set(talks))]

    def _token(self, placed: Placement) -> Token:
        enemy = self._by_name.get(name_key(placed.enemy))
        key = spelling_key(placed.name or placed.enemy)
        return Token(
            placed.tile,
            placed.side,
            placed.name or placed.enemy,
            self.faces.of(enemy, placed.name).sprite if enemy else "",
            boss=bool(enemy and enemy.flags.boss),
            arrives=placed.arrives,
            badges=tuple(badge for name, badge in self._badges if spelling_key(name) == key),
            waiting=placed.waiting,
        )

    @property
    def board(self) -> Board:
        plan = self.plan
        return Board(
            plan.ground,
            stacked(map(self._token, plan.placements)),
            {"deployment": plan.deployment, **marked_tiles(plan.objectives)},
            factions=tuple(faction.name for faction in plan.factions),
        )

    def forces(self) -> Iterator[Marker]:
        for each in sorted(
            self.plan.placements, key=lambda each: (each.waiting, each.arrives, each.side, each.tile)
        ):
            enemy = self._by_name.get(name_key(each.enemy))
            level = each.level or (enemy and enemy.character.level)
            yield _entry(
                each.tile,
                f"{each.name} ({each.enemy})" if each.name else each.enemy,
                [
                    each.side,
                    bool(level) and f"level {level}",
                    stance_text(each.stance, each.goal, each.leader),
                    each.group and f"group {each.group}",
                    each.waiting and "waits for an event",
                    each.arrives > 1 and f"arrives in round {each.arrives}",
                ],
                tool="enemy",
                enemy=enemy.name if enemy else "",
                level=each.level,
                side=each.side,
                stance=each.stance,
                arrives=each.arrives,
                called=each.name,
                group=each.group,
                waiting=each.waiting,
                goal=tiles_typed(each.goal),
                leader=each.leader,
                replaces=berth(each),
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
