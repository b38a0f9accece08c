"""How well an imagined round has ended for a team.

A team's might is the harm that it could deal before it was destroyed, as in Lanchester's square law. Trading
blows takes as much from one team's might as from the other's, so only better play moves the difference, and
the weaker team gains nothing by putting the fight off.
"""

from collections.abc import Sequence
from math import prod, sqrt
from statistics import fmean

from game.battle import events as ev
from game.battle.battle import Battle
from game.battle.figure import Figure
from game.content.catalogue.records import Spell, Weapon
from game.content.scenario.goals import Aim
from game.rules import magic
from game.rules.attack import book_number, standing_ac
from game.rules.balanced.chances import on_2d6
from game.rules.morale import checks_morale, result_of

_OVERKILL = 2.0  # hit points: a figure's last one takes a whole blow to remove
_NEXT_SPELLS = (0.4, 0.2, 0.1, 0.05)  # the share of the rounds to come in which each of its best is cast
_FLEEING, _SHAKEN, _HELD, _HELD_BRIEFLY = 0.2, 0.85, 0.1, 0.6  # what is left of a figure's worth
_AFTER_A_CHECK = {"hold": 1, "fall back": _SHAKEN, "flee": _FLEEING, "surrender": 0}
_BOW = 0.8  # it cannot always shoot
_CHARGE_IN_HAND = 1.04
_LUCK = 0.7  # of the cost of a hit as the round began: by its end there is less might to lose
# In shares of all the might on the table.
_ROUT, _GOAL, _PROGRESS, _WARD = 0.05, 1.5, 0.6, 0.6
_ROLLS_A_DIE = 1.2  # since a 6 is rolled again
_UNEVADED = 0.7  # of hits


class Scales:
    """They are set once, from the battle as it stands, and then weigh any of its futures."""

    def __init__(self, battle: Battle, team: str) -> None:
        self._team = team
        self._harm: dict[str, float] = {}  # in a round, with weapons
        self._hardness: dict[str, float] = {}  # attacks for each that hits
        fighting = [figure for figure in battle.figures if figure.fighting]
        self._present = {figure.name for figure in fighting}
        for figure in battle.figures:  # the fallen too, since some rise again
            foes = battle.foes(figure) or fighting
            self._harm[figure.name] = _harm(battle, figure, foes)
            self._hardness[figure.name] = _hardness(battle, figure, foes)
        ours, theirs = self._mights(battle)
        self._whole = max(1e-9, ours + theirs)
        self._points = {
            f.name: (self._cost_of_a_point(battle, f) * (-1 if f.identity.team == team else 1), _life(f))
            for f in battle.figures
        }

    def weigh(self, battle: Battle) -> float:
        ours, theirs = self._mights(battle)
        return (ours - theirs - self._luck(battle)) / self._whole + self._goals(battle)

    def _teams(self, battle: Battle) -> list[list[tuple[float, float]]]:
        """The harm and the toughness of each of ours, and of each of theirs."""
        teams: list[list[tuple[float, float]]] = [[], []]
        checks = {each.who: _nerve(each) for each in battle.events if isinstance(each, ev.MoraleChecked)}
        for figure in battle.figures:
            if figure.fighting or (figure.escaped and figure.name in self._present):
                harm, tough = self._worth(battle, figure)
                nerve = checks.get(figure.name, checks.get(figure.side, 1)) if checks_morale(figure) else 1
                teams[figure.identity.team != self._team].append((harm * nerve, tough * nerve))
        return teams

    def _mights(self, battle: Battle) -> list[float]:
        """Supposing that its figures fall in no particular order."""
        return [
            (sum(harm for harm, _ in team) * sum(tough for _, tough in team) + sum(map(prod, team))) / 2
            for team in self._teams(battle)
        ]

    def _worth(self, battle: Battle, figure: Figure) -> tuple[float, float]:
        status, clock = figure.status, battle.clock
        harm = self._harm[figure.name] + _spellcraft(figure, battle.spells(figure))
        tough = _life(figure) * self._hardness[figure.name]
        share = 1 if figure.steady else _FLEEING if figure.fleeing else _SHAKEN
        if status.charged_in < 0:
            harm *= _CHARGE_IN_HAND
        for each in status.afflictions:
            condition, left = each.condition, each.until + 1 - clock.round
            if left <= 0:
                continue
            if condition.helpless or condition.idle:
                share = min(share, _HELD_BRIEFLY if condition.brief or left == 1 else _HELD)
            harm *= condition.attacks * (1 + 0.1 * (condition.to_hit + condition.damage))
            harm *= 0.6 if condition.bound or (condition.silent and figure.profile.caster) else 1
            wards = bool(condition.front_ac) + bool(condition.against_evil) + condition.unseen
            tough *= 1 + 0.15 * (wards + each.amount * (condition.counts == "images"))
        return harm * share, tough * share

    def _cost_of_a_point(self, battle: Battle, figure: Figure) -> float:
        """The might that goes with each of a figure's hit points. Its loss is spread over them all."""
        team = self._teams(battle)[figure.identity.team != self._team]
        harm, tough = self._worth(battle, figure)
        loss = (tough * sum(each[0] for each in team) + harm * sum(each[1] for each in team)) / 2
        return _LUCK * loss / _life(figure)

    def _luck(self, battle: Battle) -> float:
        """What the dice gave the team above its due. That averages nothing, but is much of the noise."""
        luck = 0.0
        for name, excess, blow in filter(None, (_gamble(battle, event) for event in battle.events)):
            point, life = self._points[name]
            luck += excess * min(life, blow) * point
        return luck

    def _goals(self, battle: Battle) -> float:
        if winners := battle.clock.winners:
            stake = _GOAL if battle.objectives else _ROUT
            return stake if battle.sides[winners[0]].team == self._team else -stake
        total = 0.0
        for each in battle.objectives:
            goal, gain = each.goal, 0.0
            if goal.aim in (Aim.HOLD, Aim.ESCAPE):
                gain = _PROGRESS * battle.progress(each) / goal.needed
            if goal.who and battle.has_figure(goal.who):
                health = battle.figure(goal.who).health
                gain += _WARD * max(0, health.hp) / health.full * (-1 if goal.aim is Aim.SLAY else 1)
            total += gain if each.team == self._team else -gain
        return total


def _life(figure: Figure) -> float:
    """Some fight on below 0."""
    return max(0, figure.health.hp) + _OVERKILL


def _nerve(check: ev.MoraleChecked) -> float:
    """What a figure that must make this check is worth, on average over the faces of the die."""
    over = sum(number for _, number in check.modifiers) - check.score
    return sqrt(fmean(_AFTER_A_CHECK[result_of(face + over)] ** 2 for face in range(3, 100, 5)))


def _gamble(battle: Battle, event: ev.Event) -> tuple[str, float, float] | None:
    """Of a roll that a blow hangs on: the target, how far it beat the odds, and the harm at stake."""
    if isinstance(event, ev.RolledToHit):
        attacker, chance = battle.figure(event.who), max(0, min(20, 21 - event.needed)) / 20
        return event.target, event.hit - chance, _blow(attacker, _weapon(attacker, event.weapon))
    if isinstance(event, ev.RolledAccuracy):
        injury = _injury(battle, battle.figure(event.who), battle.figure(event.target))
        return event.target, event.hit - float(on_2d6(event.needed)), _UNEVADED * injury
    if isinstance(event, ev.RolledEvasion):
        injury = _injury(battle, battle.figure(event.by), battle.figure(event.who))
        return event.who, float(on_2d6(event.needed)) - event.evaded, injury
    return None


def _injury(battle: Battle, attacker: Figure, target: Figure) -> float:
    own, theirs = battle.rules.numbers(attacker), battle.rules.numbers(target)
    assert own and theirs
    return max(0.5, own.dice * _ROLLS_A_DIE * (3.5 + own.each_die) - theirs.resistance)


def _weapon(figure: Figure, title: str) -> Weapon:
    return next((each for each in figure.profile.weapons if each.title == title), figure.gear.in_hand)


def _blow(figure: Figure, weapon: Weapon) -> float:
    dice = fmean(each.mean for each in (weapon.damage, *weapon.routine))
    return max(1, dice + weapon.plus + figure.profile.strength_damage * weapon.melee)


def _chance(needed: float) -> float:
    return max(0.08, min(1, (21 - needed) / 20))


def _harm(battle: Battle, figure: Figure, foes: Sequence[Figure]) -> float:
    if numbers := battle.rules.numbers(figure):
        blow = fmean(_injury(battle, figure, foe) for foe in foes)
        return numbers.attacks * float(on_2d6(numbers.accuracy)) * blow
    profile = figure.profile
    needed = book_number(profile.to_hit, round(fmean(map(standing_ac, foes))))

    def harm(weapon: Weapon) -> float:
        rate = (len(weapon.routine) + profile.blows) if weapon.melee else _BOW * weapon.shots / weapon.every
        bonus = weapon.plus + (profile.strength_hit if weapon.melee else profile.reaction)
        return rate * _chance(needed - bonus) * _blow(figure, weapon) * (1.7 if weapon.rider else 1)

    return max(harm(each) for each in profile.weapons if figure.gear.ammo.get(each.title, 1))


def _hardness(battle: Battle, figure: Figure, foes: Sequence[Figure]) -> float:
    if numbers := battle.rules.numbers(figure):
        evaded = float(on_2d6(numbers.evasion)) * min(1, numbers.defences / 2)
        injury = fmean(_injury(battle, foe, figure) for foe in foes)
        return (1 + numbers.resistance / 2 / injury) / (1 - 0.8 * evaded)
    return 1 / fmean(_chance(book_number(foe.profile.to_hit, standing_ac(figure))) for foe in foes)


def _spellcraft(figure: Figure, spells: Sequence[Spell]) -> float:
    """The harm that its spells add to each round, in hit points."""
    if not spells:
        return 0
    powers = sorted((_power(figure, spell) for spell in spells), reverse=True)
    return sum(share * power for share, power in zip(_NEXT_SPELLS, powers, strict=False))


def _power(figure: Figure, spell: Spell) -> float:
    if not magic.is_harmful(spell):
        return 2
    level = min(spell.lists.values(), default=2)
    return (2 + level + figure.profile.casting_level / 2) * (1.8 if spell.area or spell.most > 1 else 1)
