"""Whether anything could still decide a battle. In any doubt, something could."""

from collections.abc import Iterator
from functools import cached_property

from game.battle.battle import Battle
from game.battle.components import Charmed, Spellbook
from game.battle.figure import Figure
from game.battle.objectives import Objective
from game.board.board import board_of
from game.board.connections import Connections, connections_of
from game.board.regions import Mask
from game.content.scenario.goals import Aim
from game.rules import harm_sources, magic, morale, mutations, psionics

_ANY_RANGE = 10_000  # feet
NO_MEANS = "nobody had anything left that could hurt a foe"
NO_WAY = "nobody could get at a foe that it could hurt"
UNDER_FOG = "nobody could hurt anybody"  # which says nothing of where hidden figures are, or what they have


def review(battle: Battle) -> str:
    """Why the battle can never be decided, or nothing if it may yet be.

    If only those who wait in a lair could decide it, they are roused.
    """
    if _plainly_goes_on(battle):
        return ""
    prospects, figures = _Prospects(battle), battle.combatants
    waiting = [each for each in figures if each.lurking and not battle.played_by_hand(each)]
    if any(prospects.threatens(each) for each in figures if not (each.lurking and each in waiting)):
        return ""
    if _is_unsettled(battle) or any(map(prospects.could_meet, battle.objectives)):
        return ""
    if roused := list(filter(prospects.threatens, waiting)):
        for figure in roused:
            mutations.rouse(battle, figure)
        return ""
    if battle.fog:
        return UNDER_FOG
    armed = any(prospects.has_means(each, foe) for each in figures for foe in prospects.foes(each))
    return NO_WAY if armed else NO_MEANS


def _with_doors_open(battle: Battle) -> Connections:
    layout = battle.board.layout
    return connections_of(
        board_of(layout, frozenset(range(len(layout.doors)))) if layout.doors else battle.board
    )


def _plainly_goes_on(battle: Battle) -> bool:
    """A quick look for one who could walk up to a foe that any blow hurts."""
    for figure in battle.combatants:
        if figure.profile.move and not (figure.lurking or figure.profile.temperament.animal):
            foe = next(iter(battle.foes(figure)), None)
            if foe and not foe.profile.hurt_by:
                return _with_doors_open(battle).joins(figure.at, foe.at)
    return False


def _is_unsettled(battle: Battle) -> bool:
    """Somebody may yet come, run, drop or be caught with no more blows struck."""
    traps = (c for z in battle.zones for c in (z.effect.condition, z.effect.if_saved, z.effect.if_strong))
    failing = (not figure.steady or figure.health.hp <= 0 for figure in battle.combatants)
    return bool(battle.due) or any(failing) or any(each and each.disables for each in traps)


class _Prospects:
    def __init__(self, battle: Battle) -> None:
        self._battle, self._doors_open = battle, _with_doors_open(battle)
        self._places: dict[Figure, tuple[Connections, Mask]] = {}

    def foes(self, figure: Figure) -> Iterator[Figure]:
        """A charm that could end makes a foe of everyone."""
        fickle = self._fickle
        for other in self._battle.combatants:
            if other.opposes(figure) or (other is not figure and (figure in fickle or other in fickle)):
                yield other

    @cached_property
    def _fickle(self) -> set[Figure]:
        battle = self._battle
        charmed = {figure for figure, _ in battle.fighting(Charmed)}
        spells = (spell for _, book in battle.fighting(Spellbook) for spell in book.spells)
        if not charmed or any(kind.aimed_at == "magic" for each in spells for kind in magic.kinds_of(each)):
            return charmed
        last = battle.clock.max_rounds
        return {
            figure
            for figure in charmed
            for each in figure.status.afflictions
            if each.condition.charmed and (each.until < last or each.condition.ends_when_hurt or each.zone)
        }

    def _moves(self, figure: Figure) -> bool:
        return bool(figure.profile.move or figure.profile.fly or self._battle.rules.numbers(figure))

    def _opens_doors(self, figure: Figure) -> bool:
        return self._moves(figure) and not figure.profile.temperament.animal

    @cached_property
    def _openers(self) -> Mask:
        return self._doors_open.grid.mask(f.at for f in self._battle.combatants if self._opens_doors(f))

    def _range(self, figure: Figure) -> tuple[Connections, Mask]:
        """Everywhere that it could come to stand, and the map as it could then be."""
        if figure not in self._places:
            board = self._doors_open
            if not self._opens_doors(figure) and not board.part(figure.at) & self._openers:
                board = connections_of(self._battle.board)
            squares = board.part(figure.at) if self._moves(figure) else board.grid.mask(figure.squares)
            self._places[figure] = board, squares
        return self._places[figure]

    def could_meet(self, objective: Objective) -> bool:
        """A goal to slay or to protect turns on a blow, like a rout."""
        goal = objective.goal
        if self._battle.sides[objective.side].out:
            return False
        if goal.aim not in (Aim.HOLD, Aim.ESCAPE):
            return goal.aim is Aim.LAST
        place = self._doors_open.grid.mask(goal.squares(self._battle.board.layout))
        team = (f for f in self._battle.combatants if f.identity.team == objective.team or f.charmed)
        return any(self._range(each)[1] & place for each in team)

    def threatens(self, figure: Figure) -> bool:
        return any(self._could_hurt(figure, foe) for foe in self.foes(figure))

    def has_means(self, figure: Figure, foe: Figure) -> bool:
        return any(self._means(figure, foe))

    def _means(self, figure: Figure, foe: Figure) -> tuple[bool, int, bool]:
        """Whether it has a blow, the feet that it reaches by sight, and whether it has an area of magic."""
        battle, own, theirs = self._battle, figure.profile, foe.profile
        if not battle.rules.heeds_immunities:
            return True, _ANY_RANGE * (own.build.advantage == "shoot"), False
        weapons = harm_sources.weapons_against(own, figure.gear.ammo, theirs)
        spells = harm_sources.spells_against(own, battle.spells(figure), theirs)
        feet = [each.ranges[2] for each in weapons if each.ranges]
        feet += [max(1, each.reach(own.casting_level)) for each in spells]
        feet += [
            each.range for each in harm_sources.modes_against(psionics.attack_points(battle, figure), theirs)
        ]
        if battle.fog and morale.may_take_fright(foe):  # at the mere sight of its foes
            feet.append(_ANY_RANGE)
        return any(each.melee for each in weapons), max(feet, default=0), any(each.area for each in spells)

    def _could_hurt(self, figure: Figure, foe: Figure) -> bool:
        (board, ours), (their_board, theirs) = self._range(figure), self._range(foe)
        if ours & theirs:
            return not foe.profile.hurt_by or self.has_means(figure, foe)
        lines = self._doors_open if self._openers else board
        if not lines.unwalled(ours, theirs):
            return False
        blow, feet, area = self._means(figure, foe)
        board = lines if their_board is lines else board
        return (
            area
            or (blow and board.within_blow(ours, theirs))
            or (feet > 0 and lines.within_sight(ours, theirs, feet))
        )
