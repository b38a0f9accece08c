"""Giving tasks to the exploring parties that the AI plays, and the spells that they cast between fights."""

from collections.abc import Iterator

from game.ai.exploring.task_choice import TaskChooser
from game.ai.give_orders import give_all
from game.battle.battle import Battle
from game.battle.components import SCRIPT, FeatureKind, Party, State
from game.battle.figure import Figure
from game.battle.orders import Act, Explore, Go, Order, Task, Verb
from game.battle.view import View
from game.battle.viewers import view_of
from game.board.geometry import distance
from game.board.line_of_sight import in_sight
from game.content.catalogue.records import Spell
from game.rules.exploring import planning
from game.rules.routes import door_sides

_HURT = 0.5  # of its hit points, under which a figure is healed
_TENDING_RANGE, _KNOCKING_RANGE = 30, 20  # feet
_FOLLOWING_GAP = 10  # feet
_HEALING, _KNOCKING = "It is seeing to a wound.", "The door is barred."
_NO_WAY_ON = "it could find no way on, and no way out"


def give_tasks(battle: Battle) -> None:
    for party in battle.dungeon.parties.values():
        if party.exploring and not (party.dwells or battle.is_busy(party.side)):
            _give_task(battle, party)


def _give_task(battle: Battle, party: Party) -> None:
    """Where there is no dungeon, the usual tactics serve until they have nowhere to go."""
    if not (party.in_dungeon or battle.dungeon.discoveries) or battle.sides[party.side].control == SCRIPT:
        return
    view = view_of(battle, party.side)
    file = planning.file_of(view, party)
    if not file or any(map(battle.is_player_controlled, file)):
        return
    if any(spell_orders(view, each) for each in file):
        return
    if players := [f for f in view.friends(file[0]) if f.able and battle.is_player_controlled(f)]:
        _follow(battle, party, file, players)
        return
    chooser = TaskChooser(view, party, file)
    if party.in_dungeon or chooser.is_stuck():
        if order := chooser.choose():
            give_all(battle, [order])
        elif any(each.task is Task.LEAVE for each in party.failed) and not battle.has_player(party.side):
            battle.concede(party.side, _NO_WAY_ON)


def _follow(battle: Battle, party: Party, file: list[Figure], players: list[Figure]) -> None:
    """A player's allies keep up with the player, and leave the exploring to them."""
    nearest = min(players, key=file[0].gap_to)
    order = Explore(file[0].name, Task.WALK, nearest.at)
    if file[0].gap_to(nearest) > _FOLLOWING_GAP and order not in party.failed:
        give_all(battle, [order])


def spell_orders(view: View, figure: Figure) -> list[Order]:
    """Healing for a friend who is badly hurt, or a knock at a barred door that the party stands before."""
    if not view.spells(figure) or not view.clock.declaring or not figure.able:
        return []
    for act in _useful_spells(view, figure):
        if not view.refusal(act):
            is_apart = act.targets and figure.gap_to(view.figure(act.targets[0]))
            return [act, Go(figure.name, target=act.targets[0])] if is_apart else [act]
    return []


def _useful_spells(view: View, figure: Figure) -> Iterator[Act]:
    hurt = [each for each in view.own if each.health.hp < _HURT * each.health.full]
    barred = (
        each
        for each in view.features.values()
        if each.kind is FeatureKind.DOOR and each.state is State.BARRED
    )
    sides = [at for door in barred for at in door_sides(view, door.number)]
    for spell in view.spells(figure):
        if _has_effect(spell, "heal"):
            patients = [figure] * (figure in hurt) if spell.kind == "potion" else hurt
            for each in sorted(patients, key=lambda each: each.health.hp):
                if (
                    not (figure.gap_to(each) and view.rules.casters_cannot_move)
                    and figure.gap_to(each) <= _TENDING_RANGE
                ):
                    yield Act(figure.name, Verb.CAST, (each.name,), spell.name, why=_HEALING)
        elif _has_effect(spell, "open door"):
            near = (
                at
                for at in sides
                if distance(figure.at, at) <= _KNOCKING_RANGE and in_sight(view.board, figure.at, at)
            )
            for at in near:
                yield Act(figure.name, Verb.CAST, (), spell.name, at, why=_KNOCKING)


def _has_effect(spell: Spell, kind: str) -> bool:
    return any(each.kind == kind for each in spell.effects)
