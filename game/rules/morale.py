"""Morale checks: when figures make them, and what a failure does."""

from collections.abc import Sequence
from operator import attrgetter

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Fate, Group, Leader, Morale, Nerve, Phase, Side, Summoned
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.battle.last_ending import last_ending
from game.battle.orders import Go
from game.battle.state import BattleState
from game.battle.systems import System
from game.board.geometry import distance
from game.board.layout import Square
from game.board.paths import reachable_squares
from game.content.catalogue.records import Condition
from game.rules import mutations
from game.rules.dungeon.rousing import FIGHT_NOISE, hears, members_of, send_for_help
from game.rules.manoeuvres.conditions import is_off_balance
from game.rules.monster_powers.holds import is_holding
from game.rules.reach import engaged_with, gap_from, in_melee_range, sees
from game.rules.routes import can_leave_map, is_vacant, walker_for

FALL_BACK_FEET, _RUNNING_FEET = 20.0, 90.0
ROUTED = Condition("routed", flees=True)  # a referee has made it flee, with no way off the map
Term = tuple[str, int]
HALF_LOST: Term = ("half beaten", 15)
LEADER_LOST: Term = ("leader lost", 30)
LEADER_HELPLESS: Term = ("leader helpless", 10)
QUARTER_LOST: Term = ("a quarter lost", 5)
_IS_ANIMAL = attrgetter("profile.temperament.animal")
_RESULTS = ((0, "hold"), (15, "fall back"), (50, "flee"))  # each with the greatest margin of failure
MoraleGroup = Side | Group  # those who check together: a group, or those of a side that are in none
MoraleResult = tuple[list[Figure], str, str]  # who checked, the result, and the cause


def score(figures: list[Figure]) -> int:
    """The morale score, from the leader's hit dice and charisma, or else the best figure's."""
    best = max(figure.profile.hit_dice for figure in [f for f in figures if f.profile.leader] or figures)
    loyalty = max((f.profile.loyalty for f in figures if f.profile.leader), default=0)
    return (
        50
        + 5 * max(0, best.dice - 1)
        + max(0, best.plus)
        + min(each.profile.morale for each in figures)
        + loyalty
    )


def result_of(failed_by: int) -> str:
    return next((result for limit, result in _RESULTS if failed_by <= limit), "surrender")


def checks_morale(figure: Figure) -> bool:
    return Morale in figure.components and figure.able and not figure.charmed


def _is_wary(figure: Figure) -> bool:
    return figure.profile.temperament.animal and not (figure.profile.hungry or figure.profile.lair)


def may_take_fright(figure: Figure) -> bool:
    """Whether the figure would check morale on first being outnumbered."""
    return _is_wary(figure) and checks_morale(figure) and not figure.components[Morale].outnumbered


def _group_of(battle: Battle, figure: Figure) -> MoraleGroup:
    return battle.dungeon.group_of.get(figure.name) or battle.sides[figure.own_side]


def _members(battle: Battle, group: MoraleGroup) -> list[Figure]:
    """Without those lost in an earlier fight, after which the referee has played on."""
    members = _all_members(battle, group)
    if ending := last_ending(battle):
        return [each for each in members if not (each.name in ending.earlier_losses and each.is_casualty)]
    return members


def _all_members(battle: Battle, group: MoraleGroup) -> list[Figure]:
    """A figure that has been charmed away is still a member, and counts as a loss."""
    if isinstance(group, Group):
        return sorted(members_of(battle, group), key=lambda each: each.name)
    grouped, side = battle.dungeon.group_of, group.name
    return [
        f
        for f in battle.figures
        if f.own_side == side and Summoned not in f.components and f.name not in grouped
    ]


def _groups(battle: Battle, side: str) -> list[MoraleGroup]:
    return [battle.sides[side], *(each for each in battle.dungeon.groups if each.side == side)]


def recount_losses(battle: Battle, name: str) -> None:
    """Call when a lost figure is restored, so that the side's next loss triggers a check again."""
    for group in _groups(battle, name):
        lost = [figure for figure in _members(battle, group) if figure.is_casualty]
        group.losses = min(group.losses, len(lost))
        group.leaders_lost = min(group.leaders_lost, sum(figure.profile.leader for figure in lost))


def _count_friends_and_foes(battle: Battle, figure: Figure) -> tuple[int, int]:
    """Under fog, only known foes count. Nor does a stranger that its group can neither see nor hear."""
    figures = battle.known_to(figure).figures
    if battle.dungeon.groups:
        group = _group_of(battle, figure)
        own = [each for each in _members(battle, group) if each.able]
        figures = [
            f for f in figures if f in own or (not f.in_lair and any(_perceives(battle, o, f) for o in own))
        ]
    able = [other.opposes(figure) for other in figures if other.fighting and not other.incapacitated]
    return able.count(False), able.count(True)


def _perceives(battle: Battle, figure: Figure, other: Figure) -> bool:
    return sees(battle, figure, other) or hears(battle, figure, other.at, FIGHT_NOISE)


def _wound_modifier(figure: Figure) -> Term | None:
    lost = 1 - figure.health.hp / figure.health.full
    return HALF_LOST if lost >= 0.5 else QUARTER_LOST if lost >= 0.25 else None


def _roll_check(battle: Battle, who: str, figures: list[Figure], base: int, trigger: Term | None) -> str:
    group, (friends, foes) = _group_of(battle, figures[0]), _count_friends_and_foes(battle, figures[0])
    modifiers = [trigger] if trigger else []
    suffered = group.bled or any(figure.is_casualty for figure in _members(battle, group))
    if suffered and not group.drew_blood:
        modifiers.append(("all one way", 10))
    if group.drew_blood and not suffered:
        modifiers.append(("unscathed", -20))
    if foes >= 3 * friends:
        modifiers.append(("three to one", 20))
    bonuses = {each.name: -each.morale for figure in figures for each in figure.conditions if each.morale}
    modifiers += bonuses.items()
    group_name = group.name if who in battle.sides and group.name != who else ""
    penalty = sum(number for _, number in modifiers)
    why = RollReason("checks morale", needs_at_most=base - penalty)
    face = battle.dice.morale(battle.dice.roller_for(group_name or who, who, "morale"), why)
    roll = face if isinstance(face, int) else None
    result = str(face) if roll is None else result_of(roll + penalty - base)
    battle.emit(events.MoraleChecked(who, result, roll, base, tuple(modifiers), group_name))
    return result


def _apply_result(battle: Battle, figures: list[Figure], result: str, why: str) -> None:
    if result == "hold":
        return
    for figure in figures:
        if result == "surrender" and not figure.profile.temperament.animal:
            mutations.explain(battle, figure, f"It gave up: {why}.")
            mutations.retire(battle, figure, Fate.SURRENDERED)
        else:
            nerve = Nerve.FALLING_BACK if result == "fall back" else Nerve.FLEEING
            mutations.explain(battle, figure, f"It is {nerve}: {why}.")
            shake(battle, figure, nerve)


def shake(battle: Battle, figure: Figure, nerve: Nerve) -> None:
    if morale := figure.components.get(Morale):
        morale.shaken_in = battle.clock.round
    mutations.set_nerve(battle, figure, nerve)
    if figure.fleeing:
        force_retreat(battle, figure)


def check_now(battle: Battle, figures: list[Figure]) -> None:
    """A check that a referee calls for. Each group rolls once, and one that holds steadies its shaken."""
    by_group: dict[tuple[str, str], list[Figure]] = {}
    for figure in figures:
        by_group.setdefault((figure.own_side, _group_of(battle, figure).name), []).append(figure)
    for (side, _), subjects in by_group.items():
        members = _members(battle, _group_of(battle, subjects[0]))
        beaten = 2 * sum(each.is_casualty for each in members) > len(members)
        who = side if subjects[1:] else subjects[0].name
        result = _roll_check(battle, who, subjects, score(subjects), HALF_LOST if beaten else None)
        _apply_result(battle, subjects, result, "its nerve failed")
        for figure in subjects if result == "hold" else ():
            mutations.set_nerve(battle, figure, Nerve.STEADY)


def force_retreat(battle: Battle, figure: Figure) -> None:
    """Give a shaken figure the move that its fear dictates, whoever commands it."""
    known = battle.known_to(figure)
    if figure.status.nerve is Nerve.FALLING_BACK:
        mutations.set_move(
            battle.movement(figure), _move_away(known, figure, FALL_BACK_FEET, engaged_with(known, figure))
        )
    elif (figure.rate or is_off_balance(figure) or is_holding(figure)) and can_leave_map(known, figure):
        mutations.set_move(battle.movement(figure), Go(figure.name, leave=True))
    elif ROUTED in figure.conditions:
        mutations.set_move(battle.movement(figure), _move_away(known, figure, _RUNNING_FEET, ()))
    elif figure.panicked:
        mutations.explain(battle, figure, "It cannot get away, and cowers.")
    elif help_at := send_for_help(battle, figure):
        mutations.set_move(battle.movement(figure), Go(figure.name, help_at, why="It is running for help."))
    elif figure.profile.temperament.animal:
        mutations.explain(battle, figure, "It is cornered, and turns at bay.")
        mutations.set_nerve(battle, figure, Nerve.STEADY, at_bay=True)
    else:
        mutations.explain(battle, figure, "It gave up: it could neither win nor get away.")
        mutations.retire(battle, figure, Fate.SURRENDERED)


def _move_away(state: BattleState, figure: Figure, feet: float, engaged: Sequence[Figure]) -> Go | None:
    """A move as far from the enemy as possible that stays in the melee range of the `engaged` foes."""
    threats = sorted((foe for foe in state.foes(figure) if foe.able), key=figure.gap_to)[:4]
    reachable = reachable_squares(state.board, figure.at, feet, walker_for(state, figure))
    free = (at for at in reachable if is_vacant(state, figure, at))
    squares = [at for at in free if all(in_melee_range(state, figure, foe, at) for foe in engaged)]

    def safety(at: Square) -> tuple[float, float]:
        return min((gap_from(state, figure, foe, at) for foe in threats), default=0), -distance(figure.at, at)

    best = max(squares, key=safety, default=figure.at)
    return Go(figure.name, to=best) if best != figure.at else None


def shaken_in_sight(state: BattleState, leader: Figure) -> list[Figure]:
    shaken = [f for f in state.figures if f.side == leader.side and f.able and not f.steady]
    return [f for f in shaken if not f.panicked and sees(state, leader, f)]


def rally(battle: Battle, leader: Figure) -> None:
    """Every shaken figure in the leader's sight, the leader included, gets a new check."""
    leader.components[Leader].rallied_in = battle.clock.round
    battle.emit(events.Rallying(leader.name))
    if shaken := shaken_in_sight(battle, leader):
        members = _members(battle, _group_of(battle, leader))
        beaten = 2 * sum(figure.is_casualty for figure in members) > len(members)
        result = _roll_check(battle, leader.side, shaken, score([leader]), HALF_LOST if beaten else None)
        _apply_result(battle, shaken, result, f"{leader.name} could not steady them")
        for figure in shaken if result == "hold" else ():
            mutations.explain(battle, figure, f"It rallied to {leader.name}.")
            mutations.set_nerve(battle, figure, Nerve.STEADY)


class MoraleSystem(System):
    phases = (Phase.MORALE,)

    def process(self, battle: Battle) -> None:
        # Every side rolls before any of them runs, so that the order of the sides cannot matter.
        results = []
        for side in sorted(battle.sides):
            for group in _groups(battle, side):
                results += self._check_group(battle, side, group)
        for figures, result, why in results:
            _apply_result(battle, figures, result, why)
        for figure, morale in battle.fighting(Morale):
            falling_back = not (figure.steady or figure.fleeing)
            if falling_back and morale.shaken_in < battle.clock.round and figure.able:
                mutations.explain(battle, figure, "It gave ground for a round, and has steadied.")
                mutations.set_nerve(battle, figure, Nerve.STEADY)

    def _check_group(self, battle: Battle, side: str, group: MoraleGroup) -> list[MoraleResult]:
        members = _members(battle, group)
        trigger = self._update_losses(group, members)
        if not trigger and len(members) > 1 and not any(map(_IS_ANIMAL, members)):
            return []
        if not (subjects := [f for f in members if checks_morale(f) and not (f.fleeing or f.in_lair)]):
            return []
        able = [figure for figure in members if not figure.beaten]
        if trigger:
            whole = "side" if group.name == side else "group"
            why = f"most of its {whole} is lost" if trigger is HALF_LOST else "its leader is lost"
            return [(subjects, _roll_check(battle, side, subjects, score(able), trigger), why)]
        if len(members) == 1 and not group.lone_checked and _wound_modifier(members[0]) is HALF_LOST:
            group.lone_checked = True
            result = _roll_check(battle, able[0].name, able, score(able), HALF_LOST)
            return [(able, result, "it is alone and badly hurt")]
        return self._check_animals(battle, side, subjects)

    def _update_losses(self, group: MoraleGroup, members: list[Figure]) -> Term | None:
        """Record its losses, and return the worst new one that triggers a check."""
        lost = [figure for figure in members if figure.is_casualty]
        leaders = [figure for figure in lost if figure.profile.leader]
        triggers = []
        if len(lost) > group.losses and 2 * len(lost) > len(members):
            triggers.append(HALF_LOST)
        if len(leaders) > group.leaders_lost:
            triggers.append(LEADER_HELPLESS if all(each.fighting for each in leaders) else LEADER_LOST)
        group.losses, group.leaders_lost = len(lost), len(leaders)
        return max(triggers, key=lambda shock: shock[1]) if triggers else None

    def _check_animals(self, battle: Battle, side: str, subjects: list[Figure]) -> list[MoraleResult]:
        wary = list(filter(_is_wary, subjects))
        if not wary:
            return []
        friends, foes = _count_friends_and_foes(battle, subjects[0])
        if foes > friends and not all(animal.components[Morale].outnumbered for animal in wary):
            for animal in wary:
                animal.components[Morale].outnumbered = True
            return [(wary, _roll_check(battle, side, wary, score(wary), None), "it is outnumbered")]
        # Wounds from the segments of surprise count in the next round.
        since = battle.clock.round - (battle.clock.round == battle.clock.surprise_round + 1)
        hurt = [animal for animal in wary if animal.health.hurt_in >= since]
        results = {f: _roll_check(battle, f.name, [f], score([f]), _wound_modifier(f)) for f in hurt}
        return [([animal], result, "it is hurt") for animal, result in results.items()]
