"""What a figure makes of where it stands: whom it could hit, whom it would go for, where it could shelter."""

from functools import cached_property

from game.battle.figure import Figure
from game.battle.orders import Go
from game.battle.view import View
from game.board.geometry import distance
from game.board.layout import Square
from game.board.paths import length, way, within
from game.board.sight import has_cover
from game.content.records import Weapon
from game.rules import reach
from game.rules.attack import Attack, harm, loaded, out_of_reach, to_hit
from game.rules.routes import route, vacant, walker

_CONSIDERED = 5  # foes; nobody weighs up a whole army
_LOOKED_FOR = 40
_SAFE_BEHIND = 15  # feet further from the enemy than the front rank


class Situation:
    def __init__(self, view: View, figure: Figure) -> None:
        self.view, self.figure = view, figure
        self.temperament = figure.profile.temperament

    @cached_property
    def foes(self) -> list[Figure]:
        """Nearest first. The helpless can wait, and so can those who flee, unless it is one that pursues."""
        spares, gap = not self.temperament.pursues, self.figure.gap_to
        return sorted(
            self.view.foes(self.figure), key=lambda f: (f.status.helpless, spares and f.fleeing, gap(f))
        )

    @cached_property
    def close(self) -> list[Figure]:
        return reach.foes_in_range(self.view, self.figure)

    @cached_property
    def engaged(self) -> bool:
        return bool(self.close) and any(not foe.fleeing for foe in reach.engaged_with(self.view, self.figure))

    @cached_property
    def melee_weapons(self) -> list[Weapon]:
        """Its fist counts only if it has nothing else."""
        ammo = self.figure.gear.ammo
        weapons = [each for each in self.figure.profile.weapons if each.melee and ammo.get(each.title, 1)]
        return weapons[:-1] or weapons

    @cached_property
    def front_rank(self) -> list[Figure]:
        friends = self.view.friends(self.figure)
        return [
            f
            for f in friends
            if f.able and f.steady and not f.profile.temperament.keeps_back and not f.status.lurking
        ]

    @property
    def desperate(self) -> bool:
        return 2 * self.figure.health.hp <= self.figure.health.full or not self.front_rank

    def best_weapon(self, foe: Figure, weapons: list[Weapon] | None = None) -> Weapon:
        def worth(weapon: Weapon) -> float:
            how = harm(Attack(self.figure, foe, weapon))
            return (how.dice.mean + how.bonus) / (1 + how.halved)

        return max(weapons or self.melee_weapons, key=worth)

    def blow(self, weapons: list[Weapon]) -> tuple[Figure, Weapon] | None:
        """The foe that it would strike from where it stands, and what with."""
        figure, act = self.figure, self.view.plan(self.figure).act

        def order(foe: Figure) -> tuple[bool, bool, float, int]:
            prey = foe.health.hp if self.temperament.prey == "weakest" else figure.gap_to(foe)
            return foe.status.helpless, not (act and foe.name in act.targets), prey, foe.health.hp

        for foe in sorted(self.close, key=order):
            if reaching := [each for each in weapons if reach.within_blow(self.view, figure, foe, each)]:
                return foe, self.best_weapon(foe, reaching)
        return None

    def quarry(self) -> Figure | None:
        """The foe that it would close with: the nearest that it can get at, or else the nearest by any way."""
        view, figure, legs = self.view, self.figure, walker(self.view, self.figure)
        considered = self.foes[:_CONSIDERED]
        if self.temperament.prey == "weakest":
            considered.sort(key=lambda foe: (foe.status.helpless, figure.gap_to(foe) + 2 * foe.health.hp))
        walks: list[tuple[bool, bool, float, str]] = []
        for foe in considered:
            if (path := route(view, figure, Go(figure.name, target=foe.name))) is None:
                continue
            open_to_it = not path or path[-1] != foe.at
            if open_to_it and reach.sees(view, figure, foe):
                return foe
            walks.append(
                (
                    foe.status.helpless,
                    not open_to_it,
                    length(view.board, figure.at, path, legs.span),
                    foe.name,
                )
            )
        if walks:
            return view.figure(min(walks)[-1])
        rest = self.foes[_CONSIDERED:_LOOKED_FOR]
        return next(
            (foe for foe in rest if way(view.board, figure.at, foe.at, legs.span, legs.opens_doors)), None
        )

    def endangers_friends(self, foe: Figure) -> bool:
        return any(
            each is not self.figure and not each.opposes(self.figure)
            for each in reach.neighbours(self.view, foe)
        )

    def can_shoot(self, foe: Figure, bow: Weapon) -> bool:
        attack = Attack(self.figure, foe, bow, shot=True)
        return not out_of_reach(self.view, attack) and to_hit(self.view, attack).needed <= 20

    def mark(self, bow: Weapon) -> Figure | None:
        """The foe that it would shoot at."""
        foes = self.foes[:_LOOKED_FOR]
        if self.temperament.prey == "casters":
            foes.sort(key=lambda foe: (foe.status.helpless, not foe.status.casting, not foe.profile.caster))
        careful = self.temperament.careful
        return next(
            (f for f in foes if not (careful and self.endangers_friends(f)) and self.can_shoot(f, bow)), None
        )

    def _places(self) -> list[Square]:
        """Free squares within a segment's move and out of the enemy's reach, nearest first."""
        view, figure = self.view, self.figure
        spoken_for = {go.to for friend in view.friends(figure) if (go := view.march(friend).go)}
        walks = within(view.board, figure.at, view.rules.pace(figure), walker(view, figure))
        enemy = self.foes[0].at
        return [
            at
            for at in sorted(walks, key=lambda at: (walks[at], -distance(at, enemy)))
            if at not in spoken_for and vacant(view, figure, at) and not reach.foes_in_range(view, figure, at)
        ]

    def cover(self, bow: Weapon, mark: Figure) -> Square | None:
        """Somewhere close by that hides it from the nearest shooter, and from which it can still shoot."""
        view, figure = self.view, self.figure
        shooter = next(
            (f for f in self.foes if not f.gear.in_hand.melee and reach.sees(view, figure, f)), None
        )
        if not shooter or reach.covered(view, shooter, figure) or not loaded(view, figure, bow):
            return None
        sheltered = (at for at in self._places() if has_cover(view.board, shooter.at, at))
        return next(
            (at for at in sheltered if not out_of_reach(view, Attack(figure, mark, bow, True, at=at))), None
        )

    def rear(self) -> Square | None:
        """Somewhere behind its front rank, if it is not behind it already."""
        view, figure, foe = self.view, self.figure, self.foes[0]
        front = min((friend.gap_to(foe) for friend in self.front_rank), default=None)
        if front is None or figure.gap_to(foe) > front or not reach.sees(view, figure, foe):
            return None
        places = [at for at in self._places() if reach.sees(view, figure, foe, at)]
        best = max(
            places,
            key=lambda at: min(front + _SAFE_BEHIND, reach.gap_from(view, figure, foe, at)),
            default=None,
        )
        return None if best == figure.at else best
