"""The facts of one of Akkad's characters. Its level follows from its XP, and each level brings its gains."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from akkad.rules import levels, mastery, perks
from akkad.rules.character import Character, HeldTrait, LevelUp
from akkad.rules.dice import Dice
from akkad.rules.equipment import carried, loadout, put_away_unusable, slots
from akkad.rules.terms import Mastery, Stat
from akkad.rules.traits import traits_of, unmet_prerequisite
from sheets.ledger.undo.facts import Bookkeeper, Facts, Key, Margin, need, purse_margins
from sheets.models import Act

Kind = Act.Kind
XP, AURUMS, UNROLLED, DISMOUNTED = ("XP",), ("Aurums",), ("level",), ("mount",)


def _gains(level_ups: Sequence[LevelUp]) -> dict[Stat, int]:
    gains = dict.fromkeys(Stat, 0)
    for rolled in level_ups:
        for roll in rolled.rolls:
            gains[roll.stat] += roll.gain
    return gains


def _is_granted(character: Character, school: Mastery) -> bool:
    return school.is_magic and school in character.ranks and school not in character.schools_by_trait


def _of(facts: Mapping[Key, object], group: str) -> list[Key]:
    return [key for key in facts if key[0] == group]


class CharacterKeeper(Bookkeeper):
    def facts(self, content: Character) -> Facts:
        gains = _gains(content.level_ups)
        counts: dict[Key, int] = {
            XP: levels.total_xp(content),
            UNROLLED: content.level - 1 - len(content.level_ups),  # set by a GM, or played elsewhere
            AURUMS: content.aurums,
            **{(stat,): content.stats[stat] - gains[stat] for stat in Stat},
            **{("growths", stat): content.growths[stat] for stat in Stat},
            **{("weapon XP", one): mastery.training(content, one) for one in Mastery},
            **{("tomes", spell): written for spell, written in content.tomes.items()},
            **{("perks", perk, chapter): 1 for perk in perks.PERKS for chapter in perks.uses(content, perk)},
        }
        values: dict[Key, object] = {
            **{("traits", held.name): held for held in content.traits},
            **{("picks", level): True for level in content.picks_made},
            **{("swaps", level): True for level in content.swaps_made},
            **{("schools", one): True for one in Mastery if _is_granted(content, one)},
            **{("rolls", up.level): up.rerolls for up in content.level_ups if up.rerolls},
        }
        details: dict[Key, object] = {
            DISMOUNTED: content.dismounted,
            **{("rates", up.level): up.rates for up in content.level_ups},
            **{("equipment", piece.id): piece.equipped for piece in content.gear},
            **{("permits", piece.id): piece.permitted for piece in content.gear},
        }
        return Facts(counts, values, details, content.gear)

    def made_of(self, facts: Facts, now: Character, past: Sequence[Character], dice: Dice) -> Character:
        counts, values = facts.counts, facts.values
        traits: tuple[HeldTrait, ...] = tuple(values[key] for key in _of(values, "traits"))
        made = replace(
            now,
            aurums=counts[AURUMS],
            growths={stat: counts["growths", stat] for stat in Stat},
            tomes={key[1]: counts[key] for key in _of(counts, "tomes") if counts[key]},
            traits=traits,
            picks_made=tuple(level for _, level in _of(values, "picks")),
            swaps_made=tuple(level for _, level in _of(values, "swaps")),
            dismounted=facts.details[DISMOUNTED] and any(held.name == "Mounted" for held in traits),
        )
        for perk in perks.PERKS:
            used = (key[2] for key in _of(counts, "perks") if key[1] == perk for _ in range(counts[key]))
            made = perks.with_uses(made, perk, used)
        for one in Mastery:
            points, is_granted = counts["weapon XP", one], ("schools", one) in values
            if (points, is_granted) != (mastery.training(now, one), _is_granted(now, one)):
                made = mastery.with_training(made, one, points, is_granted)
        return self._geared(self._levelled(made, facts, [now, *past], dice), facts)

    def _levelled(self, made: Character, facts: Facts, past: Sequence[Character], dice: Dice) -> Character:
        total = facts.counts[XP]
        level = max(0, total) // levels.XP_PER_LEVEL + 1
        kept = [up.level for up in made.level_ups if up.level <= level]
        missing = [number for number in range(level, 1, -1) if number not in kept]
        regained = missing[: max(0, level - 1 - facts.counts[UNROLLED] - len(kept))]
        known = {(up.level, up.rerolls): up for one in reversed(past) for up in one.level_ups}
        level_ups = []
        for number in sorted(kept + regained):
            rerolls = facts.values.get(("rolls", number), 0)
            rolled = known.get((number, rerolls)) or levels.roll_level(made, number, dice, rerolls)
            level_ups.append(replace(rolled, rates=facts.details.get(("rates", number), rolled.rates)))
        # A rerolled level that is out of reach stays, for its margin to refuse.
        level_ups += [
            known[key[1], facts.values[key]] for key in _of(facts.values, "rolls") if key[1] > level
        ]
        gains = _gains(level_ups)
        return replace(
            made,
            level=level,
            xp=total - (level - 1) * levels.XP_PER_LEVEL,
            level_ups=tuple(level_ups),
            stats={stat: facts.counts[stat,] + gains[stat] for stat in Stat},
        )

    def _geared(self, made: Character, facts: Facts) -> Character:
        """What comes back to hand gives way to what its bearer has taken up since."""
        in_hand = {piece.id for piece in made.gear if piece.equipped}
        gear = tuple(
            replace(
                piece,
                equipped=facts.details.get(("equipment", piece.id), piece.equipped),
                permitted=facts.details.get(("permits", piece.id), piece.permitted),
            )
            for piece in facts.pieces
        )
        made = replace(made, gear=tuple(sorted(gear, key=lambda piece: piece.id not in in_hand)))
        put_away = loadout(made, self.book).faults
        gear = tuple(replace(piece, equipped=False) if piece.id in put_away else piece for piece in gear)
        return put_away_unusable(replace(made, gear=gear), self.book)

    def margins(self, content: Character) -> Mapping[Key, Margin]:
        level, cap = content.level, levels.level_cap(self.book)
        free = slots(content, self.book).value - len(content.gear)
        margins = purse_margins(content.aurums, "purse") | {
            XP: Margin(levels.total_xp(content), "would have less than no XP"),
            ("cap",): Margin(cap - level, f"would pass the level cap of {cap}"),
            ("slots",): Margin(free, f"would have no slot for {-free} of its pieces"),
        }
        for stat in Stat:
            margins[stat,] = Margin(content.stats[stat] - (stat is Stat.VIT), f"would have too little {stat}")
            margins["growths", stat] = Margin(content.growths[stat], f"would have a {stat} growth below 0%")
        for one in Mastery:
            points, noun = mastery.training(content, one), f"{one.label} weapon XP"
            margins["weapon XP", one] = Margin(points, f"would have less than no {noun}")
            margins["top rank", one] = Margin(mastery.MOST_TRAINING - points, f"would have too much {noun}")
        for piece, gear in carried(content, self.book):
            margins[piece.id, "left"] = Margin(
                piece.condition, f"would have used up more {gear.name} than there is"
            )
            worn = gear.condition - piece.condition
            margins[piece.id, "worn"] = Margin(worn, f"would have {gear.name} mended beyond new")
        written = min([0, *content.tomes.values()]) or sum(content.tomes.values())
        margins["tomes",] = Margin(written, "would not have written that tome")
        for noun, reached in (
            ("pick", content.picks_made),
            ("swap", content.swaps_made),
            ("reroll", [up.level for up in content.level_ups if up.rerolls]),
        ):
            for number in reached:
                margins[noun, number] = need(level >= number, f"would lose level {number}, and its {noun}")
        for trait in traits_of(content, self.book):
            unmet = unmet_prerequisite(content, trait)
            margins["traits", trait.name] = need(not unmet, f"would lack what {trait.name} needs")
        for perk in perks.PERKS:
            used = perks.uses(content, perk)
            margins["perks", perk] = need(len(set(used)) == len(used), f"has used {perk} again since")
        return margins

    def settled(
        self, kind: str, before: Character, after: Character, shifted: Collection[Key]
    ) -> Collection[Key]:
        """A stat that is corrected takes in the gains of the levels so far."""
        rolls = ((up.level, roll) for up in after.level_ups for roll in up.rolls if kind == Kind.CORRECTION)
        return {(roll.stat, level) for level, roll in rolls if roll.gain and (roll.stat,) in shifted}

    def lost(self, now: Character, after: Character) -> Collection[Key]:
        return {(stat, up.level) for up in now.level_ups if up.level > after.level for stat in Stat}

    def kinds_that_set(self) -> Collection[str]:
        return Kind.CORRECTION, Kind.APPROVAL
