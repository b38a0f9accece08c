"""Fog of war. Every event passes through here, to be stamped with its witnesses or retold for them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import TYPE_CHECKING

from game.battle import events as ev
from game.battle.components import Phase, Position
from game.battle.figure import Figure
from game.battle.fog import event_filter
from game.battle.fog.knowledge import Knowledge
from game.battle.fog.known_state import Outlook
from game.battle.fog.tracker import Lookout
from game.battle.fog.vision import Eyesight, Stance
from game.board.geometry import direction

if TYPE_CHECKING:
    from game.battle.battle import Battle

_COMMON = (ev.Began, ev.RolledOff, ev.TurnsSet, ev.Conceded, ev.Progressed, ev.Ended)
_CHANGE_SIGHT = (
    ev.DoorWorked, ev.Afflicted, ev.ChangedSide, ev.ZoneLaid, ev.ZoneGone,
    ev.Fell, ev.Left, ev.Surrendered, ev.Arrived,
)  # fmt: skip


class Fog:
    def __init__(self, battle: "Battle", knowledge: dict[str, Knowledge]) -> None:
        self._battle = battle
        self._origins: dict[str, Position] = {}  # of those whose steps have yet to be told
        self._lookouts = self._post(knowledge)
        # Until the first step figures are being placed and equipped, and nothing of that is remembered.
        self._begun = bool(knowledge) and battle.clock.phase is not Phase.START
        self._looked = self._begun
        self._stepping = False
        self._settled: object = None  # all that sight turned on, when it was last worked out

    @property
    def lookouts(self) -> dict[str, Lookout]:
        """By team."""
        if not self._looked:
            self._first_look()
        return self._lookouts

    def stir(self) -> None:
        """A figure has been put down or taken up."""
        self._looked &= self._begun
        for lookout in self._lookouts.values():
            lookout.outlook.stir()

    @property
    def outlooks(self) -> list[Outlook]:
        return [lookout.outlook for lookout in self._lookouts.values()]

    def lifted(self, figure: Figure) -> None:
        if self._begun:
            self._origins.setdefault(figure.name, replace(figure.position))

    def before_step(self) -> None:
        self._begun = self._stepping = bool(self.lookouts)
        self._settle()

    def after_step(self) -> None:
        self._stepping = False
        if not self._battle.over:  # the last thing that a beaten team saw stays in its sight
            self._settle()

    def record(self, event: ev.Event) -> None:
        battle = self._battle
        if not self._begun:
            self._looked, event.witnesses = False, frozenset()
        elif isinstance(event, ev.Advanced):
            self.record_moves([event])
            return
        elif isinstance(event, ev.Arrived):
            event.witnesses = self._arrival(battle.figure(event.who))
        elif event.witnesses is None and not isinstance(event, _COMMON):
            told = [each for each in self._lookouts.values() if event_filter.witnesses(battle, each, event)]
            event.witnesses = frozenset(side for each in told for side in each.sides)
        battle.events.append(event)
        if self._begun and isinstance(event, _CHANGE_SIGHT):
            self._settled = None
            self._widen(self._stances()) if self._stepping else self._settle()

    def record_moves(self, moves: Sequence[ev.Advanced]) -> None:
        """They are made at the same time. A team sees whatever it can from anywhere along its own."""
        battle = self._battle
        movers = [battle.figure(move.who) for move in moves]
        trails = [
            event_filter.places_along(battle, self._place_of(figure), move)
            for figure, move in zip(movers, moves, strict=True)
        ]
        passing = [(figure, place) for figure, trail in zip(movers, trails, strict=True) for place in trail]
        self._widen([*self._stances(), *passing])
        for figure, move in zip(movers, moves, strict=True):
            self._origins.pop(figure.name, None)
            move.witnesses = self._lookouts[figure.identity.team].sides
            battle.events.append(move)
        for lookout in self._lookouts.values():
            foes = [each for each in zip(movers, moves, trails, strict=True) if not lookout.owns(each[0])]
            for _ in zip_longest(*(event_filter.glimpses(lookout, *each) for each in foes)):
                pass

    def _post(self, knowledge: dict[str, Knowledge]) -> dict[str, Lookout]:
        teams = sorted({side.team for side in self._battle.sides.values()})
        return {
            team: Lookout(self._battle, team, knowledge.get(team) or Knowledge(), self._place_of)
            for team in teams
        }

    def _place_of(self, figure: Figure) -> Position:
        """Where the events so far have left it."""
        return self._origins.get(figure.name, figure.position)

    def _stances(self) -> list[Stance]:
        return [(figure, self._place_of(figure)) for figure in self._battle.figures if figure.fighting]

    def _widen(self, stances: list[Stance]) -> None:
        eyesight, self._settled = Eyesight(self._battle, stances), None
        for team, lookout in self._lookouts.items():
            lookout.widen(eyesight.of(team))

    def _settle(self) -> None:
        battle = self._battle
        self._origins = {
            name: place for name, place in self._origins.items() if battle.movement(battle.figure(name)).trail
        }
        if self._settled == self._circumstances():
            return
        eyesight = Eyesight(battle, self._stances())
        for team, lookout in self._lookouts.items():
            sight = eyesight.of(team)
            lookout.widen(sight)
            lookout.narrow(sight)
        self._settled = self._circumstances()

    def _circumstances(self) -> object:
        """Most steps change nothing that sight turns on. An event that does will have cleared `_settled`."""
        present = [len(each.knowledge.present) for each in self._lookouts.values()]
        return self._battle.clock.round, present, [figure.position.at for figure in self._battle.figures]

    def _arrival(self, figure: Figure) -> frozenset[str]:
        """The referee has put it where it is, or changed it."""
        was = self._origins.pop(figure.name, figure.position)
        eyesight, sides, self._settled = Eyesight(self._battle, self._stances()), set[str](), None
        for team, lookout in self._lookouts.items():
            lookout.sight = eyesight.of(team)
            if lookout.finds(figure, figure.position):
                lookout.admit(figure.name)
                sides |= lookout.sides
            else:
                lookout.lose(figure, was)
        return frozenset(sides)

    def _first_look(self) -> None:
        """It is no news: a stage that is built from a view starts with it."""
        battle, told = self._battle, len(self._battle.events)
        self._lookouts, self._looked, self._settled = self._post({}), True, None
        self._settle()
        del battle.events[told:]
        if battle.clock.phase is Phase.START:
            self._face_what_is_seen()

    def _face_what_is_seen(self) -> None:
        """To start facing the nearest foe would give away where one is hidden."""
        battle, layout = self._battle, self._battle.scenario.layout
        for recruit in (each for force in battle.scenario.forces for each in force.starters):
            if recruit.facing is None and battle.has_figure(recruit.name):
                figure = battle.figure(recruit.name)
                foes = self._lookouts[figure.identity.team].outlook.foes(figure)
                x, y = figure.at
                inward = direction((2 * x, 2 * y), (layout.width - 1, layout.height - 1))
                figure.position.facing = figure.bearing_to(min(foes, key=figure.gap_to)) if foes else inward
