"""The prompt for rules under which the sides take turns."""

from game.battle.orders import Verb
from game.rules.balanced.turn_budget import advantage_of, budget_of
from game.window.gui.widgets import Button
from game.window.screens.battle.hud.prompt import Prompt


class TurnPrompt(Prompt):
    def _content(self) -> tuple[str, list[Button]]:
        playback, selection = self.playback, self.selection
        if not playback.decision:
            return "Paused." if playback.waiting else "", []
        if selection.mode:
            return f"{self._aim_text(selection.mode)}. Right-click to cancel.", []
        idle = selection.idle()
        figure = next((each for each in selection.figures if each in idle), None)
        if not figure:
            return "Your turn. Click a figure that has not yet played in this round.", []
        budget, advantage = budget_of(figure), advantage_of(figure)
        has = f"{figure.name} has {budget.attacks} attack{'s' * (budget.attacks > 1)}"
        if budget.prepared:
            what = "shot" if advantage is Verb.SHOOT else "charge"
            return f"{has}, and a {what} prepared. Click a foe to {advantage}.", []
        return f"{has} to spend. Click a foe or the ground{', or pick another figure' * (len(idle) > 1)}.", []
