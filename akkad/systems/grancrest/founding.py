"""A country's way from a peer rank to the GM's approval, and its growth afterwards."""

from collections import Counter
from dataclasses import replace

from akkad.rules.dice import Dice
from akkad.rules.refusal import Refusal
from akkad.rules.wording import listed
from akkad.systems.grancrest.country import Country, Feature, Stage
from akkad.systems.grancrest.tables import ARTIFACTS, CHARACTERISTICS, EXCHANGE, PEERAGE, Resource
from akkad.systems.grancrest.verdict import check

HIGHEST_LEVEL = 500
MOST_SUPPORT = 9_999_999
IN_DICE_ORDER = tuple(CHARACTERISTICS)
FIXED_LINES = {"lord": "the choice of Lord", "apprentice_spell": "the apprentice's spell"}  # once founded


def at_rank(country: Country, rank: str) -> Country:
    if rank not in PEERAGE:
        raise Refusal(f"Choose a peer rank: {listed(PEERAGE, 'or')}.")
    return resize(country, PEERAGE[rank].level, PEERAGE[rank].support_count)


def resize(country: Country, level: int, support_count: int) -> Country:
    """The book never says how a country grows, so the GM gives both numbers. Shrinking drops rolls."""
    if not 1 <= level <= HIGHEST_LEVEL:
        raise Refusal(f"Give a level from 1 to {HIGHEST_LEVEL}.")
    if not 0 <= support_count <= MOST_SUPPORT:
        raise Refusal(f"Give a Support Count from 0 to {MOST_SUPPORT:,}.")
    resized = replace(country, level=level, support_count=support_count)
    resized = replace(resized, features=resized.features[: resized.rolls_earned])
    if country.is_founded and (problems := check(resized).problems):
        raise Refusal(f"Edit the country first, so that it fits the smaller numbers. {problems[0]}")
    return resized


def roll_characteristics(country: Country, dice: Dice) -> Country:
    """Makes every roll that is due: one die for the category, one for its half and one for the row."""
    if country.rolls_left <= 0:
        raise Refusal(
            f"All {country.rolls_earned} characteristics are rolled. Every fifth level brings another."
        )

    def rolled(number: int) -> Feature:
        category, half, row = (
            dice.roll(6, f"characteristic {number}/{die}") - 1 for die in ("category", "half", "row")
        )
        return Feature(IN_DICE_ORDER[category * 12 + half // 3 * 6 + row])

    due = range(len(country.features) + 1, country.rolls_earned + 1)
    return replace(country, features=country.features + tuple(map(rolled, due)))


def _choices(country: Country) -> Counter[tuple[str, str]]:
    return Counter((held.name, held.choice) for held in country.artifacts if held.choice)


def _given_up(before: Country, after: Country) -> list[str]:
    return [
        *(
            f"free points in {name}"
            for name in Resource
            if after.points.get(name, 0) < before.points.get(name, 0)
        ),
        *(name for name, level in before.supports.items() if after.level_of(name) < level),
        *(name for name in ARTIFACTS if after.count_of(name) < before.count_of(name)),
        *(f"the choice for {name}" for name, _ in _choices(before) - _choices(after)),
        *(f"elite {name}" for name in before.elite if name not in after.elite),
        *(f"the fine piece “{piece}”" for piece in Counter(before.fine_arms) - Counter(after.fine_arms)),
        *(
            what
            for name, what in FIXED_LINES.items()
            if getattr(before, name) not in ("", getattr(after, name))
        ),
        *(
            f"the choice for {old.name}"
            for old, new in zip(before.features, after.features, strict=True)
            if old.is_settled and set(old.chosen) != set(new.chosen)
        ),
    ]


def revise(before: Country, after: Country, by_gm: bool) -> Country:
    """A draft may break rules. A founded country may not, and only its GM takes back what was spent."""
    if before.stage == Stage.SUBMITTED and not by_gm:
        raise Refusal("The country is with the GM. Withdraw it to make changes.")
    if after.level_of(EXCHANGE) < before.level_of(EXCHANGE):
        after = replace(after, exchange={})
    if before.is_founded:
        if problems := check(after).problems:
            raise Refusal(problems[0])
        if not by_gm and (lost := _given_up(before, after)):
            raise Refusal(f"Once the country is founded, only the GM can take back {listed(lost)}.")
    return after


def _require_ready(country: Country) -> None:
    verdict = check(country)
    if not verdict.is_ready:
        raise Refusal(f"{country} is not ready. {(verdict.problems + verdict.to_do)[0]}")


def _require_waiting(country: Country) -> None:
    if country.stage != Stage.SUBMITTED:
        raise Refusal(f"{country} is not waiting for review.")


def submit(country: Country) -> Country:
    if country.stage in (Stage.SUBMITTED, Stage.FOUNDED):
        raise Refusal(f"{country} is already {country.stage}.")
    _require_ready(country)
    return replace(country, stage=Stage.SUBMITTED)


def withdraw(country: Country) -> Country:
    _require_waiting(country)
    return replace(country, stage=Stage.DRAFT)


def send_back(country: Country, comment: str) -> Country:
    _require_waiting(country)
    if not comment:
        raise Refusal("Write a comment, so that the players know what to change.")
    return replace(country, stage=Stage.RETURNED, comment=comment)


def approve(country: Country) -> Country:
    _require_waiting(country)
    _require_ready(country)
    return replace(country, stage=Stage.FOUNDED, comment="")
