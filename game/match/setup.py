"""Setting a battle up, afresh or from a snapshot."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace

from game.ai.commander import DEFAULT_MIND, Commander
from game.battle.battle import Battle
from game.battle.components import Clock, Counsel, Gear, Health, Identity, March, Place, Plan, Side, Status
from game.battle.dice import Dice
from game.battle.orders import Fallback, Reply
from game.battle.snapshot import Components, Snapshot
from game.board.board import first_board
from game.board.geometry import direction, distance
from game.content.errors import BadInput
from game.content.profile import Recruit
from game.content.scenario import HUMAN, Force, Scenario
from game.content.script import Script
from game.match.library import RULE_SETS
from game.match.scripted import SCRIPT, Prompter


@dataclass(frozen=True, slots=True)
class Match:
    """Everything that decides how a battle goes, apart from what its players do."""

    scenario: Scenario
    seed: int = 0
    controls: Mapping[str, str] = field(default_factory=dict)  # by side, in place of the scenario's
    options: Mapping[str, bool] = field(default_factory=dict)
    script: Script | None = None
    players: Mapping[str, str] = field(default_factory=dict)  # their names, by side
    referee: bool = False  # one person gives every human side's orders, and sees everything
    take_back: bool = False  # a solo player may take back the round

    def control(self, force: Force) -> str:
        return SCRIPT if self.script else self.controls.get(force.name, force.control)

    @property
    def humans(self) -> list[str]:
        return [each.name for each in self.scenario.forces if each.recruits and self.control(each) == HUMAN]

    @property
    def hotseat(self) -> bool:
        return len(self.humans) > 1 and not self.referee

    @property
    def fog(self) -> bool:
        return {**self.scenario.options, **self.options}.get("fog", False)

    @property
    def liveries(self) -> dict[str, int]:
        """Each side's colour and shape, by number. A solo player has the first."""
        solo = self.humans if len(self.humans) == 1 and not self.referee else []
        sides = dict.fromkeys([*solo, *(force.name for force in self.scenario.forces)])
        return {side: number for number, side in enumerate(sides)}

    def player(self, side: str) -> str:
        return self.players.get(side) or side

    def unattended(self) -> "Match":
        """The same match with the AI in every player's seat."""
        seats = {force.name: DEFAULT_MIND for force in self.scenario.forces if self.control(force) == HUMAN}
        return replace(self, controls={**self.controls, **seats})

    def start(self) -> Battle:
        if problem := self.scenario.unplayable:
            raise BadInput([problem])
        dice, forces = Dice(self.seed, self.script), self.scenario.forces
        state = Snapshot(
            clock=Clock(self.scenario.max_rounds),
            sides=[Side(force.name, force.team, self.control(force)) for force in forces],
            figures=[self.muster(force, recruit, dice) for force in forces for recruit in force.starters],
            open_doors=sorted(first_board(self.scenario.layout).open_doors),
            decisions=[],
            rolls=dice.counts,
            reserves=[self.muster(force, r, dice) for force in forces for r in force.recruits if r.arrives],
        )
        battle = self._battle(state)
        for recruit in (recruit for force in forces for recruit in force.starters):
            battle.rules.equip(battle, battle.figure(recruit.name), recruit)
        battle.events.clear()  # all that was over before the battle
        return battle

    def resume(self, snapshot: Snapshot) -> Battle:
        return self._battle(deepcopy(snapshot))

    def _battle(self, state: Snapshot) -> Battle:
        rules = RULE_SETS[self.scenario.rules]({**self.scenario.options, **self.options})
        controller = Prompter(self.script) if self.script else Commander()
        return Battle(self.scenario, state, rules, rules.chosen, Dice(self.seed, self.script), [controller])

    def muster(self, force: Force, recruit: Recruit, dice: Dice) -> Components:
        profile, points = recruit.profile, recruit.hit_points
        faces = dice.faces(recruit.name, "hit points", points.roll)
        hp = max(1, sum(max(1, face + points.each_die) for face in faces) + points.roll.plus)
        counsel = Counsel(list(recruit.spells))
        # At a shared screen every question would cost a handover, so players start with standing answers.
        if self.control(force) == HUMAN and not self.hotseat:
            counsel.if_gone, counsel.always = Fallback.ASK, Reply.ASK
        elif self.script:
            counsel.if_gone = Fallback.HOLD
        return (
            Identity(recruit.name, force.name, force.team, profile),
            Place(
                recruit.at,
                first_board(self.scenario.layout).span_at(recruit.at, profile.span),
                self._facing(force, recruit),
            ),
            Health(hp, hp),
            Gear(profile.weapons[0], dict(recruit.ammo)),
            Status(lurking=profile.lair),
            Plan(),
            March(),
            counsel,
        )

    def _facing(self, force: Force, recruit: Recruit) -> int:
        if recruit.facing is not None:
            return recruit.facing
        foes = (foe for other in self.scenario.forces if other.team != force.team for foe in other.starters)
        foe = min(foes, key=lambda each: (distance(recruit.at, each.at), each.name), default=None)
        if not foe:
            layout = self.scenario.layout
            return direction(recruit.at, (layout.width // 2, layout.height // 2))
        return direction(recruit.at, foe.at, recruit.profile.span, foe.profile.span)
