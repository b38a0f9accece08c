"""Random battles under fog, followed by each side from its own events alone.

`python -m tests.battle.fog.witness FIRST LAST` puts a range of seeds through every check.
"""

import random
import re
import sys
from dataclasses import replace
from itertools import pairwise

from game.battle import events as ev
from game.battle.components import Fate
from game.battle.figure import Figure
from game.battle.viewers import view_of
from game.board.geometry import distance, gap
from game.board.layout import Light
from game.board.line_of_sight import in_sight, no_wall_between, ray
from game.rules.reach import in_melee_range
from game.text.narration import narrate
from tests.battle import battle_checks, random_battles


def foggy_match(seed, make=random_battles.random_match):
    """One in three is in the dark, with a lamp, some torches and some infravision."""
    match, rng = make(seed), random.Random(seed)

    def equipped(recruit):
        eyes = {"light": rng.choice((0, 0, 10, 20)), "infravision": rng.random() < 0.2}
        return replace(recruit, profile=replace(recruit.profile, **eyes))

    setting = match.scenario
    forces = tuple(replace(each, recruits=tuple(map(equipped, each.recruits))) for each in setting.forces)
    lamp = Light(forces[0].recruits[0].at, 10)
    setting = replace(setting, forces=forces, dark=seed % 3 == 0, lights=(lamp,))
    return replace(match, scenario=setting, options={"fog": True})


def face(figure):
    status = figure.status
    return {
        "at": figure.at,
        "hp": figure.health.hp,
        "fate": status.fate,
        "side": figure.side,
        "weapon": figure.gear.in_hand.title,
        "casting": status.casting,
        "conditions": {each.name for each in figure.conditions},
    }


class Witness:
    """As the window's stage does, it takes one look at a view, and after that only listens."""

    def __init__(self, battle, side):
        self.battle, self.view, self.read = battle, view_of(battle, side), len(battle.events)
        view, survey = self.view, self.view.fog_info
        self.cast = {figure.name: face(figure) for figure in view.figures}
        self.marks = {figure.name: figure.at for figure in survey.last_seen}
        self.in_sight, self.explored = set(survey.in_sight), set(survey.explored)
        self.open_doors = set(view.board.open_doors)
        self.zones = {zone.id: zone.squares for zone in view.zones}
        self.things, self.features = {each.id for each in view.lying}, dict(view.features)
        self.ever = {*self.cast, *self.marks}

    def watch(self):
        logged, self.read = self.view.events(self.read)
        for event in logged:
            self._hear(event)
        view, survey = self.view, self.view.fog_info
        assert self.cast == {figure.name: face(figure) for figure in view.figures}
        assert self.marks == {figure.name: figure.at for figure in survey.last_seen}
        assert (self.in_sight, self.explored) == (set(survey.in_sight), set(survey.explored))
        assert self.things == {each.id for each in view.lying}
        assert self.open_doors == view.board.open_doors
        assert self.features == view.features
        assert self.zones == {zone.id: zone.squares for zone in view.zones}

    def _hear(self, event):
        if isinstance(event, ev.Sighted | ev.Arrived):
            assert event.who not in self.cast or isinstance(event, ev.Arrived)
            self.cast[event.who] = face(Figure(event.figure))
            self.marks.pop(event.who, None)
            self.ever.add(event.who)
        named = [getattr(event, key, "") for key in ("who", "target", "by", "roller", "source")]
        for name in filter(self.battle.has_figure, (*named, *getattr(event, "targets", ()))):
            assert name in self.cast, event
        words = f"{narrate(event)} {getattr(event, 'why', '')}"
        for name in sorted(self.ever, key=len, reverse=True):  # one name can be a part of another
            words = re.sub(rf"{re.escape(name)}(?! ?\d)", "", words)
        assert not [f for f in self.battle.figures if f.name not in self.ever and f.name in words], event
        self._follow(event, self.cast.get(named[0]))

    def _follow(self, event, actor):
        match event:
            case ev.LostSight():
                self.marks[event.who] = self.cast.pop(event.who)["at"]
            case ev.SightChanged():
                assert self.in_sight.isdisjoint(event.gained) and self.in_sight >= set(event.lost)
                self.in_sight = self.in_sight - set(event.lost) | set(event.gained)
                self.explored |= self.in_sight
                for door, is_open in event.doors:
                    (self.open_doors.add if is_open else self.open_doors.discard)(door)
                for name in event.forgotten:
                    del self.marks[name]
            case ev.DoorUsed():
                (self.open_doors.add if event.open else self.open_doors.discard)(event.door)
            case ev.FeatureSeen():
                self.features[event.feature.kind, event.feature.number] = event.feature
            case ev.ThingLaid():
                self.things.add(event.id)
            case ev.ThingLifted():
                self.things.remove(event.id)
            case ev.ZoneAdded():
                self.zones[event.id] = event.squares
            case ev.ZoneRemoved():
                del self.zones[event.id]
            case ev.Moved(jump=True):
                actor["at"] = event.to
            case ev.Petrified():
                actor["fate"] = Fate.PETRIFIED
            case ev.Advanced():
                assert all(not gap(a, b) for a, b in pairwise((actor["at"], *event.path))), event
                assert (actor["at"], *event.path)[-1] == event.to
                actor["at"] = event.to
            case ev.Rose():
                actor |= {"hp": event.hp, "at": event.at, "fate": Fate.FIGHTING}
            case ev.Damaged() | ev.Healed() | ev.Drained() | ev.Bled() | ev.HitPointsLent() | ev.Resized():
                actor["hp"] = event.hp
            case ev.Fell() | ev.LeftMap() | ev.Surrendered():
                actor["fate"] = {"down": Fate.DOWN, "left": Fate.FLED}.get(event.name, Fate.SURRENDERED)
            case ev.ChangedSide():
                actor["side"] = event.side
            case ev.ShapeChanged():
                actor["weapon"] = event.profile.weapons[0].title
            case ev.WeaponDrawn() | ev.Refitted():
                actor["weapon"] = event.weapon
            case ev.CastingChanged():
                actor["casting"] = event.on
            case ev.ConditionChanged():
                (actor["conditions"].add if event.on else actor["conditions"].discard)(event.condition)


def is_seen(battle, team, foe):
    """By the manual, one line at a time."""
    board, setting = battle.board.bare, battle.scenario  # a wall of force can be seen through
    eyes = [f for f in battle.figures if f.able and f.identity.team == team]
    if any(in_melee_range(battle, each, foe) for each in eyes):
        return True
    invisible = any(each.unseen for each in foe.conditions)
    dark = (
        z for z in battle.zones if z.effect.zone.opaque or (z.effect.condition and z.effect.condition.dark)
    )
    glowing = {square for zone in battle.zones if zone.lit for square in zone.squares}
    globes = {square for zone in dark for square in zone.squares}
    lights = [(each.at, each.feet) for each in setting.lights]
    lights += [(f.at, f.profile.light) for f in battle.figures if f.fighting and f.profile.light]
    lights += [(each.at, each.thing.light) for each in battle.lying if each.thing.light]

    def reaches(line, a, b):
        return line(board, a, b) and globes.isdisjoint(ray(a, b))

    def shows(eye, a, b):
        keen = eye.profile.sees_unseen
        if (invisible and not (keen and gap(a, b) <= keen)) or (eye.blind and gap(a, b)):
            return False
        if not invisible and not gap(a, b) and in_sight(board, a, b):
            return True
        lit = b in glowing or any(
            distance(at, b) <= feet and reaches(no_wall_between, at, b) for at, feet in lights
        )
        warm = eye.profile.infravision and gap(a, b) <= 60
        return reaches(in_sight, a, b) and (lit or warm or not setting.dark)

    return any(shows(eye, a, b) for eye in eyes for a in eye.squares for b in foe.squares)


def check_witnesses(seed, make=foggy_match):
    battle = make(seed).start()
    checker, witnesses = battle_checks.EventChecker(battle), [Witness(battle, side) for side in battle.sides]
    for _ in range(battle_checks.most_steps(battle)):
        read = len(battle.events)
        random_battles.take_a_turn(battle)
        checker.watch()
        for witness in witnesses if len(battle.events) > read else ():
            witness.watch()
            view = witness.view
            foes = [f for f in battle.figures if f.fighting and f.identity.team != view.team]
            for foe in () if battle.over else foes:
                assert (foe in view.figures) == is_seen(battle, view.team, foe), foe
        if battle.over:
            return battle
    raise AssertionError("the battle does not end")


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2])):
        print(seed, flush=True)
        check_witnesses(seed)
        battle_checks.check_restoring(seed, foggy_match)
        battle_checks.check_looking_ahead(seed, foggy_match)
