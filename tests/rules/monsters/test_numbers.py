"""The monsters' numbers, against the book's. Where it gives a range of hit dice, ours is one of them."""

import pytest

from game.content.catalogue.catalogue import default_catalogue
from tests.support import scenario, unit

# Name, hit dice, armour class, move, damage, size and experience. The ant's sting is d4 after a save.
BOOK = """
troglodyte | 2 | 5 | 12 | d3/d3/d4+1 | M | 20+2
lizard man | 2+1 | 5 | 6, swim 12 | d2/d2/d8 | M | 20+2
yeti | 4+4 | 6 | 15 | d6/d6 | L | 435+5
wererat | 3+1 | 6 | 12 | d8 | S-M | 150+4
werewolf | 4+3 | 5 | 15 | 2d4 | M | 200+5
wereboar | 5+2 | 4 | 12 | 2d6 | L | 250+6
weretiger | 6+2 | 3 | 12 | d4/d4/d12 | L | 500+8
berserker | d6+1 hp | 7 | 12 | - | M | 10+1
pirate | d6 hp | 8 | 12 | - | M | 5+1
caveman | 2 | 8 | 12 | - | M | 20+2
war dog | 2+2 | 6 | 12 | 2d4 | M | 50+2
wild boar | 3+3 | 7 | 15 | 3d4 | M | 75+3
carnivorous ape | 5 | 6 | 12 | d4/d4/d8 | L | 125+4
cave bear | 6+6 | 6 | 12 | d8/d8/d12 | L | 225+8
tiger | 5+5 | 6 | 12 | d6/d6/d10 | L | 250+6
crocodile | 3 | 4 | 6, swim 12 | 2d4/d12 | L | 50+2
giant bat | d4 hp | 8 | 1, fly 24 | d2 | S | 5+1
worg | 4+4 | 6 | 18 | 2d4 | L | 75+3
winter wolf | 6 | 5 | 18 | 2d4 | L | 245+5
giant frog | 2 | 7 | 3, swim 9 | d6 | S-M | 30+10
giant lizard | 3+1 | 5 | 15 | d8+1 | L | 120+4
giant constrictor | 6+1 | 5 | 9 | d4/2d4 | L | 345+8
giant adder | 4+2 | 5 | 15 | d4 | L | 155+4
giant centipede | 3 | 5 | 18 | d3 | M | 125+3
fire beetle | 1+2 | 4 | 12 | 2d4 | S | 30+1
giant worker ant | 2 | 3 | 18 | d6 | S | 30+1
giant soldier ant | 3 | 3 | 18 | 2d4/d4 | S | 50+2
large spider | 1+1 | 6 | 6, web 15 | d4 | S | 75+2
huge spider | 2+2 | 6 | 18 | d6 | M | 150+3
giant scorpion | 5+5 | 3 | 15 | d10/d10/d4 | M | 600+6
stirge | 1+1 | 8 | 3, fly 18 | d3 | S | 35+2
giant tick | 3 | 4 | 3 | d4 | S | 50+2
giant wasp | 4 | 4 | 6, fly 21 | d4/2d4 | M | 300+3
shadow | 3+1 | 7 | 12 | d6 | M | 250+4
ghast | 4 | 4 | 15 | d4/d4/d8 | M | 195+4
monster zombie | 6 | 6 | 9 | 2d8 | L | 145+6
mummy | 6+3 | 3 | 6 | d12 | M | 985+8
spectre | 7+3 | 2 | 15, fly 30 | d8 | M | 1815+10
vampire | 8+3 | 1 | 12, fly 18 | d6+4 | M | 3810+12
banshee | 7 | 0 | 15 | d8 | M | 665+8
gelatinous cube | 4 | 8 | 6 | 2d4 | L | 150+4
grey ooze | 3+3 | 8 | 1 | 2d8 | M-L | 75+3
ochre jelly | 6 | 8 | 3 | 3d4 | M | 150+6
black pudding | 10 | 6 | 6 | 3d8 | S-L | 1350+14
shambling mound | 8 | 0 | 6 | 2d8/2d8 | L | -
gargoyle | 4+4 | 5 | 9, fly 15 | d3/d3/d6/d4 | M | 155+4
flesh golem | 40 hp | 9 | 8 | 2d8/2d8 | L | 2180
clay golem | 50 hp | 7 | 7 | 3d10 | L | 2800
stone golem | 60 hp | 5 | 6 | 3d8 | L | 4040
ice troll | 2 | 8 | 9 | d8/d8 | L | 45+2
ettin | 10 | 3 | 12 | 2d8/3d6 | L | 1370+14
stone giant | 9+2 | 0 | 12 | 3d6 | L | 1500+14
frost giant | 10+2 | 4 | 12 | 4d6 | L | 1820+14
fire giant | 11+3 | 3 | 12 | 5d6 | L | 2720+16
cloud giant | 12+4 | 2 | 15 | 6d6 | L | 3520+16
black dragon | 7 | 3 | 12, fly 24 | d4/d4/3d6 | L | -
green dragon | 8 | 2 | 9, fly 24 | d6/d6/2d10 | L | -
blue dragon | 9 | 2 | 9, fly 24 | d6/d6/3d8 | L | -
wyvern | 7+7 | 3 | 6, fly 24 | d6/2d8 | L | 850+10
hydra | 7 | 5 | 9 | d8 | L | -
imp | 2+2 | 2 | 6, fly 18 | d4 | S | 275+3
air elemental | 8 | 2 | fly 36 | 2d10 | L | 900+12
earth elemental | 8 | 2 | 6 | 4d8 | L | 900+12
fire elemental | 8 | 2 | 12 | 3d8 | L | 900+12
water elemental | 8 | 2 | 6, swim 18 | 5d6 | L | 900+12
harpy | 3 | 7 | 6, fly 15 | d3/d3/d6 | M | 50+3
owlbear | 5+2 | 5 | 12 | d6/d6/d4 | L | 225+8
cockatrice | 5 | 6 | 6, fly 18 | d3 | S | 170+4
basilisk | 6 | 4 | 6 | d10 | M | 1000+8
medusa | 6+1 | 5 | 9 | d6 | M | 750+6
manticore | 6+3 | 4 | 12, fly 18 | d3/d3/d8 | L | 525+8
chimera | 9 | 4 | 9, fly 18 | d3/d3/d4/d4/2d6/3d4 | L | 1300+12
"""


@pytest.mark.parametrize("row", BOOK.strip().splitlines(), ids=lambda row: row.partition(" |")[0])
def test_a_monster_has_the_books_numbers(row):
    name, dice, ac, move, damage, size, xp = row.split(" | ")
    recruit = scenario([{"name": "A", "figures": [unit(name, "Z", (5, 5))]}]).forces[0].recruits[0]
    own, points, natural = recruit.profile, recruit.hit_points.roll, recruit.profile.weapons[-1]
    rates = (
        [str(own.move)] * bool(own.move)
        + [f"fly {own.fly}"] * bool(own.fly)
        + [f"swim {own.swim}"] * bool(own.swim)
    )
    assert dice in (str(own.hit_dice), f"{points if points.count else points.plus} hp")
    assert (str(own.ac), ", ".join(rates)) == (ac, move.partition(", web")[0])
    assert damage in ("-", "/".join(map(str, (natural.damage, *natural.routine))))
    assert own.size[0].upper() in size
    assert xp in ("-", "{}+{}".format(*default_catalogue().units[name].xp).removesuffix("+0"))


def test_every_monster_has_a_description_and_a_worth():
    monsters = [each for each in default_catalogue().units.entries.values() if not each.character_class]
    assert len(monsters) >= 90 and all(each.about and each.xp for each in monsters)
