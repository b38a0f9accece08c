"""A ward follows its bearer."""

from dataclasses import replace

from game.battle.battle import Battle
from game.battle.components import INDEFINITE, Phase, Warding
from game.battle.figure import Figure
from game.board.geometry import SQUARE
from game.board.line_of_sight import no_wall_between
from game.content.catalogue.records import Condition
from game.rules import mutations
from game.rules.ongoing.base import OngoingSystem


class WardSystem(OngoingSystem):
    phases = (Phase.ROUND_START, Phase.MOVE, Phase.ACT)
    needs = Warding

    def process(self, battle: Battle) -> None:
        if battle.clock.interrupted:
            return
        wards = [(figure, ward) for figure, _ in battle.query(Warding) for ward in figure.profile.wards]
        for figure in battle.combatants:
            due: dict[str, Condition] = {}
            for bearer, ward in wards:
                if bearer is figure:  # its class's saves already allow for it
                    due[ward.condition.name] = replace(ward.condition, saves=0)
                elif self._is_covered(battle, figure, bearer, ward.feet):
                    due.setdefault(ward.condition.name, ward.condition)
            if due or figure.status.afflictions:
                self._update(battle, figure, due)

    def _is_covered(self, battle: Battle, figure: Figure, bearer: Figure, feet: int) -> bool:
        """A gap is measured between the edges of two bases, and a radius from the middle of one."""
        if not bearer.fighting or bearer.opposes(figure) or bearer.gap_to(figure) > feet - SQUARE:
            return False
        return no_wall_between(battle.board, bearer.at, figure.at)

    def _update(self, battle: Battle, figure: Figure, due: dict[str, Condition]) -> None:
        """A ward gives way to a spell that does the same, so that the two do not add up."""
        held = {each.condition.name: each for each in figure.status.afflictions if each.from_ward}
        by_spell = max((a.condition.against_evil for a in figure.status.afflictions if a.level), default=0)
        due = {name: each for name, each in due.items() if not 0 < each.against_evil <= by_spell}
        for name, affliction in held.items():
            if name not in due:
                mutations.end_condition(battle, figure, affliction)
        for name, condition in due.items():
            if name not in (*(each.name for each in figure.conditions), *figure.profile.immune):
                mutations.add_condition(battle, figure, condition, INDEFINITE, from_ward=True)
