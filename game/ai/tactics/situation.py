"""What a figure makes of where it stands. Each fact is worked out only if a choice turns on it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter

from game.ai.tactics import goal_tasks
from game.ai.tactics.lazy_property import lazy
from game.battle.components import SEGMENTS, Leader, Morale, Nerve
from game.battle.figure import Figure
from game.battle.orders import CAST, Act, Go, Halt, Order, Verb
from game.battle.view import View
from game.board.layout import Square
from game.content.catalogue.records import Weapon
from game.rules import harm_sources, reach
from game.rules.weapon_immunity import is_hard_to_harm, proof_against

Orders = list[Order]  # none means "I have nothing to suggest", so choices chain with `or`
WANTED = "on whom the battle hangs"  # to follow a foe's name in a sentence
SECOND_THOUGHTS = 3  # segments apart
LOOKED_AT = 20  # foes, for a spell or a shot
JAMMED, LONG_LULL = 4, 10  # rounds with nobody hurt
_FLEEING = Nerve.FLEEING
_IS_IDLE = attrgetter("condition.idle")


@lru_cache(maxsize=5000)
def weapon_act(who: str, verb: Verb, targets: tuple[str, ...], using: str | None, why: str) -> Act:
    """A frozen record is slow to build, and the same few are given round after round."""
    return Act(who, verb, targets, using, why=why)


def unseen(figure: Figure) -> bool:
    return any(each.condition.unseen for each in figure.status.afflictions)


def is_idle(figure: Figure) -> bool:
    """It may move, but has no action."""
    return any(map(_IS_IDLE, figure.status.afflictions))


def foe_has_changed_sides(figure: Figure, act: Act, targets: Iterable[Figure]) -> bool:
    for target in targets:
        if target.identity.team == figure.identity.team:
            return act.verb is not CAST  # a spell may be meant for a friend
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
        self.close = reach.foes_in_range(view, figure)
        # A lazy fact is slow to ask for, so these are settled at once where there is nothing to them.
        if not self.close:
            self.assailants = []
        if not view.objectives:
            self.errand, self.wanted = None, frozenset()

    def urgency(self, foe: Figure) -> int:
        """0 for a foe that is in the fight. Then the fleeing or charmed, the helpless and the unroused."""
        status = foe.status
        if status.helpless:
            return 2
        if foe.charmed_from and self.is_ours_at_heart(foe):
            return 1
        return 3 if foe.lurking else 1 if status.nerve is _FLEEING and not self.temperament.pursues else 0

    def is_ours_at_heart(self, foe: Figure) -> bool:
        """Is it one of this side, that a charm has taken?"""
        return foe.charmed_from == self.figure.side

    @lazy
    def foes(self) -> list[Figure]:
        """The most urgent first, and of those the nearest."""
        foes: list[Figure] = []
        for company in self._by_urgency():
            foes += company.by_nearness(self.figure)
        return foes

    def _by_urgency(self) -> list[reach.Company]:
        key = ("urgency", self.figure.identity.side, self.temperament.pursues)
        return self.view.index.until_roster_changes(
            key, lambda: reach.companies(self.view, self.view.foes(self.figure), self.urgency)
        )

    @property
    def can_hurt_anyone(self) -> bool:
        """With any weapon. Then it need not ask about each foe."""
        view, figure = self.view, self.figure
        key = ("easy to harm", figure.identity.team)
        return view.index.until_roster_changes(key, lambda: not any(map(is_hard_to_harm, view.foes(figure))))

    @lazy
    def in_sight(self) -> list[Figure]:
        """Of the first few foes, those that it sees and that are worth a spell."""
        foes = self.foes[:LOOKED_AT]
        return [foe for foe in foes if (foe.able or self.stalled) and reach.sees(self.view, self.figure, foe)]

    @lazy
    def errand(self) -> goal_tasks.Errand | None:
        return goal_tasks.errand(self.view, self.figure)

    @lazy
    def wanted(self) -> frozenset[str]:
        return goal_tasks.wanted(self.view, self.figure)

    @lazy
    def prey(self) -> list[Figure]:
        """Those of its foes that it could hurt in melee."""
        if self.can_hurt_anyone:
            return self.foes
        return [foe for foe in self.foes if not is_hard_to_harm(foe) or self.arms_against(foe)]

    @lazy
    def lull(self) -> bool:
        """Did the last round go by with nobody hurt?"""
        return quiet_for(self.view, 1)

    @lazy
    def stalled(self) -> bool:
        """Has nobody been hurt for so long that the helpless may be what bars the way?"""
        return quiet_for(self.view, LONG_LULL)

    @lazy
    def blocked(self) -> bool:
        """Has it found no way on? Where orders bind its last move is forgotten, so it goes by the result."""
        if not self.committed:
            return self.movement.stuck
        return self.movement.walked_in < self.view.clock.round - 1 and self.lull

    @lazy
    def opposition(self) -> int:
        """The hit points that its side has still to fight."""
        return sum(foe.health.hp for foe in self.foes if foe.able and not foe.fleeing)

    @lazy
    def assailants(self) -> list[Figure]:
        """The foes that could strike it."""
        return [foe for foe in self.close if reach.could_strike(self.view, foe, self.figure)]

    @lazy
    def melee_weapons(self) -> list[Weapon]:
        """Its natural attack or its fist counts only if it has nothing else."""
        ammo = self.figure.gear.ammo
        weapons = [each for each in self.figure.profile.weapons if each.melee and ammo.get(each.title, 1)]
        return weapons[:-1] or weapons

    def arms_against(self, foe: Figure) -> list[Weapon]:
        """The melee weapons that could hurt a foe. A monster's claws may, where its sword would not."""
        if not is_hard_to_harm(foe):
            return self.melee_weapons.copy()
        for weapons in (self.melee_weapons, self.figure.profile.weapons[-1:]):
            if biting := [each for each in weapons if not proof_against(self.figure, foe, each)]:
                return biting
        return []

    @property
    def unarmed(self) -> bool:
        return self.melee_weapons[0].name == "fist"

    @lazy
    def front_rank(self) -> list[Figure]:
        """The friends that it could shelter behind."""
        return [friend for friend in self.view.friends(self.figure) if self._fights_in_front(friend)]

    def rank_within(self, feet: int) -> Iterator[Figure]:
        """Those of its front rank who keep ranks, the slowest first."""
        figure, team = self.figure, self.figure.identity.team

        def drilled() -> reach.Company:
            ours = (each for each in self.view.figures if each.identity.team == team and each.able)
            ranks = (each for each in ours if each.profile.temperament.keeps_ranks)
            return reach.Company(self.view, sorted(ranks, key=attrgetter("rate")))

        near = self.view.index.until_roster_changes(("drilled", team), drilled).within(figure, feet)
        return (each for each in near if each is not figure and self._fights_in_front(each))

    @lazy
    def claimed(self) -> set[Square]:
        """The squares that its friends are going to."""
        moves = (self.view.movement(friend).go for friend in self.view.friends(self.figure))
        return {go.to for go in moves if go and go.to}

    def _fights_in_front(self, friend: Figure) -> bool:
        if not friend.able or not friend.steady or friend.lurking:
            return False
        if friend.profile.temperament.keeps_back or not friend.rate:
            return False
        if friend.profile.temperament.animal and not reach.sees(self.view, friend, self.foes[0]):
            return False  # a door would stop it
        if not self.can_hurt_anyone and not any(harm_sources.could_strike(friend, foe) for foe in self.foes):
            return False
        # One that is only standing guard will never lead the way to the enemy.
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
    def committed(self) -> bool:
        """Must what it orders now serve for the whole round?"""
        return self.view.rules.binding

    @property
    def may_change(self) -> bool:
        """Would the rules still let it take up another weapon or kind of action?"""
        return self.view.clock.segment < SEGMENTS and not self.figure.status.attacks

    @property
    def has_changed(self) -> bool:
        """Has it changed its action this round? To do so twice by choice would be dithering."""
        return self.plan.now.ready > 1

    @property
    def thinks_again(self) -> bool:
        """One that is only waiting looks about it every few segments, not before each."""
        return self.view.clock.segment % SECOND_THOUGHTS == 0

    @property
    def looks_for_an_action(self) -> bool:
        """Having none. One that is walking somewhere does so only now and then, or when a foe is close."""
        go = self.movement.go
        return bool(not go or go.searching or self.close or self.thinks_again) and self.may_change

    def sees(self, other: Figure) -> bool:
        return reach.sees(self.view, self.figure, other)

    def moving(self, go: Go) -> Orders:
        """A shaken figure goes only where fear drives it."""
        return [go] if self.figure.steady and self.figure.rate else []

    def rallying(self, why: str) -> Orders:
        """A leader tries once for each fright that it sees, unless it is fighting."""
        figure = self.figure
        if not (leader := figure.components.get(Leader)) or self.assailants:
            return []
        wavering = (each for each in self.view.own if not each.steady and Morale in each.components)
        shaken = (each for each in wavering if each.components[Morale].shaken_in > leader.rallied_in)
        needed = any(each is not figure and self.sees(each) for each in shaken)
        return [Act(self.name, Verb.RALLY, why=why)] if needed else []

    def stopping(self) -> Orders:
        return [Halt(self.name)] if self.movement.go and self.figure.steady else []
