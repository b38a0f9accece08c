"""Keeps each goal aimed at the same figure when an edit changes figures' names or numbers."""

from dataclasses import replace

from game.editing.scenario import naming
from game.editing.scenario.draft import Keys, ScenarioDraft


def retarget(draft: ScenarioDraft) -> ScenarioDraft:
    """Call this after every edit. A goal takes its figure's new name, or is removed with its figure."""
    if not any("who" in goal for goal in draft.goals):
        return replace(draft, goal_figures={}) if draft.goal_figures else draft
    names = naming.figure_names(draft)

    def follow(goal: Keys) -> Keys | None:
        figure_id = draft.goal_figures.get(goal.get("who", ""))
        if figure_id is None or naming.goal_figure_id(goal, names) == figure_id:
            return goal
        return {**goal, "who": names[figure_id]} if figure_id in names else None

    new = naming.map_goals(draft, follow)
    found = ((goal["who"], naming.goal_figure_id(goal, names)) for goal in new.goals if "who" in goal)
    return replace(new, goal_figures={who: target for who, target in found if target is not None})
