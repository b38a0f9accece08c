"""Danger in a round of segments: what each foe could do in what is left of it."""

from collections.abc import Sequence, Set

from game.ai.veteran.attack_value import mean_wound
from game.analysis.danger import Steps, assumed_orders, foe_attacks, segment_sampling
from game.analysis.danger.round_model import Danger, FoeAttack, RoundModel
from game.analysis.danger.sandbox import Sandbox
from game.battle.components import SEGMENTS
from game.battle.figure import Figure
from game.battle.orders import FigureOrder
from game.battle.state import BattleState
from game.battle.view import View
from game.board.layout import Square
from game.board.line_of_sight import melee_range
from game.board.regions import Mask, disc, grid_of
from game.content.catalogue.catalogue import Catalogue
from game.rules import reach
from game.rules.attack import Attack, to_hit
from game.rules.attack_rate import is_loaded
from game.rules.odds import on_d20
from game.rules.second_rank import weapon_against
from game.rules.segments.charge_preview import possible_charge


class SegmentModel(RoundModel):
    move_name, assumption = "Segment", "goes for it, with no spells,"
    has_spells = keeps_spare_feet = True

    def may_attack(self, state: BattleState, foe: Figure, figure: Figure, end: Square) -> bool:
        is_done = foe.status.spent and not state.clock.in_surprise and not foe.guarding
        return not is_done and super().may_attack(state, foe, figure, end)

    def period(self, view: View) -> str:
        return "in the first round" if view.clock.in_surprise else "this round"

    def mean_harm(self, view: View, figure: Figure, target: Figure) -> float:
        attack = Attack(figure, target, weapon_against(view, figure, target))
        blows = figure.profile.blows * (1 + len(attack.weapon.routine))
        return blows * float(on_d20(to_hit(view, attack).needed)) * mean_wound(attack)

    def first_move(self, view: View) -> int:
        return 1 if view.clock.in_surprise else max(1, view.clock.segment)

    def last_move(self, view: View, figure: Figure) -> int:
        return SEGMENTS

    def moves_of(self, view: View, foe: Figure) -> int:
        return SEGMENTS + 1 - self.first_move(view)

    def squares_in_reach(self, view: View, foe: Figure) -> Set[Square]:
        return {at for square in foe.squares for at in melee_range(view.board, square)}

    def squares_in_range(self, view: View, foe: Figure) -> Mask:
        bow = reach.missile_weapon(foe)
        if not (bow and bow.ranges and is_loaded(view, foe, bow)) or view.rules.shot_obstacle(view, foe):
            return 0
        return disc(grid_of(view.board.layout), foe.at, max(bow.ranges), as_gap=True)

    def has_shot(self, state: BattleState, foe: Figure, figure: Figure, end: Square) -> bool:
        return assumed_orders.has_shot(state, foe, figure, end)

    def prefers_to_shoot(self, foe: Figure) -> bool:
        return not foe.gear.in_hand.melee

    def charge_path(self, view: View, foe: Figure, target: Figure) -> tuple[Square, ...]:
        charge = possible_charge(view, foe, target)
        return tuple(charge.path) if charge else ()

    def attacks_of(self, view: View, foe: Figure, figure: Figure) -> list[FoeAttack]:
        return foe_attacks.attacks_of(view, foe, figure)

    def special_attacks_of(
        self, view: View, foe: Figure, figure: Figure | None, catalogue: Catalogue
    ) -> list[str]:
        return foe_attacks.special_attacks_of(foe, figure, catalogue)

    def play(self, sandbox: Sandbox, orders: Sequence[FigureOrder], end: Square) -> Steps[Danger]:
        return segment_sampling.sample_rounds(sandbox, orders, end)
