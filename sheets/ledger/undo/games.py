"""The facts of a character in the other games, read from its fields. Any but a count is set outright."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from akkad.rules.dice import Dice
from akkad.rules.terms import name_key
from akkad.rules.wording import counted
from akkad.systems.game import Game
from akkad.systems.highrealm import character as highrealm
from akkad.systems.highrealm.derived import xp_to_leave
from akkad.systems.highrealm.game import GAME as HIGHREALM
from akkad.systems.highrealm.training import aspect_budget
from akkad.systems.kidou import character as kidou
from akkad.systems.kidou.game import GAME as KIDOU
from akkad.systems.roll_under.game import GAME as ROLL_UNDER
from sheets.ledger.undo.facts import Bookkeeper, Facts, Key, Margin

XP = ("XP",)
# For the fields whose own names do not read as "Rukia's ...".
NOUNS = {"dodged": "dodge for the turn", "disarmed": "hold on the weapon", "max_hp": "max HP"}


def _words(name: str) -> str:
    return NOUNS.get(name, name.replace("_", " "))


def _so_many(number: int, label: str) -> str:
    return counted(number, label.lower().removesuffix("s"))


def _lacking(key: Key, facts: Facts) -> str:
    """The words for a count below zero. Experience may be private, so it has no number."""
    if key == XP:
        return "would have less experience than a new character"
    if row := facts.values.get(key[:2]):
        return f"would have too few points in {row.name}"
    if len(key) > 1:
        return f"would have too little {key[1]}"
    return f"would have used {_so_many(-facts.counts[key], key[0])} too many"


def _row_key(name: str, row: Any) -> Key:
    return _words(name), name_key(row.name) if hasattr(row, "name") else row


class GameKeeper(Bookkeeper):
    game: Game[Any]
    counted: Collection[str] = ()  # the fields, of the character or of its rows, that entries add to
    pools: Mapping[str, str] = {}  # the field that holds what is spent of each meter
    to_leave: Callable[[int], int] | None = None  # the XP of a level, in a game that has levels

    def _plain(self, content: Any) -> list[tuple[str, Any]]:
        levels = ("level", "xp") if self.to_leave else ()
        return [(one.name, getattr(content, one.name)) for one in fields(content) if one.name not in levels]

    def _counted_in(self, row: Any) -> list[str]:
        return [one.name for one in fields(row) if one.name in self.counted]

    def facts(self, content: Any) -> Facts:
        facts = Facts()
        if self.to_leave:
            facts.counts[XP] = sum(map(self.to_leave, range(1, content.level))) + content.xp
        for name, held in self._plain(content):
            group: dict[Key, Any] = facts.counts if name in self.counted else facts.values
            if isinstance(held, dict):
                group |= {(_words(name), term): score for term, score in held.items()}
            elif not isinstance(held, tuple):
                group[_words(name),] = held
            for row in held if isinstance(held, tuple) else ():
                key, counted = _row_key(name, row), self._counted_in(row)
                facts.values[key] = replace(row, **dict.fromkeys(counted, 0))
                facts.counts |= {(*key, part): getattr(row, part) for part in counted}
        return facts

    def made_of(self, facts: Facts, now: Any, past: Sequence[Any], dice: Dice) -> Any:
        made: dict[str, Any] = {}
        if self.to_leave:
            level, xp = 1, facts.counts[XP]
            while xp >= self.to_leave(level):
                level, xp = level + 1, xp - self.to_leave(level)
            made |= {"level": level, "xp": xp} if self.facts(now).counts[XP] != facts.counts[XP] else {}
        for name, held in self._plain(now):
            group = facts.counts if name in self.counted else facts.values
            if isinstance(held, dict):
                made[name] = {term: group[_words(name), term] for term in held}
            elif isinstance(held, tuple):
                made[name] = tuple(
                    replace(row, **{part: facts.counts[*key, part] for part in self._counted_in(row)})
                    for key, row in facts.values.items()
                    if key[0] == _words(name)
                )
            else:
                made[name] = group[_words(name),]
        return replace(now, **made)

    def margins(self, content: Any) -> dict[Key, Margin]:
        facts, meters = self.facts(content), self.game.meters(content)
        margins = {key: Margin(count, _lacking(key, facts)) for key, count in facts.counts.items()}
        for label, budget in self.game.budgets(content).items():
            margins[label, "left"] = Margin(
                budget.left, f"would have spent {_so_many(-budget.left, label)} too many"
            )
        for label, name in self.pools.items():
            spent, unit = getattr(content, name), label if label.isupper() else label.lower()
            left = meters[label].allowed - spent
            margins[_words(name),] = Margin(spent, f"would be {-spent:,} {unit} over the maximum")
            margins[label, "left"] = Margin(left, f"would be {-left:,} {unit} short")
        return margins


class Kidou(GameKeeper):
    game, pools = KIDOU, {"HP": "wounds"}
    counted = ("stats", "skills", "wounds", "cost", "level")
    to_leave = staticmethod(lambda level: kidou.XP_PER_LEVEL)

    def margins(self, content: kidou.Character) -> dict[Key, Margin]:
        margins = super().margins(content)
        is_up = content.condition is kidou.Condition.CONSCIOUS
        left = margins["HP", "left"].left - is_up
        return margins | {("HP", "left"): Margin(left, "would run out of HP without falling")}

    def settled(self, kind: str, before: Any, after: Any, shifted: Collection[Key]) -> Collection[Key]:
        """A fall or a revival comes of the wounds as they stood."""
        return [("wounds",)] if before.condition != after.condition else []


class RollUnder(GameKeeper):
    game, pools = ROLL_UNDER, {"HP": "wounds", "Mana": "mana_spent"}
    counted = ("wounds", "mana_spent", "luck_rolls")


class Highrealm(GameKeeper):
    game, pools = HIGHREALM, {"HP": "wounds", "Stamina": "stamina_spent", "Essence": "essence_spent"}
    counted = ("stats", "points", "gains_owed", *pools.values())
    to_leave = staticmethod(xp_to_leave)

    def facts(self, content: highrealm.Character) -> Facts:
        """The gains that are owed follow the level, so what counts is those that were given."""
        return super().facts(replace(content, gains_owed=content.level - content.gains_owed))

    def made_of(self, facts: Facts, now: Any, past: Sequence[Any], dice: Dice) -> Any:
        made = super().made_of(facts, now, past, dice)
        return replace(made, gains_owed=made.level - made.gains_owed)

    def margins(self, content: highrealm.Character) -> dict[Key, Margin]:
        margins = super().margins(content)
        margins["gains owed",] = Margin(content.gains_owed, "would have stat gains for a level that is gone")
        for skill in content.skills:
            left = aspect_budget(content, skill).left
            margins[skill.name, "aspects"] = Margin(left, f"would have too many aspects of {skill.name}")
        return margins

    def settled(self, kind: str, before: Any, after: Any, shifted: Collection[Key]) -> Collection[Key]:
        """A stat that changes outside levelling is set."""
        return [key for key in shifted if key[0] == "stats" and ("gains owed",) not in shifted]


KEEPERS: dict[str, type[GameKeeper]] = {keeper.game.key: keeper for keeper in (Kidou, RollUnder, Highrealm)}
