"""Who can look at a battle: a side, the whole room, or a referee."""

from enum import Enum

from game.battle.battle import Battle
from game.battle.events import Event
from game.battle.figure import Figure
from game.battle.view import View


class Onlooker(Enum):
    ROOM = "room"
    REFEREE = "referee"


Viewer = str | Onlooker  # a side goes by its name


class _OnlookersView(View):
    """It has no side. The first stands in, to say which way up things are drawn."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle, next(iter(battle.sides)))


class RoomView(_OnlookersView):
    """What players may watch together. It is not for use under fog."""

    def commands(self, side: str) -> bool:
        return False

    def knows_mind_of(self, figure: Figure) -> bool:
        return self.open_table

    def witnessed(self, event: Event) -> bool:
        return event.witnesses is None


class RefereeView(_OnlookersView):
    def commands(self, side: str) -> bool:
        return self._battle.has_player(side)

    def knows_mind_of(self, figure: Figure) -> bool:
        return True

    def witnessed(self, event: Event) -> bool:
        return not event.retold


def view_of(battle: Battle, viewer: Viewer) -> View:
    if isinstance(viewer, str):
        return View(battle, viewer)
    return RoomView(battle) if viewer is Onlooker.ROOM else RefereeView(battle)
