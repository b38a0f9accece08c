"""What a figure makes of where it stands. Each fact is worked out only if a choice turns on it."""

from collections.abc import Iterator
from operator import attrgetter

from game.ai import errands
from game.ai.lazy import lazy
from game.battle.components import SEGMENTS, Nerve
from game.battle.figure import Figure
from game.battle.orders import Go, Halt, Order, Verb
from game.battle.view import View
from game.board.geometry import SQUARE, around
from game.board.layout import Square
from game.content.records import Weapon
from game.rules import reach
from game.rules.proof import proof_against

Orders = list[Order]  # none means "I have nothing to suggest", so choices chain with `or`
WANTED = "on whom the battle hangs"  # to follow a foe's name in a sentence
SECOND_THOUGHTS = 3  # segments apart
LOOKED_AT = 20  # foes, for a spell
_FLEEING = Nerve.FLEEING


def unseen(figure: Figure) -> bool:
    return any(each.condition.unseen for each in figure.status.afflictions)


def any_out_of_it(figures: list[Figure]) -> bool:
    """Is any helpless, unroused, fleeing or charmed? If not, an army need not be sorted by urgency."""
    for each in figures:
        status = each.status
        if status.helpless or status.lurking or status.nerve is _FLEEING or each.identity.own_side:
            return True
    return False


class Situation:
    def __init__(self, view: View, figure: Figure) -> None:
        self.view, self.figure, self.name = view, figure, figure.name
        self.temperament = figure.profile.temperament
        self.plan, self.march = view.plan(figure), view.march(figure)

    def urgency(self, foe: Figure) -> int:
        """0 for a foe that is in the fight. Then the fleeing or charmed, the helpless and the unroused."""
        status = foe.status
        if status.helpless:
            return 2
        if foe.identity.own_side and self.is_ours_at_heart(foe):
            return 1
        return 3 if status.lurking else 1 if not self.temperament.pursues and foe.fleeing else 0

    def is_ours_at_heart(self, foe: Figure) -> bool:
        """Is it one of this side, that a charm has taken?"""
        return foe.identity.own_side == self.figure.side

    @lazy
    def foes(self) -> list[Figure]:
        """The most urgent first, and of those the nearest."""
        foes = reach.foes_by_nearness(self.view, self.figure)
        if any_out_of_it(foes):
            foes.sort(key=self.urgency)
        return foes

    @lazy
    def in_sight(self) -> list[Figure]:
        """Of the first few foes, those that it sees and that can fight."""
        return [foe for foe in self.foes[:LOOKED_AT] if foe.able and self.sees(foe)]

    @lazy
    def errand(self) -> errands.Errand | None:
        return errands.errand(self.view, self.figure)

    @lazy
    def wanted(self) -> frozenset[str]:
        return errands.wanted(self.view, self.figure) if self.view.objectives else frozenset()

    @lazy
    def prey(self) -> list[Figure]:
        """Those of its foes that it could hurt in melee."""
        return [
            f for f in self.foes if not (f.profile.hurt_by or f.status.afflictions) or self.arms_against(f)
        ]

    @lazy
    def opposition(self) -> int:
        """The hit points that its side has still to fight."""
        return sum(foe.health.hp for foe in self.foes if foe.able and not foe.fleeing)

    @lazy
    def close(self) -> list[Figure]:
        return reach.foes_in_range(self.view, self.figure)

    @lazy
    def assailants(self) -> list[Figure]:
        """The foes that could strike it."""
        return reach.engaged_with(self.view, self.figure) if self.close else []

    @lazy
    def melee_weapons(self) -> list[Weapon]:
        """Its natural attack or its fist counts only if it has nothing else."""
        ammo = self.figure.gear.ammo
        weapons = [each for each in self.figure.profile.weapons if each.melee and ammo.get(each.title, 1)]
        return weapons[:-1] or weapons

    def arms_against(self, foe: Figure) -> list[Weapon]:
        """The melee weapons that could hurt a foe. A monster's claws may, where its sword would not."""
        if not (foe.profile.hurt_by or foe.status.afflictions):
            return self.melee_weapons.copy()
        for weapons in (self.melee_weapons, self.figure.profile.weapons[-1:]):
            if biting := [each for each in weapons if not proof_against(self.figure, foe, each)]:
                return biting
        return []

    @property
    def idle(self) -> bool:
        """It may move, but has no action."""
        afflictions = self.figure.status.afflictions
        return bool(afflictions) and any(each.condition.idle for each in afflictions)

    @property
    def unarmed(self) -> bool:
        return self.melee_weapons[0].name == "fist"

    @lazy
    def front_rank(self) -> list[Figure]:
        """The friends that it could shelter behind."""
        return [friend for friend in self.view.friends(self.figure) if self._fights_in_front(friend)]

    def front_rank_within(self, feet: int) -> Iterator[Figure]:
        """The slowest first. In an army this is far quicker than to ask about every friend."""
        figure, occupied = self.figure, self.view.occupied
        near = set(
            map(
                occupied.__getitem__,
                occupied.keys() & around(figure.at, int(feet / SQUARE) + 1, figure.place.span),
            )
        )
        team = figure.identity.team
        friends = [each for each in near if each is not figure and each.identity.team == team]
        friends.sort(key=attrgetter("rate"))
        return (each for each in friends if figure.gap_to(each) <= feet and self._fights_in_front(each))

    @lazy
    def claimed(self) -> set[Square]:
        """The squares that its friends are going to."""
        moves = (self.view.march(friend).go for friend in self.view.friends(self.figure))
        return {go.to for go in moves if go and go.to}

    def _fights_in_front(self, friend: Figure) -> bool:
        if not friend.able or not friend.steady or friend.status.lurking:
            return False
        if friend.profile.temperament.keeps_back or not friend.rate:
            return False
        if friend.profile.temperament.animal and not reach.sees(self.view, friend, self.foes[0]):
            return False  # a door would stop it
        # One that is only standing guard will never lead the way to the enemy.
        act, go = self.view.plan(friend).act, self.view.march(friend).go
        return not act or bool(act.targets or (go and go.target)) or act.verb not in (Verb.STRIKE, Verb.PARRY)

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

    def sees(self, other: Figure) -> bool:
        return reach.sees(self.view, self.figure, other)

    def moving(self, go: Go) -> Orders:
        """A shaken figure goes only where fear drives it."""
        return [go] if self.figure.steady and self.figure.rate else []

    def stopping(self) -> Orders:
        return [Halt(self.name)] if self.march.go and self.figure.steady else []
