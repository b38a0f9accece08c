"""What goes on by itself: zones, potions that have yet to work, flight and healing flesh."""

from game.battle.battle import Battle
from game.battle.components import LONG_AGO, Fate, Phase
from game.battle.figure import Figure
from game.battle.ruleset import Rule
from game.content.records import Regeneration
from game.rules import state
from game.rules.exchange import FIGHTING_ON, Exchange
from game.rules.magic import zones
from game.rules.magic.aiming import aim
from game.rules.magic.casting import work


class Landing(Rule):
    """A flier takes off with its first step, and comes down when it has nowhere more to go."""

    phases = (Phase.MOVE, Phase.ACT)

    def is_needed(self, battle: Battle) -> bool:
        return any(figure.profile.fly for figure in battle.figures)

    def apply(self, battle: Battle) -> None:
        for figure in battle.figures:
            if figure.status.flying and not battle.clock.interrupted:
                state.show_flying(battle, figure, figure.can_fly and battle.march(figure).go is not None)


class Zones(Rule):
    phases = (Phase.MOVE, Phase.ACT, Phase.MORALE)

    def apply(self, battle: Battle) -> None:
        if not battle.zones or battle.clock.interrupted:
            return
        for zone in battle.zones.copy():
            (zones.age if battle.clock.phase is Phase.MORALE else zones.drift)(battle, zone)
        for figure in battle.figures:
            if figure.fighting:
                zones.review(battle, figure)


class Onset(Rule):
    phases = (Phase.ACT,)

    def is_needed(self, battle: Battle) -> bool:
        spells = (spell for _, counsel in battle.counsels for spell in counsel.spells)
        return any(counsel.draughts for _, counsel in battle.counsels) or any(s.onset.count for s in spells)

    def apply(self, battle: Battle) -> None:
        for figure, counsel in battle.counsels:
            draughts = counsel.draughts
            for draught in draughts.copy() if draughts else ():
                if draught.segments:
                    draught.segments -= 1
                elif figure.fighting:
                    draughts.remove(draught)
                    exchange = Exchange(battle)
                    work(exchange, aim(battle, figure, draught.spell, [figure], None))
                    exchange.settle()


class Flesh(Rule):
    """At a round's end some wounds close, and a beast that has fought on past its death may drop."""

    phases = (Phase.MORALE,)

    def is_needed(self, battle: Battle) -> bool:
        return any(figure.profile.regenerates or figure.profile.last_stand for figure in battle.figures)

    def apply(self, battle: Battle) -> None:
        for figure in battle.figures:
            if figure.fighting and figure.profile.regenerates:
                self._regenerate(battle, figure, figure.profile.regenerates)
            if figure.fighting and figure.profile.last_stand:
                self._fail(battle, figure)

    def _regenerate(self, battle: Battle, figure: Figure, power: Regeneration) -> None:
        health = figure.health
        points = min(power.points, health.full - health.seared - health.hp)
        if points > 0 and battle.clock.round >= health.bleeding_since + power.after:
            state.heal(battle, figure, points)
        if health.hp + health.seared >= health.full:
            health.bleeding_since = LONG_AGO

    def _fail(self, battle: Battle, figure: Figure) -> None:
        for affliction in [each for each in figure.status.afflictions if each.condition == FIGHTING_ON]:
            if figure.health.hp > 0:
                state.relieve(battle, figure, affliction)
            elif affliction.until <= battle.clock.round:
                state.retire(battle, figure, Fate.DOWN)


PROCESSORS: tuple[type[Rule], ...] = (Landing, Zones, Onset, Flesh)
