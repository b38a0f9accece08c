"""Choosing an action's targets as it lands, and retargeting when one is gone."""

from collections.abc import Iterable
from dataclasses import replace
from operator import attrgetter

from game.battle.battle import Battle
from game.battle.components import SEGMENTS, Fate, Phase
from game.battle.figure import Figure
from game.battle.orders import (
    CAST,
    CHARGE,
    PSIONIC,
    RALLY,
    SHOOT,
    SHOVE_OR_TRIP,
    STRIKE,
    Act,
    Fallback,
    Refused,
)
from game.battle.secrets import found_doors
from game.battle.systems import System
from game.board.secret_doors import false_rock, secret_doors
from game.rules import magic, mutations, psionics
from game.rules.attack import Attack, out_of_reach
from game.rules.attack_rate import attacks_left, is_loaded
from game.rules.magic import Aim
from game.rules.manoeuvres import shove_and_trip
from game.rules.reach import foes_in_range, within_blow
from game.rules.segments import order_checks
from game.rules.segments.accept_orders import apply_side_effects
from game.rules.segments.timing import pending_acts, weapon_of
from game.rules.simple_actions import SIMPLE_ACTIONS

_IS_FIGHTING = attrgetter("fighting")


def named_targets(battle: Battle, act: Act) -> list[Figure]:
    """The action's targets that are still in the battle and, under fog, in sight."""
    if not act.targets:
        return []
    known = battle.known_to(battle.figure(act.who)) if battle.fog else battle
    if act.verb is CAST:
        return magic.targets_of(known, act)
    return list(filter(_IS_FIGHTING, map(known.figure, act.targets)))


def may_retarget(battle: Battle, figure: Figure) -> bool:
    """Whether a figure whose target is gone takes the nearest. It does if its player ignored the question."""
    fallback = battle.standing_orders(figure).if_gone
    if fallback is Fallback.ASK and battle.is_player_controlled(figure) and not battle.rules.binding_orders:
        return battle.plan(figure).asked or battle.clock.segment == SEGMENTS  # then it is too late to ask
    return fallback is not Fallback.HOLD


def by_nearness(figure: Figure, foes: Iterable[Figure]) -> list[Figure]:
    return sorted(foes, key=lambda foe: (foe.status.helpless, figure.gap_to(foe)))


def in_reach(battle: Battle, figure: Figure, act: Act, candidates: list[Figure]) -> list[Figure]:
    weapon, shot, reached = weapon_of(figure, act), act.verb is SHOOT, []
    for foe in candidates:
        if shot:
            reaches = not out_of_reach(battle, Attack(figure, foe, weapon, shot))
        else:
            reaches = within_blow(battle, figure, foe, weapon)
        if reaches and foe.team != figure.team and attacks_left(battle, figure, weapon, shot, foe) > 0:
            reached.append(foe)
    return reached


def others_in_reach(battle: Battle, figure: Figure, act: Act) -> list[Figure]:
    foes = battle.known_to(figure).foes(figure) if act.verb is SHOOT else foes_in_range(battle, figure)
    return in_reach(battle, figure, act, by_nearness(figure, foes)) if foes else []


def weapon_targets(battle: Battle, figure: Figure, act: Act) -> list[Figure]:
    """The foes that the figure can attack now. With none, it holds its action."""
    if act.verb is SHOOT and not is_loaded(battle, figure, weapon_of(figure, act)):
        return []
    if targets := named_targets(battle, act):
        return in_reach(battle, figure, act, targets)
    may_pick = not act.targets or may_retarget(battle, figure)
    return others_in_reach(battle, figure, act)[:1] if may_pick else []


def manoeuvre_targets(battle: Battle, figure: Figure, act: Act) -> list[Figure]:
    """The foe that the figure can shove or trip now. With none, it holds its action."""
    foes = named_targets(battle, act)
    if not foes and may_retarget(battle, figure):
        foes = by_nearness(figure, foes_in_range(battle, figure))
    return [foe for foe in foes if not shove_and_trip.obstacle(battle, figure, act, foe)][:1]


def spell_aim(battle: Battle, figure: Figure, act: Act) -> Aim | None:
    """Where the spell would go now. With None, the figure holds its action."""
    spell, targets = magic.spell_of(battle, figure, act), named_targets(battle, act)
    choices = [targets]
    if act.targets and not targets:
        may_pick = spell.aim != "friend" and may_retarget(battle, figure)
        choices = [[foe] for foe in by_nearness(figure, battle.known_to(figure).foes(figure)) if may_pick]
    aims = (magic.aim(battle, figure, spell, choice, act.to) for choice in choices)
    aim = next((aim for aim in aims if not aim.obstacle), None)
    if aim and aim.area and battle.dungeon.discoveries:
        _leave_out_false_rock(battle, aim)
    return aim


def _leave_out_false_rock(battle: Battle, aim: Aim) -> None:
    """A spell that filled what passes for rock would give a secret door away."""
    layout, known = battle.scenario.layout, found_doors(battle.known_to(aim.caster).features)
    rock = {
        at for door in secret_doors(layout) - known for at in false_rock(layout, door)
    } - battle.occupied.keys()
    aim.area, aim.path = (tuple(at for at in squares if at not in rock) for squares in (aim.area, aim.path))


def why_held(battle: Battle, figure: Figure, act: Act) -> str:
    targets = named_targets(battle, act)
    if act.targets and not targets:
        unseen = battle.known_to(figure).figure(act.targets[0]).status.fate is Fate.UNSEEN
        return f"{act.targets[0]} is {'out of sight' if unseen else 'gone'}"
    if act.verb is PSIONIC:
        return psionics.obstacle(battle, figure, act)
    if act.verb in SHOVE_OR_TRIP:
        return shove_and_trip.obstacle(battle, figure, act, targets[0])
    if act.verb is CAST:
        return magic.aim(battle, figure, magic.spell_of(battle, figure, act), targets, act.to).obstacle
    weapon, shot = weapon_of(figure, act), act.verb is SHOOT
    if not targets[0].opposes(figure):
        return f"{targets[0].name} has changed sides"
    if attacks_left(battle, figure, weapon, shot, targets[0]) <= 0:
        return "it has no attack this round"
    attack = Attack(figure, targets[0], weapon, shot)
    return out_of_reach(battle, attack) or f"the {weapon.name} is not loaded"


def acts_instead_of_moving(battle: Battle, figure: Figure, act: Act) -> bool:
    """In a segment of surprise a figure acts if it can, and otherwise moves."""
    if act.verb is CAST:
        return bool(spell_aim(battle, figure, act))
    if act.verb is PSIONIC:
        return not psionics.obstacle(battle.known_to(figure), figure, act)
    if act.verb in (STRIKE, SHOOT):
        return bool(weapon_targets(battle, figure, act))
    if act.verb in SHOVE_OR_TRIP:
        return bool(manoeuvre_targets(battle, figure, act))
    if simple_action := SIMPLE_ACTIONS.get(act.verb):
        return not simple_action.obstacle(battle.known_to(figure), figure, act)
    return act.verb is RALLY


class ChargeSystem(System):
    """A charger whose target has fallen picks another. One with no clear run breaks off."""

    phases = (Phase.PLAN,)

    def process(self, battle: Battle) -> None:
        if battle.index.no_charges:
            return
        battle.index.no_charges = True
        for figure, act in pending_acts(battle, CHARGE):
            battle.index.no_charges = False
            if battle.known_to(figure).figure(act.targets[0]).fighting:
                continues = not battle.movement(figure).stuck
            else:
                continues = self._retarget(battle, figure, act)
            if not continues:
                self.break_off(battle, figure, act)

    def break_off(self, battle: Battle, figure: Figure, act: Act) -> None:
        """The charge becomes a plain blow, and the figure goes on at a walk."""
        plan = battle.plan(figure)
        plan.now = plan.settled = replace(plan.now, act=replace(act, verb=STRIKE))
        mutations.set_charging(battle, figure, False)

    def _retarget(self, battle: Battle, figure: Figure, act: Act) -> bool:
        known = battle.known_to(figure)
        foes = by_nearness(figure, known.foes(figure)) if may_retarget(battle, figure) else []
        for foe in foes[:3]:
            try:
                order_checks.check(known, retargeted := replace(act, targets=(foe.name,)))
            except Refused:
                continue
            battle.plan(figure).now = replace(battle.plan(figure).now, act=retargeted)
            apply_side_effects(battle, figure, retargeted)
            return True
        return False
