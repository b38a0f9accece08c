"""Starting a round: conditions expire, shaken figures retreat, and players' orders are repeated."""

from dataclasses import replace

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import LONG_AGO, Decision, Phase, Question, Timing
from game.battle.figure import Figure
from game.battle.orders import SHOVE_OR_TRIP, Act, Fallback, Refused, Verb
from game.battle.systems import System
from game.battle.viewers import view_of
from game.rules import morale, mutations, reinforcements
from game.rules.attack import Attack, is_surprised, out_of_reach
from game.rules.exploring.meeting import busy_sides
from game.rules.magic.concentration import Concentration
from game.rules.manoeuvres.guard import ward_of
from game.rules.monster_powers.splitting import would_split
from game.rules.player_paths import is_plain_walk, pursuit
from game.rules.reach import foes_in_range, melee_weapon, nearest, touched_by_foe, within_blow
from game.rules.second_rank import strikes_over_another, weapon_against
from game.rules.segments.timing import is_same_action
from game.rules.simple_actions import SIMPLE_ACTIONS

_SHORT_WALK = 30.0  # feet that a figure goes, with no order, to join a fight
_MELEE_VERBS = (Verb.STRIKE, Verb.CHARGE, *SHOVE_OR_TRIP)


def reset_for_round(battle: Battle, figure: Figure) -> Act | None:
    """Clear the figure's state for a new round, and return its action in the last one."""
    status, clock = figure.status, battle.clock
    plan, standing = battle.plans[figure.name], battle.standing_orders(figure)
    last = plan.now.act
    # A long spell continues, and so does a charge begun in the segments of surprise.
    begun = plan.progress > 0 or (status.charging and clock.round <= clock.surprise_round + 1)
    continues = begun and figure.steady and last and is_same_action(plan.settled.act, last)
    if not continues:
        if status.charging or not battle.is_player_controlled(figure):
            mutations.set_move(battle.movements[figure.name], None)
        mutations.end_action(battle, figure)
    act = last if continues else _standing_guard(battle, figure, last) if figure.guarding else None
    plan.now = plan.settled = Timing(act)
    plan.die, plan.asked, plan.early, plan.intercepted = 0, False, False, ()
    status.spent = bool(status.afflictions) and any(each.idle for each in figure.conditions)
    status.attacks, status.sweeping = 0, True
    figure.gear.blocks, figure.health.interrupted_in = 0, LONG_AGO
    standing.this_round = standing.once = None
    return last


def _standing_guard(battle: Battle, figure: Figure, last: Act | None) -> Act | None:
    """A guard stands from round to round, even when the friend that it protected is gone."""
    if not last or not last.guards:
        mutations.set_guarding(battle, figure, False)
        return None
    return last if ward_of(battle.known_to(figure), figure, last) else replace(last, ward=None)


def _would_end_protection(battle: Battle, figure: Figure, act: Act, last: Act | None) -> bool:
    """Only its player may end invisibility or the like. An attack that is still on its way was ordered."""
    if not any(each.ends_on_attack for each in figure.conditions):
        return False
    is_ordered = last and (last.verb, last.targets) == (act.verb, act.targets)
    return not (is_ordered and battle.movement(figure).go)


class RoundStartSystem(System):
    phases = (Phase.ROUND_START,)

    def process(self, battle: Battle) -> None:
        clock = battle.clock
        surprise = clock.in_surprise and clock.round > 0
        battle.emit(events.RoundStarted(surprise, busy_sides(battle), clock.explored))
        reinforcements.bring_on_due(battle)
        fighting = battle.combatants
        for figure in [each for each in fighting if each.status.afflictions]:
            for affliction in [each for each in figure.status.afflictions if each.until < battle.clock.round]:
                mutations.end_condition(battle, figure, affliction)
        last_acts = {figure.name: reset_for_round(battle, figure) for figure in fighting}
        for figure in fighting:
            if not figure.steady and figure.able:
                morale.force_retreat(battle, figure)
        if not battle.has_any_player:
            return
        for figure in fighting:
            is_free = figure.able and not (battle.plan(figure).act or battle.is_busy(figure.side))
            if is_free and battle.is_player_controlled(figure):
                self._repeat_orders(battle, figure, last_acts[figure.name])
        for figure in fighting:
            # A player whose figures are all delegated is still asked, so as to be able to take them back.
            if figure.able and battle.has_player(figure.side) and not is_surprised(battle, figure):
                battle.ask(Decision(figure.side, Question.DECLARE))

    def _repeat_orders(self, battle: Battle, figure: Figure, last: Act | None) -> None:
        if battle.get(figure, Concentration):
            return  # only its player may choose to end that
        act = self._standing_act(battle, figure, last)
        if act and _would_end_protection(battle, figure, act, last):
            return
        try:
            if act:
                battle.give(act)
                if act.verb is Verb.STRIKE and act.targets:
                    self._close_or_stay(battle, figure, act)
        except Refused:
            pass  # it is out of arrows, say, or too shaken to advance

    def _close_or_stay(self, battle: Battle, figure: Figure, act: Act) -> None:
        movement, target = battle.movement(figure), battle.known_to(figure).figure(act.targets[0])
        weapon = figure.profile.weapon(act.using) if act.using else melee_weapon(figure)
        if not movement.go:
            if not within_blow(battle, figure, target, weapon) and not target.fleeing:
                battle.give(pursuit(battle, figure, target.name))
        elif movement.go.target == target.name and strikes_over_another(battle, figure, target, weapon):
            mutations.set_move(movement, None)

    def _standing_act(self, battle: Battle, figure: Figure, last: Act | None) -> Act | None:
        """Last round's action again. A figure with a foe in reach and nothing better to do fights back."""
        weapon, known = melee_weapon(figure), battle.known_to(figure)
        in_reach = [foe for foe in foes_in_range(battle, figure) if within_blow(battle, figure, foe, weapon)]
        in_reach = [foe for foe in in_reach if not (would_split(foe) or foe.in_lair)]  # these take an order
        may_retarget = battle.standing_orders(figure).if_gone is not Fallback.HOLD
        if last and last.verb in SIMPLE_ACTIONS and battle.movement(figure).go and not in_reach:
            return last  # it is still on its way
        named = map(known.figure, last.targets if last else ())
        targets = [foe for foe in named if foe.fighting and foe.opposes(figure)]
        if last and last.verb is Verb.SHOOT and last.using and not touched_by_foe(battle, figure):
            bow = figure.profile.weapon(last.using)
            shots = (Attack(figure, foe, bow, shot=True) for foe in known.foes(figure))
            in_range = [shot.target for shot in shots if not out_of_reach(known, shot)]
            preferred = [foe for foe in targets if foe in in_range]
            target = nearest(figure, preferred or (in_range if may_retarget else []))
            if target and not bow.melee:  # a spear or a dagger is not thrown again without an order
                return Act(figure.name, Verb.SHOOT, (target.name,), last.using)
        if last and ((last.verb is Verb.SET and not in_reach) or (last.verb is Verb.PSIONIC and targets)):
            return last
        pursued = targets if last and last.verb in _MELEE_VERBS else []
        preferred = [foe for foe in pursued if foe in in_reach]
        for foe in () if preferred else pursued:
            if strikes_over_another(battle, figure, foe, long := weapon_against(battle, figure, foe)):
                return Act(figure.name, Verb.STRIKE, (foe.name,), long.title)
        target = nearest(figure, preferred or (in_reach if may_retarget else []) or pursued)
        if not target and last and last.targets and last.verb in _MELEE_VERBS:
            target = self._fight_to_join(battle, figure)
        return Act(figure.name, Verb.STRIKE, (target.name,)) if target else None

    def _fight_to_join(self, battle: Battle, figure: Figure) -> Figure | None:
        """Only a foe that is already in melee, so that nobody leaves a doorway or starts a fight unasked."""
        takes_nearest = battle.standing_orders(figure).if_gone is Fallback.NEAREST
        if not takes_nearest or figure.profile.temperament.keeps_back or battle.movement(figure).go:
            return None
        view = view_of(battle, figure.side)
        near = (foe for foe in view.foes(figure) if foe.able and figure.gap_to(foe) <= _SHORT_WALK)
        busy = sorted((foe for foe in near if foes_in_range(view, foe)), key=figure.gap_to)
        walks = (foe for foe in busy if is_plain_walk(view, figure, foe, _SHORT_WALK))
        return next(walks, None) if figure.steady and figure.rate else None
