"""A figure's facts about its surroundings. Each is computed only when a choice needs it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter

from game.ai.tactics import goal_tasks
from game.ai.tactics.lazy_property import lazy_property
from game.battle.components import SEGMENTS, Leader, Morale, Nerve, SeenThrough
from game.battle.figure import Figure
from game.battle.orders import CAST, Act, Go, Halt, Order, Verb
from game.battle.view import View
from game.board.layout import Square
from game.content.catalogue.records import Weapon
from game.rules import harm_sources, reach
from game.rules.weapon_immunity import immunity_reason, is_hard_to_harm

Orders = list[Order]  # empty when a tactic does not apply, so tactics chain with `or`
GOAL_REASON = "on whom the battle hangs"  # follows a foe's name in a sentence
RETHINK_INTERVAL = 3  # segments
MAX_TARGETS = 20  # foes considered for a spell or a shot
JAM_ROUNDS, STALL_ROUNDS = 4, 10  # rounds with nobody hurt
_FLEEING = Nerve.FLEEING
_IS_IDLE = attrgetter("condition.idle")


@lru_cache(maxsize=5000)
def weapon_act(who: str, verb: Verb, targets: tuple[str, ...], using: str | None, why: str) -> Act:
    """Cached, since a frozen dataclass is slow to build and the same few orders recur every round."""
    return Act(who, verb, targets, using, why=why)


def is_unarmed(figure: Figure) -> bool:
    """Is its fist the only melee weapon that it has left?"""
    for weapon in figure.profile.weapons:
        if weapon.melee and figure.gear.ammo.get(weapon.title, 1):
            return weapon.name == "fist"
    return False


def is_idle(figure: Figure) -> bool:
    """Does a condition leave it able to move, but not to act?"""
    return any(map(_IS_IDLE, figure.status.afflictions))


def foe_has_changed_sides(figure: Figure, act: Act, targets: Iterable[Figure]) -> bool:
    for target in targets:
        if target.team == figure.team:
            return act.verb not in (CAST, Verb.GIVE)  # these may be meant for a friend
    return False


def quiet_for(view: View, rounds: int) -> bool:
    """Has nobody been hurt in this round, or in so many whole rounds before it?"""
    since = view.clock.round - rounds
    return since > 0 and not any(each.health.hurt_in >= since for each in view.figures)


class Situation:
    def __init__(self, view: View, figure: Figure) -> None:
        self.view, self.figure, self.name = view, figure, figure.name
        self.temperament = figure.profile.temperament
        self.plan, self.movement = view.plan_and_movement(figure)
        self.close_foes = reach.foes_in_range(view, figure)
        # A lazy property is slow on first use, so these are set at once when they are empty.
        if not self.close_foes:
            self.assailants = []
        if not view.objectives:
            self.task, self.goal_foes = None, frozenset()

    def threat_rank(self, foe: Figure) -> int:
        """0 for an active foe, 1 if fleeing or a charmed friend, 2 if helpless or unreal, 3 if unroused."""
        status = foe.status
        if status.helpless:
            return 2
        if status.afflictions and (seen := foe.components.get(SeenThrough)) and not seen.real:
            return 2
        if foe.charmed_from and foe.charmed_from == self.figure.side:
            return 1
        return 3 if foe.in_lair else 1 if status.nerve is _FLEEING and not self.temperament.pursues else 0

    @lazy_property
    def foes(self) -> list[Figure]:
        """Sorted by `threat_rank`, and then by distance."""
        view, figure = self.view, self.figure
        key = ("threat rank", figure.side, self.temperament.pursues)
        foes: list[Figure] = []
        for group in view.index.until_roster_changes(key, self._foes_by_rank):
            foes += group.by_nearness(figure)
        return foes

    def _foes_by_rank(self) -> list[reach.FigureGroup]:
        return reach.groups_by_rank(self.view, self.view.foes(self.figure), self.threat_rank)

    @property
    def can_hurt_anyone(self) -> bool:
        """True if any weapon hurts every foe, which saves checking them one by one."""
        return self.view.index.until_roster_changes(("easy", self.figure.team), self._are_foes_easy)

    def _are_foes_easy(self) -> bool:
        return not any(map(is_hard_to_harm, self.view.foes(self.figure)))

    @lazy_property
    def in_sight(self) -> list[Figure]:
        """Of the first few foes, those that it sees and that are worth a spell."""
        view, figure, foes = self.view, self.figure, self.foes[:MAX_TARGETS]
        return [
            foe for foe in foes if (not foe.status.helpless or self.stalled) and reach.sees(view, figure, foe)
        ]

    @lazy_property
    def task(self) -> goal_tasks.GoalTask | None:
        return goal_tasks.task_for(self.view, self.figure)

    @lazy_property
    def goal_foes(self) -> frozenset[str]:
        return goal_tasks.goal_foes(self.view, self.figure)

    @lazy_property
    def hurtable_foes(self) -> list[Figure]:
        """The foes that it could hurt in melee."""
        if self.can_hurt_anyone:
            return self.foes
        return [foe for foe in self.foes if not is_hard_to_harm(foe) or self.weapons_against(foe)]

    @lazy_property
    def last_round_quiet(self) -> bool:
        return quiet_for(self.view, 1)

    @lazy_property
    def stalled(self) -> bool:
        """Has nobody been hurt for so long that helpless foes may be what blocks the way?"""
        return quiet_for(self.view, STALL_ROUNDS)

    @lazy_property
    def blocked(self) -> bool:
        """Is its way blocked? Binding orders forget the last move, so then it checks for progress."""
        if not self.orders_bind:
            return self.movement.stuck
        return self.movement.walked_in < self.view.clock.round - 1 and self.last_round_quiet

    @lazy_property
    def foe_hit_points(self) -> int:
        return sum(foe.health.hp for foe in self.foes if foe.able and not foe.fleeing)

    @lazy_property
    def assailants(self) -> list[Figure]:
        """The foes that could strike it."""
        return [foe for foe in self.close_foes if reach.could_strike(self.view, foe, self.figure)]

    @lazy_property
    def melee_weapons(self) -> list[Weapon]:
        """Its natural attack or its fist counts only if it has nothing else."""
        ammo = self.figure.gear.ammo
        weapons = [each for each in self.figure.profile.weapons if each.melee and ammo.get(each.title, 1)]
        return weapons[:-1] or weapons

    def weapons_against(self, foe: Figure) -> list[Weapon]:
        """The melee weapons that could hurt a foe. A monster's claws may, where its sword would not."""
        if not is_hard_to_harm(foe):
            return self.melee_weapons.copy()
        for weapons in (self.melee_weapons, self.figure.profile.weapons[-1:]):
            if effective := [each for each in weapons if not immunity_reason(self.figure, foe, each)]:
                return effective
        return []

    @property
    def unarmed(self) -> bool:
        return is_unarmed(self.figure)

    @lazy_property
    def front_rank(self) -> list[Figure]:
        """The friends that it could shelter behind."""
        return [friend for friend in self.view.friends(self.figure) if self._fights_in_front(friend)]

    def rank_mates_within(self, feet: int) -> Iterator[Figure]:
        """The friends in its front rank that keep ranks, the slowest first."""
        figure, team = self.figure, self.figure.identity.team

        def drilled() -> reach.FigureGroup:
            ours = (each for each in self.view.figures if each.team == team and each.able)
            ranks = (each for each in ours if each.profile.temperament.keeps_ranks)
            return reach.FigureGroup(self.view, sorted(ranks, key=attrgetter("rate")))

        near = self.view.index.until_roster_changes(("drilled", team), drilled).within(figure, feet)
        return (each for each in near if each is not figure and self._fights_in_front(each))

    @lazy_property
    def claimed_squares(self) -> set[Square]:
        """The squares that its friends are going to."""
        moves = (self.view.movement(friend).go for friend in self.view.friends(self.figure))
        return {go.to for go in moves if go and go.to}

    def _fights_in_front(self, friend: Figure) -> bool:
        if friend.status.helpless or not friend.steady or friend.in_lair:
            return False
        if friend.profile.temperament.keeps_back or not friend.rate:
            return False
        if friend.profile.temperament.animal and not reach.sees(self.view, friend, self.foes[0]):
            return False  # a door would stop it
        if not self.can_hurt_anyone and not any(
            harm_sources.has_melee_against(friend, foe) for foe in self.foes
        ):
            return False
        # A friend that is only standing guard will never lead the way to the enemy.
        act = self.view.plan(friend).now.act
        if not act or act.targets or act.verb not in (Verb.STRIKE, Verb.PARRY):
            return True
        return bool((go := self.view.movement(friend).go) and go.target)

    @property
    def badly_hurt(self) -> bool:
        return 2 * self.figure.health.hp <= self.figure.health.full

    @property
    def desperate(self) -> bool:
        return self.badly_hurt or not self.front_rank

    @property
    def orders_bind(self) -> bool:
        return self.view.rules.binding_orders

    @property
    def may_change(self) -> bool:
        """Do the rules still let it change its weapon or kind of action?"""
        return self.view.clock.segment < SEGMENTS and not self.figure.status.attacks

    @property
    def changed_this_round(self) -> bool:
        return self.plan.now.ready > 1

    @property
    def may_switch(self) -> bool:
        """It changes its action by choice at most once a round."""
        return self.may_change and not self.changed_this_round

    @property
    def rethink_due(self) -> bool:
        """A waiting figure reconsiders every few segments, not before each."""
        return self.view.clock.segment % RETHINK_INTERVAL == 0

    @property
    def needs_action(self) -> bool:
        """For a figure with no action. While walking it looks only now and then, or when a foe is close."""
        go = self.movement.go
        return bool(not go or go.searching or self.close_foes or self.rethink_due) and self.may_change

    def sees(self, other: Figure) -> bool:
        return reach.sees(self.view, self.figure, other)

    def move(self, go: Go) -> Orders:
        """A shaken figure cannot choose where it moves."""
        return [go] if self.figure.steady and self.figure.rate else []

    def rally(self, why: str) -> Orders:
        """A leader that is not in melee tries once for each failed morale check that it sees."""
        figure = self.figure
        if not (leader := figure.components.get(Leader)) or self.assailants:
            return []
        wavering = (each for each in self.view.own if not each.steady and Morale in each.components)
        shaken = (each for each in wavering if each.components[Morale].shaken_in > leader.rallied_in)
        needed = any(each is not figure and self.sees(each) for each in shaken)
        return [Act(self.name, Verb.RALLY, why=why)] if needed else []

    def halt(self) -> Orders:
        return [Halt(self.name)] if self.movement.go and self.figure.steady else []
