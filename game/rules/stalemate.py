"""Detecting a battle that nothing could still decide. In any doubt, the battle goes on."""

from collections.abc import Iterator
from functools import cached_property

from game.battle.battle import Battle
from game.battle.components import Charmed, Spellbook
from game.battle.figure import Figure
from game.battle.objectives import Objective
from game.board.board import board_of
from game.board.connections import Connections, connections_of
from game.board.regions import Mask
from game.content.scenario.goals import GoalKind
from game.rules import harm_sources, magic, morale, psionics
from game.rules.dungeon.rousing import rouse_figure
from game.rules.magic.effects.summon import PendingSummons

_ANY_RANGE = 10_000  # feet
NO_MEANS = "nobody had anything left that could hurt a foe"
NO_WAY = "nobody could get at a foe that it could hurt"
UNDER_FOG = "nobody could hurt anybody"  # reveals nothing about hidden figures


def find_stalemate(battle: Battle) -> str:
    """Why the battle can never be decided, or "". If only those in lairs could decide it, this wakes them."""
    if _has_easy_fight(battle):
        return ""
    reach, figures = _Reachability(battle), battle.combatants
    waiting = [each for each in figures if each.in_lair and not battle.is_player_controlled(each)]
    if any(reach.threatens(each) for each in figures if not (each.in_lair and each in waiting)):
        return ""
    if _is_unsettled(battle) or any(map(reach.could_meet, battle.objectives)):
        return ""
    if woken := list(filter(reach.threatens, waiting)):
        for figure in woken:
            rouse_figure(battle, figure, "it grew tired of waiting")
        return ""
    if battle.fog:
        return UNDER_FOG
    armed = any(reach.has_means(each, foe) for each in figures for foe in reach.foes(each))
    return NO_WAY if armed else NO_MEANS


def _with_doors_open(battle: Battle) -> Connections:
    layout = battle.board.layout
    all_doors = frozenset(range(len(layout.doors)))
    return connections_of(board_of(layout, all_doors) if all_doors else battle.board)


def _has_easy_fight(battle: Battle) -> bool:
    """A quick test for a figure that could walk up to a foe whom any weapon hurts."""
    for figure in battle.combatants:
        if figure.profile.move and not (figure.in_lair or figure.profile.temperament.animal):
            foe = next(iter(battle.foes(figure)), None)
            if foe and not foe.profile.hurt_by:
                return _with_doors_open(battle).connected(figure.at, foe.at)
    return False


def _is_unsettled(battle: Battle) -> bool:
    """Whether anyone may yet arrive, flee, fall or be trapped without another blow."""
    traps = (c for z in battle.zones for c in (z.effect.condition, z.effect.if_saved, z.effect.if_strong))
    failing = (not figure.steady or figure.health.hp <= 0 for figure in battle.combatants)
    return (
        bool(battle.pending_arrivals or battle.query(PendingSummons))
        or any(failing)
        or any(_is_still_being_hurt(battle, figure) for figure in battle.combatants)
        or any(zone.barrier for zone in battle.zones)  # a lull will end it
        or any(each and each.disables for each in traps)
    )


def _is_still_being_hurt(battle: Battle, figure: Figure) -> bool:
    passing = (each.condition for each in figure.status.afflictions if each.until < battle.clock.max_rounds)
    return any(each.hurts_each_round or each.assailant for each in passing)


class _Reachability:
    def __init__(self, battle: Battle) -> None:
        self._battle, self._doors_open = battle, _with_doors_open(battle)
        self._regions: dict[Figure, tuple[Connections, Mask]] = {}

    def foes(self, figure: Figure) -> Iterator[Figure]:
        """A figure whose charm could end is a possible foe of everyone."""
        changeable = self._may_change_side
        for other in self._battle.combatants:
            may_turn = other is not figure and (figure in changeable or other in changeable)
            if may_turn or other.opposes(figure):
                yield other

    @cached_property
    def _may_change_side(self) -> set[Figure]:
        battle = self._battle
        charmed = {figure for figure, _ in battle.fighting(Charmed)}
        spells = (spell for _, spellbook in battle.fighting(Spellbook) for spell in spellbook.spells)
        if not charmed or any(kind.aimed_at == "magic" for each in spells for kind in magic.kinds_of(each)):
            return charmed
        last = battle.clock.max_rounds
        charms = ((f, each) for f in charmed for each in f.status.afflictions if each.condition.charmed)
        return {f for f, each in charms if each.until < last or each.condition.ends_when_hurt or each.zone}

    def _can_move(self, figure: Figure) -> bool:
        return bool(figure.profile.move or figure.profile.fly or self._battle.rules.build_numbers(figure))

    def _opens_doors(self, figure: Figure) -> bool:
        return self._can_move(figure) and not figure.profile.temperament.animal

    @cached_property
    def _door_openers(self) -> Mask:
        return self._doors_open.grid.mask(f.at for f in self._battle.combatants if self._opens_doors(f))

    def _region(self, figure: Figure) -> tuple[Connections, Mask]:
        """The map as it could become, and every square on it that the figure could reach."""
        if figure not in self._regions:
            board = self._doors_open
            if not self._opens_doors(figure) and not board.part(figure.at) & self._door_openers:
                board = connections_of(self._battle.board)
            squares = board.part(figure.at) if self._can_move(figure) else board.grid.mask(figure.squares)
            self._regions[figure] = board, squares
        return self._regions[figure]

    def could_meet(self, objective: Objective) -> bool:
        """Goals to slay, protect or rout need a blow, so `threatens` covers them."""
        goal = objective.goal
        if self._battle.sides[objective.side].out:
            return False
        if goal.aim not in (GoalKind.HOLD, GoalKind.ESCAPE):
            return goal.aim is GoalKind.LAST
        squares = self._doors_open.grid.mask(goal.squares(self._battle.board.layout))
        team = (f for f in self._battle.combatants if f.identity.team == objective.team or f.charmed)
        return any(region & squares for _, region in map(self._region, team))

    def threatens(self, figure: Figure) -> bool:
        return any(self._could_hurt(figure, foe) for foe in self.foes(figure))

    def has_means(self, figure: Figure, foe: Figure) -> bool:
        return any(self._attack_means(figure, foe))

    def _attack_means(self, figure: Figure, foe: Figure) -> tuple[bool, int, bool]:
        """Whether it has a melee weapon, its longest range in feet, and whether it has an area spell."""
        battle, own, theirs = self._battle, figure.profile, foe.profile
        if not battle.rules.has_weapon_immunity:
            return True, _ANY_RANGE * (own.build.advantage == "shoot"), False
        weapons = harm_sources.weapons_against(own, figure.gear.ammo, theirs)
        spells = harm_sources.spells_against(own, battle.spells(figure), theirs)
        feet = [each.ranges[2] for each in weapons if each.ranges]
        feet += [max(1, each.reach(own.level_for(each))) for each in spells]
        modes = harm_sources.modes_against(psionics.attack_points(battle, figure), theirs)
        feet += [each.range for each in modes]
        if battle.fog and morale.may_take_fright(foe):  # merely by seeing its foes
            feet.append(_ANY_RANGE)
        return any(each.melee for each in weapons), max(feet, default=0), any(each.area for each in spells)

    def _could_hurt(self, figure: Figure, foe: Figure) -> bool:
        (board, ours), (their_board, theirs) = self._region(figure), self._region(foe)
        if ours & theirs:
            return not foe.profile.hurt_by or self.has_means(figure, foe)
        lines = self._doors_open if self._door_openers else board
        if not lines.only_trees_between(ours, theirs):
            return False
        blow, feet, area = self._attack_means(figure, foe)
        board = lines if their_board is lines else board
        if area or (blow and board.within_melee_range(ours, theirs)):
            return True
        return feet > 0 and lines.within_sight(ours, theirs, feet)
