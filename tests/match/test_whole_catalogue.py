"""Every monster against every spell, and every weapon and scenario through a battle, under each rule set."""

from contextlib import suppress
from functools import cache

import pytest

from game.battle.components import Spellbook
from game.battle.orders import Act, Delegate, Forfeit, Refused, Verb
from game.battle.view import View
from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.records import Condition
from game.match import library
from game.match.setup import Match
from game.rules import mutations
from tests.ai.arena import casts, figure, logged, scenario
from tests.support import IN_SEGMENTS
from tests.sweeps import sweep

CATALOGUE = default_catalogue()
MONSTERS = [name for name, unit in CATALOGUE.units.entries.items() if not unit.character_class]
NOT_AT_FOES = ("ignite", "shape")  # each needs something else to work on
SPELLS = [
    version
    for spell in CATALOGUE.spells.entries.values()
    for version in (spell, *spell.versions.values())
    if not (spell.aura or spell.from_fire) and spell.effects[0].kind not in NOT_AT_FOES
]
STRIDE = 37  # the quick sweep pairs each monster with every so-manyth spell, and so covers them all in turn
GROUND = ["." * 12] * 9
BY_HAND = {"A": "human", "B": "human"}
UNMOVED = Condition("unmoved", immune=("gaze", "fear", "mind magic", "poison"))  # by the target's aura
LONGEST = 12  # rounds, for the slowest spell


@cache
def range_for(monster, rules, touching):
    caster = figure("Caster", "fighter", [1, 4], level=9, hp=500)
    target = figure("Target", monster, [2 if touching else 4, 4], hp=400, light=30)  # a flame, for some
    # The bystander keeps the battle going when the target is charmed or helpless.
    bystander = figure("Bystander", "skeleton", [11, 8], hp=500, move=0)
    return scenario([caster], [target, bystander], GROUND, rules=rules)


def play(battle, last_round):
    """Nobody changes an order, and every question is let go."""
    while not battle.over and battle.clock.round <= last_round:
        battle.advance(last_round)
        if not battle.decisions:
            break
        for side in {decision.side for decision in battle.decisions}:
            battle.ready(side)


def assert_nobody_shares_a_square(battle):
    squares = [square for each in battle.figures if each.fighting for square in each.squares]
    assert len(squares) == len(set(squares))


def is_immune(unit, spell):
    """Worked out from the data, so as not to lean on the code under test."""
    if set(spell.spares) & set(unit.traits) or set(spell.only) - set(unit.traits):
        return True
    if set(spell.counts_as) & set(unit.immune) or (
        spell.only_one_of and set(spell.only_one_of).isdisjoint(unit.traits)
    ):
        return True
    kinds = [{each.element, each.condition and each.condition.name} for each in spell.effects]
    return unit.intelligence < spell.least_intelligence or all(each & set(unit.immune) for each in kinds)


def cast_at(monster, spell, rules, seed):
    touching = spell.aim in ("foes", "area") and spell.reach(9) < 10
    battle = Match(range_for(monster, rules, touching), seed, BY_HAND).start()
    battle.add(battle.figure("Caster"), Spellbook([spell]))
    mutations.add_condition(battle, battle.figure("Caster"), UNMOVED, 99)
    battle.advance()
    act = Act("Caster", Verb.CAST, ("Target",), spell.name, reckless=True)
    if spell.aim == "friend":
        assert "for one friend" in View(battle, "A").refusal(act)
        act = Act("Caster", Verb.CAST, ("Caster",), spell.name)
    battle.give(act)
    while not casts(battle, "Caster") and not battle.over and battle.clock.round < LONGEST:
        battle.advance()
        with suppress(Refused):
            battle.give(Forfeit("Target"))  # a foe in contact would strike unbidden, and spoil the spell
        play(battle, battle.clock.round)
    return battle


@pytest.mark.parametrize("monster", MONSTERS)
@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_every_spell_is_cast_at_it_and_the_immune_are_untouched(monster, rules):
    first = (2 * MONSTERS.index(monster) + IN_SEGMENTS.index(rules)) % STRIDE
    for seed, spell in list(enumerate(SPELLS))[sweep(slice(first, None, STRIDE), slice(None))]:
        battle = cast_at(monster, spell, rules, seed)
        target = battle.figure("Target")
        if spell.aim == "self" and spell.area and not casts(battle, "Caster"):  # it waits for a victim
            assert "nobody near enough" in logged(battle, "held", "Caster")[0].why, spell.name
            continue
        assert casts(battle, "Caster")[:1] == [spell.name]  # a gaze that it turns back may follow
        if casts(battle, "Caster")[1:]:
            continue
        if is_immune(CATALOGUE.units[monster], spell) or not (spell.area or spell.aim == "foes"):
            spared = [effect.if_spared for effect in spell.effects]
            assert target.health.hp == 400, spell.name
            assert target.side == "B" and all(each in spared for each in target.conditions), spell.name
        elif spell.effects[0].kind in ("damage", "missiles") and not spell.must_hit:
            unit, element = CATALOGUE.units[monster], spell.effects[0].element
            reacts = any(element in each.against for each in (*unit.reactions, *unit.resists))
            resisted = any(each.resisted for each in logged(battle, "resistance"))
            shrugs = (
                reacts or resisted or unit.spell_proof or (spell.save == "negates" and logged(battle, "save"))
            )
            assert shrugs or logged(battle, "damage", "Target"), spell.name
        if target.conditions and target.able and not battle.over:  # then it has to play on under them
            battle.give(Delegate("Target"))
            play(battle, battle.clock.round)
        assert_nobody_shares_a_square(battle)


def fought_out(a, b, rules):
    battle = Match(scenario(a, b, GROUND, rules=rules), seed=1).start()
    for round in range(1, 41):
        battle.advance(round)
        assert_nobody_shares_a_square(battle)
    assert battle.over
    return battle


@pytest.mark.parametrize("monster", MONSTERS)
@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_it_fights_a_champion_to_a_result(monster, rules):
    champion = figure("Champion", "fighter", [1, 4], level=7, hp=150, weapons=["long sword +1"])
    battle = fought_out([champion], [figure("Monster", monster, [9, 4], hp=30)], rules)
    assert logged(battle, "attack", "Monster") or casts(battle, "Monster")


@pytest.mark.parametrize("weapon", CATALOGUE.weapons.entries)
@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_weapon_is_used_and_does_harm(weapon, rules):
    record = CATALOGUE.weapons[weapon]
    weapons = [weapon, *record.shot_from[:1]]
    armed = figure("Armed", "fighter", [1, 4], level=9, hp=200, weapons=weapons, shield=False)
    battle = fought_out([armed], [figure("Foe", "zombie", [9, 4], hp=14, ac=10, move=1)], rules)
    used = {each.weapon for each in logged(battle, "attack", "Armed") if each.hit}
    assert record.title in used or (record.shot_from and used)  # a rare missile is kept for its own foe
    assert battle.clock.winners == ("A",)


@pytest.mark.parametrize("name", library.shipped())
@pytest.mark.parametrize("rules", library.RULE_SETS)
def test_a_shipped_scenario_is_fought_to_a_win(name, rules):
    battle = Match(library.load(name, rules), seed=1).with_ai_only().start()
    battle.advance()
    assert battle.clock.winners
