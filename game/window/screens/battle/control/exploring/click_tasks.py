"""The task that a click would give an exploring party."""

from collections.abc import Sequence
from dataclasses import replace

from game.battle.figure import Figure
from game.battle.orders import Explore, Task
from game.battle.view import View
from game.board.layout import Square
from game.rules.dungeon.treasure import lootable
from game.rules.exploring import marching, planning
from game.rules.routes import door_sides
from game.window.screens.battle.control.click_orders import MouseTarget
from game.window.screens.battle.control.dungeon_orders import full_chest_at, has_found_trap


def obvious_task(view: View, file: Sequence[Figure], at: MouseTarget) -> Explore | None:
    """None off the map, and on a foe that is not beaten, which takes an ordinary order."""
    who, square = file[0].name, at.square
    if at.door is not None:
        if at.door in view.board.open_doors:
            return Explore(who, Task.WALK, _far_side(view, file, at.door))
        return _or_by_force(view, file, Explore(who, Task.OPEN, door=at.door))
    bodies = lootable(view, file[0])
    if at.figure and (figure := view.figure(at.figure)).opposes(file[0]):
        if figure in bodies:
            return Explore(who, Task.LOOT, figure.at)
        if figure.fighting:
            return None
    if not view.board.layout.contains(square):
        return None
    if full_chest_at(view, square):
        return _or_by_force(view, file, Explore(who, Task.LOOT, square))
    disarm = Explore(who, Task.DISARM, square)
    if has_found_trap(view, square) and not _is_hopeless(view, file, disarm):
        return disarm
    return Explore(who, Task.LOOT if any(square in each.squares for each in bodies) else Task.WALK, square)


def aimed_task(view: View, file: Sequence[Figure], task: Task, at: MouseTarget) -> Explore | None:
    """To listen, force or shut. None if the mouse is on nothing to which that can be done."""
    if task is Task.FORCE and at.door is None and full_chest_at(view, at.square):
        return Explore(file[0].name, task, at.square)
    doors = doors_for(view, task)
    beside = (door for door in doors if at.square in door_sides(view, door))
    door = at.door if at.door in doors else next(beside, None)
    return None if door is None else Explore(file[0].name, task, door=door)


def doors_for(view: View, task: Task) -> list[int]:
    """The doors that the party has seen, and that are open for a task to shut, or else are shut."""
    fog, board = view.fog_info, view.board
    return [
        door
        for door in range(len(board.layout.doors))
        if (door in board.open_doors) == (task is Task.SHUT)
        and any(not fog or at in fog.explored for at in door_sides(view, door))
    ]


def _is_hopeless(view: View, file: Sequence[Figure], order: Explore) -> bool:
    step = planning.next_step(view, file, order)
    return isinstance(step, planning.EndTask) and not step.done


def _or_by_force(view: View, file: Sequence[Figure], quiet: Explore) -> Explore:
    """If force will not do either, the quiet task is kept, since its refusal says what is in the way."""
    forced = replace(quiet, task=Task.FORCE)
    return forced if _is_hopeless(view, file, quiet) and not _is_hopeless(view, file, forced) else quiet


def _far_side(view: View, file: Sequence[Figure], door: int) -> Square:
    def steps(at: Square) -> int:
        return len(marching.path_to(view, file, (at,), beside=False, explored=None) or ())

    layout = view.board.layout
    return max(filter(layout.contains, layout.doors[door].edges[0]), key=steps)
