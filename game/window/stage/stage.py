"""The stage's world: built from a view of the battle, and then changed only by cues."""

import heapq
import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, replace
from random import Random

import esper

from game.battle import events as ev
from game.battle.components import Fate, FeatureKind, Looted
from game.battle.figure import Figure
from game.battle.view import View
from game.battle.viewers import RefereeView, RoomView
from game.battle.world import World
from game.board.layout import NO_DOOR, Square
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Weapon
from game.content.scenario.goals import GoalKind
from game.window.art.brush import Point
from game.window.art.miniatures import Outfit
from game.window.frame_requests import request_frame
from game.window.stage.components import CARRIED_HEIGHT, Actor, DoorSwing, Motion, Seen, ZoneOverlay
from game.window.stage.crowding import crowding_of
from game.window.stage.draw_fog import StageFog
from game.window.stage.systems import SYSTEMS

_LARGE_BATTLE = 60  # figures
_LOOK_AHEAD = 0.2  # seconds before a march ends, from which its next step may be cued
_SKIP_SECONDS = 60.0  # seconds, for anything on the stage to finish


def outfit_of(profile: Profile, weapon: Weapon, variant: int) -> Outfit:
    if profile.token and profile.token.data:
        return Outfit("", leader=profile.leader, token=profile.token.data)
    shield = "torch" if profile.holds_light else profile.shield.name if profile.shield else None
    outfit = Outfit(profile.looks_like, None, profile.armour, shield, variant, profile.leader, profile.look)
    return with_weapon(outfit, weapon)


def with_weapon(outfit: Outfit, weapon: Weapon) -> Outfit:
    """A weapon's name leaves out its metal and its magic, so a silver dagger is drawn as a dagger."""
    return replace(outfit, weapon=weapon.looks_like or (None if weapon.natural else weapon.name))


def assign_variants(profiles: Iterable[Profile]) -> list[int]:
    """Number the figures of each unit, so that a band does not look cloned."""
    counters: dict[str, itertools.count[int]] = {}
    numbers = [next(counters.setdefault(profile.looks_like, itertools.count())) for profile in profiles]
    # Each look is painted in every pose, which for an army would take minutes.
    return [number % (12 if len(numbers) < _LARGE_BATTLE else 3) for number in numbers]


def _variant_by_name(name: str) -> int:
    """For a figure that appears later. Counting the others would reveal those in the fog."""
    number = re.search(r"[0-9]{1,4}$", name)
    return (int(number[0]) - 1) % 12 if number else 0


class Stage:
    def __init__(self, view: View, side_styles: dict[str, int]) -> None:
        self.world = World()
        self.side_styles, self._rules = side_styles, view.rules
        self.hidden_sides = {side for side in side_styles if view.hides_numbers_of(side)}
        survey = view.fog_info
        self.fog = StageFog(survey) if survey else None
        self.rng = Random(0)  # for visual effects only
        self.time = 0.0
        self.reduced_motion = False
        self.muted = False
        self.own_dice: Sequence[str] = ()  # the sides and figures whose dice are rolled at the table
        self.sounds: dict[str, Point | None] = {}  # made since the last frame, and where
        self.actors: dict[str, Actor] = {}
        self.motions: dict[str, Motion] = {}
        self.zones: dict[int, ZoneOverlay] = {}
        self.things = {each.id: ev.ThingLaid.of(each) for each in view.lying}
        self._zone_entities: dict[int, int] = {}
        self.objectives, self.due = view.objectives, view.pending_arrivals
        self.progress = {(each.side, each.number): view.progress(each) for each in view.objectives}
        edges = (each.goal for each in view.objectives if each.goal.edge)
        self.exits = {goal.edge: set(goal.squares(view.layout)) for goal in edges}
        self.goal_figures: dict[str, set[GoalKind]] = {}  # the kinds of goal that name each figure
        for each in view.objectives:
            if each.goal.who:
                self.goal_figures.setdefault(each.goal.who, set()).add(each.goal.aim)
        if view.goals_settled:
            self.drop_goals()
        self.features = view.features  # replaced, and never changed in place
        self.shows_secrets = isinstance(view, RefereeView)
        self.looted: set[str] = set()
        self._first_doors = view.layout.doors
        self.own_sides = set(side_styles) if isinstance(view, RefereeView | RoomView) else {view.side}
        self.exploring = bool(view.party and view.party.task)  # in the round that is being cued
        self.march_leader = ""  # of the step that is showing
        self.march_ends = 0.0  # when the last step that is cued for an exploring party ends
        # A board has a secret door that is not found as open, but it will be found shut.
        opened = (i in view.board.open_doors and door != NO_DOOR for i, door in enumerate(view.layout.doors))
        self.doors = [DoorSwing(door, is_open, is_open) for door, is_open in enumerate(opened)]
        self._cues: list[tuple[float, int, Callable[[], object]]] = []
        self._order = itertools.count()
        with self.world:
            for system in SYSTEMS:
                esper.add_processor(system())
            for swing in self.doors:
                esper.create_entity(swing)
            for zone in view.zones:
                self.place_zone(zone.id, zone.spell.show, zone.squares).opacity = 1
        counted = [each for each in view.figures if not survey or view.is_friendly(each.side)]
        numbered = dict(zip(counted, assign_variants(each.profile for each in counted), strict=True))
        for figure in view.figures:
            self.add_actor(figure, Seen.NOW, numbered.get(figure))
        for figure in survey.last_seen if survey else ():
            self.add_actor(figure, Seen.LAST)
        for actor, crowding in crowding_of(self.actors.values()):
            actor.crowding = crowding

    def add_actor(self, figure: Figure, seen: Seen, variant: int | None = None) -> None:
        """Does nothing if the figure already has an actor."""
        name = figure.name
        if name not in self.actors:
            variant = _variant_by_name(name) if variant is None else variant
            self.actors[name] = self._make_actor(figure, variant)
            self.actors[name].seen, self.motions[name] = seen, Motion()
            with self.world:
                esper.create_entity(self.actors[name], self.motions[name])

    def refresh_actor(self, figure: Figure) -> None:
        """Make a figure's actor visible, and match it to the figure's present state."""
        actor = self.actors[figure.name]
        fresh = self._make_actor(figure, actor.outfit.variant)
        fresh.crowding = actor.crowding
        for each in fields(Actor):
            setattr(actor, each.name, getattr(fresh, each.name))
        self.motions[figure.name].route = []

    def _make_actor(self, figure: Figure, variant: int) -> Actor:
        position, status, weapon = figure.position, figure.status, figure.gear.in_hand
        actor = Actor(
            name=figure.name,
            side=figure.side,
            side_style=self.side_styles[figure.side],
            profile=figure.profile,
            outfit=outfit_of(figure.profile, weapon, variant),
            weapon=weapon.title,
            at=position.at,
            span=position.span,
            facing=position.facing,
            hp=figure.health.hp,
            full=figure.health.full,
            fate=Fate.FLED if figure.carried_off else status.fate,
            nerve=status.nerve,
            conditions=[each.name for each in figure.conditions],
            helpless=status.helpless,
            casting=status.casting,
            charging=status.charging,
            why=status.why,
            life=figure.life,
            carrier=figure.carrier,
            parrying=status.parrying,
            guarding=figure.guarding,
            numbers_hidden=figure.side in self.hidden_sides,
            flying=figure.flying,
            images=figure.count("images"),
            numbers=self._rules.build_numbers(figure),
            pips=figure.turn_budget and replace(figure.turn_budget),
        )
        actor.face(position.facing)
        if Looted in figure.components:
            self.looted.add(figure.name)
        return actor

    def place_zone(self, zone: int, show: str, squares: tuple[Square, ...]) -> ZoneOverlay:
        """Add a zone, or move it."""
        if zone not in self.zones:
            self.zones[zone] = ZoneOverlay(show, squares)
            self._zone_entities[zone] = esper.create_entity(self.zones[zone])
        self.zones[zone].squares = squares
        return self.zones[zone]

    def remove_zone(self, zone: int) -> None:
        del self.zones[zone]
        esper.delete_entity(self._zone_entities.pop(zone), immediate=True)

    def change_things(self, event: ev.ThingLaid | ev.ThingLifted) -> None:
        if isinstance(event, ev.ThingLaid):
            self.things[event.id] = event
        else:
            self.things.pop(event.id, None)

    def set_feature(self, event: ev.FeatureSeen) -> None:
        self.features = {**self.features, (event.what, event.feature.number): event.feature}

    def note_exploring(self, event: ev.Event) -> None:
        if isinstance(event, ev.RoundStarted):
            self.exploring = not self.own_sides.isdisjoint(event.exploring)
        elif isinstance(event, ev.PartyStopped | ev.Attacked):  # the rest of a task's last round is quiet too
            self.exploring = isinstance(event, ev.PartyStopped)
        elif isinstance(event, ev.Moved) and event.marching and event.who in self.actors:
            self.exploring |= self.actors[event.who].side in self.own_sides

    def door_point(self, number: int) -> Point | None:
        """Where its effects play. None for a secret door that has not been found."""
        if (door := self._first_doors[number]) != NO_DOOR:
            return door.middle
        found = self.features.get((FeatureKind.DOOR, number))
        return (found.at[0] + 0.5, found.at[1] + 0.5) if found else None

    def sees_door(self, number: int) -> bool:
        found = self.features.get((FeatureKind.DOOR, number))
        beside = [at for edge in self._first_doors[number].edges for at in edge] or (
            [found.at] if found else []
        )
        return not self.fog or not self.fog.in_sight.isdisjoint(beside)

    def door_sound(self, number: int) -> str:
        """For a door that has just been opened or shut."""
        if (known := self.features.get((FeatureKind.DOOR, number))) and known.secret:
            return "grind"
        return "door opens" if self.doors[number].open else "door shuts"

    def set_progress(self, event: ev.GoalProgressed) -> None:
        self.progress[event.side, event.goal] = event.count

    def drop_goals(self) -> None:
        self.objectives, self.goal_figures = (), {}

    def rolls_own(self, name: str) -> bool:
        """Whether a figure's dice have been seen at the table, and need not tumble again."""
        return name in self.actors and not {name, self.actors[name].side}.isdisjoint(self.own_dice)

    def cancel_reinforcements(self, side: str) -> None:
        self.due = [each for each in self.due if each.side != side]

    def sound(self, name: str, actor: Actor | None = None, at: Point | None = None) -> None:
        """Queue a sound from `at`, or else from the actor's position. An unseen actor makes no sound."""
        if not self.muted and (not actor or actor.in_sight):
            self.sounds.setdefault(name, at or (actor.feet if actor else None))

    @property
    def busy(self) -> bool:
        return bool(self._cues)

    @property
    def seconds_left(self) -> float:
        """Until the last cue."""
        return max((cue[0] - self.time for cue in self._cues), default=0)

    @property
    def march_is_ending(self) -> bool:
        """Whether all that is left is the end of a march. What is cued now follows it with no gap."""
        ends_soon = 0 < self.march_ends - self.time < _LOOK_AHEAD
        return ends_soon and all(cue[0] < self.march_ends + 0.001 for cue in self._cues)

    def cue(self, delay: float, action: Callable[[], object]) -> None:
        heapq.heappush(self._cues, (self.time + delay, next(self._order), action))

    def update(self, seconds: float) -> None:
        """Advances from cue to cue, so that one long frame has the same result as many short ones."""
        end = self.time + seconds
        if self._cues:
            request_frame()
        with self.world:
            while self._cues and self._cues[0][0] <= end:
                due, _, action = heapq.heappop(self._cues)
                if due > self.time:
                    esper.process(due - self.time)
                    self.time = due
                action()
            esper.process(end - self.time)
        self.time = end
        self._place_the_carried()

    def _place_the_carried(self) -> None:
        for body in self.actors.values():
            if body.carrier and (carrier := self.actors.get(body.carrier)):
                (x, y), middle = carrier.at, (carrier.span - 1) / 2
                if body.in_sight and carrier.in_sight:
                    body.at = x + middle, y + middle - CARRIED_HEIGHT
                    body.looks_left = carrier.looks_left

    def skip(self) -> None:
        """Finish every cue and animation, without sound."""
        muted, self.muted = self.muted, True
        self.update(_SKIP_SECONDS + self.seconds_left)
        self.muted = muted
