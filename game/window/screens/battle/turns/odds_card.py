"""The card beside the mouse, where a move is paid for in attacks."""

from itertools import islice

from game.battle.orders import Verb
from game.board.paths import path_length
from game.rules.balanced import movement
from game.rules.balanced.order_checks import obstacle
from game.rules.balanced.turn_budget import advantage_of, budget_of
from game.window.art.brush import SKY
from game.window.screens.battle.control.selection import Preview
from game.window.screens.battle.hud.odds_card import ALARM, HoverCard


class TurnHoverCard(HoverCard):
    def _move(self, preview: Preview) -> None:
        view, go, squares = self.view, preview.intent.go, [each.to for each in preview.stretches]
        assert go
        figure = view.figure(go.who)
        inches = (
            path_length(view.board, figure.at, squares, figure.profile.span, figure.can_fly) / movement.INCH
        )
        door = "" if go.door is None else "Close the door" if go.shut else "Open the door"
        move = "Leave the field" if go.leave else f"Move {inches:g} inch{'es' * (inches != 1)}"
        self._text(door or move, 17, SKY, "Title")
        pips = budget_of(figure)
        cost = len(list(islice(movement.legs(view, figure, go), pips.attacks + 1)))
        self._text(
            "That is as far as it gets in this turn."
            if cost > pips.attacks
            else f"It takes {cost} of its {pips.attacks} attack{'s' * (pips.attacks > 1)}."
        )
        if go.target and (fault := obstacle(view, figure, advantage_of(figure), view.figure(go.target))):
            self._text(
                f"No {'shot' if advantage_of(figure) is Verb.SHOOT else 'charge'}: {fault}", 16, ALARM, "Bold"
            )
        if pips.prepared:
            self._text(f"This wastes its preparation to {advantage_of(figure)}.", 16, ALARM, "Bold")
