"""What the players are shown of a battle that a referee runs."""

from game.battle import events as ev
from game.battle.battle import Battle
from game.battle.components import Identity
from game.battle.fog.added_fog import AddedFog
from game.battle.viewers import FogView


class PlayersView(FogView):
    """A side's view with fog and with rough numbers for foes, whatever the battle's options."""

    def __init__(self, battle: Battle, side: str) -> None:
        self._added_fog = None if battle.fog else AddedFog(battle, side)
        super().__init__(self._added_fog.battle if self._added_fog else battle, side)
        self.objectives = tuple(each for each in battle.objectives if self.is_friendly(each.side))

    def hides_numbers_of(self, side: str) -> bool:
        return not self.is_friendly(side)

    def events(self, since: int = 0) -> tuple[list[ev.Event], int]:
        if self._added_fog:
            self._added_fog.catch_up()
        return super().events(since)

    def witnessed(self, event: ev.Event) -> bool:
        """The rules tell every side of the others' dice and goals. The players must have met them first."""
        if not super().witnessed(event):
            return False
        if isinstance(event, ev.GoalProgressed):
            return self.is_friendly(event.side)
        if isinstance(event, ev.TurnOrderSet):
            return all(map(self._has_met, event.sides))
        if isinstance(event, ev.SideInitiativeRolled | ev.RolledOff | ev.Conceded):
            return self._has_met(event.who)
        return True

    def _has_met(self, side: str) -> bool:
        lost = (each[Identity].side for each in self._tracker.knowledge.lost.values())
        return self.is_friendly(side) or side in lost or any(each.side == side for each in self.figures)
