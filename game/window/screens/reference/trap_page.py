"""The page of a kind of trap."""

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.records import Trap
from game.text.traps import describe_trap, trap_facts
from game.window.screens.reference.page import ReferencePage, Section, links

_AVOIDING = (
    "A search may find it. A figure that knows of it steps round it, unless it is charging, fleeing or "
    "shoved. It can be disarmed with the skill that picks locks."
)


def trap_page(trap: Trap, catalogue: Catalogue) -> ReferencePage:
    skilled = (each.name for each in catalogue.classes.entries.values() if "locks" in each.skills)
    sections = [
        Section("What it does", [trap.about, *describe_trap(trap)]),
        Section("Getting past it", [_AVOIDING], links("classes", skilled)),
    ]
    tips = {"Damage": "Rolled for each figure that it catches."}
    return ReferencePage(
        trap.name, "Trap", None, trap_facts(trap), sections, tips=tips, trap_look=trap.shown_as
    )
