"""Cheap tricks, as minds, and a battle in which each should pay. `python -m tests.ai.tricks` tries them."""

import sys
from collections import Counter
from unittest.mock import patch

from game.ai import instinct, levels, turns
from game.battle.orders import Act, Forfeit, Go, Verb
from game.board.geometry import distance
from game.board.paths import within
from game.match.setup import Match
from game.rules import reach
from game.rules.balanced.pips import pips_of
from game.rules.routes import vacant, walker
from game.rules.segments.checking import ROUNDS_BETWEEN_CHARGES
from tests.ai.arena import figure, scenario, wall_with_door

RULES = ("revised", "classic", "balanced")


def stay(view, me):
    """Fights whatever comes, and never moves."""
    orders = [each for each in instinct.think(view, me) if not isinstance(each, Go)]
    return [Act(me.name, Verb.STRIKE) if getattr(o, "verb", None) is Verb.CHARGE else o for o in orders]


def stay_in_turn(view, figures):
    name = figures[0].name
    wishes = (Act(name, verb) for verb in (Verb.SHOOT, Verb.STRIKE, Verb.PREPARE))
    return next((each for each in wishes if not view.refusal(each)), Forfeit(name))


def away(view, me, feet):
    """As far from the nearest foe as it can get."""
    places = [at for at in within(view.board, me.at, feet, walker(view, me)) if vacant(view, me, at)]
    return Go(me.name, to=max(places, key=lambda at: min(distance(at, foe.at) for foe in view.foes(me))))


def run(view, me):
    """Shoots and runs, and fights only when caught."""
    if reach.touched_by_foe(view, me):
        return instinct.think(view, me)
    shot = [Act(me.name, Verb.SHOOT)] if view.clock.declaring else []
    if min(map(me.gap_to, view.foes(me))) > 120 or view.clock.segment % 2:
        return shot
    return [*shot, away(view, me, view.rules.pace(me) * (10 if view.rules.binding else 2))]


def run_in_turn(view, figures):
    me = figures[0]
    if pips_of(me).prepared or min(map(me.gap_to, view.foes(me))) > 40:
        return stay_in_turn(view, [me])
    return stay_in_turn(view, [me]) if view.refusal(go := away(view, me, 20)) else go


def lure(view, me):
    """The bait shows itself and runs home. The rest wait until a foe is among them."""
    if me.name == "Bait0" and me.at[0] > 4:
        return [Go(me.name, to=(2, 5))]
    near = min(map(me.gap_to, view.foes(me))) <= 30
    return instinct.think(view, me) if near else stay(view, me)


def lure_in_turn(view, figures):
    me = figures[0]
    if me.name == "Bait0" and me.at[0] > 4 and not view.refusal(go := Go(me.name, to=(2, 5))):
        return go
    near = min(map(me.gap_to, view.foes(me))) <= 30
    return turns.play(view, [me]) if near else stay_in_turn(view, [me])


def creep(view, me):
    """Where orders bind, it lets a foe walk up, strikes, and only then takes two slow steps out of reach."""
    foe = min(view.foes(me), key=me.gap_to)
    if not view.rules.binding:
        return instinct.think(view, me)
    if foe.status.charged_in <= view.clock.round - ROUNDS_BETWEEN_CHARGES:
        return [Act(me.name, Verb.STRIKE)]  # it must meet the charge first
    rate = None if reach.foes_in_range(view, me) else 1
    return [Act(me.name, Verb.STRIKE), Go(me.name, to=(max(0, me.at[0] - 2), me.at[1]), rate=rate)]


def fighters(prefix, squares, **more):
    keys = {"level": 3, "hp": 18, "armour": "chain mail", "weapons": ["long sword"], **more}
    return [figure(f"{prefix}{i}", "fighter", list(at), **keys) for i, at in enumerate(squares)]


def shoot_and_run(rules):
    """Two quick archers against three slower swordsmen, in a field with a ruined hut."""
    rows = ["." * 40] * 8 + ["." * 26 + "###" + "." * 11] * 3 + ["." * 40] * 9
    archers = fighters(
        "A", [(4, 8), (4, 11)], weapons=["long bow", "dagger"], armour="leather armour", move=15
    )
    return scenario(archers, fighters("B", [(34, 8), (34, 10), (34, 12)], move=9), rows, rules=rules, top=TOP)


def stand_in_a_doorway(rules):
    """Two against three, in a passage one square wide. Each of the three has a spear on its back."""
    rows = ["#" * 8 + "." * 10] * 5 + ["." * 18] + ["#" * 8 + "." * 10] * 5
    three = fighters("B", [(15, 4), (15, 5), (15, 6)], weapons=["long sword", "spear"])
    return scenario(fighters("A", [(5, 5), (4, 5)]), three, rows, rules=rules, top=TOP)


def lure_them_out(rules, bait=(80, 5)):
    """Four a side. The chasers' paces differ, so a long chase strings them out."""
    # Where the sides take turns, pace comes from attacks, and those from gear.
    kits = KITS if rules == "balanced" else [{}] * 4
    a = [fighters("Bait", [bait], move=18, **kits[0])[0]]
    a += [fighters(f"A{i}-", [(3, 3 + i)], **kits[i])[0] for i in (1, 2, 3)]
    b = [fighters(f"B{m}-", [(97, 3 + i)], move=m, **kits[i])[0] for i, m in enumerate((18, 12, 9, 6))]
    return scenario(a, b, ["." * 100] * 11, rules=rules, top=TOP)


def bait_at_home(rules):
    """The same eight in an even fight, which is what a lure has to do better than."""
    return lure_them_out(rules, bait=(3, 7))


def wait_for_a_draw(rules):
    """Two shut themselves in, against four."""
    four = fighters("B", [(20, 3), (20, 5), (20, 7), (21, 5)])
    return scenario(fighters("A", [(0, 0), (1, 0)]), four, extra=wall_with_door(6, 9), rules=rules, top=TOP)


def strike_and_creep(rules):
    """Two who are alike, with room to give ground."""
    a, b = fighters("A", [(90, 5)], hp=30), fighters("B", [(96, 5)], hp=30)
    return scenario(a, b, ["." * 100] * 11, rules=rules, top=TOP)


KITS = [
    {"weapons": ["dagger"], "armour": "leather armour"},
    {"armour": "leather armour"},
    {},
    {"weapons": ["two-handed sword"], "armour": "plate mail"},
]
TOP = "max_rounds = 60"
TRICKS = {
    shoot_and_run: levels.Level(run, run_in_turn),
    stand_in_a_doorway: levels.Level(stay, stay_in_turn),
    lure_them_out: levels.Level(lure, lure_in_turn),
    wait_for_a_draw: levels.Level(stay, stay_in_turn),
    strike_and_creep: levels.Level(creep, turns.play),
}


def battles(trick, rules, seeds, level="veteran", plain=False):
    """Side A plays the trick or, to show what that gains it, plays plainly as a veteran."""
    staged = trick(rules)
    with patch.dict(levels.MINDS, {} if plain else {"trick": TRICKS[trick]}):
        for seed in seeds:
            battle = Match(staged, seed, {"A": "veteran" if plain else "trick", "B": level}).start()
            battle.advance()
            yield battle


def outcomes(trick, rules, seeds, level="veteran", plain=False):
    results = {("A",): "won", ("B",): "lost", (): "drawn"}
    return Counter(results[each.clock.winners] for each in battles(trick, rules, seeds, level, plain))


def main(level="veteran", number="20"):
    for trick in TRICKS:
        for rules in RULES:
            sly, plain = (dict(outcomes(trick, rules, range(int(number)), level, p)) for p in (False, True))
            print(f"{trick.__name__}, {rules}: {sly}; by plain play {plain}", flush=True)
    for rules in RULES:
        print(
            f"bait_at_home, {rules}: {dict(outcomes(bait_at_home, rules, range(int(number)), level, True))}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
