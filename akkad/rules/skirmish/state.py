"""A fight without a map, being played forward."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from akkad.rules.character import Piece
from akkad.rules.combat.death import die, is_final, picked_up
from akkad.rules.combat.engagement import SIDES, Engagement
from akkad.rules.combat.experience import Toll, practice, reward, wound_part
from akkad.rules.combat.fighter import Fighter, hurt
from akkad.rules.combat.luck import RolledLuck
from akkad.rules.combat.play import Outcome, as_it_counts, fight
from akkad.rules.combat.splash import Splash
from akkad.rules.combat.status import Status
from akkad.rules.combat.telling import Passage, roll_texts, sum_text, tell
from akkad.rules.dice import BlankDice, Dice
from akkad.rules.refusal import Refusal
from akkad.rules.results import Result
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Mastery
from akkad.rules.totals import Total, total


class Skirmish:
    """`growth` gives a character's own dice, for its levels. `key` sets the ids of loot apart."""

    def __init__(
        self,
        company: Mapping[str, Fighter],
        enemies: Mapping[str, Fighter],
        book: Rulebook,
        growth: Callable[[str], Dice],
        key: str = "skirmish",
    ) -> None:
        self.fighters, self.company, self.book = {**company, **enemies}, frozenset(company), book
        self._growth, self._key = growth, key
        self.public: list[Passage] = []
        self.full: list[Passage] = []  # the same with hidden fighters' numbers
        self.dead: list[str] = []  # characters, whose gear is now the company's
        self.spoils: list[Piece] = []
        self.adjacent: list[tuple[str, str]] = []  # the pairs that the GM says stand side by side

    def __getitem__(self, unit: str) -> Fighter:
        if unit not in self.fighters:
            raise Refusal("That unit is no longer on the field. Reload the page.")
        return self.fighters[unit]

    def update(self, fighter: Fighter) -> None:
        self.fighters[fighter.id] = fighter

    def are_hostile(self, one: str, other: str) -> bool:
        return (one in self.company) != (other in self.company)

    def beside(self, unit: str) -> list[Fighter]:
        near = (one if other == unit else other for one, other in self.adjacent if unit in (one, other))
        return [self[each] for each in dict.fromkeys(near) if each != unit and self[each].is_alive]

    def tell(
        self, text: str, about: Sequence[str] = (), arithmetic: Iterable[str] = (), discreet: str = ""
    ) -> None:
        """If it is `about` a hidden fighter, players get the `discreet` text, and no arithmetic."""
        self.full.append(passage := Passage(text, tuple(arithmetic)))
        hidden = any(self[unit].flags.hidden for unit in about)
        self.public.append(Passage(discreet or text) if hidden else passage)

    def afflict(
        self, unit: str, status: Status, by: Sequence[str] = (), arithmetic: Iterable[str] = ()
    ) -> None:
        self.update(self[unit].with_status(status))
        text, discreet = (f"{self[unit].name} is now under {name}." for name in (status, status.name))
        self.tell(text, [unit, *by], arithmetic, discreet)

    def grant(self, unit: str, earned: Result) -> None:
        """XP that has already been told of."""
        if unit in self.company and (earned.xp or earned.weapon_xp):
            grown, told = reward(self[unit], self.book, earned, self._growth(unit))
            self.update(grown)
            if told := [phrase for phrase in told if phrase != f"gains {earned.xp:,} XP"]:
                self.tell(f"{grown.name} {'; '.join(told)}.")

    def earn(
        self,
        unit: str,
        xp: Total,
        about: Sequence[str] = (),
        practised: Mastery | None = None,
        dice: Dice | None = None,
    ) -> None:
        fighter, luck = self[unit], RolledLuck(dice or BlankDice(), "practice")
        if fighter.flags.earns_xp and fighter.is_alive:
            weapon_xp = practice(fighter, self.book, practised, luck)
            if xp.value:
                self.tell(
                    f"{fighter.name} earns {xp.value} XP.",
                    about,
                    [sum_text("XP", xp), *roll_texts(luck.rolls)],
                )
            self.grant(unit, Result(xp.value, weapon_xp))

    def clash(self, engagement: Engagement, dice: Dice) -> Outcome:
        """Fought and told. The outcome is as fought, with the XP that allies and areas do not get here."""
        outcome, units = fight(engagement, dice), [fighter.id for fighter in engagement.fighters]
        counted = as_it_counts(outcome, self.are_hostile(*units))
        self.public += tell(counted, discreet=True)
        self.full += tell(counted)
        for aftermath in counted.sides:
            self.update(aftermath.fighter)
        for side in SIDES:
            if not self[units[side]].is_alive:
                self.fall(units[side], units[1 - side])
        for unit, aftermath in zip(units, counted.sides, strict=True):
            self.grant(unit, aftermath.earned)
        return outcome

    def spread(self, splashes: Iterable[Splash]) -> dict[str, Toll]:
        """Gives each caster's toll."""
        tolls: dict[str, Toll] = {}
        for each in splashes:
            before = self[each.target]
            self.update(after := hurt(before, each.amount))
            text = f"{each.cause} hits {before.name} for {each.amount}"
            note = f" ({before.name}: {after.vit} VIT)."
            self.tell(
                text + note,
                [each.target, each.caster],
                [f"Damage {each.amount} = {each.arithmetic}"],
                f"{text}.",
            )
            if not after.is_alive:
                self.tell(f"{before.name} falls.")
                self.fall(each.target, each.caster)
            if self.are_hostile(each.caster, each.target):
                removed = before.vit - after.vit
                tolls.setdefault(each.caster, Toll(self.book)).add(before, removed, each.kills_only)
                self.earn(each.target, total(wound_part(removed)))
        return tolls

    def fall(self, unit: str, killer: str = "") -> None:
        death = die(self[unit], (ally for ally in self.beside(unit) if not self.are_hostile(unit, ally.id)))
        self.update(death.body)
        if unit in self.company and is_final(self.book):
            self.dead.append(unit)
            self.tell(f"{death.body.name} is dead. Any gear goes to the company store.")
        elif unit in self.company:
            self.tell(f"{death.body.name} retreats from the chapter.")
        for ally, status in death.revenge:
            self.afflict(ally, status)
        for captive in list(self.fighters.values()):
            if any(status.effect == "held" and status.source == unit for status in captive.statuses):
                self.update(captive.without("held"))
        for place, gear in enumerate(filter(None, map(self.book.find_gear, death.drops)), 1):
            piece = Piece(f"{self._key}-{unit}-{place}", gear.name, gear.condition)
            if finder := picked_up(self[killer] if killer in self.company else None, self.book, piece):
                self.update(finder)
            else:
                self.spoils.append(piece)
            fate = f"which {finder.name} takes" if finder else "for the company store"
            self.tell(f"{death.body.name} drops {gear.name}, {fate}.")
