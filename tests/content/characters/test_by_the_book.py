"""The book's limits on a character, and rolling one that keeps to them."""

import pytest

from game.content.characters.by_the_book import departures
from game.content.characters.experience import least_experience, with_bonus, worth
from game.content.characters.rolling import roll_character
from game.content.scenario.character_form import Character
from tests.content.characters.helpers import CATALOGUE, recruit


@pytest.mark.parametrize(
    ("keys", "sentences"),
    [
        ({"unit": "fighter"}, []),
        ({"unit": "ogre", "level": 30}, []),
        ({"unit": "fighter", "race": "dwarf"}, []),
        ({"unit": "fighter", "race": "dwarf", "con": 11}, ["A dwarf needs constitution 12 or more."]),
        ({"unit": "magic-user", "race": "halfling"}, ["A halfling cannot be a magic-user."]),
        ({"unit": "fighter/cleric"}, ["A human cannot be a fighter/cleric."]),
        ({"unit": "fighter/cleric", "race": "half-elf"}, []),
        ({"unit": "fighter", "race": "elf", "level": 6, "str": 17}, []),
        (
            {"unit": "fighter", "race": "elf", "level": 7, "str": 17},
            ["An elf cannot pass level 6 as a fighter without more strength."],
        ),
        (
            {"unit": "fighter", "race": "halfling", "level": 5},
            ["A halfling cannot pass level 4 as a fighter."],
        ),
        ({"unit": "druid", "wis": 12, "cha": 14, "spells": []}, ["A druid needs charisma 15 or more."]),
        ({"unit": "thief", "dex": 19}, ["A human has dexterity 18 at most."]),
        ({"unit": "thief", "str": "18/50"}, ["A thief cannot have a strength above 18."]),
        ({"unit": "fighter", "level": 2, "hp": "3/21"}, ["Its dice could give 20 hit points at most."]),
        (
            {"unit": "fighter", "level": 2, "xp": 1899},
            ["Level 2 as a fighter needs 1,900 experience, and it has 1,899."],
        ),
        ({"unit": "magic-user", "armour": "leather"}, ["A magic-user cannot wear leather armour."]),
        ({"unit": "thief", "shield": True}, ["A thief cannot carry a shield."]),
        ({"unit": "cleric", "weapons": ["dagger +1", "mace"]}, ["A cleric cannot use a dagger."]),
        ({"unit": "cleric", "specialism": "mace"}, ["A cleric cannot specialise in a weapon."]),
        ({"unit": "fighter/magic-user", "race": "elf", "armour": "plate"}, []),
        (
            {"unit": "fighter/thief", "race": "elf", "armour": "plate"},
            ["An elf fighter/thief cannot wear plate mail."],
        ),
        ({"unit": "magic-user", "spells": ["sleep", "shield"]}, ["It has no slot for shield."]),
        ({"unit": "magic-user", "level": 3, "spells": ["sleep", "shield", "sleep"]}, []),
        ({"unit": "cleric/magic-user", "race": "half-elf", "spells": ["protection from evil", "bless"]}, []),
    ],
)
def test_what_is_not_by_the_book_is_told(keys, sentences):
    assert departures(Character.model_validate(keys), CATALOGUE) == sentences


def test_a_rolled_character_is_by_the_book_and_playable():
    rolled = [roll_character(CATALOGUE, seed) for seed in range(80)]
    for each in rolled:
        assert departures(each, CATALOGUE) == [], each
        made = recruit(**each.file_keys())
        assert made.profile.weapons[0].melee and not made.profile.weapons[0].natural
    assert {each.race or "human" for each in rolled} == set(CATALOGUE.races.entries)
    assert {name for each in rolled for name in each.unit.split("/")} == set(CATALOGUE.classes.entries)
    assert roll_character(CATALOGUE, 3) == rolled[3]


@pytest.mark.parametrize("unit", list(CATALOGUE.classes.entries))
def test_a_given_class_and_level_get_a_race_and_scores_to_suit(unit):
    for level in (1, 8, 12):
        rolled = roll_character(CATALOGUE, level, unit=unit, level=level)
        assert (rolled.unit, rolled.level, departures(rolled, CATALOGUE)) == (unit, level, [])


def test_what_is_given_is_kept_even_against_the_book():
    rolled = roll_character(CATALOGUE, 1, "dwarf", "magic-user", 2)
    assert departures(rolled, CATALOGUE) == ["A dwarf cannot be a magic-user."]
    with pytest.raises(ValueError, match="orc has no class"):
        roll_character(CATALOGUE, 1, unit="orc")


def test_experience_follows_the_tables():
    classes = recruit("fighter/magic-user", level="3/2").profile.classes
    assert least_experience(classes) == 2 * 4250
    assert least_experience(recruit("fighter", level=14).profile.classes) == 1_500_000
    assert with_bonus(1000, Character.model_validate({"unit": "any", "str": 16}), classes) == 1050


@pytest.mark.parametrize(
    ("unit", "level", "award"),
    [("fighter", 3, 50 + 2 * 10), ("magic-user", 5, 110 + 4 * 10 + 45), ("orc", 4, 75 + 3 * 10)],
)
def test_a_foe_of_ten_hit_points_is_worth_what_the_table_says(unit, level, award):
    foe = recruit(unit, level=level)
    assert worth(foe.profile, foe.spells, 10, CATALOGUE) == award
