"""Carrying out a party's task, a step at a time. It takes the place of the party's orders for the round."""

from collections.abc import Sequence
from itertools import cycle

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import FASTENED, FeatureKind, Party, PendingPotions, Phase, State
from game.battle.figure import Figure
from game.battle.orders import Act, Task, Verb
from game.battle.systems import System
from game.battle.viewers import view_of
from game.board.geometry import SQUARE, distance
from game.board.layout import Square
from game.board.regions import Mask, grid_of
from game.content.catalogue.profile import ON_TRIGGER
from game.content.scenario.goals import GoalKind, ScenarioGoal
from game.rules import carrying, goals, mutations
from game.rules.dungeon import doors, finding, treasure
from game.rules.exploring import marching, planning
from game.rules.exploring.marching import StepResult
from game.rules.exploring.meeting import active_members, stop
from game.rules.exploring.planning import EndTask, LookOver, TryDoor
from game.rules.routes import door_sides
from game.rules.simple_actions.dungeon import DUNGEON_ACTIONS, door_feature, feature_at, note_attempt

# Times a figure's move rate, in feet a round.
NEW_GROUND_PACE, KNOWN_GROUND_PACE, BATTLE_PACE = 1, 5, 10
_SEARCHERS_RANGE = 30  # feet from what is searched, within which a figure can take part
_LOOKING_OVER = 2  # rounds, for a chest
_LOOTING = 0.25  # rounds, for a body
_NO_WAY = "The party knows no way there."
_ONE_TRY = (Task.LISTEN, Task.HIDE, Task.DISARM)


class ExploringSystem(System):
    """It puts off the phase in which orders are given, until each party has used up its round."""

    phases = (Phase.DECLARE, Phase.PLAN, Phase.EXPLORE)
    for_parties = True

    def process(self, battle: Battle) -> None:
        clock, parties = battle.clock, battle.dungeon.parties.values()
        if clock.phase is Phase.EXPLORE:
            for party in (at_work := [each for each in parties if each.task and each.time > 0]):
                _TaskRunner(battle, party).take_step()
            if not at_work:
                self._end(battle)
        elif is_due(battle):
            for party in parties:
                if party.task and party.busy_in != clock.round:
                    party.busy_in, party.time = clock.round, min(party.time, 0) + 1
            clock.resumes, clock.phase = clock.phase, Phase.EXPLORE

    def _end(self, battle: Battle) -> None:
        clock = battle.clock
        clock.phase, clock.resumes = clock.resumes or Phase.MORALE, None
        if not any(self._has_something_to_do(battle, each) for each in battle.combatants):
            battle.rules.skip_to_round_end(battle)

    def _has_something_to_do(self, battle: Battle, figure: Figure) -> bool:
        if not figure.able or figure.in_lair:
            return False
        potions = battle.get(figure, PendingPotions)
        has_orders = battle.plan(figure).act or battle.movement(figure).go or (potions and potions.potions)
        return bool(has_orders) or not battle.is_busy(figure.side)


def is_due(battle: Battle) -> bool:
    """Whether a party has a task, and has not yet begun on it in this round."""
    return any(each.task and each.busy_in != battle.clock.round for each in battle.dungeon.parties.values())


def is_hurried(battle: Battle, party: Party) -> bool:
    """Where rounds decide the battle, nobody goes at a dungeon's pace."""
    recruits = (recruit for force in battle.scenario.forces for recruit in force.recruits)
    team = battle.sides[party.side].team
    races = (
        each.goal.aim for each in battle.objectives if each.team != team or each.goal.aim is GoalKind.LAST
    )
    is_timed = any(aim in (GoalKind.LAST, GoalKind.HOLD, GoalKind.ESCAPE) for aim in races)
    return (
        not party.in_dungeon or is_timed or any(each.arrives not in (None, ON_TRIGGER) for each in recruits)
    )


def way_out(battle: Battle, team: str) -> ScenarioGoal | None:
    escapes = (
        each.goal for each in battle.objectives if each.team == team and each.goal.aim is GoalKind.ESCAPE
    )
    return next(escapes, None)


class _TaskRunner:
    """One step of one party's task."""

    def __init__(self, battle: Battle, party: Party) -> None:
        assert party.task
        self.battle, self.party, self.order = battle, party, party.task
        self.known = battle.known_to(battle.figure(self.order.who))
        self.file = planning.file_of(self.known, party, self.order.members)

    def take_step(self) -> None:
        battle, party = self.battle, self.party
        if not self.file or not active_members(battle, party):
            stop(battle, party, "Nobody can go.")
        elif not all(map(planning.can_walk, self.file)):
            party.time = 0
        elif not party.interrupted:
            self._note_foes()
            party.walkers, before = tuple(each.name for each in self.file), self._knowledge
            for figure in self.file:
                mutations.cancel_orders(battle, figure)
            steps = {
                Task.WALK: self._walk,
                Task.SEARCH: self._search,
                Task.WAIT: self._wait,
                Task.LEAVE: self._leave,
            }
            steps.get(self.order.task, self._do_next_piece)()
            if self._knowledge != before:  # what failed may now be done another way
                party.failed = ()
            if foe := self._note_foes():
                party.interrupted = party.interrupted or f"{foe} is in sight."
        if party.interrupted:
            stop(battle, party, party.interrupted)

    def _note_foes(self) -> str:
        """Returns a foe that the party has not seen before, if there is one. Without fog, none is news."""
        if not self.battle.fog:
            return ""
        party = self.party
        new = [each for each in self.known.foes(self.file[0]) if each.name not in party.known_foes]
        party.known_foes += tuple(each.name for each in new)
        groups = self.battle.dungeon.group_of
        seen_before = (
            {groups[name].name for name in party.known_foes[: -len(new)] if name in groups} if new else set()
        )
        return next(
            (f.name for f in new if f.name not in groups or groups[f.name].name not in seen_before), ""
        )

    def _finish(self, why: str = "", done: bool = True) -> None:
        stop(self.battle, self.party, self.party.interrupted or why, done)

    def _reach(self, place: Sequence[Square], beside: bool, leader: Figure | None = None) -> bool:
        """Take a step toward the place. True once the party is there."""
        battle, party = self.battle, self.party
        if party.begun:
            return True
        file = sorted(self.file, key=lambda each: each is not leader)
        start = file[0].at
        progress = marching.advance(battle, party, file, place, beside)
        if progress is StepResult.BLOCKED:
            self._finish(self._obstacle(file[0]), done=False)
        elif progress is StepResult.WAITING:
            party.time = 0
        elif progress is StepResult.MOVED:
            self._spend_time_walking(start, file[0].at)
        return progress is StepResult.ARRIVED

    def _obstacle(self, leader: Figure) -> str:
        doors_near = (
            i for i in range(len(self.battle.dungeon.doors)) if leader.at in door_sides(self.known, i)
        )
        held = next(
            (each.state for i in doors_near if (each := door_feature(self.known, i)).state in FASTENED), None
        )
        return f"The door is {held}." if held else _NO_WAY

    def _spend_time_walking(self, start: Square, end: Square) -> None:
        battle, pace = self.battle, BATTLE_PACE
        if not is_hurried(battle, self.party):
            known, grid = battle.dungeon.discoveries[self.file[0].identity.team], grid_of(battle.board.layout)
            pace = KNOWN_GROUND_PACE if start == end or known.trodden & grid.mask((end,)) else NEW_GROUND_PACE
            known.trodden |= grid.mask(each.at for each in self.file) | grid.box(start, 1) & ~grid.box(end, 1)
        step = battle.board.steps(start).get(end)
        slowest = min((each.rate for each in self.file if each.rate), default=1)
        self.party.time -= (step.feet if step else SQUARE) / (pace * slowest)

    def _spend(self, rounds: float) -> bool:
        """True once so long has been spent on the next piece of work."""
        party = self.party
        party.begun = not party.begun
        if party.begun:
            party.time -= rounds
        return not party.begun

    def _walk(self) -> None:
        to, known = self.order.to, self.known
        assert to
        is_taken = known.occupied.get(to) not in (None, *self.file) or self.file[0].profile.span > 1
        has_set_out = self.party.lead is not None
        if known.board.solid(to) and has_set_out:
            self._finish()  # it was hidden by fog, and has turned out to be rock
        elif self._reach((to,), beside=is_taken or known.board.solid(to)):
            self._finish(done=has_set_out)

    def _wait(self) -> None:
        if self._spend(planning.rounds_to_recover(self.known, self.party.side) or finding.TURN):
            self._finish()

    def _search(self) -> None:
        battle, party, leader = self.battle, self.party, self.file[0]
        assert self.order.to
        if party.stations is None:
            area = planning.search_area(self.known, self.order.to, self._is_explored)
            party.stations = planning.stations_for(self.known, area, leader.at)
        if not party.stations:
            self._finish("The search has found nothing.")
        elif self._reach(party.stations[:1], beside=True) and self._spend(finding.TURN):
            at = party.stations.pop(0)
            for figure in self.file:
                if figure.profile.has_hands and distance(figure.at, at) <= _SEARCHERS_RANGE:
                    finding.search(battle, figure, at)
            finding.note_searched(battle, leader, at)

    @property
    def _knowledge(self) -> object:
        return self._explored, self.known.features

    @property
    def _explored(self) -> Mask:
        explored = marching.explored_by(self.battle, self.file[0])
        return grid_of(self.battle.board.layout).full_mask if explored is None else explored.mask

    def _is_explored(self, at: Square) -> bool:
        return bool(self._explored & grid_of(self.battle.board.layout).mask((at,)))

    def _leave(self) -> None:
        """With no goal to escape by, the party simply goes, and `victory.py` says what comes of that."""
        battle, leader = self.battle, self.file[0]
        if not (goal := way_out(battle, leader.identity.team)) or (self.party.victorious and not goal.gold):
            self._take_the_fallen(leader)
            self.party.leaving = True
            self._finish()
        elif self._reach(goal.squares(self.known.board.layout) or (leader.at,), beside=False):
            if not goals.leads_out(battle.board, leader.at, leader.position.span, goal.edge):
                self._finish(_NO_WAY, done=False)
                return
            self._take_the_fallen(leader)
            goals.leave_map(battle, leader)
            if len(self.file) == 1:
                self._finish()

    def _take_the_fallen(self, leader: Figure) -> None:
        """With no foe about, the walk to fetch them is not played."""
        battle, bearers = self.battle, [each for each in self.file if each.profile.has_hands]
        bodies = carrying.safe_to_fetch(view_of(battle, leader.side), leader)
        for bearer, body in zip(cycle(bearers), bodies):
            carrying.carry_off(battle, bearer, body)
        for figure in self.file:  # the battle may end before they are all out
            if load := battle.find_figure(figure.carrying):
                carrying.carry_off(battle, figure, load)

    def _do_next_piece(self) -> None:
        battle, step = self.battle, planning.next_step(self.known, self.file, self.order)
        if isinstance(step, EndTask):
            self._finish(step.why, step.done)
            return
        figure = battle.figure(step.who)
        if isinstance(step, TryDoor):
            self._try_door(figure, step.door)
        elif isinstance(step, LookOver):
            if self._reach((step.chest.at,), True, figure) and self._spend(_LOOKING_OVER):
                self._look_over(figure, step.chest.number, step.chest.at)
        else:
            self._act(figure, step)

    def _try_door(self, figure: Figure, door: int) -> None:
        battle = self.battle
        if self._reach(sorted(door_sides(self.known, door)), False, figure):
            before = door in battle.board.open_doors, door_feature(self.known, door).state
            doors.toggle_door(battle, figure, door, None)
            self._spend_time_walking(figure.at, figure.at)
            if before == (door in battle.board.open_doors, door_feature(self.known, door).state):
                self._finish("The door will not move.", done=False)

    def _look_over(self, figure: Figure, chest: int, at: Square) -> None:
        """A find does not stop the party, since the next step deals with it."""
        battle = self.battle
        battle.emit(events.Searched(figure.name, at, (at,)), secret_of=figure if battle.fog else None)
        if (trap := treasure.trap_in(battle, chest)) and finding.is_hidden_from(figure, trap):
            finding.look_for_trap(battle, figure, trap)
        note_attempt(battle, figure, battle.dungeon.chests[chest], Verb.SEARCH)
        self.party.interrupted = ""

    def _act(self, figure: Figure, act: Act) -> None:
        battle, action = self.battle, DUNGEON_ACTIONS[act.verb]
        place = action.place(self.known, act)
        if place and not self._reach(place, act.door is None, figure):
            return
        if obstacle := action.obstacle(self.known, figure, act):
            self._finish(f"{obstacle}.", done=False)
            return
        action.carry_out(battle, figure, act)
        if act.verb is Verb.LOOT:
            self.party.failed = ()  # it may have found a key
        self.party.time -= _LOOTING if act.targets else 1
        trap = feature_at(self.known, FeatureKind.TRAP, act.to) if act.verb is Verb.DISARM else None
        if trap and trap.state is State.ARMED:
            self._finish("The trap is still set.", done=False)
        elif self.order.task in _ONE_TRY:
            self._finish()
