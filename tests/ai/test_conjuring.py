"""The AI casts each spell that puts something on the mat where it helps, and harms no friend with it."""

import pytest

from game.match import referee
from game.match.setup import Match
from tests.ai.arena import casts
from tests.support import IN_SEGMENTS, Game, cast, door, field, logged, mage, man, scenario, unit

GUARD = man("Guard", (4, 1), hp=20, move=0)
HALL = field(40, 7)
DOOR = {"walls": [[(10, 0), (10, 7)]], "doors": [door((10, 3), (10, 4), True)]}


def brutes(*places, move=1, **keys):
    return [
        unit("hobgoblin", f"H{i}", at, hp=30, move=move, weapons=["mace"], **keys)
        for i, at in enumerate(places)
    ]


def archers(x, **keys):
    return [man(f"A{y}", (x, y), "long bow", hp=30, move=0, **keys) for y in (2, 3)]


NEAR, SPLIT = brutes((9, 3), (9, 4), (10, 3)), brutes((7, 3), (16, 3), (17, 3))
AGAINST_NEAR_FOES = [
    "monster summoning I", "monster summoning II", "monster summoning III", "animal summoning I",
    "sticks to snakes", "summon shadow", "shadow monsters", "phantasmal force", "spectral force",
    "wall of fire", "blade barrier", "cloudkill", "ice storm", "light", "continual light",
    "glyph of warding", "trip",
]  # fmt: skip
AGAINST_ARCHERS = ["wall of fog", "fog cloud", "obscurement", "darkness 15 ft radius", "sleet storm"]
SITUATIONS = {
    **dict.fromkeys(AGAINST_NEAR_FOES, NEAR),
    **dict.fromkeys(AGAINST_ARCHERS, archers(18)),
    **dict.fromkeys(("wall of ice", "wall of force", "hold portal"), SPLIT),
    **dict.fromkeys(("pyrotechnics", "pyrotechnic smoke"), archers(25, light=30)),
    "plant growth": brutes((20, 3), (20, 4), (21, 3)),
    "insect plague": brutes((30, 3), (30, 4), (31, 3)),
    "conjure elemental": brutes((38, 3), (38, 4), lair=True),
    "animate dead": [*NEAR, *(unit("orc", f"Corpse {y}", (4, y), hero=False) for y in (4, 5))],
    "dimension door": brutes((6, 3), (6, 4)),
}
CLASSES = {"insect plague": "druid", "animate dead": "cleric"}


def played(spell, level, rules, foes, **keys):
    caster = mage("M", (3, 3), spell, level=9, hp=40, ac=-9) | {"unit": CLASSES.get(spell, "magic-user")}
    sides = [{"name": "Blue", "figures": [caster, GUARD]}, {"name": "Red", "figures": foes}]
    match = Match(scenario(sides, HALL, rules=rules, **keys), 1, {"Blue": level, "Red": "instinct"})
    battle = match.start()
    for corpse in (each.name for each in battle.figures if each.name.startswith("Corpse")):
        referee.set_hit_points(battle, corpse, 0)
    for round in range(1, 12 if spell == "conjure elemental" else 4):
        if not casts(battle, "M"):
            battle.advance(round)
    return battle


@pytest.mark.parametrize("spell", SITUATIONS)
@pytest.mark.parametrize(("level", "rules"), list(zip(("instinct", "veteran"), IN_SEGMENTS, strict=True)))
def test_it_is_cast_where_it_helps(spell, level, rules):
    battle = played(spell, level, rules, SITUATIONS[spell], **(DOOR if spell == "hold portal" else {}))
    assert casts(battle, "M") == [spell]
    assert not [each for each in logged(battle, "damage", by="M") if each.who in ("M", "Guard")]


@pytest.mark.parametrize("spell", ["phantasmal force", "wall of force", "cloudkill"])
def test_a_warlord_tries_it_out_and_casts_it(spell):
    assert casts(played(spell, "warlord", "revised", SITUATIONS[spell]), "M") == [spell]


def test_no_wall_is_put_between_the_caster_and_every_foe():
    assert not casts(played("wall of force", "instinct", "revised", brutes((16, 3), (17, 3))), "M")


@pytest.mark.parametrize("level", ["instinct", "veteran"])
@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_neither_side_walks_through_a_wall_of_fire(level, rules):
    blue = [mage("M", (1, 3), "wall of fire", level=9), man("F", (3, 3), hp=20)]
    game = Game(blue, brutes((20, 3), (20, 4), move=9), rows=HALL, rules=rules)
    game.play(cast("M", "wall of fire", to=(10, 3)))
    for side in ("Blue", "Red"):
        game.battle.set_control(side, level)
    assert game.play().play().play().battle.zones and not game.log("caught")


def test_a_door_that_a_foe_holds_is_knocked_open():
    blue = [mage("M", (3, 3), "hold portal", move=0), GUARD]
    red = [*brutes((7, 3)), mage("W", (16, 3), "knock", move=0)]
    sides = [{"name": "Blue", "figures": blue}, {"name": "Red", "figures": red}]
    battle = Match(scenario(sides, HALL, **DOOR), 1).with_ai_only().start()
    battle.advance(3)
    assert casts(battle, "W") == ["knock"]


@pytest.mark.parametrize("level", ["instinct", "veteran"])
@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_caster_keeps_its_illusion_up(level, rules):
    battle = played("phantasmal force", level, rules, brutes((30, 3), (30, 4)))
    battle.advance(battle.clock.round + 1)
    assert [each.why for each in logged(battle, "concentration", on=False)] in ([], ["nothing is left of it"])
