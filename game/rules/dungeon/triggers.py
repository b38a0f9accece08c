"""Firing a scenario's triggers. Each fires once."""

from collections.abc import Collection

from game.battle import discoveries, events
from game.battle.battle import Battle
from game.battle.components import Fate, Identity, Phase, Reserve, TriggerState
from game.battle.figure import Figure
from game.battle.systems import System
from game.board.layout import Square
from game.content.catalogue.profile import ON_TRIGGER
from game.content.scenario.features import Trigger, When
from game.rules import mutations, reinforcements
from game.rules.dungeon import doors, rousing


def mark_due(battle: Battle, when: When, subject: str) -> None:
    """Mark as due the triggers that wait for this. They fire when the phase is over."""
    for state, trigger in _waiting(battle):
        state.due |= (trigger.when, trigger.subject) == (when, subject)


def _waiting(battle: Battle) -> list[tuple[TriggerState, Trigger]]:
    triggers = battle.scenario.features.triggers
    return [(state, triggers[state.number]) for state in battle.dungeon.triggers if not state.fired]


def fire_due(battle: Battle) -> None:
    """One trigger may set off another."""
    while due := [pair for pair in _waiting(battle) if pair[0].due or _has_come(battle, pair[1])]:
        for state, trigger in due:
            state.fired = True
            _fire(battle, trigger)


def _has_come(battle: Battle, trigger: Trigger) -> bool:
    if trigger.when is When.ROUND:
        return battle.clock.round >= trigger.round
    if trigger.when is When.FALLS:
        figure = battle.find_figure(trigger.subject)
        return bool(figure and not figure.fighting and figure.status.fate is not Fate.FLED)
    groups = battle.dungeon.groups if trigger.when is When.ROUSED else ()
    return any(each.name == trigger.subject and each.roused_in is not None for each in groups)


def _fire(battle: Battle, trigger: Trigger) -> None:
    mutations.report_all_steps(battle, battle.figures, finished=True)
    if trigger.say:
        battle.emit(events.Said(trigger.say))
    for number, door in enumerate(battle.scenario.layout.doors):
        if door.name in trigger.open and number not in battle.board.bare.open_doors:
            battle.set_door(number, True)
            discoveries.update(battle)
            battle.emit(events.DoorSwung(number, True))
            mark_due(battle, When.OPENS, door.name)
    visitor = visitor_square(battle)
    for group in battle.dungeon.groups:
        if group.name in trigger.arrive:
            bring_on(battle, group.members)
            group.alarm_at = group.alarm_at or visitor
        if group.name in trigger.rouse:
            rousing.rouse(battle, group, "it heard the alarm", visitor)


def visitor_square(battle: Battle) -> Square | None:
    """Where those who are roused will look for the trouble."""
    return next((f.at for f in battle.combatants if f.able and not doors.dwells(battle, f)), None)


def bring_on(battle: Battle, names: Collection[str], early: bool = False) -> None:
    """Those that wait for a trigger. With `early`, also those that wait for a later round."""
    for entity, each in list(battle.reserves.items()):
        if each[Identity].name in names and (early or each[Reserve].round == ON_TRIGGER):
            battle.set_due(entity, battle.clock.round)
    for figure in reinforcements.bring_on_due(battle):
        with battle.events_muted():
            battle.rules.join_round(battle, figure, revived=False)


class TriggerSystem(System):
    phases = (Phase.ROUND_START, Phase.EXPLORE, Phase.MOVE, Phase.ACT, Phase.MORALE)
    needs = TriggerState
    for_parties = True

    def on_step(self, battle: Battle, figure: Figure) -> None:
        if battle.dungeon.triggers:
            self._note_entry(battle, figure)

    def on_door(self, battle: Battle, figure: Figure, door: int) -> None:
        if battle.dungeon.triggers and door in battle.board.open_doors:
            mark_due(battle, When.OPENS, battle.scenario.layout.doors[door].name)

    def process(self, battle: Battle) -> None:
        if battle.clock.interrupted:
            return
        for figure in battle.combatants if battle.clock.phase is Phase.ROUND_START else ():
            self._note_entry(battle, figure)
        fire_due(battle)

    def _note_entry(self, battle: Battle, figure: Figure) -> None:
        """Those who live here set off nothing by walking about."""
        passed = (*figure.squares, *battle.movement(figure).trail)
        for state, trigger in () if doors.dwells(battle, figure) else _waiting(battle):
            state.due |= bool(trigger.place and any(map(trigger.place.covers, passed)))
