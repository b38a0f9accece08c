"""What a party's task would be: who would do what, by which path, and at what risk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from game.battle.components import FeatureKind, State
from game.battle.figure import Figure
from game.battle.orders import Act, Explore, Task, Verb
from game.battle.view import View
from game.board.layout import Square
from game.board.paths import path_length
from game.content.phrases import capital, counted, listed, some_listed
from game.rules import path_risks
from game.rules.dungeon import skills
from game.rules.dungeon.rousing import FORCING_NOISE
from game.rules.exploring import marching, planning
from game.rules.exploring.planning import EndTask, LookOver, TryDoor
from game.rules.routes import door_sides
from game.rules.simple_actions.dungeon import DUNGEON_ACTIONS, door_feature, feature_at
from game.window.screens.battle.control import order_warnings

NO_WAY = "The party knows no way there."
_TITLES = {
    Task.OPEN: "Open the door",
    Task.SHUT: "Shut the door",
    Task.LISTEN: "Listen at the door",
    Task.DISARM: "Disarm the trap",
    Task.HIDE: "Hide",
    Task.SEARCH: "Search",
}
_IF_HELD = (
    f"A lock will be picked quietly. If it is stuck it will be forced, and heard {FORCING_NOISE} ft away."
)


@dataclass(eq=False)
class TaskPreview:
    """Each part is worked out only when the screen asks for it, and only from the view."""

    view: View
    file: Sequence[Figure]  # those who go, in marching order
    order: Explore

    @cached_property
    def step(self) -> planning.Step | None:
        """None for a walk or a search."""
        if self.order.task in (Task.WALK, Task.SEARCH, Task.LEAVE):
            return None
        return planning.next_step(self.view, self.file, self.order)

    @cached_property
    def leader(self) -> Figure:
        """Whoever does the work goes in front."""
        step = self.step
        return self.view.figure(step.who) if step and not isinstance(step, EndTask) else self.file[0]

    @cached_property
    def area(self) -> list[Square]:
        """What a search would cover."""
        if self.order.task is not Task.SEARCH or not self.order.to:
            return []
        fog = self.view.fog_info
        return planning.search_area(self.view, self.order.to, lambda at: not fog or at in fog.explored)

    @cached_property
    def _stations(self) -> list[Square]:
        return planning.stations_for(self.view, self.area, self.leader.at)

    @cached_property
    def path(self) -> list[Square] | None:
        """The leader's way to the first piece of work. None if it knows of none."""
        place, beside = self._place()
        file = sorted(self.file, key=lambda each: each is not self.leader)
        fog = self.view.fog_info
        return (
            marching.path_to(self.view, file, place, beside, fog.explored if fog else None) if place else []
        )

    def _place(self) -> tuple[Sequence[Square], bool]:
        """The squares to reach, and whether it is enough to stand beside one."""
        view, step, to = self.view, self.step, self.order.to
        if isinstance(step, TryDoor):
            return sorted(door_sides(view, step.door)), False
        if isinstance(step, LookOver):
            return (step.chest.at,), True
        if isinstance(step, Act):
            return DUNGEON_ACTIONS[step.verb].place(view, step), step.door is None
        if self.order.task is Task.WALK and to:
            is_taken = view.occupied.get(to) not in (None, *self.file) or self.leader.profile.span > 1
            return (to,), is_taken or view.board.solid(to)
        return self._stations[:1], True

    @cached_property
    def refusal(self) -> str | None:
        if refusal := self.view.refusal(self.order):
            return refusal
        if isinstance(self.step, EndTask):
            return self.step.why or "There is nothing to do there."
        if self.order.task is Task.SEARCH and not self.area:
            return "The party has not seen that ground."
        return NO_WAY if self.path is None else None

    @property
    def title(self) -> str:
        order, step, leader = self.order, self.step, self.leader
        if order.task is Task.WALK:
            feet = path_length(self.view.board, leader.at, self.path or [], leader.profile.span, leader.gait)
            return f"Walk {feet:g} ft"
        if order.task is Task.FORCE:
            return f"Force the {'chest' if order.door is None else 'door'}"
        if order.task is Task.LOOT:
            return "Search the beaten" if isinstance(step, Act) and step.targets else "Open the chest"
        return _TITLES[order.task]

    @cached_property
    def lines(self) -> list[str]:
        """Who will do what, with what chance, and with what noise."""
        step = self.step
        if isinstance(step, TryDoor):
            door = door_feature(self.view, step.door)
            if self.order.task is Task.SHUT:
                return [f"{step.who} will shut it."]
            if door.state is State.LOCKED:
                return [f"{step.who} will unlock it with the {door.name}.", "It makes no noise."]
            return [f"{step.who} will try it.", _IF_HELD]
        if isinstance(step, LookOver):
            chance = skills.thief_skill(self.leader, "find_traps")
            rest = "Any trap that is found, and any lock, will be tried next, with no noise."
            return [f"{step.who} will look for a trap: {chance}.", rest]
        if isinstance(step, Act):
            return list(self._work_lines(step))
        if self.order.task is Task.SEARCH:
            return list(self._search_lines())
        who = listed(each.name for each in self.file)
        return [f"Only {who} will go." if self.order.members else f"{self.leader.name} leads."]

    def _work_lines(self, act: Act) -> Iterator[str]:
        action = DUNGEON_ACTIONS[act.verb]
        chance = action.chance(self.view, self.leader, act)
        yield f"{act.who} will {action.words(act)}{f': {chance}' if chance else ''}."
        yield "Every beaten foe near it will be searched too." if act.targets else action.about
        if act.verb is Verb.FORCE and door_or_chest_state(self.view, act) is not State.BARRED:
            yield "The party will keep trying until it gives way."

    def _search_lines(self) -> Iterator[str]:
        turns = len(self._stations)
        yield f"It takes about {counted(turns, 'turn')} ({10 * turns} minutes), and makes no noise."
        yield from self.search_odds()

    def search_odds(self) -> Iterator[str]:
        searchers = [each for each in self.file if each.profile.has_hands]
        chances = {
            "a trap": [skills.finding_traps(each, stone=False) for each in searchers],
            "a secret door": [skills.finding_doors(each) for each in searchers],
        }
        for what, each in chances.items():
            missed = 1.0
            for chance in each:
                missed *= 1 - chance.share
            yield f"{capital(what)}, if there is one, is found {1 - missed:.0%} of the time."

    @cached_property
    def cautions(self) -> list[str]:
        """For the card alone, since to creep past a foe is often the point."""
        passed = path_risks.passed_foes(self.view, self.leader, (self.leader.at, *(self.path or ())))
        return [f"The way passes close to {some_listed(each.name for each in passed)}."] if passed else []

    @cached_property
    def warnings(self) -> list[str]:
        """The task is not given without a question."""
        view, path, step = self.view, self.path or [], self.step
        warnings = list(order_warnings.zone_warnings(view, self.leader, path))
        if isinstance(step, Act) and step.verb in (Verb.LOOT, Verb.FORCE, Verb.PICK) and step.door is None:
            trap = feature_at(view, FeatureKind.TRAP, step.to)
            if trap and trap.state is State.ARMED:
                warnings.append(f"The chest's trap is still set: {trap.name}.")
        return warnings


def door_or_chest_state(view: View, act: Act) -> State:
    feature = (
        feature_at(view, FeatureKind.CHEST, act.to) if act.door is None else door_feature(view, act.door)
    )
    return feature.state if feature else State.FREE
