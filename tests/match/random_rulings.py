"""A referee who rules anything at all.

`python -m tests.match.random_rulings FIRST LAST` puts a range of seeds through the check.
"""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from game.battle.components import STANDING, FeatureKind, Nerve, Phase
from game.battle.orders import Refused
from game.content.catalogue.records import SAVES
from game.content.scenario.character_form import Character
from game.editing.warband.member import WarbandMember
from game.match import referee
from game.match.history import BattleHistory
from game.match.referee import conditions, dungeon, life, nerve, revealing, rolls, sheets, sides
from game.match.referee.play_on import make_ruling, play_on
from game.match.statistics import BattleStatistics
from game.match.survivors import survivors_of
from game.saves.save_and_load import read_save
from game.text.narration import narrate
from tests.battle import random_battles
from tests.battle.fog.witness import Witness, foggy_match
from tests.saves.helpers import write_save

_RULINGS, _ROUNDS_AFTER = 25, 3


def _edit_at_random(seed, name, battle):
    rng, member = Random(seed), WarbandMember(sheets.present_sheet(battle, name), battle.scenario.catalogue)
    if rng.random() < 0.3:
        member.set_unit(rng.choice(random_battles.UNITS))
    keys = {
        "level": rng.randint(0, 9),
        "hp": rng.choice((1, 30, 100, "5/20")),
        "span": rng.randint(1, 2),
        "hero": rng.random() < 0.5,
        "leader": rng.random() < 0.5,
        "psionic": rng.choice((0, 50)),
        "weapons": rng.sample(random_battles.WEAPONS, rng.randint(0, 2)),
        "items": rng.choices(random_battles.ITEMS, k=2),
        "spells": rng.choices(random_battles.SPELLS, k=2),
        "under": ["haste"],
        "conditions": rng.choice(([], ["blinded"])),
        "build": rng.choice(("low-low-high", "high-high-low")),
    }
    member.change(**dict(rng.sample(sorted(keys.items()), 3)))
    sheets.edit(battle, name, member.form)


def _on_figures(rng, match, battle, side):
    asked = [who for each in battle.decisions for who in (each.who, each.about) if who]
    name = rng.choice(battle.figures).name
    name = rng.choice([name, name, *asked, battle.clock.playing or name])
    names = rng.choice([[name]] * 4 + [sorted({name, rng.choice(battle.figures).name})])
    given = rng.choice(
        [*conditions.every_condition(match.scenario.catalogue), *["charmed", "petrified", "entranced"] * 3]
    )
    terms = conditions.ConditionTerms(rng.choice((None, 1, 3)), rng.randint(1, 10), side)
    suffering = [(f.name, each) for f in battle.figures for each in conditions.liftable(battle, f)]
    sufferer, lifted = rng.choice(suffering or [(name, "held")])
    return [
        *[partial(conditions.give, names=names, name=given, terms=terms)] * 5,
        *[partial(conditions.lift, names=[sufferer], name=lifted)] * 3,
        *(
            partial(each, names=names)
            for each in (conditions.put_to_sleep, nerve.surrender, nerve.call_for_check)
        ),
        *(partial(each, names=[f.name for f in battle.figures]) for each in (conditions.wake, nerve.steady)),
        *(partial(each, name=name) for each in (life.start_dying, life.stop_dying, life.kill)),
        *(partial(nerve.shake, names=names, nerve=each) for each in (Nerve.FALLING_BACK, Nerve.FLEEING)),
        partial(referee.set_hit_points, name=name, hp=rng.choice((0, 9, 9))),
        partial(rolls.call_for_save, names=names, against=rng.choice(SAVES), bonus=rng.randint(-4, 4)),
        *[partial(sides.change_side, match, names=names, side=side)] * 3,
        *[partial(_edit_at_random, rng.random(), name)] * 3,
        partial(revealing.reveal_figures, side=side, names=names),
    ]


def _on_the_map(rng, match, battle, side):
    layout, features, flag = match.scenario.layout, match.scenario.features, rng.random() < 0.6
    at, name = (rng.randrange(layout.width), rng.randrange(layout.height)), rng.choice(battle.figures).name
    found = [
        partial(rolls.roll_dice, typed=rng.choice(("3d6+2", "d%", "d")), secret=flag),
        partial(nerve.order_retreat, side=side, on=flag),
        partial(revealing.reveal_area, side=side, at=at, whole_room=flag),
        *[play_on] * (10 * battle.over),
        partial(referee.move, name=name, to=at),
        lambda battle: referee.add(match, battle, side, Character(unit="cleric", level=3), at),
        *(partial(conditions.end_zone, number=each.id) for each in battle.zones),
        *(partial(dungeon.rouse, name=each.name) for each in dungeon.waiting_groups(battle)),
        *(partial(dungeon.bring_in, names=each) for each in dungeon.reinforcements(battle).values()),
    ]
    by_kind = {
        FeatureKind.DOOR: (
            layout.doors,
            [partial(dungeon.swing_door, opens=flag), dungeon.lock_door, dungeon.unlock_door],
        ),
        FeatureKind.TRAP: (features.traps, [dungeon.spring_trap, partial(dungeon.arm_trap, arms=flag)]),
        FeatureKind.CHEST: (
            features.chests,
            [partial(dungeon.lock_chest, locks=flag), partial(dungeon.open_chest, name=name)],
        ),
        FeatureKind.NOTE: (features.notes, []),
    }
    for kind, (things, rulings) in by_kind.items():
        for ruling in (*rulings, partial(revealing.reveal_feature, side=side, kind=kind)) if things else ():
            found.append(partial(ruling, number=rng.randrange(len(things))))
    return found


def random_ruling(rng, match, battle):
    side = rng.choice(list(battle.sides))
    return rng.choice([*_on_figures(rng, match, battle, side), *_on_the_map(rng, match, battle, side)])


def ruled_match(seed):
    """Every rule set, with and without fog and a dungeon's features."""
    make = partial(random_battles.random_match, stocked=seed % 3 > 0)
    return replace(foggy_match(seed, make) if seed % 2 else make(seed), referee=True)


def rule_and_play(seed):
    """Returns the history, in mid-battle if it lasts."""
    rng, history, left = Random(seed), BattleHistory(match := ruled_match(seed)), _RULINGS
    battle = history.battle
    witnesses = [Witness(battle, side) for side in battle.sides if battle.fog]
    while left:
        random_battles.give_random_orders(battle)
        history.step()
        is_stop = battle.decisions or battle.over or (battle.clock.phase is Phase.PLAN and rng.random() < 0.2)
        for _ in range(min(left, rng.randint(0, 4)) if is_stop else 0):
            left -= 1
            before = battle.snapshot(), len(battle.events)
            try:
                make_ruling(battle, random_ruling(rng, match, battle))
            except Refused:
                assert (battle.snapshot(), len(battle.events)) == before
            standing = [f for f in battle.figures if f.status.fate in STANDING]
            assert sorted(square for each in standing for square in each.squares) == sorted(battle.occupied)
            for witness in witnesses:
                witness.watch()
    return history


def check_rulings(seed, folder):
    history = rule_and_play(seed)
    write_save(path := folder / f"{seed}.tbsave", history)
    battle, copy, since = history.battle, read_save(path).battle, len(history.battle.events)
    assert (copy.snapshot(), copy.events) == (battle.snapshot(), battle.events)
    for each in (battle, copy):
        last_round = each.clock.round + _ROUNDS_AFTER
        while not each.over and each.clock.round <= last_round:
            random_battles.take_a_turn(each)
    assert random_battles.log_of(battle, since) == random_battles.log_of(copy, since)
    assert all(narrate(each) for each in battle.events if each.name in ("ruling", "dice", "save"))
    assert set(BattleStatistics(history).sides) >= {each.own_side for each in battle.figures}
    for side in battle.sides:
        assert all(
            battle.figure(name).own_side == side
            for name in survivors_of(battle.scenario, battle, side).members
            if battle.has_figure(name)
        )


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        for seed in range(int(sys.argv[1]), int(sys.argv[2])):
            print(seed, flush=True)
            check_rulings(seed, Path(temporary))
