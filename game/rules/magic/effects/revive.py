"""Bringing a friend back into the battle: from death, or from stone. It is aimed at the friend's square."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Fate
from game.battle.figure import Figure
from game.battle.ruleset import Forecast, Odds
from game.battle.state import BattleState
from game.board.layout import Square
from game.content.catalogue.records import Effect, Spell
from game.rules import mutations, rising
from game.rules.exchange import Exchange
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser, EffectKind
from game.rules.magic.survival_roll import SHOCK, survival_chance, survives
from game.rules.magic.targets import works_on

_LIFE_VALUE = 0.5  # of the figure's full hit points, besides those that it comes back with


class RaiseEffect(EffectKind):
    name = "raise"
    needs_area = True
    hostile = False
    aimed_at = "ground"
    state = "dead"

    def fits(self, figure: Figure) -> bool:
        return figure.is_body and not (figure.lingers or figure.summoned)

    def bring_back(self, battle: Battle, aim: Aim, effect: Effect, figure: Figure) -> None:
        if self.fits(figure) and survives(battle, effect, figure):
            rising.rise(battle, figure, 1)

    def _friends(self, state: BattleState, caster: Figure, spell: Spell, effect: Effect) -> list[Figure]:
        lost = (each for each in state.figures if self.fits(each) and not each.opposes(caster))
        return [each for each in lost if works_on(spell, effect, each.profile)]

    def _patient(self, state: BattleState, aim: Aim, effect: Effect) -> Figure | None:
        friends = self._friends(state, aim.caster, aim.spell, effect)
        there = (each for each in friends if not set(each.squares).isdisjoint(aim.area))
        return max(there, key=lambda each: each.health.full, default=None)

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        if patient := self._patient(exchange.battle, aim, effect):
            exchange.defer_last(partial(self.bring_back, exchange.battle, aim, effect, patient))

    def waste(self, state: BattleState, aim: Aim, effect: Effect) -> str:
        nobody = f"no {self.state} friend that {aim.spell.name} could help is there"
        return "" if self._patient(state, aim, effect) else nobody

    def forecast(self, state: BattleState, card: Forecast, aim: Aim, effect: Effect) -> bool:
        if patient := self._patient(state, aim, effect):
            chance = Fraction(survival_chance(effect, patient), 100)
            card.odds.append(Odds(f"Bring {patient.name} back", chance, "by its constitution"))
        else:
            card.notes.append(f"Aim it at a {self.state} friend.")
        return True

    def ai_points(self, ai: Appraiser, spell: Spell, effect: Effect) -> Iterable[Square]:
        return [each.at for each in self._friends(ai.view, ai.caster, spell, effect)]

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        if not (patient := self._patient(ai.view, aim, effect)):
            return 0
        worth = max(1, patient.health.hp) + _LIFE_VALUE * patient.health.full
        return worth * survival_chance(effect, patient) / 100

    def ai_reason(self, ai: Appraiser, aim: Aim, action: str) -> str:
        return f"It {action} to bring a friend back."

    def describe(self, effect: Effect, spell: Spell) -> str:
        return "Brings one dead friend back, with one hit point."


class UnpetrifyEffect(RaiseEffect):
    name = "unpetrify"
    state = "petrified"

    def fits(self, figure: Figure) -> bool:
        return figure.status.fate is Fate.PETRIFIED

    def bring_back(self, battle: Battle, aim: Aim, effect: Effect, figure: Figure) -> None:
        if not self.fits(figure):
            return
        battle.revive(figure, figure.position.span)
        battle.emit(events.Rose(figure.name, figure.health.hp, figure.at, figure.position.span))
        for affliction in figure.status.afflictions:
            if affliction.condition.petrifies:
                mutations.end_condition(battle, figure, affliction)
        rising.rejoin(battle, figure)
        if not survives(battle, effect, figure):
            exchange = Exchange(battle)
            exchange.slay(figure, figure, SHOCK)
            exchange.settle()

    def describe(self, effect: Effect, spell: Spell) -> str:
        return "Turns one petrified friend back to flesh."
