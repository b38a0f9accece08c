"""Keeps each goal and trigger aimed at the same figure when an edit changes figures' names or numbers."""

from dataclasses import replace

from game.content.names import folded
from game.editing.scenario import features, naming
from game.editing.scenario.draft import Keys, ScenarioDraft


def retarget(draft: ScenarioDraft) -> ScenarioDraft:
    """Call this after every edit."""
    return _retarget_triggers(_retarget_goals(draft))


def _retarget_triggers(draft: ScenarioDraft) -> ScenarioDraft:
    """A trigger whose figure is gone stays, with its words. The list of problems names it."""
    if not any("falls" in each["when"] for each in draft.keys.get("triggers", ())):
        return replace(draft, trigger_figures={}) if draft.trigger_figures else draft
    names, found = naming.figure_names(draft), dict[str, int]()

    def follow(trigger: Keys) -> Keys:
        if not (who := trigger["when"].get("falls")):
            return trigger
        meant, named = draft.trigger_figures.get(folded(who)), naming.goal_figure_id({"who": who}, names)
        if meant is not None and meant in names and meant != named:
            who, named = names[meant], meant
        if named is not None:
            found[folded(who)] = named
        return {**trigger, "when": {**trigger["when"], "falls": who}}

    return replace(features.change_all(draft, features.Kind.TRIGGER, follow), trigger_figures=found)


def _retarget_goals(draft: ScenarioDraft) -> ScenarioDraft:
    """A goal takes its figure's new name, or is removed with its figure."""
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
