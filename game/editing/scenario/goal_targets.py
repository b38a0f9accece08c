"""Keeps each goal on the figure that it was about, though the numbers in figures' names shift."""

from dataclasses import replace

from game.content.catalogue.catalogue import catalogue
from game.editing.scenario import naming
from game.editing.scenario.draft import Keys, ScenarioDraft


def resolved(sheet: ScenarioDraft) -> ScenarioDraft:
    """Call this after every edit. A goal takes its figure's new name, or goes with its figure."""
    if not any("who" in goal for goal in sheet.goals):
        return replace(sheet, referents={}) if sheet.referents else sheet
    names = naming.called(sheet, catalogue())

    def followed(goal: Keys) -> Keys | None:
        piece = sheet.referents.get(goal.get("who", ""))
        if piece is None or naming.named_by(goal, names) == piece:
            return goal
        return {**goal, "who": names[piece]} if piece in names else None

    new = naming.with_goals(sheet, followed)
    found = ((goal["who"], naming.named_by(goal, names)) for goal in new.goals if "who" in goal)
    return replace(new, referents={who: piece for who, piece in found if piece is not None})
