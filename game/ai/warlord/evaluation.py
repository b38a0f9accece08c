"""Scoring the end of a rollout for a team.

A team's strength is the damage that it could deal before it is destroyed, as in Lanchester's square law. An
even exchange of blows takes as much from one team's strength as from the other's, so only better play changes
the difference, and the weaker team gains nothing by delay.
"""

from collections.abc import Sequence
from math import prod, sqrt
from statistics import fmean

from game.ai.veteran.threat import hit_chance
from game.battle import events as ev
from game.battle.battle import Battle
from game.battle.figure import Figure
from game.content.catalogue.records import Spell, Weapon
from game.content.scenario.goals import GoalKind
from game.rules import magic
from game.rules.attack import front_ac, matrix_number
from game.rules.balanced.chances import on_2d6
from game.rules.morale import checks_morale, result_of

_OVERKILL = 2.0  # hit points: a figure's last one takes a whole blow to remove
_SPELL_SHARES = (0.4, 0.2, 0.1, 0.05)  # the share of the rounds to come in which each of its best is cast
_FLEEING, _SHAKEN, _HELD, _HELD_BRIEFLY = 0.2, 0.85, 0.1, 0.6  # the share left of a figure's value
_SHARE_BY_MORALE_RESULT = {"hold": 1, "fall back": _SHAKEN, "flee": _FLEEING, "surrender": 0}
_MISSILE_SHARE = 0.8  # it cannot always shoot
_UNUSED_CHARGE_FACTOR = 1.04
_LUCK_SHARE = 0.7  # of the cost of a hit as the round began: by its end there is less strength to lose
# In shares of both teams' total strength.
_WIN_SCORE, _GOAL_SCORE, _PROGRESS_SCORE, _WARD_SCORE = 0.05, 1.5, 0.6, 0.6
_ROLLS_PER_DIE = 1.2  # since a 6 is rolled again
_UNEVADED = 0.7  # the share of hits


class Evaluator:
    """Calibrated once from the present battle, and then used to score any of its rollouts."""

    def __init__(self, battle: Battle, team: str) -> None:
        self._team = team
        self._damage: dict[str, float] = {}  # in a round, with weapons
        self._defence: dict[str, float] = {}  # attacks needed for each hit
        fighting = [figure for figure in battle.figures if figure.fighting]
        self._present = {figure.name for figure in fighting}
        for figure in battle.figures:  # the fallen too, since some rise again
            foes = battle.foes(figure) or fighting
            self._damage[figure.name] = _damage_per_round(battle, figure, foes)
            self._defence[figure.name] = _attacks_per_hit(battle, figure, foes)
        ours, theirs = self._strengths(battle)
        self._total_strength = max(1e-9, ours + theirs)
        self._point_values = {
            f.name: (self._point_value(battle, f), _effective_hp(f)) for f in battle.figures
        }

    def score(self, battle: Battle) -> float:
        ours, theirs = self._strengths(battle)
        return (ours - theirs - self._luck(battle)) / self._total_strength + self._goal_score(battle)

    def _teams(self, battle: Battle) -> list[list[tuple[float, float]]]:
        """Each figure's damage and toughness: our team's, and then the enemy's."""
        teams: list[list[tuple[float, float]]] = [[], []]
        checks = {e.who: _morale_share(e) for e in battle.events if isinstance(e, ev.MoraleChecked)}
        for figure in battle.figures:
            if figure.fighting or (figure.escaped and figure.name in self._present):
                damage, tough = self._damage_and_toughness(battle, figure)
                nerve = checks.get(figure.name, checks.get(figure.side, 1)) if checks_morale(figure) else 1
                teams[figure.identity.team != self._team].append((damage * nerve, tough * nerve))
        return teams

    def _strengths(self, battle: Battle) -> list[float]:
        """Assumes that a team's figures fall in random order."""
        return [
            (sum(damage for damage, _ in team) * sum(tough for _, tough in team) + sum(map(prod, team))) / 2
            for team in self._teams(battle)
        ]

    def _damage_and_toughness(self, battle: Battle, figure: Figure) -> tuple[float, float]:
        status, clock = figure.status, battle.clock
        if figure.name not in self._damage:  # it has come since the calibration
            foes = battle.foes(figure) or [figure]
            self._damage[figure.name] = _damage_per_round(battle, figure, foes)
            self._defence[figure.name] = _attacks_per_hit(battle, figure, foes)
        damage = self._damage[figure.name] + _spell_damage(figure, battle.spells(figure))
        tough = _effective_hp(figure) * self._defence[figure.name]
        share = 1 if figure.steady else _FLEEING if figure.fleeing else _SHAKEN
        if status.charged_in < 0:
            damage *= _UNUSED_CHARGE_FACTOR
        for each in status.afflictions:
            condition, left = each.condition, each.until + 1 - clock.round
            if left <= 0:
                continue
            if condition.helpless or condition.idle:
                share = min(share, _HELD_BRIEFLY if condition.brief or left == 1 else _HELD)
            damage *= condition.attacks * (1 + 0.1 * (condition.to_hit + condition.damage))
            damage *= 0.6 if condition.bound or (condition.silent and figure.profile.caster) else 1
            protections = bool(condition.front_ac) + bool(condition.against_evil) + condition.unseen
            tough *= 1 + 0.15 * (protections + each.amount * (condition.counts == "images"))
        return damage * share, tough * share

    def _point_value(self, battle: Battle, figure: Figure) -> float:
        """The change in our lead when a figure loses a hit point. Its loss is spread evenly over them."""
        team = self._teams(battle)[figure.identity.team != self._team]
        damage, tough = self._damage_and_toughness(battle, figure)
        loss = (tough * sum(each[0] for each in team) + damage * sum(each[1] for each in team)) / 2
        return _LUCK_SHARE * loss / _effective_hp(figure) * (-1 if figure.identity.team == self._team else 1)

    def _luck(self, battle: Battle) -> float:
        """What the dice gave the team above the mean. It averages zero, so removing it reduces the noise."""
        luck = 0.0
        for name, excess, blow in filter(None, (_roll_luck(battle, event) for event in battle.events)):
            point, hp = self._point_values.get(name, (0, 0))
            luck += excess * min(hp, blow) * point
        return luck

    def _goal_score(self, battle: Battle) -> float:
        if winners := battle.clock.winners:
            stake = _GOAL_SCORE if battle.objectives else _WIN_SCORE
            return stake if battle.sides[winners[0]].team == self._team else -stake
        total = 0.0
        for each in battle.objectives:
            goal, gain = each.goal, 0.0
            if goal.aim in (GoalKind.HOLD, GoalKind.ESCAPE):
                gain = _PROGRESS_SCORE * battle.progress(each) / goal.needed
            if goal.who and battle.has_figure(goal.who):
                health = battle.figure(goal.who).health
                gain += (
                    _WARD_SCORE * max(0, health.hp) / health.full * (-1 if goal.aim is GoalKind.SLAY else 1)
                )
            total += gain if each.team == self._team else -gain
        return total


def _effective_hp(figure: Figure) -> float:
    """Some figures fight on below 0 hit points."""
    return max(0, figure.health.hp) + _OVERKILL


def _morale_share(check: ev.MoraleChecked) -> float:
    """The share of its value that a figure keeps after this check, over all the faces of the die."""
    over = sum(number for _, number in check.modifiers) - check.score
    return sqrt(fmean(_SHARE_BY_MORALE_RESULT[result_of(face + over)] ** 2 for face in range(3, 100, 5)))


def _roll_luck(battle: Battle, event: ev.Event) -> tuple[str, float, float] | None:
    """For a roll that decides a hit: the target, the result less its chance, and the damage at stake."""
    if isinstance(event, ev.RolledToHit):
        attacker, chance = battle.figure(event.who), hit_chance(event.needed)
        return event.target, event.hit - chance, _mean_damage(attacker, _weapon(attacker, event.weapon))
    if isinstance(event, ev.RolledAccuracy):
        injury = _injury(battle, battle.figure(event.who), battle.figure(event.target))
        return event.target, event.hit - float(on_2d6(event.needed)), _UNEVADED * injury
    if isinstance(event, ev.RolledEvasion):
        injury = _injury(battle, battle.figure(event.by), battle.figure(event.who))
        return event.who, float(on_2d6(event.needed)) - event.evaded, injury
    return None


def _injury(battle: Battle, attacker: Figure, target: Figure) -> float:
    own, theirs = battle.rules.build_numbers(attacker), battle.rules.build_numbers(target)
    assert own and theirs
    return max(0.5, own.dice * _ROLLS_PER_DIE * (3.5 + own.each_die) - theirs.resistance)


def _weapon(figure: Figure, title: str) -> Weapon:
    return next((each for each in figure.profile.weapons if each.title == title), figure.gear.in_hand)


def _mean_damage(figure: Figure, weapon: Weapon) -> float:
    dice = fmean(each.mean for each in (weapon.damage, *weapon.routine))
    return max(1, dice + weapon.plus + figure.profile.strength_damage * weapon.melee)


def _chance(needed: float) -> float:
    return max(0.08, min(1, (21 - needed) / 20))


def _damage_per_round(battle: Battle, figure: Figure, foes: Sequence[Figure]) -> float:
    if numbers := battle.rules.build_numbers(figure):
        blow = fmean(_injury(battle, figure, foe) for foe in foes)
        return numbers.attacks * float(on_2d6(numbers.accuracy)) * blow
    profile = figure.profile
    needed = matrix_number(profile.to_hit, round(fmean(map(front_ac, foes))))

    def damage(weapon: Weapon) -> float:
        shots = _MISSILE_SHARE * weapon.shots / weapon.every
        rate = len(weapon.routine) + profile.blows if weapon.melee else shots
        bonus = weapon.plus + (profile.strength_hit if weapon.melee else profile.reaction)
        return (
            rate * _chance(needed - bonus) * _mean_damage(figure, weapon) * (1.7 if weapon.every_rider else 1)
        )

    return max(damage(each) for each in profile.weapons if figure.gear.ammo.get(each.title, 1))


def _attacks_per_hit(battle: Battle, figure: Figure, foes: Sequence[Figure]) -> float:
    if numbers := battle.rules.build_numbers(figure):
        evaded = float(on_2d6(numbers.evasion)) * min(1, numbers.defences / 2)
        injury = fmean(_injury(battle, foe, figure) for foe in foes)
        return (1 + numbers.resistance / 2 / injury) / (1 - 0.8 * evaded)
    return 1 / fmean(_chance(matrix_number(foe.profile.to_hit, front_ac(figure))) for foe in foes)


def _spell_damage(figure: Figure, spells: Sequence[Spell]) -> float:
    """The damage that its spells add to each round, in hit points."""
    if not spells:
        return 0
    powers = sorted((_spell_power(figure, spell) for spell in spells), reverse=True)
    return sum(share * power for share, power in zip(_SPELL_SHARES, powers, strict=False))


def _spell_power(figure: Figure, spell: Spell) -> float:
    if not magic.is_harmful(spell):
        return 2
    level = spell.level or 2
    return (2 + level + figure.profile.casting_level / 2) * (1.8 if spell.area or spell.most > 1 else 1)
