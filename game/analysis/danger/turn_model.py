"""Danger where the sides take turns: what each foe could do in its next turn."""

from collections.abc import Sequence, Set

from game.ai.instinct.turns import mean_injury
from game.analysis.danger import Steps
from game.analysis.danger.round_model import Danger, FoeAttack, RoundModel
from game.analysis.danger.sandbox import Sandbox, attacks_on
from game.analysis.danger.wounds import fall_chance_in_turns
from game.battle.battle import Battle
from game.battle.components import Phase
from game.battle.figure import Figure
from game.battle.orders import Act, FigureOrder, Forfeit, Go, Refused, Verb
from game.battle.state import BattleState
from game.battle.view import View
from game.board.layout import Square
from game.board.regions import Mask, grid_of
from game.content.catalogue.catalogue import Catalogue
from game.content.phrases import counted
from game.rules import reach
from game.rules.balanced import chances, movement
from game.rules.balanced.order_checks import obstacle
from game.rules.balanced.turn_budget import advantage_of, budget_of, numbers_of


class TurnModel(RoundModel):
    move_name, assumption = "Moves", "spends its next turn on it"
    has_spells = keeps_spare_feet = False

    def period(self, view: View) -> str:
        return "before its next turn"

    def mean_harm(self, view: View, figure: Figure, target: Figure) -> float:
        """Others may have used up some of the target's defences."""
        own, theirs = numbers_of(view, figure), numbers_of(view, target)
        return mean_injury(own, theirs, own.attacks, theirs.defences // 2, theirs.power)

    def first_move(self, view: View) -> int:
        return 1

    def last_move(self, view: View, figure: Figure) -> int:
        return budget_of(figure).attacks

    def moves_of(self, view: View, foe: Figure) -> int:
        return numbers_of(view, foe).attacks

    def squares_in_reach(self, view: View, foe: Figure) -> Set[Square]:
        return frozenset()

    def squares_in_range(self, view: View, foe: Figure) -> Mask:
        return grid_of(view.board.layout).full_mask if self.prefers_to_shoot(foe) else 0

    def has_shot(self, state: BattleState, foe: Figure, figure: Figure, end: Square) -> bool:
        return self.prefers_to_shoot(foe) and reach.sees(state, figure, foe, end)

    def prefers_to_shoot(self, foe: Figure) -> bool:
        return advantage_of(foe) is Verb.SHOOT

    def charge_path(self, view: View, foe: Figure, target: Figure) -> tuple[Square, ...]:
        if advantage_of(foe) is not Verb.CHARGE or not foe.steady or not reach.sees(view, foe, target):
            return ()
        run = movement.charge(view, foe, target)
        return run.squares if run.arrives else ()

    def attacks_of(self, view: View, foe: Figure, figure: Figure) -> list[FoeAttack]:
        theirs, own = numbers_of(view, foe), numbers_of(view, figure)
        unhurt = chances.injuries(theirs, own, 1, budget_of(figure).defences, 1)[0]
        damage = f"{theirs.damage} damage, {counted(theirs.attacks, 'attack')} a turn"
        return [FoeAttack(f"Injures {figure.name}", 1 - unhurt, damage)]

    def special_attacks_of(
        self, view: View, foe: Figure, figure: Figure | None, catalogue: Catalogue
    ) -> list[str]:
        how = "shoots any distance" if self.prefers_to_shoot(foe) else "charges in a straight line"
        return [f"{how}, {'and is prepared' if budget_of(foe).prepared else 'once prepared'}"]

    def play(self, sandbox: Sandbox, orders: Sequence[FigureOrder], end: Square) -> Steps[Danger]:
        """The next turn of each foe, whether that comes in this round or the next."""
        view, mover, battle = sandbox.view, sandbox.mover, sandbox.battle()
        clock, figure = battle.clock, battle.figure(mover.name)
        battle.move_figure(figure, end)
        for foe in map(battle.figure, sandbox.attackers):
            clock.phase, clock.turn_of, clock.playing, clock.played = Phase.PLAN, foe.side, None, []
            budget_of(foe).attacks, foe.status.spent = numbers_of(battle, foe).attacks, False
            while foe.name not in clock.played and not battle.over:
                if clock.phase is Phase.PLAN:
                    give_next_action(battle, foe, figure)
                battle.step()
                yield
        struck = [each.who for each in attacks_on(battle, mover)]
        numbers = (numbers_of(view, view.figure(name)) for name in struck)
        falls = fall_chance_in_turns(numbers_of(view, mover), mover.health.hp, numbers)
        return Danger(tuple(dict.fromkeys(struck)), falls)


def give_next_action(battle: Battle, foe: Figure, figure: Figure) -> None:
    try:
        battle.give(_next_action(battle, foe, figure))
    except Refused:
        battle.give(Forfeit(foe.name))


def _next_action(state: BattleState, foe: Figure, figure: Figure) -> FigureOrder:
    budget, advantage = budget_of(foe), advantage_of(foe)
    if reach.in_contact(state, foe, figure):
        return Act(foe.name, Verb.STRIKE, (figure.name,))
    in_line = not obstacle(state, foe, advantage, figure)
    if in_line and (advantage is Verb.SHOOT or movement.charge_arrives(state, foe, figure)):
        return Act(foe.name, advantage, (figure.name,)) if budget.prepared else Act(foe.name, Verb.PREPARE)
    return Go(foe.name, target=figure.name) if budget.attacks > 1 else Forfeit(foe.name)
