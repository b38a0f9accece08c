"""Keeps each goal aimed at the same figure when an edit changes figures' names or numbers."""

from dataclasses import replace

from game.content.catalogue.catalogue import catalogue
from game.editing.scenario import naming
from game.editing.scenario.draft import Keys, ScenarioDraft


def resolved(draft: ScenarioDraft) -> ScenarioDraft:
    """Call this after every edit. A goal takes its figure's new name, or is removed with its figure."""
    if not any("who" in goal for goal in draft.goals):
        return replace(draft, referents={}) if draft.referents else draft
    names = naming.called(draft, catalogue())

    def follow(goal: Keys) -> Keys | None:
        figure_id = draft.referents.get(goal.get("who", ""))
        if figure_id is None or naming.named_by(goal, names) == figure_id:
            return goal
        return {**goal, "who": names[figure_id]} if figure_id in names else None

    new = naming.with_goals(draft, follow)
    found = ((goal["who"], naming.named_by(goal, names)) for goal in new.goals if "who" in goal)
    return replace(new, referents={who: target for who, target in found if target is not None})
