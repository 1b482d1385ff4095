from dataclasses import replace
from random import Random

import pytest

from akkad.rules.advice.company import Role, build_like, lacking, roles_of
from akkad.rules.advice.surprise import surprise
from akkad.rules.advice.traits import PURPOSES, purpose_of, suited
from akkad.rules.builds import BUILDS
from akkad.rules.catalogue import TRAITS
from akkad.rules.character import HeldTrait
from akkad.rules.creation.verdict import blank_character, check
from akkad.rules.house_rules import HouseRules
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK, rulebook
from akkad.rules.terms import Stat


def ready(*keys):
    return [BUILDS[key].character for key in keys]


def test_every_trait_of_the_book_has_one_purpose_and_homebrew_has_its_own():
    assert sorted(name for each in PURPOSES for name in each.traits) == sorted(each.name for each in TRAITS)
    assert purpose_of("Lion Tamer").label == "This campaign's own"


def test_a_company_lacks_what_none_of_it_does():
    assert lacking(ready("swordsman", "archer", "mystic", "rider"), BOOK) == [
        Role.HEALER,
        Role.WALL,
        Role.LOCKPICK,
    ]
    assert lacking(ready("knight", "sage", "thief", "horse-archer"), BOOK) == []


def test_a_spell_that_cannot_be_cast_makes_no_healer():
    assert Role.HEALER not in roles_of(replace(BUILDS["theurg"].character, ranks={}), BOOK)


@pytest.mark.parametrize("build", BUILDS.values(), ids=BUILDS)
def test_a_build_is_still_known_with_a_point_moved_and_a_trait_changed(build):
    was = build.character
    stats = was.stats | {Stat.SKI: was.stats[Stat.SKI] - 1, Stat.LUK: was.stats[Stat.LUK] + 1}
    assert build_like(replace(was, stats=stats, traits=(was.traits[0], HeldTrait("Smite"))), BOOK) is build


def test_bare_clay_is_like_no_build_and_suits_no_trait():
    assert (build_like(blank_character(), BOOK), suited(blank_character(), BOOK)) == (None, {})


def test_a_reason_has_the_characters_own_numbers():
    mystic, knight = ready("mystic", "knight")
    assert "12 free casts" in suited(mystic, BOOK)["Mystical Musing"]  # MND 11 + 1
    lucky = replace(knight, stats=knight.stats | {Stat.LUK: 9})
    assert suited(lucky, BOOK)["Miracle"] == "Your LUK of 9 makes it 27%."
    assert "Miracle" not in suited(knight, BOOK)


@pytest.mark.parametrize("character", ready(*BUILDS), ids=BUILDS)
def test_what_suits_a_build_is_new_to_it_and_can_be_taken_without_a_warning(character):
    names = suited(character, BOOK)
    assert 2 <= len(names) <= 6
    for name in names:
        taken = replace(character, traits=(*character.traits, HeldTrait(name)))
        verdict = check(taken, rulebook(house=HouseRules(starting_traits=3)))
        assert verdict.problems + verdict.warnings == []


def test_surprises_by_the_book_are_legal_armed_and_unlike_each_other():
    drawn = [surprise(BOOK, seed) for seed in range(100)]
    for build, character in drawn:
        verdict = check(character, BOOK)
        assert verdict.problems + verdict.warnings + verdict.tips == []
        assert roles_of(build.character, BOOK) - {Role.WALL} <= roles_of(character, BOOK)
    assert {build.key for build, _ in drawn} == BUILDS.keys()
    assert len({repr(character) for _, character in drawn}) == 100
    assert surprise(BOOK, 7) == drawn[7]


@pytest.mark.parametrize("chunk", range(2))
def test_a_surprise_is_legal_under_any_house_rules_that_allow_a_character(chunk):
    for seed in range(chunk * 100, chunk * 100 + 100):
        lot = Random(seed)
        cap = lot.choice([1, 5, 15, 100])
        house = HouseRules(
            stat_points=lot.randint(4, min(200, 7 * cap)),
            stat_cap=cap,
            growth_pool=lot.choice([50, 53, 300, 1000]),
            starting_traits=lot.randint(0, 10),
            purse=lot.choice([0, 100, 400, 650, 100_000]),
            slots=lot.choice([1, 2, 5, 12]),
            armor_and_shield=lot.random() < 0.5,
        )
        book = rulebook(house=house)
        verdict = check(surprise(book, seed)[1], book)
        assert verdict.problems + verdict.warnings == [], house


def test_house_rules_that_allow_no_character_are_named_as_the_cause():
    with pytest.raises(Refusal, match=r"house rules.*Spend 23 more stat points"):  # 30 - 7 x 1
        surprise(rulebook(house=HouseRules(stat_cap=1)), 0)


def test_a_surprise_takes_after_nobody_in_the_company_while_a_build_is_free():
    company = ready(*(BUILDS.keys() - {"thief"}))
    assert {surprise(BOOK, seed, company)[0].key for seed in range(5)} == {"thief"}
