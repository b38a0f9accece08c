"""The card beside the mouse, where a move is paid for in attacks."""

from itertools import islice

from game.battle.orders import Verb
from game.board.paths import path_length
from game.rules.balanced import movement
from game.rules.balanced.order_checks import obstacle
from game.rules.balanced.turn_budget import advantage_of, budget_of
from game.window.screens.battle.control.order_preview import OrderPreview
from game.window.screens.battle.hud.odds_card import HoverCard


class TurnHoverCard(HoverCard):
    def _move(self, preview: OrderPreview) -> None:
        view, go, squares = self.view, preview.intent.go, [each.to for each in preview.steps]
        assert go
        figure = view.figure(go.who)
        feet = path_length(view.board, figure.at, squares, figure.profile.span, figure.gait)
        inches = feet / movement.INCH
        self._move_title(go, f"Move {inches:g} inch{'es' * (inches != 1)}")
        budget = budget_of(figure)
        cost = len(list(islice(movement.legs(view, figure, go), budget.attacks + 1)))
        price = f"It takes {cost} of its {budget.attacks} attack{'s' * (budget.attacks > 1)}."
        self.text("That is as far as it gets in this turn." if cost > budget.attacks else price)
        if go.target and (fault := obstacle(view, figure, advantage_of(figure), view.figure(go.target))):
            self.warn(f"No {'shot' if advantage_of(figure) is Verb.SHOOT else 'charge'}: {fault}")
        if budget.prepared:
            self.warn(f"This wastes its preparation to {advantage_of(figure)}.")
