"""Building a character in play again, without losing what they have earned."""

from dataclasses import replace

from akkad.rules.character import Character
from akkad.rules.dice import Dice
from akkad.rules.equipment import put_away_unusable, slots
from akkad.rules.levels import level_up, with_level
from akkad.rules.mastery import gain_weapon_xp, rank_in, training
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Mastery, Stat


def rebuilt(now: Character, first: Character, new: Character, book: Rulebook, dice: Dice) -> Character:
    """`new` at the level of `now`, whose starting point was `first`.

    Each level keeps its dice and is read against the new growths. Gear and purse stay; picks are owed afresh.
    """
    after = replace(
        new,
        gear=now.gear,
        aurums=now.aurums,
        xp=now.xp,
        perks_used=now.perks_used,
        perks_used_before=now.perks_used_before,
        tomes=now.tomes,
    )
    if len(after.gear) > (room := slots(after, book).value):
        raise Refusal(
            f"The new build has {room} slots for {len(after.gear)} pieces. Put some in the store first."
        )
    rolled = {old.level: old for old in now.level_ups}
    while after.level < now.level:
        if old := rolled.get(after.level + 1):
            after = with_level(after, replace(old, rates=tuple(after.growths[stat] for stat in Stat)))
        else:
            after = level_up(after, dice)
    for mastery in Mastery:
        earned = training(now, mastery) - training(first, mastery)
        if earned > 0 and rank_in(after, book, mastery):
            after = gain_weapon_xp(after, book, mastery, earned)
        elif earned > 0:  # it waits, in case the school is opened again
            after = replace(after, weapon_xp=after.weapon_xp | {mastery: earned})
    return put_away_unusable(after, book)
