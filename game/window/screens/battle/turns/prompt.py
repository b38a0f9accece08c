"""What the game is waiting for, in a turn."""

from game.battle.orders import Verb
from game.rules.balanced.turn_budget import advantage_of, budget_of
from game.window.gui.widgets import Button
from game.window.screens.battle.hud.prompt import Prompt


class TurnPrompt(Prompt):
    def _saying(self) -> tuple[str, list[Button]]:
        seat, desk = self.seat, self.desk
        if not seat.decision:
            return "Paused." if seat.waiting else "", []
        if desk.mode:
            return f"{self._aiming(desk.mode)}. Right-click to cancel.", []
        idle = desk.idle()
        figure = next((each for each in desk.figures if each in idle), None)
        if not figure:
            return "Your turn. Click a figure that has not yet played in this round.", []
        pips, advantage = budget_of(figure), advantage_of(figure)
        has = f"{figure.name} has {pips.attacks} attack{'s' * (pips.attacks > 1)}"
        if pips.prepared:
            what = "shot" if advantage is Verb.SHOOT else "charge"
            return f"{has}, and a {what} prepared. Click a foe to {advantage}.", []
        return f"{has} to spend. Click a foe or the ground{', or pick another figure' * (len(idle) > 1)}.", []
